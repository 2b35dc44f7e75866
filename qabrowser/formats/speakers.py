"""Telling speakers' names from other text, and one person's labels from another's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from unicodedata import normalize

from qabrowser.formats.cues import Cue
from qabrowser.formats.escaping import one_line
from qabrowser.meeting import turn_label

UNKNOWN = "Unknown Speaker"
"""How a layout that carries names forward says that the speaker is not known."""

DOCUMENT_LABELS = (
    r"(meeting |next |suggested next |key )?(minutes|agenda|notes?|summary|details|steps|meeting|date|time|"
    r"title|subject|topics?|location|venue|place|duration|attendees|attendance|participants|invited|present|"
    r"absent|apologies|regrets|in attendance|actions?|action items?|decisions?|motions?|resolved|resolution|"
    r"discussion|outcome|items?|aob|adjourn(ed|ment)|attachments|records|keywords|summary keywords|speakers|"
    r"transcript|recording|source|link|url|tags|layout|description|author|status|todo|owner|due|takeaways|"
    r"deadline|overview|outline|episode)( \d+)?"
)
_NOT_NAMES = re.compile(
    rf"{DOCUMENT_LABELS}|(first|second|third|one|two|three|so|and|but|well|okay|ok|yes|no|now|then|also|"
    r"finally|again|example|warning|remember|look|listen|update|ps|https?)"
)
_UNKNOWN = re.compile(r"(unknown|unidentified)( (speaker|participant|user|voice))?|\?+")
_PARTICLES = frozenset(("van", "von", "der", "den", "de", "del", "da", "di", "la", "le", "bin", "al", "of"))


def speaker_named(label: str) -> str | None:
    """The speaker that a label stands for. "Unknown Speaker" is not one person, so it stands for none."""
    name = one_line(label).rstrip(": ")
    return None if not name or _UNKNOWN.fullmatch(name.lower()) else name


def could_be_name(label: str) -> bool:
    """Display names are free text, so this rules out only what is plainly something else."""
    return (
        0 < len(label) <= 100
        and label.count(" ") < 12
        and not re.search(r"\d:\d\d:|^\W*\d+:\d\d", label)
        and not _NOT_NAMES.fullmatch(label.lower())
        and any(character.isalpha() or not character.isascii() or character in "+*" for character in label)
    )


def looks_like_name(label: str) -> bool:
    """Whether a label would be taken for a name even if it came only once."""
    if not could_be_name(label) or label[-1] in "?,…" or re.search(r"[a-z]{3}\.$", label):
        return False
    own = _own(label)
    capitalised = all(
        not word[0].islower() or word in _PARTICLES or (word[1:2] in ("'", "’") and word[2:].istitle())
        for word in own
    )
    handle = len(own) == 1 and re.search(r"\w[\d_]|^\+[\d*]{6}", label)
    named = any(character.isalpha() for character in label)
    return bool(handle and (named or label[0] == "+")) or (0 < len(own) <= 5 and capitalised and named)


def _own(label: str) -> list[str]:
    """The words of a display name before its pronouns, company or room."""
    return re.split(r" [-–|/@] | ?[(\[|]", label)[0].split()


def trusted_labels(labels: Iterable[str], usual: bool) -> set[str]:
    """Those that name speakers. Where it is `usual` for a line to have one, less proof is needed."""
    counts = Counter(labels)
    folded = Counter(label.casefold() for label in counts.elements())
    return {
        label
        for label in counts
        if looks_like_name(label)
        or (could_be_name(label) and usual and (folded[label.casefold()] > 1 or len(_own(label)) < 3))
        or (could_be_name(label) and folded[label.casefold()] > 2 and label.count(" ") < 3)
    }


def number_turns(cues: Sequence[Cue]) -> None:
    """Where the file marks changes of speaker without a name, keep them as numbered turns."""
    if not any(cue.new_voice and cue.speaker is None for cue in cues):
        return
    numbers, turn = count(1), None
    for position, cue in enumerate(cues):
        if cue.speaker is not None:
            turn = None
            continue
        if cue.new_voice or not position:
            turn = turn_label(next(numbers))
        cue.speaker = turn


def merge_typed_labels(cues: Sequence[Cue]) -> None:
    """Give one name to labels that a typist let drift: `Wren Oduya`, then `WREN ODUYA` or `WO`."""
    first: dict[str, str] = {}
    last_turn: dict[str, int] = {}
    for position, cue in enumerate(cues):
        if cue.speaker is not None:
            cue.speaker = first.setdefault(normalize("NFKC", cue.speaker).casefold(), cue.speaker)
            last_turn[cue.speaker] = position
    by_initials: dict[str, list[str]] = {}
    for name in last_turn:
        if " " in name:
            by_initials.setdefault("".join(word[0] for word in name.upper().split()), []).append(name)
    full: dict[str, str] = {}
    for position, cue in enumerate(cues):
        if cue.speaker is None:
            continue
        if cue.speaker not in full:
            names = by_initials.get(normalize("NFKC", cue.speaker).replace(".", "").upper(), [])
            shortened = len(names) == 1 and last_turn[names[0]] < position and not cue.speaker.istitle()
            full[cue.speaker] = names[0] if shortened else cue.speaker
        cue.speaker = full[cue.speaker]
