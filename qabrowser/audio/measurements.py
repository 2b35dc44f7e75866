"""What FFmpeg found out about a file, cached: it takes about 100 MB to index ten hours of MP4."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from qabrowser.storage import atomic_write, user_folder


class Measurement(NamedTuple):
    rate: int
    duration: float
    promised: float
    """How long the file says that its sound is, or 0."""


def recall(fingerprint: str) -> Measurement | None:
    try:
        rate, duration, promised = json.loads(_cache_file(fingerprint).read_bytes())
        return Measurement(int(rate), float(duration), float(promised))
    except (OSError, TypeError, ValueError):
        return None


def remember(fingerprint: str, measurement: Measurement) -> Measurement:
    with suppress(OSError), atomic_write(_cache_file(fingerprint)) as file:
        file.write(json.dumps(measurement).encode())
    return measurement


def _cache_file(fingerprint: str) -> Path:
    return user_folder("cache") / f"{fingerprint}.length"
