"""One open audio or video file, decoded from any point by FFmpeg."""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

import av
import numpy as np

from qabrowser.audio.filters import close_resampler
from qabrowser.errors import QABrowserError

# FFmpeg picks a demuxer by content, and playlists in disguise would lead it to other files and hosts.
_LOCAL_FILE_ONLY = {
    "protocol_whitelist": "file",
    "format_whitelist": "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,asf,avi",
}
_RUN_UP = 0.25
"""Lossy codecs need the packets before a seek's target to decode it properly."""
TIMESTAMP_SLACK = 0.04
"""Live recorders stamp packets loosely. Only a larger step is a real gap or overlap."""
_CLOCK_RESTART = 1.0
_FIRST_BLOCK, _LARGEST_BLOCK = 0.125, 1.0
"""Seconds. Larger blocks are slower, as they no longer fit in the processor's cache."""
_MOST_BAD_PACKETS = 2000
_MATROSKA_DURATION = re.compile(r"(\d{1,9}):(\d\d):(\d\d(?:\.\d+)?)")


class Decoder:
    """A file's main audio stream, on the clock that a video player would show. For one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            self._container = av.open(
                f"file:{path}", container_options=_LOCAL_FILE_ONLY, metadata_errors="replace"
            )
        except (av.FFmpegError, OSError) as error:
            raise QABrowserError(f"{path.name} {_why_unreadable(path)}.") from error
        best = self._container.streams.best("audio")
        if not isinstance(best, av.AudioStream) or not best.codec_context or not best.time_base:
            has_sound = bool(self._container.streams.audio)
            self.close()
            cause = "has sound in an encoding that cannot be read" if has_sound else "has no sound track"
            raise QABrowserError(f"{path.name} {cause}.")
        self._stream = best
        self._tick = float(best.time_base)
        self._origin = max(self._container.start_time or 0, 0) / av.time_base
        self.rate: int = best.codec_context.sample_rate
        self.channels: int = best.codec_context.layout.nb_channels
        for stream in self._container.streams:
            if stream.index != best.index:
                stream.discard = av.stream.Discard.all

    def close(self) -> None:
        self._container.close()

    def stated_duration(self) -> tuple[float, bool]:
        """The length that the file claims, or 0, and whether that is more than a guess.

        A guess rests on the bit rate, or on the length of the picture.
        """
        stream, container = self._stream, self._container
        if stream.duration:
            length = (stream.duration + (stream.start_time or 0)) * self._tick - self._origin
            return length, container.format.name not in ("aac", "mp3") or bool(stream.start_time)
        if tag := _MATROSKA_DURATION.match(stream.metadata.get("DURATION", "")):
            return int(tag[1]) * 3600 + int(tag[2]) * 60 + float(tag[3]) - self._origin, True
        return (container.duration or 0) / av.time_base, len(container.streams) == 1

    def last_packet_end(self, after: float) -> float:
        """When the sound really ends, reading on from `after`; 0 where there is none."""
        end = 0
        with suppress(av.FFmpegError):
            if after > 0:
                self._seek(after)
            for packet in self._container.demux(self._stream):
                if packet.pts is not None:
                    end = max(end, packet.pts + (packet.duration or 0))
        return max(end * self._tick - self._origin, 0.0)

    @staticmethod
    def needs_seek(start: float) -> bool:
        """Where it does not, only a decoder that has read nothing yet will do."""
        return start > _RUN_UP

    def blocks(self, start: float, rate: int) -> Generator[np.ndarray, None, None]:
        """Mono samples from exactly `start` to the end of what can be read. Gaps become silence."""
        written, surplus = round(start * rate), 0
        with suppress(av.FFmpegError):
            if self.needs_seek(start):
                self._seek(start - _RUN_UP)
            for time, samples in self._runs(rate, start):
                if time is not None:
                    gap = round(time * rate) - written
                    for silent in range(gap, 0, -rate):
                        yield np.zeros(min(silent, rate), np.float32)
                    written += max(gap, 0)
                    surplus = max(-gap, 0)
                samples, surplus = samples[surplus:], max(surplus - len(samples), 0)
                if len(samples):
                    written += len(samples)
                    yield samples

    def _seek(self, time: float) -> None:
        target = int((time + self._origin) / self._tick)
        kind, codec = self._container.format.name, self._stream.codec_context.name
        if (kind, codec) != ("ogg", "flac") and (kind != "wav" or codec.startswith("pcm")):
            self._container.seek(target, stream=self._stream)
            return
        # In these, FFmpeg misjudges where a seek has landed, so the packets are counted from the start.
        self._container.seek(0, stream=self._stream)
        for packet in self._container.demux(self._stream):
            if packet.pts is None or packet.pts + 2 * (packet.duration or 0) > target:
                return

    def _runs(self, rate: int, start: float) -> Iterator[tuple[float | None, np.ndarray]]:
        """Blocks of samples, each with its time if it does not simply follow the one before.

        Frames are gathered inside FFmpeg and converted many at a time, which is several times as quick.
        The first blocks are small, so that playback starts at once.
        """
        run: _Run | None = None
        tick, origin = self._tick, self._origin
        expected, size = start, _FIRST_BLOCK
        due = start + size
        for frame in self._frames():
            pts, frame.pts = frame.pts, None
            time = expected if pts is None else pts * tick - origin
            if run is None or abs(time - expected) > TIMESTAMP_SLACK or not run.add(frame):
                if (
                    run is None
                    and pts is not None
                    and time + frame.samples / frame.sample_rate < start - _RUN_UP
                ):
                    continue  # A seek lands on a key frame, which may be long before.
                if run:
                    if time < expected - _CLOCK_RESTART:
                        origin, time = origin - (expected - time), expected
                    yield run.take(last=True)
                run, expected = _Run(frame, time, rate), time
            expected += frame.samples / frame.sample_rate
            if expected >= due:
                yield run.take()
                size = min(2 * size, _LARGEST_BLOCK)
                due = expected + size
        if run:
            yield run.take(last=True)

    def _frames(self) -> Iterator[av.AudioFrame]:
        """Every frame that can be decoded. Damage is skipped, and ends the sound only if it goes on."""
        decode = self._stream.codec_context.decode
        failures = 0
        while failures < _MOST_BAD_PACKETS:
            try:
                for packet in self._container.demux(self._stream):
                    yield from decode(packet)
                    failures = 0
                return
            except av.EOFError:
                return
            except av.FFmpegError:
                failures += 1


class _Run:
    """Consecutive frames of one format, on their way to mono at the wanted rate."""

    def __init__(self, first: av.AudioFrame, time: float, rate: int) -> None:
        self._time: float | None = time
        self._resampler = av.AudioResampler("fltp", rate=rate, threads=1)
        self._fifo = av.AudioFifo()
        self._fifo.write(first)

    def __del__(self) -> None:
        close_resampler(self._resampler)

    def add(self, frame: av.AudioFrame) -> bool:
        """False if the frame's rate or channels differ."""
        try:
            self._fifo.write(frame)
        except ValueError:
            return False
        return True

    def take(self, last: bool = False) -> tuple[float | None, np.ndarray]:
        gathered = self._fifo.read()
        frames = []
        if gathered:
            gathered.pts = None
            frames += self._resampler.resample(gathered)
        if last:
            frames += self._resampler.resample(None)
        parts = [mono(frame) for frame in frames if frame]
        samples = parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0, np.float32), *parts])
        time, self._time = self._time, None
        return time, samples


def mono(frame: av.AudioFrame) -> np.ndarray:
    """A plain mean, unlike FFmpeg's own: the channels of a meeting are microphones, not a cinema's."""
    first, *others = (np.frombuffer(cast(bytes, plane), np.float32, frame.samples) for plane in frame.planes)
    with np.errstate(all="ignore"):
        mean = sum(others, first) * (1 / (1 + len(others))) if others else first
    return mean if np.isfinite(mean).all() else np.nan_to_num(mean, posinf=0.0, neginf=0.0)


def _why_unreadable(path: Path) -> str:
    try:
        with path.open("rb") as file:
            head = file.read(8)
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    if head[4:] == b"ftyp":
        return "is incomplete: its recording, conversion or download was not finished"
    return "is damaged, or is not a kind of audio or video that can be read"
