"""The utterances as a Qt model, and what each row has to show."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Qt

from qabrowser.meeting import Analysis, Question, Status, Utterance, clock
from qabrowser.ui.badges import OUTCOME_TAGS, Tag
from qabrowser.ui.rows import Index, RowsModel
from qabrowser.ui.session import Session


class Mark(NamedTuple):
    """An utterance's part in an exchange."""

    role: str
    """Either "question" or "answer", which are also the theme's names for their colours."""
    confirmed: bool
    hidden: bool
    """The exchange is procedural, and those are left out."""
    active: bool
    """It belongs to the selected exchange."""
    begins: bool = True
    goes_on: bool = False


class UtteranceModel(RowsModel[Utterance]):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.analysis: Analysis | None = None
        """The one that the rows are from. The session's is ahead of it until the view has been told."""

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            utterance = self.rows[index.row()]
            parts = (self.time(index.row()), utterance.speaker, self.describe(index.row()), utterance.text)
            return ", ".join(part for part in parts if part)
        return None

    def time(self, row: int) -> str:
        utterance = self.rows[row]
        return "" if utterance.start is None else clock(utterance.start, utterance.approximate)

    def begins_turn(self, row: int) -> bool:
        return row == 0 or self.rows[row - 1].speaker != self.rows[row].speaker

    def describe(self, row: int) -> str:
        """A row's marks in words."""
        return ", ".join(
            f"{mark.role} ({'confirmed' if mark.confirmed else 'proposed by the detector'})"
            for mark in self.marks(row)
        ).capitalize()

    def marks(self, row: int) -> list[Mark]:
        analysis = self.analysis
        if analysis is None:
            return []
        marks = []
        if question := analysis.question_at.get(row):
            confirmed = question.status is Status.CONFIRMED
            marks.append(Mark("question", confirmed, self._is_hidden(question), self._is_active(question)))
        if answered := analysis.answered_by.get(row):
            question = max(answered, key=lambda q: (self._is_active(q), not self._is_hidden(q), q.utterance))
            marks.append(
                Mark(
                    "answer",
                    question.answer_status is Status.CONFIRMED,
                    self._is_hidden(question),
                    self._is_active(question),
                    begins=row - 1 not in question.answers,
                    goes_on=row + 1 in question.answers,
                )
            )
        return marks

    def tags(self, row: int) -> list[Tag]:
        """What is said under a row's text."""
        analysis = self.analysis
        if analysis is None:
            return []
        tags = []
        question = analysis.question_at.get(row)
        exchange = self._session.exchange_at(row) if question else None
        if question and question.procedural:
            tags.append(Tag("Procedural"))
        elif exchange and row == exchange.asked[-1] and exchange.outcome in OUTCOME_TAGS:
            tags.append(OUTCOME_TAGS[exchange.outcome])
        if note := analysis.labels[row].note:
            tags.append(Tag(" ".join(note.split()), icon="note"))
        return tags

    def _is_hidden(self, question: Question) -> bool:
        return bool(question.procedural) and not self._session.filter.include_procedural

    def _is_active(self, question: Question) -> bool:
        exchange = self._session.selected_exchange
        return exchange is not None and question.utterance in exchange.asked
