import errno
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from qabrowser import formats
from qabrowser.document import edits
from tests.document.meetings import edited
from tests.ui.editing.acting import bar, choose_file, click, dialog, press_on, question, type_and_enter
from tests.ui.meetings import ROWS, open_and_wait, press, wait_for_jobs, write_meeting


def test_corrections_are_there_when_the_meeting_is_opened_again(qtbot, window):
    path = window.session.path
    press_on(qtbot, window, 8, "N", "Ctrl+W")
    open_and_wait(qtbot, window, path)
    assert question(window, 8) is None


def test_undo_and_redo_outlast_a_reload_and_a_shift_of_the_times(qtbot, window):
    press_on(qtbot, window, 8, "N", ".", ".", "Ctrl+Z", "F5")
    wait_for_jobs(qtbot, window)
    for seconds in (0.7, 10):
        window.loader.attach([], seconds)
        wait_for_jobs(qtbot, window)
    press(qtbot, window, "Ctrl+Shift+Z")
    assert window.session.transcript[8].start == pytest.approx(26.2)
    press(qtbot, window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (window.session.transcript[8].start, question(window, 8).status) == (26, "proposed")


@pytest.mark.parametrize("change", ["words", "corrections", "blind"])
def test_undo_ends_where_the_meeting_has_changed_in_between(qtbot, window, tmp_path, change):
    path = window.session.path
    press_on(qtbot, window, 8, "N", "Ctrl+W")
    if change == "words":
        write_meeting(tmp_path, rows=(*ROWS, ROWS[0]), status="proposed")
    elif change == "corrections":
        edited(path, edits.merge([8, 9]))
    else:
        press(qtbot, window, "Ctrl+Shift+B")
    open_and_wait(qtbot, window, path)
    assert not window.commands["edit.undo"].isEnabled()


def test_a_corrections_file_is_reloaded_with_the_edit_of_a_moment_ago(qtbot, window, monkeypatch):
    press_on(qtbot, window, 8, "N")
    open_and_wait(qtbot, window, window.session.document.saver.flush().path)
    monkeypatch.setattr("qabrowser.document.saver.DELAY", 60)
    press_on(qtbot, window, 3, "N", "F5")
    wait_for_jobs(qtbot, window)
    assert question(window, 3) is None


def test_corrections_that_a_changed_transcript_has_no_place_for_are_listed(qtbot, window, tmp_path):
    press_on(qtbot, window, 15, "N", "Ctrl+W")
    open_and_wait(qtbot, window, write_meeting(tmp_path, rows=ROWS[:15]))
    click(window.notices, "List them")
    assert dialog(qtbot).findChild(QPlainTextEdit).toPlainText() == f"0:30 “{ROWS[15][1]}”"


def test_a_second_window_is_told_and_its_work_can_be_imported(qtbot, window, new_window):
    second = new_window()
    open_and_wait(qtbot, second, window.session.path)
    press_on(qtbot, window, 8, "N")
    window.session.document.saver.flush()
    press_on(qtbot, second, 3, "C")
    qtbot.waitUntil(lambda: any("another window" in text for text in second.notices.texts))

    press(qtbot, window, "Ctrl+I")
    choose_file(qtbot, window, second.session.document.saver.state.kept_in)
    assert (question(window, 3).answer_status, question(window, 8)) == ("confirmed", None)
    assert "Imported the labels of 1 utterance " in window.notices.texts[0]


def test_importing_says_how_many_of_one_s_own_decisions_it_changes(qtbot, window):
    other = edited(window.session.path, edits.reject([0, 8]), annotator="Ann").saver.state.path
    press_on(qtbot, window, 0, "C")
    press_on(qtbot, window, 8, "C", "Ctrl+I")
    choose_file(qtbot, window, other)
    assert "The import changed 1 label that you had confirmed" in window.notices.texts[0]


def test_a_meeting_with_unsaved_work_stays_open_until_a_copy_is_saved(qtbot, window, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    real_open = Path.open

    def full_disk(path, mode="r", *args, **kwargs):
        if "x" in mode and path.parent != stick:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full_disk)
        press_on(qtbot, window, 8, "N")
        assert not window.close()
        assert "no space left" in dialog(qtbot).text()
        click(dialog(qtbot), "Save a copy…")
        choose_file(qtbot, window, stick / "mine")
        assert window.loader.close()
    assert 8 not in formats.read(stick / "mine.qabrowser.json").analysis.question_at


def test_a_named_annotator_works_blind_in_a_file_of_their_own(qtbot, window, tmp_path):
    press(qtbot, window, "Ctrl+Shift+N")
    type_and_enter(qtbot, window, "Dee")
    wait_for_jobs(qtbot, window)
    press(qtbot, window, "Ctrl+Shift+B")
    wait_for_jobs(qtbot, window)
    assert window.session.exchanges == ()
    assert "as Dee" in window.notices.texts[0] and "blind" in window.notices.texts[0]
    press_on(qtbot, window, 3, "Q", "E")
    click(window.notices, "Show proposals")
    wait_for_jobs(qtbot, window)
    assert (question(window, 3).answers, question(window, 8).status) == ((4,), "proposed")
    assert [path.name for path in tmp_path.glob("*.json")] == ["Planning.csv.Dee.qabrowser.json"]


def test_exported_labels_say_what_is_confirmed(qtbot, window, tmp_path):
    press_on(qtbot, window, 3, "C", "Ctrl+Shift+E")
    choose_file(qtbot, window, tmp_path / "gold.eaf")
    assert formats.read(tmp_path / "gold.eaf").analysis.questions == window.session.analysis.questions


def test_two_annotators_are_adjudicated_into_a_third_file(qtbot, window, tmp_path):
    everything, path = edits.accept(range(len(ROWS))), window.session.path
    ann = edited(path, everything, annotator="Ann").saver.state.path
    bob = edited(
        path, everything, edits.reject([8]), edits.shorten_answer(3), annotator="Bob"
    ).saver.state.path
    press(qtbot, window, "Ctrl+Shift+K")
    for chosen in (ann, bob, third := tmp_path / "agreed.qabrowser.json"):
        choose_file(qtbot, window, chosen)
    qtbot.waitUntil(lambda: bar(window) is not None)
    assert "Ann and Bob have 2 disagreements" in window.notices.texts[0]
    assert window.session.selection.current == 3
    press(qtbot, window, "Alt+2")
    assert (window.session.selection.current, bar(window).count.text()) == (8, "1 of 2 settled")
    click(bar(window), "Ann (Alt+1)")
    assert bar(window) is None
    window.session.document.saver.flush()
    result = formats.read(third).analysis
    assert (result.question_at[3].answers, result.question_at[8].status) == ((5,), "confirmed")
    assert all(label.reviewed for label in result.labels)
