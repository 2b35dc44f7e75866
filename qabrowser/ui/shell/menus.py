"""The commands of the window itself."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QMenu

from qabrowser.ui import history
from qabrowser.ui.appearance import TEXT_STEP
from qabrowser.ui.commands import Command, Menu
from qabrowser.ui.shell import choosing, sources
from qabrowser.ui.shell.meeting_page import OVERVIEW_SHOWN
from qabrowser.ui.widgets import menu_text

if TYPE_CHECKING:
    from qabrowser.ui.window import MainWindow

RECENT_LISTED = 10


def declare_commands(window: "MainWindow") -> None:
    _declare_file(window)
    _declare_view(window)
    _declare_search(window)
    _declare_go(window)
    _declare_dialogs(window)


def _declare_dialogs(window: "MainWindow") -> None:
    """Their modules load on first use, as PySide takes a while over each class of widget."""

    def preferences() -> None:
        from qabrowser.ui.shell.preferences import show_preferences

        show_preferences(window)

    def shortcuts() -> None:
        from qabrowser.ui.shell.help import show_shortcuts

        show_shortcuts(window, window.commands)

    def about() -> None:
        from qabrowser.ui.shell.help import show_about

        show_about(window)

    add = window.commands.add
    add(Command("app.preferences", "Preferences…", Menu.EDIT, "Ctrl+,", "preferences"), preferences)
    add(Command("app.shortcuts", "Keyboard shortcuts", Menu.HELP, ("F1", "?")), shortcuts)
    add(Command("app.about", "About qabrowser", Menu.HELP, "Shift+F1"), about)


def _declare_file(window: "MainWindow") -> None:
    add, session, loader = window.commands.add, window.session, window.loader

    def is_open() -> bool:
        return loader.source is not None

    add(
        Command("meeting.open", "Open…", Menu.FILE, "Ctrl+O", "open", "open", toolbar=True),
        partial(choosing.ask_for_meeting, window),
    )
    recent = window.commands.submenu(Menu.FILE, "Open recent", "open")
    recent.aboutToShow.connect(partial(_list_recent, window, recent))
    add(
        Command("meeting.paste", "Paste a transcript", Menu.FILE, "Ctrl+V", "open"),
        lambda: choosing.open_data(window, QGuiApplication.clipboard().mimeData() or QMimeData()),
    )
    add(
        Command("meeting.demo", "Open the demo", Menu.FILE, "Ctrl+Shift+D", "open"),
        partial(sources.open_demo, window),
    )
    add(
        Command("meeting.attach", "Attach a recording…", Menu.FILE, "Ctrl+Shift+A", "recording"),
        partial(choosing.ask_for_recording, window),
        lambda: session.transcript,
    )
    add(
        Command("meeting.shift", "Shift the transcript’s times…", Menu.FILE, "Ctrl+Shift+T", "recording"),
        partial(choosing.ask_for_shift, window),
        lambda: session.transcript and session.transcript.end is not None,
    )
    add(
        Command("meeting.tiers", "Choose the tiers to read…", Menu.FILE, "Ctrl+Shift+C", "recording"),
        partial(choosing.ask_for_tiers, window),
        lambda: loader.opening and len(loader.opening.reading.tiers) > 1,
    )
    add(Command("meeting.reload", "Reload", Menu.FILE, "F5", "close"), window.reload, is_open)
    add(Command("meeting.close", "Close the meeting", Menu.FILE, "Ctrl+W", "close"), loader.close, is_open)
    add(Command("app.quit", "Quit", Menu.FILE, "Ctrl+Q", "close"), window.close)


def _list_recent(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    for visit in history.visits()[:RECENT_LISTED]:
        action = menu.addAction(menu_text(f"{visit.title} — {visit.path.parent.name}"))
        action.triggered.connect(lambda _=False, path=visit.path: window.open([path]))
    if menu.isEmpty():
        menu.addAction("No meetings yet").setEnabled(False)


def _declare_view(window: "MainWindow") -> None:
    add, page = window.commands.add, window.page

    add(
        Command("view.unfold", "Unfold or fold the answer", Menu.VIEW, "X", "panels"),
        page.exchanges.list.toggle_fold,
        lambda: window.session.selected_exchange and not window.library_shown,
    )
    overview = add(
        Command(
            "view.overview", "Overview", Menu.VIEW, "Ctrl+B", "panels", "chart", checkable=True, toolbar=True
        ),
        page.show_overview,
        lambda: window.session.transcript and not window.library_shown,
    )
    overview.setChecked(OVERVIEW_SHOWN.get())
    resize = window.appearance.set_text_step
    add(
        Command("text.larger", "Larger text", Menu.VIEW, ("Ctrl+=", "Ctrl++"), "text"),
        lambda: resize(TEXT_STEP.get() + 1),
    )
    add(
        Command("text.smaller", "Smaller text", Menu.VIEW, "Ctrl+-", "text"),
        lambda: resize(TEXT_STEP.get() - 1),
    )
    add(Command("text.normal", "Normal text size", Menu.VIEW, "Ctrl+0", "text"), lambda: resize(0))


def _declare_go(window: "MainWindow") -> None:
    session, page = window.session, window.page
    cards = page.exchanges.list

    def add(command: Command, run: Callable[[], object], enabled: Callable[[], object]) -> None:
        window.commands.add(command, run, lambda: not window.library_shown and enabled())

    def play_selection() -> None:
        if cards.hasFocus() and session.selected_exchange:
            session.play_exchange(session.selected_exchange)
        else:
            session.play_utterances(session.selection.utterances)

    add(
        Command("go.next", "Next question", Menu.GO, "J", "exchange"),
        partial(cards.step, 1),
        lambda: session.shown,
    )
    add(
        Command("go.previous", "Previous question", Menu.GO, "K", "exchange"),
        partial(cards.step, -1),
        lambda: session.shown,
    )
    add(
        Command("go.follow", "Follow playback", Menu.GO, "F", "place"),
        page.transcript.resume_following,
        lambda: session.recording,
    )
    add(
        Command("go.pane", "Other list", Menu.GO, "F6", "place"), page.switch_pane, lambda: session.transcript
    )
    add(
        Command(
            "go.play", "Play the selection", Menu.PLAYBACK, ("Return", "Enter"), "selection", context=True
        ),
        play_selection,
        lambda: session.recording and session.selection.utterances,
    )


def _declare_search(window: "MainWindow") -> None:
    def find() -> None:
        """The library has a search field of its own."""
        for field in window.findChildren(QLineEdit):
            if field.isVisible():
                field.setFocus(Qt.FocusReason.ShortcutFocusReason)
                field.selectAll()
                return

    window.commands.add(
        Command("search.find", "Find", Menu.GO, ("Ctrl+F", "/"), "find"),
        find,
        lambda: window.session.transcript or window.library_shown,
    )
