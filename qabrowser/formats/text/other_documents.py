"""Text that is not a transcript, though it may have names and colons: chat logs, minutes and code."""

import re
from collections.abc import Sequence

from qabrowser.formats.source import Source
from qabrowser.formats.speakers import DOCUMENT_LABELS

_TIME = r"\d\d?:\d\d(:\d\d)?"
_ZOOM_CHAT = re.compile(rf"(?i)(\S{{10}} )?{_TIME}\s+From\s.{{1,200}}:|{_TIME}\t[^\t]{{1,100}}:\t")
_OTHER_CHAT = re.compile(
    rf"""(?ix) \[ (?! {_TIME} \S* \s?[-–] )                        # not [0:04 - 0:07]
      [^\[\]]{{3,30}} \s {_TIME} (\s?[ap]m)? \] \s \S              # Teams, WhatsApp
    | \[ {_TIME} \s?[ap]m \] \s [^:]{{1,60}} $                     # Teams
    | \d\d?[/.]\d\d?[/.]\d{{2,4}}, \s {_TIME} (\s?[ap]m)? \s-\s    # WhatsApp
    | [^:\d]{{1,60}} \s \[? {_TIME} \s?[ap]m \]? $                 # Slack, Meet
    """
)
# Minutes say "we" too, but they address nobody.
_SPOKEN = re.compile(
    r"(?i)\?|\b(i|you|my|your|yeah|yes|okay|ok|um|uh|oh|hi|hello|thanks|(let|it|that)['’]s)\b"
)
_SECTION = re.compile(rf"(?i)\W{{0,6}}(\d+\W+)?({DOCUMENT_LABELS})\W{{0,3}}(:.*)?$")
_LIST_ITEM = re.compile(r"\s*([-*•+]\s|#{1,6}\s|\d+[.)]\s|```|\|)")
_WORD = re.compile(r"\W{0,3}[^\W_]+([-'’.,][^\W_]+){0,9}\W{0,4}")
_CODE = re.compile(
    r"""[;{}]$|\w ?= ?\S|\w": |^(def|import|#include) |\d\W+(DEBUG|INFO|WARN|WARNING|ERROR)\b"""
)
_SAMPLE = 500
_SHORTEST_MEETING = 200
"""Characters."""


def is_spoken(text: str) -> bool:
    return len(_SPOKEN.findall(text)) >= 0.02 * (text.count(" ") + 1)


def refuse_chat(source: Source, lines: Sequence[str]) -> None:
    sample = [line[:300] for line in lines[:_SAMPLE]]
    messages = sum(bool(_ZOOM_CHAT.match(line) or _OTHER_CHAT.match(line)) for line in sample)
    # Messages span lines, so only a share of the lines begin one.
    if messages > max(len(sample) / 8, 1) or _ZOOM_CHAT.match(sample[0]):
        raise source.other_kind("is a chat log, not a transcript of what was said")


def refuse_notes(source: Source, lines: Sequence[str], labels: Sequence[str]) -> None:
    """`lines` still have their Markdown. `labels` are those that would be taken for speakers."""
    if any(re.match(r"\W*You should review Gemini\W+s notes", line[:60]) for line in lines):
        raise source.other_kind("holds Gemini’s notes of a meeting, but no transcript")
    sample = [line[:2000].strip() for line in lines[:_SAMPLE]]
    text = " ".join(sample)
    sections = sum(bool(_SECTION.match(line[:100])) for line in sample)
    sections += bool(
        re.search(r"(?i)\b(minutes|agenda)\b(?!.*[.?!]$)", source.text.lstrip()[:100].split("\n")[0])
    )
    items = sum(bool(_LIST_ITEM.match(line)) for line in sample)
    written = not is_spoken(text)
    recur = len(set(labels)) < 0.75 * len(labels)
    if (
        (written and sections > max(1, len(labels) / 4))
        or (written and labels and not recur and len(labels) + sections > 3)
        or (
            not recur and not (labels and "?" in text) and sections > 2 and sections + items > len(sample) / 2
        )
    ):
        raise source.other_kind("looks like minutes, an agenda or notes, not a transcript of what was said")
    if written and not recur and items > max(1, len(sample) / 5):
        raise source.other_kind("looks like a written document, not a transcript of what was said")


def refuse_jotting(source: Source, lines: Sequence[str]) -> None:
    """For a file without names or times: a few words that address nobody are a note, such as a README."""
    if sum(map(len, lines)) < _SHORTEST_MEETING and not _SPOKEN.search(" ".join(lines)):
        raise source.other_kind("holds only a short note, not a transcript of what was said")


def reads_as_language(lines: Sequence[str]) -> bool:
    """As against code, logs, numbers and encoded data."""
    sample = [line[:2000] for line in lines[:_SAMPLE]]
    tokens = [token for line in sample for token in line.split() if token.strip("-–—….")]
    code = sum(bool(_CODE.search(line[:300])) for line in sample)
    return sum(map(_is_word, tokens)) > 0.65 * len(tokens) and code <= len(sample) / 4


def _is_word(token: str) -> bool:
    # Some scripts put no spaces between their words.
    shaped = not token.isascii() or (len(token) < 25 and bool(_WORD.fullmatch(token)))
    return shaped and any(map(str.isalpha, token))
