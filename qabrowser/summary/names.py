"""Replacing people's names, whole or in part, wherever they occur in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from string import digits

from qabrowser.meeting.folding import folded
from qabrowser.summary.wording import word_set

SOMEBODY = "[name]"
"""Stands for a name that several people share."""

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_JOINT = re.compile(r"[ .'’_-]{1,2}")
# Display names carry an employer, pronouns or a device: "Ann Lee (Acme)", "ann@acme.org", "Ann's laptop".
_ADDITION = re.compile(r"(?<=\S)\s*(?:[(\[|/@]|\s[-–—]\s|['’]s\s).*")
_NICKNAME = re.compile(r"(?<=\w )\(([A-Z][a-z]+)\)(?= [^\W_])")
_SECOND_NAME = re.compile(r"\s*(?:(/)|[|–—-])\s*(\w+ \w+)")
# Recognisers spell "Łukasz" as "Lukasz", and these letters are not made of another and an accent.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae"})
_HUMP = re.compile(r"[A-Z][a-z]{2,}")
_NEGATION = re.compile(r"['’]t\b")
_NOT_NAMES = word_set(
    "the of and from at for to in on is it he she they him her them we me my do so no an as or "
    "de la le van von der den da di du el al bin mr mrs ms miss dr prof professor sir lady lord "
    "speaker spk guest host user unknown unidentified participant operator moderator chair member members "
    "council councillor councilmember team room meeting conference project manager notetaker "
    "phone iphone ipad witness counsel inquiry bot am mp qc kc phd jr sr"
)
_ALSO_FIRST_NAMES = word_set("al di van bin le")
_OF_EMPLOYERS = word_set("labs lab foundation university college group inc ltd llc corp company institute")
# These count as names only with a capital, and not where they open a question, as in "Will you".
_ALSO_WORDS = word_set(
    "will may can mark bill rob pat sue art grant chase drew frank hope joy grace ray dawn june april max "
    "guy rich chip dean lane page price long young white black brown green gray grey wood hill hall king day "
    "good best cook park bell field case read love strong small power ward march bond west north south"
)
_OPENS_QUESTION = re.compile(r" (?:i|you|we|they|he|she|it|that|this|there|the|these|those|any\w*)\b", re.I)


class Renaming:
    def __init__(self, speakers: Iterable[str], replacements: Mapping[str, str]) -> None:
        """`replacements` may also name people who are spoken of and never speak."""
        self._replacements = replacements
        self._bearers: dict[str, set[str]] = {}
        certain: set[str] = set()
        first_names: set[str] = set()
        for name in {*speakers, *replacements} if replacements else ():
            parts, possible = _parts(name)
            certain.update(parts)
            first_names.update(parts[:1])
            for part in (*parts, *possible):
                self._bearers.setdefault(part, set()).add(name)
        self._distinctive = set(filter(_could_name, self._bearers))
        self._also_words = _ALSO_WORDS | (self._distinctive - certain) | (first_names & _ALSO_FIRST_NAMES)

    def speaker(self, name: str) -> str:
        return self._replacements.get(name, name)

    def text(self, text: str, cased: bool = True) -> str:
        """Not `cased` is for a title or a search, where people type names in lower case too."""
        if not self._replacements:
            return text
        pieces, done = [], 0
        for run, people in self._runs(text):
            run = self._name_in(run, text, cased)
            if run and people & self._replacements.keys():
                names = {self.speaker(person) for person in people}
                pieces += [text[done : run[0].start()], names.pop() if len(names) == 1 else SOMEBODY]
                done = run[-1].end()
        return "".join([*pieces, text[done:]])

    def _runs(self, text: str) -> Iterator[tuple[list[re.Match[str]], set[str]]]:
        """Neighbouring words that are all parts of one name, with the people who have them all."""
        run: list[re.Match[str]] = []
        people: set[str] = set()
        for word in _WORD.finditer(text):
            bearers = self._bearers.get(_plain(word[0]))
            if not bearers or _NEGATION.match(text, word.end()):
                continue
            if run and people & bearers and _joined(run[-1], word, text):
                run.append(word)
                people = people & bearers
                continue
            if run:
                yield run, people
            run, people = [word], bearers
        if run:
            yield run, people

    def _name_in(self, run: list[re.Match[str]], text: str, cased: bool) -> list[re.Match[str]]:
        """The run without the ordinary words at its ends, as in "Will Young will", or nothing."""
        telling = {_plain(word[0]) for word in run} & self._distinctive
        if len(telling) > (1 if cased else 0) and all(word[0].islower() for word in run):
            return run
        if not any(self._stands_alone(word, text) for word in run):
            return []
        named = [i for i, word in enumerate(run) if not word[0].islower() or self._stands_alone(word, text)]
        return run[named[0] : named[-1] + 1]

    def _stands_alone(self, word: re.Match[str], text: str) -> bool:
        """Whether this word names somebody even without the rest of the name."""
        part = _plain(word[0])
        if part in self._also_words or (len(part) == 2 and part.isascii() and part in self._distinctive):
            modal = part in ("will", "may", "can") and _OPENS_QUESTION.match(text, word.end())
            return word[0][0].isupper() and not modal
        return part in self._distinctive


def _parts(name: str) -> tuple[list[str], list[str]]:
    """The words of a name, and further ones that count only where they have a capital."""
    name = _NICKNAME.sub(r"\1", name)  # "Wei (Vivian) Zhang"
    addition = _ADDITION.search(name)
    words = _WORD.findall(name[: addition.start()] if addition else name)
    if not any(_could_name(_plain(word)) for word in words):
        words = _WORD.findall(name)  # "Room 4 (Ann Lee)"
    parts, possible = [_plain(word) for word in words], []
    if addition and addition[0][0] in "'’":  # "Ann's iPad (Ann Lee)", but also "Ann's Presentation"
        possible += [word for word in _WORD.findall(addition[0]) if word[0].isupper()]
    elif addition and (second := _SECOND_NAME.fullmatch(addition[0])) and (second[1] or len(words) == 1):
        others = second[2].split()  # "Acme - Ann Lee" or "Ann Lee / Bo Roy", but not "Ann | Acme Labs"
        if second[2].istitle() and _OF_EMPLOYERS.isdisjoint(map(_plain, others)):
            possible += others
    possible += [word.rstrip(digits) for word in words if word[-1] in digits and word[0].isalpha()]
    if len(words) == 1:
        # "AnnLee" is spoken of as Ann, but "NeverLocal" is not meant by "never".
        possible += _HUMP.findall(words[0])
    elif any(map(_could_name, parts)):
        parts.append("".join(parts))  # As in a file's name or a mail address.
    return parts, [_plain(word) for word in possible]


def _plain(word: str) -> str:
    return folded(word).translate(_STROKED)


def _could_name(part: str) -> bool:
    return len(part) > 1 and not part.isdigit() and part not in _NOT_NAMES


def _joined(first: re.Match[str], second: re.Match[str], text: str) -> bool:
    between = text[first.end() : second.start()]
    return bool(_JOINT.fullmatch(between)) and (between != ". " or len(first[0]) <= 2)
