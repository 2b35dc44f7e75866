"""The window's way into the document: what is selected, applying an edit, undo and redo."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from qabrowser.document import Change, Document, Edit
from qabrowser.document.document import History
from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis
from qabrowser.ui.commands import Command, Menu
from qabrowser.ui.widgets import menu_text
from qabrowser.ui.window import MainWindow


class Editor(QObject):
    undone = Signal(object)
    """With the `Change`, after the selection has gone to it."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.session = window, window.session
        self._undo = window.commands.add(
            Command("edit.undo", "Undo", Menu.EDIT, "Ctrl+Z", group="undo", icon="undo"),
            lambda: self._go_back(self.document.undo(), "Undone"),
            enabled=lambda: self.is_ready() and self.document.undo_name,
        )
        self._redo = window.commands.add(
            Command("edit.redo", "Redo", Menu.EDIT, ("Ctrl+Shift+Z", "Ctrl+Y"), group="undo", icon="redo"),
            lambda: self._go_back(self.document.redo(), "Redone"),
            enabled=lambda: self.is_ready() and self.document.redo_name,
        )
        self._history: History | None = None
        window.before_close.append(self._keep_history)
        self.session.document_changed.connect(self._resume_history)
        self.session.analysis_changed.connect(self._name_steps)

    def is_ready(self) -> bool:
        return self.session.document is not None and not self.window.library_shown

    def has_cursor(self) -> bool:
        return self.is_ready() and self.session.selection.current is not None

    def has_question(self) -> bool:
        return self.is_ready() and self.session.selection.question in self.analysis.question_at

    @property
    def document(self) -> Document:
        assert self.session.document is not None
        return self.session.document

    @property
    def analysis(self) -> Analysis:
        return self.document.analysis

    @property
    def cursor(self) -> int:
        assert self.session.selection.current is not None
        return self.session.selection.current

    @property
    def selected(self) -> tuple[int, ...]:
        return self.session.selection.utterances or (self.cursor,)

    @property
    def question(self) -> int:
        """The selected utterance's question, or the one that was selected last."""
        assert self.session.selection.question is not None
        return self.session.selection.question

    def apply(self, edit: Edit) -> bool:
        """False if the edit was refused, which is then said."""
        try:
            self.document.apply(edit)
        except QABrowserError as error:
            self.window.notices.flash(str(error))
            return False
        return True

    def later(self, make_edit: Callable[..., Edit]) -> Callable[..., None]:
        """For a dialog's answer, which must not land in another meeting that was opened meanwhile."""
        analysis = self.analysis

        def finish(*answer: object) -> None:
            if self.session.document is not None and self.analysis is analysis:
                self.apply(make_edit(*answer))

        return finish

    def _go_back(self, change: Change | None, word: str) -> None:
        if change is None:
            return
        if change.focus is not None and change.focus not in self.session.selection.utterances:
            self.session.select([min(change.focus, len(change.after.transcript) - 1)])
        self.window.notices.flash(f"{word}: {change.name}")
        self.undone.emit(change)

    def _keep_history(self) -> bool:
        """Attaching a recording or shifting the times opens the meeting anew."""
        if self.session.document is not None:
            self._history = self.session.document.history
        return True

    def _resume_history(self) -> None:
        if self.session.document is not None and self._history is not None:
            self.session.document.resume(self._history)
            self._history = None
            self._name_steps()

    def _name_steps(self) -> None:
        document = self.session.document
        for action, word, name in (
            (self._undo, "Undo", document and document.undo_name),
            (self._redo, "Redo", document and document.redo_name),
        ):
            action.setText(menu_text(f"{word} “{name}”" if name else word))
