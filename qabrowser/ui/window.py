"""The main window: it holds the shared services, and gives the features their places."""

import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from qabrowser.ui import APP_NAME, settings
from qabrowser.ui.appearance import Appearance, set_font_and_colours
from qabrowser.ui.commands import Commands
from qabrowser.ui.features import FEATURES
from qabrowser.ui.jobs import Jobs
from qabrowser.ui.notices import Notices
from qabrowser.ui.session import Session
from qabrowser.ui.shell import sources
from qabrowser.ui.shell.loader import Loader
from qabrowser.ui.shell.meeting_page import MeetingPage
from qabrowser.ui.shell.top_bar import TopBar, meeting_title
from qabrowser.ui.slots import Slot
from qabrowser.ui.widgets import column, panel

_GEOMETRY = settings.Setting("window/geometry", "")


class MainWindow(QMainWindow):
    folder_requested = Signal(object)
    closing = Signal()
    """The window is closing for good."""

    def __init__(self) -> None:
        set_font_and_colours()
        super().__init__()
        self.before_close: list[Callable[[], bool]] = []
        """Run before a meeting is closed or replaced. One that returns False keeps it open."""
        self.library_shown = False
        self.features_to_install = list(FEATURES)
        self._paint_waiters: list[threading.Event] = []
        self._is_closed = False

        self.appearance = Appearance(self)
        self.session = Session(self)
        self.commands = Commands(self)
        self.jobs = Jobs(self)
        self.notices = Notices(self)
        self.loader = Loader(self)

        self.page = MeetingPage(self.session, self.commands)
        self.transcript_view = self.page.transcript
        self.top_bar = TopBar(self.session, self.jobs)
        self._library_layout = column()
        self._library = panel(self._library_layout)
        self._pages = QStackedWidget()
        for page in (self.page, self._library):
            self._pages.addWidget(page)
        layout = column(self.top_bar, self.notices, self._pages)
        layout.setStretchFactor(self._pages, 1)
        self.setCentralWidget(panel(layout))

        self.appearance.changed.connect(self.session.theme_changed)
        self.appearance.apply()
        self.session.state_changed.connect(self.commands.refresh)
        self.jobs.failed.connect(self.show_error)
        if not self.restoreGeometry(QByteArray.fromBase64(_GEOMETRY.get().encode())):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        self._has_controls = False

    def add_controls(self) -> None:
        """Add all that is not needed to read the transcript, which is painted first."""
        if self._has_controls:
            return
        from qabrowser.ui.icons import app_icon
        from qabrowser.ui.keyboard import KeyGuard
        from qabrowser.ui.shell.menus import declare_commands
        from qabrowser.ui.shell.welcome import Welcome

        self._has_controls = True
        KeyGuard(self)
        self.page.add_controls(self.commands, self.jobs)
        self.exchange_list = self.page.exchanges.list
        self.top_bar.add_controls(self.commands)
        self.top_bar.search.left.connect(self.transcript_view.setFocus)
        declare_commands(self)
        self.welcome = Welcome(self.commands, self.open)
        self._pages.addWidget(self.welcome)
        self.setAcceptDrops(True)
        self.setWindowIcon(app_icon())
        if self.loader.source is None:
            self.show_meeting()

    def show_error(self, message: str, detail: str = "") -> None:
        from qabrowser.ui import dialogs

        dialogs.show_error(self, message, detail)

    # Features

    def install_features(self, most: int | None = None) -> None:
        self.add_controls()
        for name in self.features_to_install[:most]:
            self.features_to_install.remove(name)
            import_module(f"qabrowser.ui.{name}").install(self)
        self.commands.refresh()

    def place(self, slot: Slot, widget: QWidget) -> None:
        if slot is Slot.LIBRARY:
            self._library_layout.addWidget(widget)
        else:
            self.page.place(slot, widget)

    # Meetings

    def open(self, paths: Sequence[Path], *, at: int | None = None) -> None:
        """Open files or a folder. `at` is the id of a word to select."""
        sources.open_paths(self, paths, at)

    def reload(self) -> None:
        # A corrections file that is open on its own is read again before the meeting closes.
        if self.session.document is not None:
            self.session.document.saver.flush()
        self.loader.reload()

    def show_library(self) -> None:
        self._show_page(self._library)

    def show_meeting(self) -> None:
        """Show the open meeting, or the invitation to open one."""
        is_open = self.loader.source is not None
        self._show_page(self.page if is_open else self.welcome)
        (self.transcript_view if is_open else self.welcome).setFocus()

    def _show_page(self, page: QWidget) -> None:
        self.library_shown = page is self._library
        self._pages.setCurrentWidget(page)
        self.top_bar.show_meeting(page is self.page)
        title = meeting_title(self.session) if page is self.page else ""
        # Qt takes "[*]" in a title for a placeholder, unless it is doubled.
        self.setWindowTitle(" – ".join(filter(None, (title.replace("[*]", "[*][*]"), APP_NAME))))
        self.commands.refresh()

    def next_paint(self) -> threading.Event:
        """An event that is set once the window has been painted again, for a job to wait on."""
        self._paint_waiters.append(threading.Event())
        self.update()
        return self._paint_waiters[-1]

    # Events

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._paint_waiters:
            # The widgets inside the window are painted after it.
            QTimer.singleShot(0, self, self._release_paint_waiters)

    def _release_paint_waiters(self) -> None:
        while self._paint_waiters:
            self._paint_waiters.pop().set()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from qabrowser.ui.shell.choosing import can_open

        if event.source() is None and can_open(event.mimeData()):
            # Accepting a proposed move would let a file manager delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.welcome.show_drop(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.show_drop(False)

    def dropEvent(self, event: QDropEvent) -> None:
        from qabrowser.ui.shell.choosing import open_data

        self.welcome.show_drop(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        open_data(self, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if not self.loader.release():
            event.ignore()
            return
        self._is_closed = True
        self.features_to_install.clear()
        _GEOMETRY.set(bytes(self.saveGeometry().toBase64().data()).decode())
        self.page.remember_layout()
        self.closing.emit()
        settings.flush()
        # A job may take a moment to notice, and nobody should have to watch that.
        self.hide()
        self._release_paint_waiters()
        self.jobs.shut_down()
