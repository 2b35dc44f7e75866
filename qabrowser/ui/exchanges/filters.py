"""The bar above the cards, and the commands that narrow the list."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from qabrowser.meeting import QuestionType
from qabrowser.summary import Exchange, Filter
from qabrowser.ui.commands import Command, Commands, Menu
from qabrowser.ui.icons import icon
from qabrowser.ui.session import Session
from qabrowser.ui.widgets import ElidedLabel, button, column, menu_text, panel, row, styled, tool_button

TYPE_NAMES = {
    QuestionType.YES_NO: "Yes or no",
    QuestionType.WH: "Who, what, why or how",
    QuestionType.DECLARATIVE: "Statement to confirm",
    QuestionType.CHOICE: "Choice",
}
# Caption, command, and the filter's `open` and `unsure`.
_TABS = (
    (
        "All",
        Command("filter.all", "All questions", Menu.VIEW, "Ctrl+1", "tabs", checkable=True),
        False,
        False,
    ),
    (
        "Open",
        Command("filter.open", "Questions with no answer found", Menu.VIEW, "Ctrl+2", "tabs", checkable=True),
        True,
        False,
    ),
    (
        "Unsure",
        Command(
            "filter.unsure",
            "Questions the detector is unsure of",
            Menu.VIEW,
            "Ctrl+3",
            "tabs",
            checkable=True,
        ),
        False,
        True,
    ),
)


class FilterBar(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session

        def has_exchanges() -> bool:
            return bool(session.exchanges) and self.isVisibleTo(self.window())

        self.tabs: dict[str, QToolButton] = {}
        for caption, command, is_open, unsure in _TABS:
            action = commands.add(command, partial(self._choose_tab, is_open, unsure), has_exchanges)
            self.tabs[caption] = styled(tool_button(action), "chip")
        self._procedural = commands.add(
            Command(
                "filter.procedural",
                "Show procedural questions",
                Menu.VIEW,
                "Ctrl+4",
                "filter",
                checkable=True,
            ),
            lambda shown: self._change(include_procedural=shown),
            has_exchanges,
        )
        commands.add(
            Command("filter.clear", "Clear filters", Menu.VIEW, "Ctrl+5", "filter"),
            self.clear,
            lambda: session.filter.description and self.isVisibleTo(self.window()),
        )
        choose = commands.add(
            Command(
                "filter.choose", "Filter by person or type…", Menu.VIEW, "Ctrl+Shift+F", "filter", "filter"
            ),
            self._offer_filters,
            has_exchanges,
        )
        choose.setIconText("Filter")
        self.menu_button = tool_button(choose, text=True)
        self.menu = QMenu(self)
        self._description = ElidedLabel()
        clear = button("Clear", self.clear, "flat")
        clear.setIcon(icon("close", "muted"))
        clear.setAccessibleName("Clear filters")
        self._narrowed = panel(row(self._description, clear, margins=(4, 4, 0, 0)))
        self._narrowed.layout().setStretchFactor(self._description, 1)  # type: ignore[union-attr]
        tabs = row(*self.tabs.values(), None, self.menu_button, spacing=4)
        self.setLayout(column(tabs, self._narrowed, margins=(10, 8, 10, 2)))

    def clear(self) -> None:
        self._session.find("")
        self._session.set_filter(Filter(include_procedural=self._session.filter.include_procedural))

    def _change(self, **changes: Any) -> None:
        self._session.set_filter(replace(self._session.filter, **changes))

    def _choose_tab(self, is_open: bool, unsure: bool, checked: bool) -> None:
        self._change(open=is_open, unsure=unsure)
        self.show_filter()

    def show_filter(self) -> None:
        session, wanted = self._session, self._session.filter
        untabbed = replace(wanted, open=False, unsure=False)
        exchanges = session.shown if untabbed == wanted else untabbed.apply(session.exchanges)
        for caption, _, is_open, unsure in _TABS:
            kept = [e for e in exchanges if (not is_open or e.open) and (not unsure or e.unsure)]
            action = self.tabs[caption].defaultAction()
            action.setIconText(f"{caption}  {len(kept)}" if session.exchanges else caption)
            action.setChecked((wanted.open, wanted.unsure) == (is_open, unsure))
        self._procedural.setChecked(wanted.include_procedural)
        description = untabbed.description
        self._description.setText(description[:1].upper() + description[1:])
        self._narrowed.setVisible(bool(description))

    def _offer_filters(self) -> None:
        session, wanted = self._session, self._session.filter
        people = set(session.transcript.people if session.transcript else ())
        for submenu in self.menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        self.menu.clear()

        def offer(title: str, field: str, anything: str, values: Callable[[Exchange], Any]) -> None:
            counts: Counter[Any] = Counter()
            for exchange in replace(wanted, **{field: None}).apply(session.exchanges):  # type: ignore[arg-type]
                counts.update(values(exchange))
            names: Mapping[Any, str] = (
                TYPE_NAMES if field == "type" else {p: p for p in sorted(people, key=str.casefold)}
            )
            # Given only the title, PySide would keep each submenu's wrapper for good.
            self.menu.addMenu(submenu := QMenu(title, self.menu))
            submenu.setEnabled(any(counts[value] for value in names) or getattr(wanted, field) is not None)
            choices = {None: anything} | {
                v: f"{menu_text(n)}\t{counts[v]}" for v, n in names.items() if counts[v]
            }
            for value, text in choices.items():
                action = QAction(text, submenu, checkable=True, checked=getattr(wanted, field) == value)
                action.triggered.connect(lambda _=False, value=value: self._change(**{field: value}))
                submenu.addAction(action)

        offer("Asked by", "asked_by", "Anyone", lambda exchange: [exchange.asker])
        offer("Answered by", "answered_by", "Anyone", lambda exchange: exchange.answerers)
        offer("Type", "type", "Any type", lambda exchange: exchange.types)
        self.menu.addSeparator()
        self.menu.addAction(self._procedural)
        self.menu.popup(self.menu_button.mapToGlobal(self.menu_button.rect().bottomLeft()))
