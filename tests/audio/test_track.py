import pytest

from qabrowser.audio import open_recording
from qabrowser.audio.decoder import Decoder
from tests.audio.sounds import babble, encode


@pytest.fixture
def talk(tmp_path):
    return encode(tmp_path / "talk.mp3", babble(6), 16_000, "libmp3lame")


@pytest.mark.parametrize("seen_before", [False, True])
def test_the_decoder_that_knows_the_whole_file_outlasts_one_opened_beside_it(talk, seen_before, monkeypatch):
    """Any other would have to read an MP3 up to the place of each click."""
    if seen_before:
        open_recording(talk).close()
    recording = open_recording(talk)
    recording.prepare()
    used, blocks = [], Decoder.blocks
    monkeypatch.setattr(Decoder, "blocks", lambda self, *place: used.append(self) or blocks(self, *place))
    playing = recording.blocks(1)
    next(playing)
    recording.read(1, 2)
    playing.close()
    recording.read(4, 5)
    assert used[2] is used[0] is not used[1]


def test_a_file_seen_before_is_not_decoded_until_it_is_read(talk, monkeypatch):
    talk.write_bytes(talk.read_bytes()[: talk.stat().st_size // 3])
    first = open_recording(talk)
    with monkeypatch.context() as patched:
        patched.delattr("av.open")
        again = open_recording(talk)
    assert (again.duration, again.rate, again.notices) == (first.duration, first.rate, first.notices)
    assert "cut short" in again.notices[0]
    assert (again.read(0.5, 1.5) == first.read(0.5, 1.5)).all()


def test_a_changed_file_is_measured_again(talk):
    open_recording(talk).close()
    encode(talk, babble(3), 16_000, "libmp3lame")
    assert round(open_recording(talk).duration) == 3


@pytest.mark.parametrize("damage", [b"", b"[1]", b"[null, 1, 2]", b"\xff\xfe\0"])
def test_a_damaged_measurement_is_made_again(talk, private_home, damage):
    open_recording(talk).close()
    [cached] = (private_home / "cache").iterdir()
    cached.write_bytes(damage)
    assert round(open_recording(talk).duration) == 6
