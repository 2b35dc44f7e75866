"""The timeline under the transcript, with its commands."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize

from qabrowser.errors import QABrowserError
from qabrowser.ui.commands import Command, Menu
from qabrowser.ui.slots import Slot
from qabrowser.ui.timeline.navigation import KEY_ZOOM
from qabrowser.ui.timeline.widget import Timeline
from qabrowser.ui.widgets import row, tool_button
from qabrowser.ui.window import MainWindow

if TYPE_CHECKING:
    from qabrowser.document.edits import Edit

_PAN = 0.4


def install(window: MainWindow) -> None:
    session = window.session

    def edit(wanted: "Edit") -> None:
        try:
            if session.document is not None and (change := session.document.apply(wanted)):
                window.notices.flash(change.name)
        except QABrowserError as error:
            window.notices.flash(str(error))

    timeline = Timeline(session, window.jobs, edit)
    timeline.menu_requested.connect(lambda place: window.commands.show_context_menu(timeline, place))
    navigation = timeline.navigation

    def has_meeting() -> bool:
        return not window.library_shown and bool(session.transcript or session.recording)

    def has_selection() -> bool:
        return has_meeting() and bool(session.selection.utterances)

    for name, text, keys, icon, run, enabled in (
        ("zoom-out", "Zoom out", "-", "zoom-out", lambda: navigation.zoom(1 / KEY_ZOOM), has_meeting),
        ("zoom-in", "Zoom in", ("+", "="), "zoom-in", lambda: navigation.zoom(KEY_ZOOM), has_meeting),
        ("whole", "Show the whole meeting", "0", "fit", navigation.show_everything, has_meeting),
        ("selection", "Zoom to the selection", "Z", "", navigation.show_selection, has_selection),
        (
            "earlier",
            "Move the timeline earlier",
            "Shift+Left",
            "",
            lambda: navigation.page(-_PAN),
            has_meeting,
        ),
        ("later", "Move the timeline later", "Shift+Right", "", lambda: navigation.page(_PAN), has_meeting),
    ):
        command = Command(
            f"timeline.{name}", text, Menu.VIEW, keys, "timeline", icon, context=name == "selection"
        )
        window.commands.add(command, run, enabled)

    buttons = [tool_button(window.commands[f"timeline.{name}"]) for name in ("zoom-out", "zoom-in", "whole")]
    for button in buttons:
        button.setIconSize(QSize(15, 15))
    timeline.corner.setLayout(row(*buttons, None, margins=(4, 0, 0, 0), spacing=0))
    window.place(Slot.TIMELINE, timeline)
