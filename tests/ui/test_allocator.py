import platform
import subprocess
import sys

import psutil
import pytest

from qabrowser.ui.allocator import trim_when_quiet

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc hoards so")

JOBS = """
import sys, threading, psutil
from qabrowser.ui.allocator import return_freed_memory

def job():
    blocks = [b"x" * 4_000_000 for _ in range(5)]
    together.wait()

return_freed_memory()
b"x" * int(30e6 + len(sys.argv))  # After this, glibc takes such sizes for small.
before, together = psutil.Process().memory_info().rss, threading.Barrier(4)
threads = [threading.Thread(target=job) for _ in range(4)]
for step in (threading.Thread.start, threading.Thread.join):
    list(map(step, threads))
print(psutil.Process().memory_info().rss - before)
"""


def test_what_jobs_have_freed_goes_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", JOBS])) < 10e6


def test_the_gaps_that_a_job_leaves_go_back_once_the_window_is_quiet(qtbot, empty_window):
    def leave_gaps(job):
        blocks = [b"x" * size for size in [100_000] * 1000]
        kept.extend(blocks[::20])
        peak.append(psutil.Process().memory_info().rss)

    kept, peak = [], []
    trim_when_quiet(empty_window)
    empty_window.jobs.start(leave_gaps)
    qtbot.waitUntil(lambda: bool(peak) and psutil.Process().memory_info().rss < peak[0] - 50e6)
