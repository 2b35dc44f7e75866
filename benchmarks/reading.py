"""How reading time grows with a meeting's length, in every layout, and how long saving takes.

    python -m benchmarks.reading [LAYOUT...]

A long meeting here is two hours of made-up talk. Times are CPU time, the best of three.
The last column leaves out Python's garbage collector, which the command and the window run less often.
"""

import gc
import sys
from dataclasses import replace
from functools import partial

from benchmarks.measuring import least_cpu_seconds
from benchmarks.meetings import made_up
from qabrowser import formats
from qabrowser.meeting import Analysis, Label
from tests.formats.samples import LAYOUTS, Said, written

LONG_MEETING_HOURS = 2


def main() -> None:
    meetings = [
        [Said(u.speaker, u.text, u.start, u.end) for u in made_up(LONG_MEETING_HOURS * times).transcript]
        for times in (1, 10)
    ]
    print(f"{'layout':20}{'2 hours':>10}{'20 hours':>10}{'ratio':>8}{'uncollected':>13}")
    for name in sys.argv[1:] or LAYOUTS:
        reads = [partial(formats.read_bytes, written(name, rows), name) for rows in meetings]
        short, long = map(least_cpu_seconds, reads)
        gc.disable()
        bare_short, bare_long = map(least_cpu_seconds, reads)
        gc.enable()
        print(f"{name:20}{short:9.3f}s{long:9.3f}s{long / short:8.1f}{bare_long / bare_short:13.1f}")

    transcript = made_up(10).transcript
    analysis = Analysis(transcript, (), tuple(Label(0.5, (0.2,) * 5) for _ in transcript))
    writer = formats.JsonWriter()
    writer.write(analysis)
    edited = replace(analysis, labels=(Label(reviewed=True), *analysis.labels[1:]))
    first, again = (
        least_cpu_seconds(lambda: formats.write_json(analysis)),
        least_cpu_seconds(lambda: writer.write(edited)),
    )
    print(f"JSON of ten hours: {first:.3f}s at first, {again:.3f}s after an edit")


if __name__ == "__main__":
    main()
