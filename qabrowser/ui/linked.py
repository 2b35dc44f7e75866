"""A list whose selection is the session's."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QItemSelection, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication

from qabrowser.ui.commands import Commands
from qabrowser.ui.rows import RowsView
from qabrowser.ui.session import Selection, Session


class LinkedView(RowsView):
    def __init__(self, session: Session, commands: Commands, role: str) -> None:
        super().__init__(role=role)
        self.session = session
        self._commands = commands
        self._linked = True
        self._pressed_at: QPoint | None = None
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        session.selection_changed.connect(self._follow_selection)
        self.verticalScrollBar().actionTriggered.connect(self.stop_following)
        session.search_changed.connect(self.viewport().update)
        session.recording_changed.connect(self.viewport().update)

    def rows_of(self, selection: Selection) -> tuple[list[int], int | None]:
        """The rows that stand for a selection, and the one with the cursor."""
        raise NotImplementedError

    def choose(self, rows: list[int], current: int) -> None:
        """Tell the session that the user selected these rows."""
        raise NotImplementedError

    def bring_into_sight(self, row: int) -> None:
        self.reveal(row)

    def row_clicked(self, row: int, point: QPoint) -> None:
        """A plain click, at a point within the row."""

    def stop_following(self) -> None:
        """The user is looking elsewhere, and playback must not pull the view away."""
        if self.session.playing:
            self.session.set_following(False)

    @contextmanager
    def unlinked(self) -> Iterator[None]:
        """While the model or the session changes the view's selection, it is not the user's doing."""
        was_linked, self._linked = self._linked, False
        try:
            yield
        finally:
            self._linked = was_linked

    def show_selection(self) -> int | None:
        rows, current = self.rows_of(self.session.selection)
        with self.unlinked():
            if rows != self.selected_rows() or current not in (None, self.currentIndex().row()):
                self.select_rows(rows, current)
        self.update_changed_rows()
        return current

    def _follow_selection(self) -> None:
        if not self._linked:
            self.viewport().update()
        elif (current := self.show_selection()) is not None:
            self.bring_into_sight(current)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._linked:
            self._tell_session()

    def _tell_session(self) -> None:
        rows, current = self.selected_rows(), self.currentIndex().row()
        with self.unlinked():
            self.choose(rows, current if current in rows or not rows else rows[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        with self.unlinked():
            # Scrolling a half-hidden row into sight would move it from under the pointer.
            self.setAutoScroll(False)
            super().mousePressEvent(event)
            self.setAutoScroll(True)
        if event.button() == Qt.MouseButton.LeftButton or self.indexAt(self._pressed_at).isValid():
            self._tell_session()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif self._has_left(event):
            with self.unlinked():
                super().mouseMoveEvent(event)
            self._tell_session()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        row = self.rowAt(point.y())
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain and row >= 0 and not self._has_left(event):
            self.row_clicked(row, point - QPoint(0, self.rowViewportPosition(row)))
        self._pressed_at = None

    def _has_left(self, event: QMouseEvent) -> bool:
        """Whether the pointer has moved so far since the press that this is a drag."""
        if self._pressed_at is not None:
            distance = (event.position().toPoint() - self._pressed_at).manhattanLength()
            if distance >= QApplication.startDragDistance():
                self._pressed_at = None
        return self._pressed_at is None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            # In a table these keys go to the ends of the row, and only with Ctrl to those of the list.
            last = 0 if event.key() == Qt.Key.Key_Home else self.model().rowCount() - 1
            here = self.currentIndex().row()
            start = here if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and here >= 0 else last
            if self.model().rowCount():
                self.choose(list(range(min(start, last), max(start, last) + 1)), last)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, text: str) -> None:
        """Letters are commands here. One that is disabled must not jump to a row that starts with it."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        here = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        self._commands.show_context_menu(self, event.globalPos() if by_mouse else here)
