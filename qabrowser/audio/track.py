"""One file of a recording, for any number of readers."""

from __future__ import annotations

import hashlib
import stat
import weakref
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from qabrowser.audio.measurements import Measurement, recall, remember
from qabrowser.errors import QABrowserError
from qabrowser.meeting import clock

# NumPy and FFmpeg are slow to load, and a meeting that was analysed before may need neither.
if TYPE_CHECKING:
    import numpy as np

    from qabrowser.audio.decoder import Decoder

MOST_HOURS = 24
MOST_CHANNELS = 64
RATES = range(1_000, 768_001)
_MISSING_ENOUGH = 2.0
"""Seconds by which the sound must fall short before the file counts as cut."""
_SAMPLED_BYTES = 65_536


class Track:
    """It keeps a decoder open between reads, since opening a long file or first seeking in it is slow."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.absolute()
        self._idle: deque[Decoder] = deque()
        self._first: Decoder | None = None
        self._is_closed = False
        weakref.finalize(self, _close_all, self._idle)
        self._state = self._stat("does not exist")
        size = self._state[0]
        if not size:
            raise QABrowserError(f"{path.name} is empty.")
        try:
            with self._file.open("rb") as file:
                head = file.read(_SAMPLED_BYTES)
                file.seek(max(size - _SAMPLED_BYTES, 0))
                tail = file.read(_SAMPLED_BYTES)
        except OSError as error:
            raise self._unreadable(error) from error
        self.fingerprint = hashlib.sha256(repr(self._state).encode() + head + tail).hexdigest()
        try:
            measured = recall(self.fingerprint) or remember(self.fingerprint, self._measure())
        except QABrowserError:
            self.close()  # The error's traceback holds this track for as long as anyone keeps the error.
            raise
        self.rate, self.duration, promised = measured
        # FFmpeg quietly corrects a WAV's length to the size of the file. Streamed ones claim 2 or 4 GB.
        if head.startswith(b"RIFF") and size < (claimed := int.from_bytes(head[4:8], "little")) < 0x7FFF0000:
            promised = self.duration * claimed / size
        self.notice = None
        if self.duration < promised - _MISSING_ENOUGH:
            self.notice = (
                f"{path.name} is cut short: only the first {clock(self.duration)} "
                f"of {clock(round(promised))} can be played."
            )

    def prepare(self) -> None:
        """Have a decoder ready that knows the whole file, so that any part of it starts at once."""
        if self._first is None:
            with suppress(QABrowserError):  # Reading the file meets the same problem, and tells it.
                self._measure()

    def _measure(self) -> Measurement:
        with self._decoder(fresh=False) as decoder:
            self._first = decoder
            stated, certain = decoder.stated_duration()
            promised = stated if certain else 0.0
            self._check_limits(decoder, promised)
            duration = decoder.last_packet_end(after=stated - 1)
            if not duration:
                with closing(self._open()) as unread:
                    duration = unread.last_packet_end(after=0)
            if not duration:
                raise QABrowserError(f"{self.path.name} holds no sound.")
            self._check_limits(decoder, duration)
            padded = promised and 0 < duration - promised < 0.1
            return Measurement(decoder.rate, promised if padded else duration, promised)

    def blocks(self, start: float, count: int, rate: int) -> Generator[np.ndarray, None, None]:
        """Exactly `count` samples from `start`, with silence where the file has no sound."""
        import numpy as np

        from qabrowser.audio.decoder import Decoder

        left = count
        if start < self.duration:
            with (
                self._decoder(fresh=not Decoder.needs_seek(start)) as decoder,
                closing(decoder.blocks(start, rate)) as blocks,
            ):
                for block in blocks:
                    yield block[:left]
                    left -= len(block)
                    if left <= 0:
                        return
            reached = start + (count - left) / rate
            if reached < self.duration - _MISSING_ENOUGH and self._stat() != self._state:
                raise QABrowserError(f"{self.path.name} has been cut short since it was opened.")
        for silent in range(left, 0, -rate):
            yield np.zeros(min(silent, rate), np.float32)

    def whole(self, count: int, rate: int) -> Generator[np.ndarray, None, None]:
        """As `blocks` from the start, with less work for the interpreter but a longer wait for the first."""
        from qabrowser.audio.skim import skim

        done = 0
        self._stat()
        with closing(skim(self._file, rate)) as blocks:
            for block in blocks:
                if done + len(block) >= count:
                    break
                done += len(block)
                yield block
        yield from self.blocks(done / rate, count - done, rate)

    def close(self) -> None:
        self._is_closed = True
        _close_all(self._idle)

    @contextmanager
    def _decoder(self, fresh: bool) -> Iterator[Decoder]:
        unchanged = self._stat() == self._state
        try:
            decoder = self._idle.pop() if unchanged and not fresh else None
        except IndexError:
            decoder = None
        decoder = decoder or self._open()
        try:
            yield decoder
        finally:
            # Seeking teaches a decoder the file's index, and the first has sought to the very end.
            if decoder is self._first:
                _close_all(self._idle)
            if unchanged and not fresh and not self._idle:
                self._idle.append(decoder)
                if self._is_closed:  # Asked only now, since another thread may close it at any moment.
                    self.close()
            else:
                decoder.close()

    def _open(self) -> Decoder:
        from qabrowser.audio.decoder import Decoder

        return Decoder(self._file)

    def _unreadable(self, error: OSError) -> QABrowserError:
        return QABrowserError(f"{self.path.name} cannot be read: {error.strerror}.")

    def _stat(self, if_missing: str = "has been moved or deleted") -> tuple[int, int]:
        try:
            status = self._file.stat()
        except FileNotFoundError as error:
            raise QABrowserError(f"{self.path.name} {if_missing}.") from error
        except OSError as error:
            raise self._unreadable(error) from error
        if not stat.S_ISREG(status.st_mode):
            raise QABrowserError(f"{self.path.name} is not a file.")
        return status.st_size, status.st_mtime_ns

    def _check_limits(self, decoder: Decoder, duration: float) -> None:
        if duration > MOST_HOURS * 3600 + 1:
            cause = f"is longer than the limit of {MOST_HOURS} hours"
        elif decoder.channels > MOST_CHANNELS:
            cause = f"has more than the limit of {MOST_CHANNELS} channels"
        elif decoder.rate not in RATES or not decoder.channels:
            cause = "is damaged: it gives no usable sample rate or channels"
        else:
            return
        raise QABrowserError(f"{self.path.name} {cause}.")


def _close_all(decoders: deque[Decoder]) -> None:
    with suppress(IndexError):
        while True:
            decoders.pop().close()
