"""What to look for. Whatever is typed is words, or phrases between double quotes: never search syntax."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto

from qabrowser.meeting.exchange import Outcome
from qabrowser.summary.filter import typed_terms
from qabrowser.summary.wording import FUNCTION_WORDS

_WORD = re.compile(r"[^\W_]+")
# FTS5 drops these where no letter takes them in, and does not end the word there.
_ACCENTS = re.compile("[\u0300-\u036f]")
# The Porter stemmer makes "deploi" of "deploying", but "deploy" of "deployment".
_ENDS_IN_Y = re.compile(r"(?i)(.*[aeo]y)(?:s|ed|ing|ments?)?")
_MOST_WORDS = 64
_SHORTEST_PREFIX = 3
_ENDINGS = (
    "ing",
    "ion",
    "ation",
    "ment",
    "ed",
    "er",
    "ly",
    "al",
    "ity",
    "ive",
    "able",
    "ness",
    "ence",
    "ance",
)


class Match(Enum):
    ALL = auto()
    UNFINISHED = auto()
    """All the words, of which the last may be only begun."""
    SOME = auto()
    """Any of the words, not counting the likes of "the" and "what"."""


@dataclass(frozen=True)
class Query:
    text: str = ""
    people: tuple[str, ...] = ()
    """One of them asked or answered."""
    since: datetime.date | None = None
    until: datetime.date | None = None
    outcomes: tuple[Outcome, ...] = ()
    procedural: bool = True
    match: Match = Match.ALL

    @property
    def terms(self) -> list[str]:
        """Words and phrases, in letters, digits and spaces alone: "EIP-77" is the phrase "EIP 77"."""
        text = _ACCENTS.sub("", unicodedata.normalize("NFC", self.text))
        terms, room = [], _MOST_WORDS
        for term in typed_terms(text):
            if words := _WORD.findall(term)[:room]:
                terms.append(" ".join(words))
                room -= len(words)
        return terms

    @property
    def expression(self) -> str:
        """In FTS5's syntax, where even AND and NEAR are plain words once between double quotes."""
        terms = self.terms
        if self.match is Match.SOME:
            terms = [term for term in terms if term.lower().replace(" ", "'") not in FUNCTION_WORDS] or terms
        spellings = list(map(_spellings, terms))
        if self.match is Match.UNFINISHED and terms and len(terms[-1]) >= _SHORTEST_PREFIX:
            # The index holds stems, and "meetin" begins none, so the word is also tried with its ending.
            last = terms[-1].lower()
            whole = [last + end[n:] for end in _ENDINGS for n in range(1, len(end)) if last.endswith(end[:n])]
            spellings[-1] = [f'"{last}" *', *spellings[-1][1:], *(f'"{word}"' for word in whole)]
        joint = " OR " if self.match is Match.SOME else " AND "
        return joint.join(f"({' OR '.join(choice)})" for choice in spellings)


def _spellings(term: str) -> list[str]:
    """The term in quotes, and then any form of it that has another stem in the index."""
    if match := _ENDS_IN_Y.fullmatch(term):
        other = match[1] if term.lower().endswith(("ment", "ments")) else f"{match[1]}ment"
        return [f'"{term}"', f'"{other}"']
    return [f'"{term}"']
