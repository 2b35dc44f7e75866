"""Keeps single-key shortcuts from firing where the key means something to the focused control."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from qabrowser.ui.rows import RowsView

Key = Qt.Key
_FIELDS = (QLineEdit, QTextEdit, QPlainTextEdit, QAbstractSpinBox, QComboBox)
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def _needs(widget: QObject, event: QKeyEvent) -> bool:
    key = event.key()
    if event.modifiers() & _COMMAND_MODIFIERS or Key.Key_F1 <= key <= Key.Key_F35:
        return False
    if isinstance(widget, _FIELDS):
        return True
    if isinstance(widget, QAbstractButton):
        return key == Key.Key_Space
    if isinstance(widget, QAbstractSlider | QTabBar):
        return key in (Key.Key_Left, Key.Key_Right)
    is_other_list = isinstance(widget, QAbstractItemView) and not isinstance(widget, RowsView)
    return is_other_list and key in (Key.Key_Return, Key.Key_Enter)


class KeyGuard(QObject):
    """Watches only the focused widget: a filter on the whole application would slow every event."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        if _needs(watched, event):
            event.accept()
            return True
        # On Linux a field claims Ctrl+E, for the end of its line, so a search could not be exported.
        return event.key() == Key.Key_E and event.modifiers() == Qt.KeyboardModifier.ControlModifier
