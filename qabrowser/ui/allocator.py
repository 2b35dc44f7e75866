"""Keeps the C library from hoarding what jobs have freed. Only glibc has the habit, and the functions."""

import ctypes
import sys
from contextlib import suppress

from PySide6.QtCore import QTimer

from qabrowser.ui.window import MainWindow

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_MEGABYTE = 2**20
QUIET_MS = 500


def return_freed_memory() -> None:
    """By default glibc gives threads a heap each, and after one large block lets each keep 64 MB spare.

    Jobs come and go on new threads, so a long sitting would fill one heap after another.
    """
    _call_glibc("mallopt", _ARENA_MAX, 2)
    _call_glibc("mallopt", _MMAP_THRESHOLD, 2 * _MEGABYTE)
    _call_glibc("mallopt", _TRIM_THRESHOLD, 4 * _MEGABYTE)


def trim_when_quiet(window: MainWindow) -> None:
    """Unasked, glibc returns only the top of a heap, and the gaps below it widen from meeting to meeting."""

    def trim() -> None:
        if not window.jobs.busy:
            _call_glibc("malloc_trim", 0)

    quiet = QTimer(window, singleShot=True, interval=QUIET_MS)
    quiet.timeout.connect(trim)
    window.jobs.changed.connect(quiet.start)
    window.session.meeting_changed.connect(quiet.start)


def _call_glibc(function: str, *arguments: int) -> None:
    with suppress(AttributeError):
        getattr(_LIBC, function)(*arguments)
