"""Clicks and keys in the real window, heard through a recorded null sink."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from qabrowser.ui.playback.bar import TransportBar
from qabrowser.ui.playback.transport import Transport
from tests.audio.null_sink import RATE
from tests.audio.sounds import strongest_frequency
from tests.ui.meetings import SECONDS_PER_ROW, click, click_row, open_and_wait, pick, press, write_meeting

pytestmark = pytest.mark.usefixtures("sink")


def rows_heard(tape):
    """The rows whose tones are on the tape, in order. A tone more than 2% out of tune is no row's."""
    size, rows = RATE // 8, []
    for piece in np.split(tape.sound, range(size, len(tape.sound), size))[:-1]:
        hertz = strongest_frequency(piece, RATE)
        row = round((hertz - 200) / 20)
        if np.count_nonzero(piece) > 0.9 * size and hertz == pytest.approx(200 + 20 * row, rel=0.02):
            rows.append(row)
    return list(dict.fromkeys(rows))


def wait_for_silence(qtbot, window):
    assert window.session.playing
    qtbot.waitUntil(lambda: not window.session.playing, timeout=30_000)


def wait_for_playhead(qtbot, window, time):
    qtbot.waitUntil(lambda: window.session.playhead > time, timeout=30_000)


@pytest.fixture
def bar(sounding_window):
    return sounding_window.findChild(TransportBar)


def test_a_click_plays_that_line_and_the_playhead_follows(qtbot, sink, sounding_window, bar):
    window, times = sounding_window, []
    window.session.playhead_moved.connect(lambda: times.append(window.session.playhead))
    with sink.recorded() as tape:
        click_row(qtbot, window.transcript_view, 3)
        assert bar.play.accessibleName() == "Pause"
        wait_for_silence(qtbot, window)
    assert rows_heard(tape) == [3]
    assert (times[0], times[-1]) == (6, 7.8)
    assert len(times) > 5
    assert bar.time.text() == "0:07 / 0:32"
    assert not window.findChild(Transport).findChild(QTimer).isActive()


def test_q_and_a_only_at_double_speed_plays_the_exchanges_in_tune(qtbot, sink, sounding_window, bar):
    window = sounding_window
    click(bar.qa_only)
    press(qtbot, window, "]", "]", "]", "]")
    assert bar.speed.text() == "2×"
    assert bar.status.text().endswith("of listening at 2×")
    with sink.recorded() as tape:
        press(qtbot, window, "Space")
        wait_for_silence(qtbot, window)
    assert rows_heard(tape) == [3, 4, 5, 6, 8, 11, 12, 14]


def test_q_and_a_only_follows_the_filter_as_it_plays(qtbot, sink, sounding_window):
    window = sounding_window
    press(qtbot, window, "Shift+Q", *["]"] * 4, "Space")
    wait_for_playhead(qtbot, window, 6.1)
    press(qtbot, window, "Ctrl+2")
    wait_for_playhead(qtbot, window, 16)
    with sink.recorded() as tape:
        qtbot.waitUntil(lambda: not window.session.playing, timeout=30_000)
    assert rows_heard(tape) in ([8, 14], [14])


def test_question_answer_exchange_and_onward_each_have_a_key(qtbot, sounding_window):
    window, requests = sounding_window, []
    window.session.play_requested.connect(lambda start, end: requests.append((start, end)))
    press(qtbot, window, "1")
    assert not requests
    press(qtbot, window, "J", "1", "2", "3", "4", "Shift+J", "Shift+J", "Shift+K")
    assert requests == [(6, 7.8), (10, 13.8), (6, 13.8), (6, None), (16, 17.8), (22, 25.8), (16, 17.8)]
    assert not window.commands["playback.answer"].isEnabled()


def test_space_pauses_and_goes_on_from_the_same_place(qtbot, sounding_window):
    window, session = sounding_window, sounding_window.session
    press(qtbot, window, "Right", "Right", "Left")
    assert (session.playhead, session.playing) == (5, False)
    press(qtbot, window, "Space")
    wait_for_playhead(qtbot, window, 5.2)
    press(qtbot, window, "Space")
    paused_at = session.playhead
    qtbot.wait(100)
    assert (session.playhead, session.playing) == (paused_at, False)
    press(qtbot, window, "Space")
    assert (session.playhead, session.playing) == (paused_at, True)
    press(qtbot, window, "Right")
    wait_for_playhead(qtbot, window, paused_at + 5)


def test_after_the_end_play_starts_from_the_top(qtbot, sounding_window):
    window = sounding_window
    window.session.play(31.77777)
    wait_for_silence(qtbot, window)
    press(qtbot, window, "Space")
    assert (window.session.playhead, window.session.playing) == (0, True)


