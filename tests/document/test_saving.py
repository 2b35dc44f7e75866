import errno
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from qabrowser import formats
from qabrowser.document import Options, Pasted, edits, open_meeting
from qabrowser.errors import QABrowserError
from tests.document.meetings import ROWS, confirmed, edited, opened

GREETING, MM_HM = ROWS[0][1], ROWS[2][1]


@pytest.fixture
def saved(table):
    return table.with_name("call.csv.qabrowser.json")


@pytest.fixture
def failing(monkeypatch):
    """Makes writes under a folder fail. Permissions would not stop an administrator, nor fill a disk."""
    folders, real_open = {}, Path.open

    def guarded_open(path, mode="r", *args, **kwargs):
        for folder, code in folders.items():
            if "x" in mode and path.is_relative_to(folder):
                raise OSError(code, os.strerror(code))
        return real_open(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", guarded_open)
    return folders


def test_browsing_writes_nothing_beside_the_transcript(tmp_path, captions):
    with opened(captions) as document:
        document.warm()
    assert list(tmp_path.iterdir()) == [captions]


def test_an_edit_is_saved_unasked_in_the_format_of_analyze(document, table, saved):
    before, done = table.read_bytes(), threading.Event()
    document.saver.watch(lambda state: done.set())
    document.apply(edits.accept([1]))
    assert done.wait(60)
    assert formats.read(saved).analysis == document.analysis
    assert formats.to_json(document.analysis).items() <= json.loads(saved.read_bytes()).items()
    assert table.read_bytes() == before


def test_the_saved_file_opens_and_takes_edits_on_its_own(table, saved):
    edited(table, edits.reject([0]))
    away = table.rename(table.with_name("away"))
    edited(saved, edits.reject([2]))
    assert confirmed(opened(away.rename(table)).analysis) == {GREETING: None, MM_HM: None}


def test_each_annotator_has_a_file_of_their_own(tmp_path, table):
    ann = edited(table, edits.reject([0]), annotator="Ann").saver.state.path
    edited(table, edits.reject([2]), annotator="B/ob")
    edited(ann, edits.reject([2]), annotator="Cy")
    assert sorted(path.name for path in tmp_path.glob("*.json")) == [
        f"call.csv.{name}.qabrowser.json" for name in ("Ann", "B%2Fob", "Cy")
    ]
    assert confirmed(opened(table, annotator="Ann").analysis) == {GREETING: None}
    assert confirmed(opened(table).analysis) == {}


def test_a_file_of_nobody_s_own_takes_the_edits_of_each_annotator(table, saved):
    edited(table, edits.reject([0]))
    edited(saved, edits.reject([2]), annotator="Ann")
    edited(saved, edits.reject([3]), annotator="Bob")
    assert list(confirmed(opened(table).analysis)) == [GREETING, MM_HM, ROWS[3][1]]


def test_someone_with_edits_of_their_own_is_sent_there_from_another_s_file(table):
    anns = edited(table, edits.reject([0]), annotator="Ann").saver.state.path
    first = edited(anns, edits.reject([2]), annotator="Bob")
    bobs = first.saver.state.path.name
    assert f"your edits go to {bobs}" in first.notices[0]
    assert f"open {bobs} to go on" in opened(anns, annotator="Bob").notices[0]


def test_pasting_the_same_text_brings_its_corrections_back():
    pasted = Pasted("\n".join(f"{speaker}: {text}" for speaker, text, *_ in ROWS))
    edited(pasted, edits.reject([0]))
    assert confirmed(open_meeting(pasted, Options("rule")).analysis) == {GREETING: None}


@pytest.mark.parametrize("code", [errno.EROFS, errno.ENOSPC])
def test_work_that_the_folder_refuses_is_kept_and_comes_back(tmp_path, table, saved, failing, code):
    edited(table, edits.reject([0]))
    before = saved.read_bytes()
    failing[tmp_path] = code
    state = edited(table, edits.reject([2])).saver.state
    assert os.strerror(code).lower() in state.message and str(state.kept_in) in state.message
    assert saved.read_bytes() == before

    failing.clear()
    document = edited(table, edits.reject([3]))
    assert list(confirmed(formats.read(saved).analysis)) == [GREETING, MM_HM, ROWS[3][1]]
    assert document.saver.state.problem is None
    assert not state.kept_in.exists()
    assert opened(table).notices == ()


def test_work_that_another_window_has_kept_since_is_not_thrown_away(tmp_path, table, failing):
    failing[tmp_path] = errno.EROFS
    with opened(table) as first:
        first.apply(edits.reject([0]))
        first.saver.flush()
        second = opened(table)
        first.apply(edits.reject([2]))
    with second:
        second.apply(edits.reject([3]))
    kept = first.saver.state.kept_in
    assert confirmed(opened(kept).analysis) == {GREETING: None, MM_HM: None}
    assert any(str(kept) in notice for notice in opened(table).notices)


def test_with_every_disk_full_a_copy_elsewhere_takes_the_edits(
    tmp_path_factory, tmp_path, private_home, document, failing
):
    failing.update({tmp_path: errno.ENOSPC, private_home: errno.ENOSPC})
    document.apply(edits.reject([0]))
    assert not document.saver.flush().safe
    copy = document.saver.save_as(tmp_path_factory.mktemp("stick") / "mine.json")
    document.apply(edits.reject([2]))
    assert document.saver.flush().kept_in == copy
    assert confirmed(opened(copy).analysis) == {GREETING: None, MM_HM: None}
    with pytest.raises(QABrowserError, match="already exists"):
        document.saver.save_as(copy)

    failing.clear()
    document.saver.retry()
    assert document.saver.flush().problem is None


@pytest.mark.parametrize(("first_closes", "cause"), [(False, "another window"), (True, "other corrections")])
def test_a_second_window_never_overwrites_the_first(table, saved, first_closes, cause):
    with opened(table) as first, opened(table) as second:
        first.apply(edits.reject([0]))
        first.close() if first_closes else first.saver.flush()
        second.apply(edits.reject([2]))
        state = second.saver.flush()
    assert cause in state.problem
    assert confirmed(opened(state.kept_in).analysis) == {MM_HM: None}
    later = opened(table)
    assert confirmed(later.analysis) == {GREETING: None}
    assert str(state.kept_in) in later.notices[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[: data.index(b'"corrections"')], "damaged"),
        (lambda data: data[: data.index(b'\n]},\n"source')], "damaged"),
        (lambda data: b"", "empty"),
        (lambda data: data.replace(b'"source":[0,', b'"source":[7,'), "damaged"),
        (lambda data: data.replace(b'"question":false', b'"question":"no"'), "damaged"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "newer version"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(table, saved, spoil, cause):
    edited(table, edits.reject([0]))
    saved.write_bytes(spoilt := spoil(saved.read_bytes()))
    document = edited(table, edits.reject([2]))
    assert cause in document.notices[0] and cause in document.saver.state.message
    assert saved.read_bytes() == spoilt
    assert confirmed(opened(table).analysis) == {MM_HM: None}
    with pytest.raises(QABrowserError, match=cause):
        opened(saved)


def test_a_fresh_analysis_neither_shows_nor_replaces_the_corrections(table, saved):
    edited(table, edits.reject([0]))
    before = saved.read_bytes()
    assert confirmed(edited(table, edits.reject([2]), fresh=True).analysis) == {MM_HM: None}
    assert saved.read_bytes() == before


def test_a_killed_process_leaves_a_file_with_its_edits():
    """The lag is not checked here, since it depends on the machine."""
    script = Path(__file__).parents[2] / "scripts" / "check_kills.py"
    result = subprocess.run(
        [sys.executable, script, "--kills", "3", "--lag", "60"], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "3 kills" in result.stdout
