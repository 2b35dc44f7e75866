"""Analyses and scores, kept so that reopening needs no model. Anything here can be made again."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from qabrowser.meeting import Analysis, Label, Question, QuestionType, Transcript, Utterance, Word
from qabrowser.storage import atomic_write, user_folder

if TYPE_CHECKING:
    from qabrowser.analysis import Scores

LIMIT = 1_000_000_000
"""Bytes, for analyses and waveforms together. Those longest unused go first."""

_ANALYSIS = "analysis.json"
"""It lies beside the scores' arrays, and is read without NumPy, which is slow to load."""
_UNUSABLE = (OSError, EOFError, BadZipFile, LookupError, TypeError, ValueError, NotImplementedError)


def load_analysis(key: str, transcript: Transcript) -> Analysis | None:
    """The words are not stored, so they are taken from the transcript that was analysed."""
    try:
        with _opened(key) as file, ZipFile(file) as archive:
            stored = json.loads(archive.read(_ANALYSIS))
        words = {word.id: word for utterance in transcript for word in utterance.words}
        words.update({word[0]: Word(*word) for word in stored["changed"]})
        return _analysis(stored, map(words.__getitem__, stored["word_ids"]), transcript)
    except _UNUSABLE:
        return None


def load_scores(key: str) -> "Scores | None":
    import numpy as np

    try:
        with _opened(key) as file, np.load(file, allow_pickle=False) as arrays:
            return {name: arrays[name] for name in arrays.files if name != _ANALYSIS}
    except _UNUSABLE:
        return None


def store(key: str, transcript: Transcript, analysis: Analysis, scores: "Scores") -> None:
    """A cache that cannot be written only costs time, so that is no error."""
    import numpy as np

    spoken = {word for utterance in transcript for word in utterance.words}
    words = [word for utterance in analysis.transcript for word in utterance.words]
    stored = {
        "method": analysis.method,
        "word_ids": [word.id for word in words],
        "changed": [word for word in words if word not in spoken],
        "utterances": [(len(u.words), u.speaker, u.start, u.end, u.approximate) for u in analysis.transcript],
        "labels": [(label.question_probability, label.act_probabilities) for label in analysis.labels],
        "questions": [
            (q.utterance, q.answers, q.procedural, q.type, q.confidence, q.answer_confidence)
            for q in analysis.questions
        ],
    }
    # The slower encoder is written in Python, and so lets the window have the GIL.
    text = "".join(json.JSONEncoder(default=lambda scalar: scalar.item()).iterencode(stored))
    with suppress(OSError):
        with atomic_write(_path(key)) as file, ZipFile(file, "w") as archive:
            archive.writestr(_ANALYSIS, text)
            for name, rows in scores.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, rows)
        _evict()


def cache_size() -> int:
    return sum(status.st_size for status, _ in _entries("**/*"))


def clear_cache() -> int:
    """Delete every cached analysis, waveform and index, and return the bytes freed."""
    before = cache_size()
    shutil.rmtree(user_folder("cache"), ignore_errors=True)
    return before - cache_size()


def _path(key: str) -> Path:
    return user_folder("cache") / f"{key}.npz"


def _opened(key: str) -> BinaryIO:
    """The entry then counts as just used."""
    with suppress(OSError):
        os.utime(_path(key))
    return _path(key).open("rb")


def _analysis(stored: dict[str, Any], words: Iterator[Word], transcript: Transcript) -> Analysis:
    utterances = [Utterance(tuple(islice(words, size)), *rest) for size, *rest in stored["utterances"]]
    questions = [
        Question(position, tuple(answers), procedural, kind and QuestionType(kind), *confidences)
        for position, answers, procedural, kind, *confidences in stored["questions"]
    ]
    labels = [Label(probability, acts and tuple(acts)) for probability, acts in stored["labels"]]
    return Analysis(transcript.with_utterances(utterances), tuple(questions), tuple(labels), stored["method"])


def _entries(pattern: str) -> Iterator[tuple[os.stat_result, Path]]:
    for path in user_folder("cache").glob(pattern):
        with suppress(OSError):
            if path.is_file():
                yield path.stat(), path


def _evict() -> None:
    room = LIMIT
    for status, path in sorted(_entries("*"), key=lambda entry: -entry[0].st_mtime_ns):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
