"""Every action is declared once, as a `Command`. Its menu entry, shortcut, tooltip and help follow."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QWidget

from qabrowser.ui.widgets import menu_text, tooltip


class Menu(Enum):
    FILE = "&File"
    EDIT = "&Edit"
    LABEL = "&Label"
    VIEW = "&View"
    GO = "&Go"
    PLAYBACK = "&Playback"
    HELP = "&Help"


# Groups keep the order in which they were first used, except that these open and close their menus.
_GROUP_RANKS = {"open": -2, "find": -1, "undo": -1, "preferences": 1, "close": 2}
_CONTEXT_SECTIONS = ({Menu.PLAYBACK}, {Menu.LABEL}, {Menu.FILE, Menu.EDIT}, {Menu.VIEW, Menu.GO})
# Groups that the context menu folds away, to stay short.
_CONTEXT_SUBMENUS = {
    "selection": "Play",
    "kind": "Kind and note",
    "words": "Words and speaker",
    "speakers": "Words and speaker",
}
_ROLES = {
    "app.quit": QAction.MenuRole.QuitRole,
    "app.preferences": QAction.MenuRole.PreferencesRole,
    "app.about": QAction.MenuRole.AboutRole,
}


class Command(NamedTuple):
    id: str
    text: str
    menu: Menu
    keys: str | tuple[str, ...]
    """A shortcut such as "Ctrl+E", or several. Ctrl is Command on a Mac."""
    group: str = ""
    icon: str = ""
    checkable: bool = False
    context: bool = False
    """It acts on the selection, and so is in the context menu."""
    toolbar: bool = False

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return [QKeySequence(key) for key in ((self.keys,) if isinstance(self.keys, str) else self.keys)]


class Entry(NamedTuple):
    command: Command
    action: QAction
    enabled: Callable[[], object] | None


class Commands(QObject):
    added = Signal(object)

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._entries: dict[str, Entry] = {}
        self._owners: dict[str, str] = {}
        # To wrap a bar that Qt made, PySide would first load every class of widget that it may be.
        window.setMenuBar(bar := QMenuBar())
        self._menus = {menu: bar.addMenu(menu.value) for menu in Menu}
        self._groups: dict[Menu, dict[str, QAction]] = {menu: {} for menu in Menu}

    def __getitem__(self, command_id: str) -> QAction:
        return self._entries[command_id].action

    def __contains__(self, command_id: str) -> bool:
        return command_id in self._entries

    def __iter__(self) -> Iterator[Entry]:
        """In the order of the menus."""
        entries = {entry.action: entry for entry in self._entries.values()}
        return (entries[a] for menu in self._menus.values() for a in menu.actions() if a in entries)

    def add(
        self, command: Command, run: Callable[..., object], enabled: Callable[[], object] | None = None
    ) -> QAction:
        """Declare a command. `run` gets no argument, or the new state of a checkable command."""
        from qabrowser.ui.icons import icon

        self._claim(command)
        action = QAction(menu_text(command.text), self)
        action.setObjectName(command.id)
        action.setShortcuts(command.shortcuts)
        action.setCheckable(command.checkable)
        action.setMenuRole(_ROLES.get(command.id, QAction.MenuRole.NoRole))
        action.setShortcutVisibleInContextMenu(True)
        action.setIconVisibleInMenu(False)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(tooltip(f"{command.text.removesuffix('…')} ({keys})"))
        if command.icon:
            action.setIcon(icon(command.icon))
        if enabled:
            action.setEnabled(bool(enabled()))
        action.triggered.connect(lambda: run(action.isChecked()) if command.checkable else run())
        self._window.addAction(action)
        self._menus[command.menu].insertAction(self._end_of(command.menu, command.group), action)
        self._entries[command.id] = entry = Entry(command, action, enabled)
        self.added.emit(entry)
        return action

    def submenu(self, menu: Menu, title: str, group: str = "") -> QMenu:
        """A submenu for a list of choices, such as recent files, which need no shortcuts."""
        submenu = QMenu(menu_text(title), self._menus[menu])
        self._menus[menu].insertMenu(self._end_of(menu, group), submenu)
        return submenu

    def show_context_menu(self, parent: QWidget, place: QPoint) -> None:
        """Offer what can be done with the selection now, if anything."""
        popup = QMenu(parent)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries = [entry for entry in self if entry.command.context and entry.action.isEnabled()]
        submenus: dict[str, QMenu] = {}
        for menus in _CONTEXT_SECTIONS:
            for command, action, _ in (entry for entry in entries if entry.command.menu in menus):
                # The first entry is what a right-click most often means, so it is never tucked away.
                title = None if popup.isEmpty() else _CONTEXT_SUBMENUS.get(command.group)
                if title and title not in submenus:
                    submenus[title] = popup.addMenu(title)
                (submenus[title] if title else popup).addAction(action)
            if not popup.isEmpty():
                popup.addSeparator()
        if popup.isEmpty():
            popup.deleteLater()  # Qt would not show it, and so never close it.
        else:
            popup.popup(place)

    def refresh(self) -> None:
        """Ask every command again whether it can run."""
        for _, action, enabled in self._entries.values():
            if enabled:
                action.setEnabled(bool(enabled()))

    def _claim(self, command: Command) -> None:
        keys = [shortcut.toString() for shortcut in command.shortcuts]
        if command.id in self._entries or not keys or not all(keys):
            raise ValueError(f"{command.id} needs an id and a shortcut of its own")
        for key in keys:
            if key in self._owners:
                raise ValueError(f"{command.id} and {self._owners[key]} both use {key}")
        self._owners |= dict.fromkeys(keys, command.id)

    def _end_of(self, menu: Menu, group: str) -> QAction:
        """The separator that ends a group. Qt hides the one at the end of a menu."""
        groups, widget = self._groups[menu], self._menus[menu]
        if group not in groups:
            rank = _GROUP_RANKS.get(group, 0)
            earlier = [end for name, end in groups.items() if _GROUP_RANKS.get(name, 0) <= rank]
            actions = widget.actions()
            place = max((actions.index(end) + 1 for end in earlier), default=0)
            groups[group] = (
                widget.insertSeparator(actions[place]) if actions[place:] else widget.addSeparator()
            )
        return groups[group]
