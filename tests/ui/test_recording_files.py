"""When the window holds a recording's file, and when it lets go."""

from tests.audio.sounds import is_open
from tests.ui.meetings import open_and_wait, press, wait_for_jobs


def test_a_reopened_meeting_is_ready_to_play_until_it_is_closed(qtbot, sounding_window):
    """With all cached, nothing else opens the file, and a long one would keep the first click waiting."""
    window = sounding_window
    transcript, [sound] = window.session.path, window.session.recording.paths
    for _ in range(2):
        assert is_open(sound)
        press(qtbot, window, "Ctrl+W")
        wait_for_jobs(qtbot, window)
        assert not is_open(sound)
        open_and_wait(qtbot, window, transcript)
