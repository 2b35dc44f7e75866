"""Made-up sounds, and files of them in every container."""

from fractions import Fraction

import av
import numpy as np
import psutil
import soundfile


def babble(seconds, rate=16_000, seed=0):
    """Noise in the band of speech. It survives lossy codecs, and no two moments of it are alike."""
    from scipy import signal  # It is large, and the stress run, which measures memory, uses this module.

    noise = np.random.default_rng(seed).standard_normal(round(seconds * 4000))
    samples = signal.resample_poly(noise, rate, 4000)
    return (0.15 * samples).astype(np.float32)


def voice(*pitches, seconds=1.0, rate=16_000):
    """A vowel whose pitch glides through the given values in Hz."""
    count = round(seconds * rate)
    hertz = np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(pitches)), pitches)
    phase = 2 * np.pi * np.cumsum(hertz) / rate
    return (0.2 * sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 9))).astype(np.float32)


def silence(seconds, rate=16_000):
    return np.zeros(round(seconds * rate), np.float32)


def write_wav(path, *parts, rate=16_000):
    soundfile.write(path, np.concatenate(parts), rate)
    return path


def encode(path, samples, rate, codec, *, layout="mono", video=None, delay=0.0, skip=(0, 0), options=None):
    """Write with FFmpeg. The sound starts `delay` after the picture, and `skip` is a hole in it."""
    with av.open(str(path), "w", container_options=options or {}) as container:
        picture = container.add_stream(video, rate=2, width=32, height=32) if video else None
        sound = container.add_stream(codec, rate=rate, layout=layout, options={"compression_level": "0"})
        if codec == "libmp3lame":
            sound.options = {"abr": "1", "b": "48k", "compression_level": "9"}
        if picture:
            for number in range(round(2 * (len(samples) / rate + delay))):
                frame = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))
                frame.pts = number
                container.mux(picture.encode(frame))
            container.mux(picture.encode())
        packed = np.repeat(samples, av.AudioLayout(layout).nb_channels)[np.newaxis]
        frame = av.AudioFrame.from_ndarray(packed, format="flt", layout=layout)
        frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), round(delay * rate)
        for packet in [*sound.encode(frame), *sound.encode()]:
            if not skip[0] < (packet.pts or 0) * packet.time_base < skip[1]:
                container.mux(packet)
    return path


def locate(part, whole, rate=16_000):
    """Where in `whole` the `part` fits best, in seconds, and how well, from 0 to 1."""
    from scipy import signal

    energy = np.concatenate([[0], np.cumsum(whole.astype(float) ** 2)])
    loudness = np.sqrt(energy[len(part) :] - energy[: -len(part)] + 1e-4)
    place = int((signal.correlate(whole, part, mode="valid", method="fft") / loudness).argmax())
    return place / rate, float(np.corrcoef(part, whole[place : place + len(part)])[0, 1])


def strongest_frequency(samples, rate):
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 4 * rate))
    return spectrum.argmax() / 4


def is_open(path):
    return str(path.resolve()) in [file.path for file in psutil.Process().open_files()]
