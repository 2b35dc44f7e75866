import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QScrollBar,
    QTreeWidget,
    QWidget,
)

from qabrowser.ui.commands import Command, Menu
from tests.ui.meetings import open_dialog, press, shown_questions, type_text

pytestmark = pytest.mark.usefixtures("quick_method")


def test_every_command_has_a_menu_entry_and_keys_of_its_own(empty_window):
    listed = {action for menu in empty_window.menuBar().findChildren(QMenu) for action in menu.actions()}
    actions = empty_window.actions()
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert set(actions) <= listed
    assert all(action.shortcuts() for action in actions)
    assert len(keys) == len(set(keys)) > 20


@pytest.mark.parametrize("keys", ["ctrl+o", ("Ctrl+Alt+F9", "J"), ()])
def test_a_shortcut_that_clashes_or_is_missing_is_refused(empty_window, keys):
    with pytest.raises(ValueError, match=r"test\.clash"):
        empty_window.commands.add(Command("test.clash", "Clash", Menu.HELP, keys), print)


def test_the_shortcut_sheet_lists_every_command_and_can_be_searched(qtbot, empty_window):
    press(qtbot, empty_window, "F1")
    sheet = open_dialog(qtbot, empty_window).findChild(QTreeWidget)
    headings = [sheet.topLevelItem(index) for index in range(sheet.topLevelItemCount())]
    items = [heading.child(index) for heading in headings for index in range(heading.childCount())]
    assert {entry.command.text.removesuffix("…") for entry in empty_window.commands} <= {
        i.text(0) for i in items
    }
    type_text("larger text")
    assert [item.text(0) for item in items if not item.isHidden()] == ["Larger text"]


def test_space_presses_the_focused_button(qtbot, sounding_window):
    sounding_window.page.exchanges.filters.tabs["Open"].setFocus()
    press(qtbot, sounding_window, "Space")
    assert shown_questions(sounding_window) == [8, 14]
    assert not sounding_window.session.playing


class X11Field(QObject):
    """Claims Ctrl+E as a field does under X11, and not on the tests' offscreen platform."""

    def eventFilter(self, watched, event):
        is_claimed = event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_E
        if is_claimed:
            event.accept()
        return is_claimed


def test_a_search_can_be_exported_without_leaving_its_field(qtbot, window):
    window.top_bar.search.installEventFilter(X11Field(window))
    press(qtbot, window, "Ctrl+F")
    type_text("budget")
    press(qtbot, window, "Ctrl+E")
    assert open_dialog(qtbot, window).scopes.checkedButton().text() == "&Filtered (1)"


def test_every_control_in_sight_has_a_name(qtbot, sounding_window):
    press(qtbot, sounding_window, "Ctrl+B", "/")
    type_text("budget")
    kinds = QAbstractButton | QAbstractItemView | QAbstractSlider | QComboBox | QLineEdit
    controls = [
        widget
        for widget in sounding_window.findChildren(QWidget)
        if isinstance(widget, kinds)
        and widget.isVisible()
        and not isinstance(widget, QScrollBar | QHeaderView)
    ]
    unnamed = [
        c for c in controls if not (c.accessibleName() or (isinstance(c, QAbstractButton) and c.text()))
    ]
    assert len(controls) > 10 and unnamed == []


def test_tab_reaches_the_search_and_both_lists(qtbot, window):
    reached = set()
    for _ in range(40):
        press(qtbot, window, "Tab")
        reached.add(window.focusWidget())
    assert {window.top_bar.search, window.exchange_list, window.transcript_view} <= reached
