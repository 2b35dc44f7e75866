"""Finding the same words in two versions of a transcript, in time close to linear."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from qabrowser.errors import QABrowserError
from qabrowser.meeting import Transcript, Word
from qabrowser.meeting.subsequence import longest_ascending

_Gap = tuple[range, range]
_PUNCTUATION = re.compile(r"[^\w ]")
_PHRASE = 4
_LARGEST_DIFF = 250_000
"""The product of two gaps' lengths up to which they are compared word by word."""
_FARTHEST_MOVE = 300
"""By how many words a remark may move when the speech that it overlaps is cut elsewhere."""


def match_words(old: Sequence[Word], new: Sequence[Word]) -> dict[int, int]:
    """For the id of each old word that is still there, its new id. Case and punctuation do not count."""
    return {old[a].id: new[b].id for a, b in _pairs(old, new)}


def share_enough(matched: int, old: Sequence[Word], new: Sequence[Word]) -> bool:
    """Whether two transcripts are of one meeting. Any two have some words in common."""
    return 2 * matched >= max(min(len(old), len(new)), 1)


def same_meeting(one: Transcript, other: Transcript, names: tuple[str, str]) -> dict[int, int]:
    """As `match_words`, but also finds overlapping remarks that the two have in different orders."""
    old, new = ([word for utterance in transcript for word in utterance.words] for transcript in (one, other))
    pairs = dict(_pairs(old, new))
    if not share_enough(len(pairs), old, new):
        raise QABrowserError(f"{names[0]} and {names[1]} share too few words to be the same meeting.")
    taken = set(pairs.values())
    old_left = [n for n in range(len(old)) if n not in pairs]
    new_left = [n for n in range(len(new)) if n not in taken]
    matched = sorted(pairs)
    for a, b in _pairs([old[n] for n in old_left], [new[n] for n in new_left]):
        neighbour = matched[min(bisect_left(matched, old_left[a]), len(matched) - 1)]
        if abs(pairs[neighbour] - new_left[b]) <= _FARTHEST_MOVE:
            pairs[old_left[a]] = new_left[b]
    return {old[a].id: new[b].id for a, b in pairs.items()}


def _pairs(old: Sequence[Word], new: Sequence[Word]) -> list[tuple[int, int]]:
    """Patience diff: what occurs once on each side is matched first, and splits the rest into gaps."""
    words = old, new
    texts = [[_PUNCTUATION.sub("", word.text).casefold() for word in side] for side in words]
    if texts[0] == texts[1]:
        return [(n, n) for n in range(len(old))]
    signs: list[Callable[[int, int], Hashable]] = [
        lambda side, n: tuple(texts[side][n : n + _PHRASE]),
        lambda side, n: (texts[side][n], round(words[side][n].start or 0, 1)),
        lambda side, n: texts[side][n],
    ]
    pairs: list[tuple[int, int]] = []
    gaps = [(range(len(old)), range(len(new)))]
    for sign in signs:
        anchored = [(gap, _unique_in_order(gap, sign)) for gap in gaps]
        pairs += [pair for _, found in anchored for pair in found]
        gaps = [smaller for gap, found in anchored for smaller in _between(gap, found)]
    return pairs + [pair for gap in gaps for pair in _compare(gap, *texts)]


def _unique_in_order(gap: _Gap, sign: Callable[[int, int], Hashable]) -> list[tuple[int, int]]:
    sides = []
    for side, indexes in enumerate(gap):
        signs = [sign(side, n) for n in indexes]
        counts = Counter(signs)
        sides.append({value: n for value, n in zip(signs, indexes, strict=True) if counts[value] == 1})
    return longest_ascending([(n, sides[1][value]) for value, n in sides[0].items() if value in sides[1]])


def _between(gap: _Gap, pairs: list[tuple[int, int]]) -> Iterator[_Gap]:
    a, b = gap[0].start, gap[1].start
    for next_a, next_b in [*pairs, (gap[0].stop, gap[1].stop)]:
        if a < next_a and b < next_b:
            yield range(a, next_a), range(b, next_b)
        a, b = next_a + 1, next_b + 1


def _compare(gap: _Gap, old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    left, right = gap
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while left and right and old[left[end]] == new[right[end]]:
            yield left[end], right[end]
            left, right = left[rest], right[rest]
    if 0 < len(left) * len(right) <= _LARGEST_DIFF:
        matcher = SequenceMatcher(None, [old[n] for n in left], [new[n] for n in right], autojunk=False)
        for a, b, size in matcher.get_matching_blocks():
            yield from zip(left[a : a + size], right[b : b + size], strict=True)