def test_a_loop_repeats_until_it_is_switched_off(qtbot, sounding_window):
    window, session = sounding_window, sounding_window.session
    press(qtbot, window, "L", *["]"] * 6)
    click_row(qtbot, window.transcript_view, 2)
    wait_for_playhead(qtbot, window, 4.5)
    qtbot.waitUntil(lambda: session.playhead < 4.5, timeout=30_000)
    assert session.playing
    press(qtbot, window, "L")
    qtbot.waitUntil(lambda: not session.playing, timeout=30_000)
    assert session.playhead == pytest.approx(5.8)


def test_the_speed_menu_works_though_the_recording_goes_while_it_is_open(sounding_window, bar):
    bar.speed.menu().popup(bar.speed.pos())
    sounding_window.loader.close()
    assert not bar.speed.isEnabled()
    pick(bar.speed.menu(), "2×")
    assert bar.speed.text() == "2×" and not bar.speed.menu().isVisible()


def test_mute_is_silent_and_settings_are_remembered(qtbot, sink, sounding_window, bar, new_window):
    window = sounding_window
    press(qtbot, window, "Ctrl+Down", "Ctrl+Down", "]", "Ctrl+Shift+M")
    with sink.recorded() as tape:
        press(qtbot, window, "Space")
        wait_for_playhead(qtbot, window, 0.3)
    assert not tape.samples.any()
    window.close()
    other = new_window().findChild(TransportBar)
    assert (other.volume.value(), other.speed.text()) == (80, "1.25×")


def test_another_device_takes_over_in_mid_play(qtbot, sink, sounding_window):
    window = sounding_window
    [menu] = [menu for menu in window.findChildren(QMenu) if menu.title() == "Output device"]
    qtbot.waitUntil(lambda: len(menu.actions()) == 2)
    press(qtbot, window, "Space")
    wait_for_playhead(qtbot, window, 0.1)
    menu.popup(window.pos())
    pick(menu, "headphones")
    with sink.recorded() as tape:
        wait_for_playhead(qtbot, window, window.session.playhead + 0.8)
    assert rows_heard(tape)
    assert [action.text() for action in menu.actions() if action.isChecked()] == ["headphones"]


def test_unplugging_pauses_says_why_and_recovers(qtbot, sink, sounding_window, bar):
    window = sounding_window
    press(qtbot, window, "Right", "Space")
    wait_for_playhead(qtbot, window, 5.2)
    sink.unplug()
    try:
        qtbot.waitUntil(lambda: not window.session.playing and not bar.play.isEnabled(), timeout=30_000)
        assert window.notices.texts == ["The sound device was disconnected, so playback has paused."]
        assert bar.status.text() == "No sound device was found."
        assert "No sound device was found." in bar.play.toolTip()
    finally:
        sink.plug_in()
    paused_at = window.session.playhead
    qtbot.waitUntil(lambda: bar.play.isEnabled() or bool(click(bar.look_again)), timeout=30_000)
    click(bar.play)
    assert window.session.playhead == paused_at
    wait_for_playhead(qtbot, window, paused_at + 0.2)
    assert window.notices.texts == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_deleted_recording_is_reported_and_the_transcript_stays(qtbot, sounding_window):
    window = sounding_window
    window.session.recording.paths[0].unlink()
    click_row(qtbot, window.transcript_view, 3)
    wait_for_silence(qtbot, window)
    assert window.notices.texts == ["Planning.wav has been moved or deleted."]
    assert window.session.shown


def test_without_a_recording_the_play_button_says_why(qtbot, window):
    bar = window.findChild(TransportBar)
    click_row(qtbot, window.transcript_view, 3)
    press(qtbot, window, "Space")
    assert not window.session.playing
    assert not bar.play.isEnabled()
    assert "No recording is attached." in bar.play.toolTip()
    assert bar.attach.isVisible() and not bar.volume.isVisible()
    assert bar.minimumSizeHint().width() <= 1366 / 2


def test_a_line_past_the_end_of_the_recording_says_so(qtbot, sounding_window):
    sounding_window.session.play(40, 40 + SECONDS_PER_ROW)
    assert not sounding_window.session.playing
    assert sounding_window.notices.toast == "The recording ends at 0:32, before this point."


def test_opening_another_meeting_stops_the_sound(qtbot, sounding_window, tmp_path):
    press(qtbot, sounding_window, "Space")
    wait_for_playhead(qtbot, sounding_window, 0.1)
    open_and_wait(qtbot, sounding_window, write_meeting(tmp_path, name="Other"))
    assert (sounding_window.session.playing, sounding_window.session.playhead) == (False, None)
