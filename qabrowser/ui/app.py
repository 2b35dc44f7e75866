"""Starts the application, with the transcript first and everything heavy after it."""

import gc
import locale
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from qabrowser.ui import APP_NAME
from qabrowser.ui.faults import FaultHandler
from qabrowser.ui.shell.loader import LONGEST_PAINT
from qabrowser.ui.shell.sources import open_demo
from qabrowser.ui.window import MainWindow

LONGEST_WAIT_MS = 300
SWITCH_INTERVAL = 0.0005
"""A frame takes the interpreter back about ten times, and may wait this long for a busy job each time."""
COLLECTION_THRESHOLDS = (10_000, 2, 10)
"""An edit replaces some thousands of objects, which by default would start the collector several times."""


class Application(QApplication):
    files_given = Signal(object)
    """macOS hands over files in an event each, not as arguments. Those that come together are one meeting."""
    _given: tuple[Path, ...] = ()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            if not self._given:
                QTimer.singleShot(0, self, self._hand_over)
            self._given += (Path(event.file()),)
            return True
        return super().event(event)

    def _hand_over(self) -> None:
        given, self._given = self._given, ()
        self.files_given.emit(given)


def create_application() -> Application:
    # macOS announces arguments as files to open too, and Qt drops those events only for arguments it knows.
    arguments = sys.argv if sys.platform == "darwin" else sys.argv[:1]
    application = Application([*arguments, "-style", "fusion"])
    # Qt adopts the user's locale, and with a decimal comma FFmpeg cannot read a speed such as "1.25".
    locale.setlocale(locale.LC_NUMERIC, "C")
    application.setApplicationName(APP_NAME)
    application.setDesktopFileName("qabrowser")
    sys.setswitchinterval(SWITCH_INTERVAL)
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    return application


def launch(paths: Sequence[Path] = (), demo: bool = False) -> MainWindow:
    window = MainWindow()
    if demo:
        open_demo(window)
    elif paths:
        window.open(paths)
    if window.jobs.busy:
        # Most files are read in a moment, and the empty window need not flash up first.
        patience = QTimer(window, singleShot=True)
        patience.timeout.connect(window.add_controls)
        patience.timeout.connect(window.show)
        patience.start(LONGEST_WAIT_MS)
        window.loader.read.connect(patience.stop)
        window.loader.read.connect(lambda: _show(window), Qt.ConnectionType.SingleShotConnection)
    else:
        _show(window)
    return window


def _show(window: MainWindow) -> None:
    """Paint first. Then add the controls and one feature at a time, so that the window answers in between."""
    if window.session.transcript is None:
        window.add_controls()
    window.show()
    painted = window.next_paint()

    def go_on(_: object) -> None:
        from qabrowser.ui import allocator

        window.add_controls()
        gc.freeze()
        gc.enable()
        allocator.return_freed_memory()
        allocator.trim_when_quiet(window)
        window.jobs.start(lambda _: import_module("numpy"), lambda _: install_next())

    def install_next() -> None:
        if window.features_to_install:
            QTimer.singleShot(0, window, install_next)
            window.install_features(most=1)

    window.jobs.start(lambda _: painted.wait(LONGEST_PAINT), go_on)


def run(paths: Sequence[Path], demo: bool) -> int:
    application = create_application()
    # Qt's loop would not give Python the chance to notice Ctrl+C. Edits are saved as they are made.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = launch(paths, demo)
    FaultHandler(window)
    application.files_given.connect(window.open)
    return application.exec()
