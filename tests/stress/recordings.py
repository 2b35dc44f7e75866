"""Which recordings are open, and who opened them."""

import traceback
import weakref
from contextlib import contextmanager
from unittest.mock import patch

from qabrowser.audio.track import Track


@contextmanager
def watching_recordings(fail):
    """Fail when one is dropped unclosed. Its file would stay open only if a cycle held it, so by chance."""
    opened, close = Track.__init__, Track.close
    alarms = weakref.WeakKeyDictionary()

    def open_watched(track, path):
        opened(track, path)
        opener = "".join(traceback.format_stack(limit=12)[:-1])
        alarms[track] = weakref.finalize(
            track, fail, f"{path.name!r} was never closed. Its opener:\n{opener}"
        )

    def close_watched(track):
        if alarm := alarms.pop(track, None):
            alarm.detach()
        close(track)

    with patch.object(Track, "__init__", open_watched), patch.object(Track, "close", close_watched):
        yield
