import os
import subprocess
import sys

import pytest

from tests.ui.meetings import write_captions

pytestmark = pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="This Python cannot read ahead.")

# In a process of its own, since one with threads must not fork.
PRELUDE = """
import os, sys
from pathlib import Path
from qabrowser import formats
from qabrowser.errors import QABrowserError
from qabrowser.ui import ahead
path = Path(sys.argv[1])
ahead.start(path)
"""


def printed(code, path):
    run = subprocess.run([sys.executable, "-c", PRELUDE + code, path], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout.strip()


def test_what_was_read_ahead_is_used_once(tmp_path):
    code = """
expected = formats.read(path)
formats.read = lambda *_, **__: "afresh"
print(ahead.read(path) == expected, ahead.read(path))
"""
    assert printed(code, write_captions(tmp_path)) == "True afresh"


def test_a_file_that_has_changed_since_is_read_again(tmp_path):
    code = """
os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
path.write_text("Ann: Something else.\\nBob: Quite so.")
print(ahead.read(path).transcript[0].text)
"""
    assert printed(code, write_captions(tmp_path)) == "Something else."


def test_it_reads_under_a_launcher_that_ignores_ended_children(tmp_path):
    code = """
import signal
ahead.read(path)
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
ahead.start(path)
print(ahead.read(path) == formats.read(path))
"""
    assert printed(code, write_captions(tmp_path)) == "True"


def test_a_file_that_cannot_be_read_ahead_gets_the_usual_message(tmp_path):
    (path := tmp_path / "empty.vtt").touch()
    code = """
try:
    ahead.read(path)
except QABrowserError as error:
    print(error)
"""
    assert printed(code, path) == "empty.vtt is empty."
