"""Which exchanges to show: one value for the window, the command line and the library."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from qabrowser.errors import QABrowserError
from qabrowser.meeting import QuestionType
from qabrowser.meeting.exchange import Exchange
from qabrowser.meeting.folding import folded

OPEN_ONLY = "no answer found"
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”]?|([^\s"“”„]+)')


def typed_terms(text: str) -> list[str]:
    """The words of a search, and its phrases between double quotes."""
    terms = (" ".join((phrase or word).split()) for phrase, word in _TERM.findall(text))
    return [term for term in terms if term]


@dataclass(frozen=True, kw_only=True)
class Filter:
    """The default keeps every exchange but the procedural ones."""

    open: bool = False
    asked_by: str | None = None
    answered_by: str | None = None
    person: str | None = None
    """Someone who asked or answered."""
    type: QuestionType | None = None
    include_procedural: bool = False
    unsure: bool = False
    words: str = ""
    """Words, or phrases between double quotes, that must all be in the questions, answer or notes."""

    def __post_init__(self) -> None:
        if self.type is not None and self.type not in tuple(QuestionType):
            raise QABrowserError(f"“{self.type}” is no question type: choose from {', '.join(QuestionType)}.")

    def matches(self, exchange: Exchange) -> bool:
        return (self.include_procedural or not exchange.procedural) and self._narrows_to(exchange)

    def apply(self, exchanges: Iterable[Exchange]) -> list[Exchange]:
        kept = [exchange for exchange in exchanges if self.include_procedural or not exchange.procedural]
        return [exchange for exchange in kept if self._narrows_to(exchange)] if self.description else kept

    def procedural_left_out(self, exchanges: Iterable[Exchange]) -> int:
        """How many more questions there would be with the procedural ones."""
        if self.include_procedural:
            return 0
        return sum(len(e.questions) for e in exchanges if e.procedural and self._narrows_to(e))

    def among(self, speakers: Sequence[str]) -> Self:
        """The filter with its names, as someone typed them, spelled as in this meeting."""
        return self.renamed(lambda typed: speaker_meant(typed, speakers))

    def renamed(self, rename: Callable[[str], str]) -> Self:
        return replace(
            self,
            asked_by=self.asked_by and rename(self.asked_by),
            answered_by=self.answered_by and rename(self.answered_by),
            person=self.person and rename(self.person),
        )

    @property
    def description(self) -> str:
        """How it narrows the list, as in "no answer found, asked by Ann". Empty if it does not."""
        parts = (
            self.open and OPEN_ONLY,
            self.asked_by and f"asked by {self.asked_by}",
            self.answered_by and f"answered by {self.answered_by}",
            self.person and f"asked or answered by {self.person}",
            self.type and f"of type {self.type}",
            self.unsure and "unsure",
            self.terms and f"containing “{'” and “'.join(self.terms)}”",
        )
        return ", ".join(part for part in parts if part)

    @cached_property
    def terms(self) -> list[str]:
        return typed_terms(folded(self.words))

    def _narrows_to(self, exchange: Exchange) -> bool:
        if (
            (self.open and not exchange.open)
            or (self.asked_by and exchange.asker != self.asked_by)
            or (self.answered_by and self.answered_by not in exchange.answerers)
            or (self.person and self.person not in (exchange.asker, *exchange.answerers))
            or (self.type is not None and self.type not in exchange.types)
            or (self.unsure and not exchange.unsure)
        ):
            return False
        return not self.terms or all(map(exchange.searched.__contains__, self.terms))


def name_parts(name: str) -> set[str]:
    return set(re.findall(r"\w+", folded(name))) or {name}


def speaker_meant(typed: str, speakers: Sequence[str]) -> str:
    """The one speaker with this name or with these parts of a name, else the name as it was typed."""
    if typed in speakers:
        return typed
    parts, names = name_parts(typed), {speaker: name_parts(speaker) for speaker in speakers}
    meant = [s for s, name in names.items() if parts == name] or [s for s, n in names.items() if parts < n]
    if len(meant) > 1:
        raise QABrowserError(f"“{typed}” could be {' or '.join(meant)}: give more of the name.")
    return meant[0] if meant else typed
