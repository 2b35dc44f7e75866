"""The overview panel. A click or Return on a line filters by it, and a second one takes that back."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent

from qabrowser import summary
from qabrowser.meeting import Transcript
from qabrowser.summary import Filter, Talk
from qabrowser.ui.overview.delegate import LineDelegate
from qabrowser.ui.overview.lines import Line, lines
from qabrowser.ui.rows import Index, RowsModel, RowsView
from qabrowser.ui.session import Session
from qabrowser.ui.widgets import tooltip


class LineModel(RowsModel[Line]):
    def flags(self, index: Index) -> Qt.ItemFlag:
        acts = index.isValid() and self.rows[index.row()].acts
        return Qt.ItemFlag.ItemIsEnabled if acts else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        line = self.rows[index.row()]
        text = ", ".join(filter(None, (line.text, line.figure, line.detail[:400])))
        if role == Qt.ItemDataRole.ToolTipRole and line.filter:
            return tooltip(f"{text}\nClick to list: {line.filter.description}")
        return text if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) else None


class OverviewPanel(RowsView):
    """Its counts ignore the filter, or a click would remove the other lines. Hidden, it does no work."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._unfolded: set[str] = set()
        self._counted: Transcript | None = None
        self._talk: dict[str | None, Talk] = {}
        self.lines = LineModel(self)
        self.setModel(self.lines)
        self.setItemDelegate(LineDelegate(self, session, self.lines, self.is_applied))
        self.setAccessibleName("Overview")
        self.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._activate)
        session.meeting_changed.connect(self._forget_meeting)
        session.shown_changed.connect(self._count)
        session.selection_changed.connect(self.viewport().update)

    def is_applied(self, line: Line) -> bool:
        session = self._session
        if line.filter is None or self._combined(line.filter) != session.filter:
            return False
        return line.exchange is None or line.exchange == session.selected_exchange

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._count()

    def focusInEvent(self, event: QFocusEvent) -> None:
        acting = [row for row, line in enumerate(self.lines.rows) if line.acts]
        if acting and self.currentIndex().row() not in acting:
            self.setCurrentIndex(self.lines.index(acting[0]))
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        """Return is taken from the window, where it would play the selection."""
        if not isinstance(event, QKeyEvent) or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self._activate(self.currentIndex())
        event.accept()
        return True

    def _combined(self, chosen: Filter) -> Filter:
        """The search box and the procedural switch keep what they say."""
        return replace(
            chosen,
            include_procedural=self._session.filter.include_procedural,
            words=self._session.filter.words,
        )

    def _activate(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        line = self.lines.rows[index.row()]
        if line.section:
            self._unfolded ^= {line.section}
            self._count()
        elif self.is_applied(line):
            self._session.set_filter(self._combined(Filter()))
        elif line.filter:
            self._session.set_filter(self._combined(line.filter))
            if line.exchange:
                self._session.select_exchange(line.exchange)

    def _forget_meeting(self) -> None:
        self._unfolded.clear()
        self._counted, self._talk = None, {}
        self.lines.reset(())

    def _count(self) -> None:
        session, transcript = self._session, self._session.transcript
        if not self.isVisible():
            return
        if transcript is not self._counted:
            self._counted, self._talk = transcript, summary.talk(transcript) if transcript else {}
        exchanges = Filter(include_procedural=session.filter.include_procedural).apply(session.exchanges)
        found = []
        if transcript:
            counts = summary.overview(transcript, exchanges, self._talk)
            found = lines(counts, self._unfolded, analysed=session.document is not None)
        self.lines.update(found, lambda old, new: (old.kind, old.text) == (new.kind, new.text))
