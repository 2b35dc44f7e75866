"""A meeting's sound: one file, or one for each participant. It is streamed, never loaded whole."""

from __future__ import annotations

import hashlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from qabrowser.audio.track import Track
from qabrowser.errors import QABrowserError
from qabrowser.meeting import clock

if TYPE_CHECKING:
    import numpy as np

SPEECH_RATE = 16_000
MOST_TRACKS = 100
_OVERRUN = 5.0
"""Seconds. A transcript's last end is often a guess, so less than this says nothing."""


class Recording:
    """Any number of threads may read it at once."""

    def __init__(self, tracks: Sequence[Track]) -> None:
        self._tracks = tuple(tracks)
        self.paths = tuple(track.path for track in tracks)
        self.duration = max(track.duration for track in tracks)
        self.rate = max(track.rate for track in tracks)
        self.notices = tuple(track.notice for track in tracks if track.notice)
        self.fingerprint = hashlib.sha256("".join(t.fingerprint for t in tracks).encode()).hexdigest()[:32]

    @property
    def tracks(self) -> tuple[Recording, ...]:
        """Each file as a recording of its own."""
        return tuple(Recording([track]) for track in self._tracks)

    def prepare(self) -> None:
        """Do now what the first click to play would otherwise wait for."""
        for track in self._tracks:
            track.prepare()

    def blocks(
        self, start: float = 0.0, end: float | None = None, rate: int = SPEECH_RATE
    ) -> Generator[np.ndarray, None, None]:
        """The samples between two times, about a second at a time, with the tracks mixed."""
        start = max(start, 0.0)
        end = self.duration if end is None else min(end, self.duration)
        if end <= start or not (count := round((end - start) * rate)):
            return
        yield from _mixed([track.blocks(start, count, rate) for track in self._tracks], count)

    def whole(self) -> Generator[np.ndarray, None, None]:
        """All the samples at the recording's own rate, as quickly as they can be had."""
        count = round(self.duration * self.rate)
        yield from _mixed([track.whole(count, self.rate) for track in self._tracks], count)

    def read(self, start: float, end: float, rate: int = SPEECH_RATE) -> np.ndarray:
        """The samples of a short stretch. What lies outside the recording is left out."""
        import numpy as np

        return np.concatenate([np.zeros(0, np.float32), *self.blocks(start, end, rate)])

    def overrun_notice(self, transcript_end: float | None) -> str | None:
        """What to tell the user, if the transcript goes on after the sound has ended."""
        if transcript_end is None or transcript_end < self.duration + _OVERRUN:
            return None
        return (
            f"The transcript runs {clock(transcript_end - self.duration)} past the end of "
            f"{self.paths[0].name}, which is {clock(self.duration)} long."
        )

    def close(self) -> None:
        """Hold the files only during reads from now on. Windows moves or deletes no open file."""
        for track in self._tracks:
            track.close()


def open_recording(paths: Path | Sequence[Path]) -> Recording:
    """Open a file, or several that start together and are heard as one."""
    files = [paths] if isinstance(paths, Path) else list(dict.fromkeys(paths))
    if len(files) > MOST_TRACKS:
        raise QABrowserError(
            f"{files[0].name} is one of {len(files)} tracks, and the limit is {MOST_TRACKS}."
        )
    with ExitStack() as on_failure:
        recording = Recording([on_failure.enter_context(closing(Track(path))) for path in files])
        on_failure.pop_all()
    return recording


def _mixed(streams: Sequence[Generator[np.ndarray, None, None]], count: int) -> Iterator[np.ndarray]:
    """The sum of streams of `count` samples each. People mostly take turns, so none is turned down."""
    import numpy as np

    if len(streams) == 1:
        yield from streams[0]
        return
    heads = [np.zeros(0, np.float32)] * len(streams)
    try:
        while count:
            heads = [head if len(head) else next(stream) for head, stream in zip(heads, streams, strict=True)]
            size = min(map(len, heads))
            yield np.clip(np.sum([head[:size] for head in heads], axis=0), -1, 1)
            heads = [head[size:] for head in heads]
            count -= size
    finally:
        for stream in streams:
            stream.close()
