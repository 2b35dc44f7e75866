import gc
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import av
import numpy as np
import psutil
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from qabrowser.audio import open_recording
from qabrowser.errors import QABrowserError
from tests.audio.sounds import babble, encode, locate, silence, write_wav

SECONDS = 12
SOURCE = babble(SECONDS)

FILES = {
    "talk.wav": (44_100, "pcm_s24le", {"layout": "stereo"}),
    "phone.wav": (8_000, "pcm_mulaw", {}),
    "dictaphone.wav": (22_050, "adpcm_ima_wav", {}),
    "lossless.oga": (16_000, "flac", {}),
    "array.wav": (16_000, "pcm_s16le", {"layout": "7.1"}),
    "talk.flac": (96_000, "flac", {}),
    "talk.mp3": (44_100, "libmp3lame", {}),
    "bare.mp3": (22_050, "libmp3lame", {"options": {"write_xing": "0"}}),
    "talk.opus": (48_000, "libopus", {}),
    "talk.m4a": (32_000, "aac", {}),
    "surround.m4a": (8_000, "aac", {"layout": "7.1"}),
    "talk.mp4": (16_000, "aac", {"video": "mpeg4"}),
    "fragments.mp4": (48_000, "libopus", {"options": {"movflags": "empty_moov", "frag_duration": "1000000"}}),
    "talk.mov": (48_000, "pcm_s16be", {"video": "mpeg4", "layout": "stereo"}),
    "talk.mkv": (16_000, "aac", {"video": "mpeg4"}),
    "talk.webm": (48_000, "libopus", {"video": "libvpx"}),
    "browser.webm": (48_000, "libopus", {"options": {"live": "1"}}),
    "talk.ogg": (44_100, None, {}),
}


def make(folder, name, **more):
    rate, codec, settings = FILES[name]
    if codec is None:
        with soundfile.SoundFile(folder / name, "w", rate, 1) as file:
            for second in np.split(babble(SECONDS, rate), SECONDS):
                file.write(second)
        return folder / name
    return encode(folder / name, babble(SECONDS, rate), rate, codec, **(settings | more))


@pytest.mark.parametrize("name", FILES)
def test_every_container_seeks_to_within_20_ms(tmp_path, name):
    recording = open_recording(make(tmp_path, name))
    whole = recording.read(0, SECONDS + 1)
    # Without its header, nothing tells a player of an MP3 encoder's delay.
    delay = 0.05 if name == "bare.mp3" else 0.0

    assert recording.duration == pytest.approx(SECONDS, abs=0.1)
    assert recording.notices == ()
    assert len(whole) == round(recording.duration * 16_000)
    assert locate(SOURCE[160_000:168_000], whole)[0] == pytest.approx(10 + delay, abs=0.02)
    for start in (7.3, 0.0, 11.4, 0.1, 0.3, 3.777, 9.01):
        part = recording.read(start, start + 0.4)
        place, fit = locate(part, whole)
        assert len(part) == 6400
        assert place == pytest.approx(start, abs=0.02)
        assert fit > 0.9


@pytest.mark.parametrize("name", ["talk.mp4", "talk.webm"])
def test_sound_that_starts_late_keeps_the_videos_clock(tmp_path, name):
    recording = open_recording(make(tmp_path, name, delay=2.0))
    assert not recording.read(0, 1.5).any()
    assert locate(recording.read(5, 5.5), SOURCE)[0] == pytest.approx(3, abs=0.02)


@pytest.mark.parametrize(
    ("name", "oddity"),
    [
        ("talk.m4a", {}),
        ("talk.mov", {}),
        ("talk.mp4", {"delay": 2.0}),
        ("talk.mp4", {"skip": (4.5, 7)}),
        ("talk.mp3", {}),
    ],
)
def test_the_quick_whole_read_gives_the_same_sound(tmp_path, name, oddity):
    recording = open_recording(make(tmp_path, name, **oddity))
    quick, usual = np.concatenate(list(recording.whole())), recording.read(0, 99, recording.rate)
    assert len(quick) == len(usual)
    assert np.corrcoef(quick, usual)[0, 1] > 0.99


def test_a_recording_that_is_dropped_lets_go_of_its_file_at_once(tmp_path):
    path = make(tmp_path, "talk.m4a")
    gc.disable()
    try:
        recording = open_recording(path)
        assert sum(map(len, recording.whole())) > 0
        del recording
        assert str(path) not in [file.path for file in psutil.Process().open_files()]
    finally:
        gc.enable()


def test_reads_leave_no_buffers_waiting_for_the_collector(tmp_path):
    def graphs():
        return sum(type(each) is av.filter.Graph for each in gc.get_objects())

    recording = open_recording(make(tmp_path, "talk.m4a"))
    gc.disable()
    try:
        before = graphs()
        for start, end in ((0, 1), (3, 4), (10, 99)):
            assert len(recording.read(start, end))
        assert graphs() == before
    finally:
        gc.enable()


def test_a_read_that_outlasts_closing_does_not_keep_the_file(tmp_path):
    recording = open_recording(path := make(tmp_path, "talk.m4a"))
    next(blocks := recording.blocks(2, 6))
    recording.close()
    assert sum(map(len, blocks)) > 0
    assert str(path) not in [file.path for file in psutil.Process().open_files()]


def test_a_hole_is_silence_and_shifts_nothing(tmp_path):
    recording = open_recording(make(tmp_path, "browser.webm", skip=(4, 7)))
    whole = recording.read(0, SECONDS)
    assert not whole[5 * 16_000 : 6 * 16_000].any()
    assert locate(SOURCE[160_000:168_000], whole)[0] == pytest.approx(10, abs=0.02)
    assert locate(recording.read(6, 9)[-8000:], SOURCE)[0] == pytest.approx(8.5, abs=0.02)


def test_a_change_of_rate_and_channels_midway_is_followed(tmp_path):
    bare = {"write_xing": "0", "id3v2_version": "0"}
    first = encode(tmp_path / "a.mp3", babble(3, 44_100), 44_100, "libmp3lame", options=bare)
    second = encode(
        tmp_path / "b.mp3", babble(3, 32_000, 1), 32_000, "libmp3lame", layout="stereo", options=bare
    )
    joined = tmp_path / "joined.mp3"
    joined.write_bytes(first.read_bytes() + second.read_bytes())
    place, fit = locate(babble(3, seed=1)[8000:16_000], open_recording(joined).read(0, 6))
    assert place == pytest.approx(3.5, abs=0.15)
    assert fit > 0.8


@pytest.mark.parametrize("name", ["talk.flac", "talk.mp3", "talk.m4a", "talk.wav", "talk.opus", "talk.webm"])
def test_a_truncated_file_plays_as_far_as_it_goes(tmp_path, name):
    path = make(tmp_path, name, **({"options": {"movflags": "faststart"}} if name == "talk.m4a" else {}))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    recording = open_recording(path)
    assert 4 < recording.duration < 7
    assert locate(recording.read(3, 3.5), SOURCE)[0] == pytest.approx(3, abs=0.02)
    assert len(recording.read(0, SECONDS)) == round(recording.duration * 16_000)
    if name != "talk.opus":  # Ogg does not state its length.
        assert recording.notices[0].startswith(f"{name} is cut short: only the first 0:0")
        assert "of 0:12" in recording.notices[0]


def test_damage_in_the_middle_is_skipped(tmp_path):
    path = make(tmp_path, "talk.m4a")
    content = bytearray(path.read_bytes())
    content[len(content) // 3 : len(content) // 2] = b"\xff" * (len(content) // 2 - len(content) // 3)
    path.write_bytes(content)
    assert locate(SOURCE[160_000:168_000], open_recording(path).read(0, 12))[0] == pytest.approx(10, abs=0.02)
    whole = np.concatenate(list(open_recording(path).whole()))
    assert locate(babble(SECONDS, 32_000)[320_000:336_000], whole, 32_000)[0] == pytest.approx(10, abs=0.02)


@pytest.fixture(scope="module")
def small_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    codecs = {"wav": "pcm_s16le", "flac": "flac", "mp3": "libmp3lame", "m4a": "aac", "webm": "libopus"}
    return [encode(folder / f"a.{kind}", babble(1), 16_000, codec) for kind, codec in codecs.items()]


@given(st.integers(0, 4), st.lists(st.tuples(st.integers(-900, 900), st.integers(0, 255)), max_size=12))
def test_any_damage_gives_sound_or_a_clear_error(small_files, tmp_path, which, damage):
    content = bytearray(small_files[which].read_bytes())
    for place, value in damage:
        content[place] = value
    path = tmp_path / small_files[which].name
    path.write_bytes(content)
    try:
        recording = open_recording(path)
    except QABrowserError as error:
        assert path.name in str(error)
    else:
        assert np.isfinite(recording.read(0, 2)).all()
        assert np.isfinite(recording.read(0.5, 2)).all()
        assert all(np.isfinite(block).all() for block in islice(recording.whole(), 5))
        recording.close()


def claim_samples(flac, count):
    content = bytearray(flac.read_bytes())
    content[22:26] = count.to_bytes(4, "big")
    flac.write_bytes(content)


def test_files_that_cannot_be_opened_say_why(tmp_path):
    unfinished = make(tmp_path, "talk.m4a")
    unfinished.write_bytes(unfinished.read_bytes()[:5000])
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.mp3").write_text("Not a sound. " * 50)
    (tmp_path / "folder.wav").mkdir()
    write_wav(tmp_path / "header.wav", silence(0))
    soundfile.write(tmp_path / "wide.wav", np.zeros((100, 65)), 8000)
    write_wav(tmp_path / "long.flac", silence(1, 1000), rate=1000)
    claim_samples(tmp_path / "long.flac", 25 * 3600 * 1000)
    causes = {
        "missing.wav": "does not exist",
        "empty.wav": "is empty",
        "text.mp3": "is damaged, or is not a kind of audio",
        "folder.wav": "is not a file",
        "header.wav": "holds no sound",
        "talk.m4a": "is incomplete",
        "wide.wav": "has more than the limit of 64 channels",
        "long.flac": "is longer than the limit of 24 hours",
    }
    for name, cause in causes.items():
        with pytest.raises(QABrowserError, match=f"^{name} {cause}"):
            open_recording(tmp_path / name)


def test_a_video_without_sound_says_so(tmp_path):
    with av.open(str(tmp_path / "mute.mp4"), "w") as container:
        picture = container.add_stream("mpeg4", rate=2, width=32, height=32)
        container.mux(picture.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))))
        container.mux(picture.encode())
    with pytest.raises(QABrowserError, match="has no sound track"):
        open_recording(tmp_path / "mute.mp4")


def test_playlists_reach_neither_other_files_nor_the_network(tmp_path):
    write_wav(tmp_path / "private.wav", SOURCE)
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile private.wav\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{address}\n#EXT-X-ENDLIST\n"
        (tmp_path / "stream.m3u8").write_text(playlist)
        for name in ("list.mp3", "stream.m3u8"):
            with pytest.raises(QABrowserError, match="not a kind of audio"):
                open_recording(tmp_path / name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_names_are_only_names(tmp_path):
    path = write_wav(tmp_path / "a.wav", SOURCE).rename(tmp_path / "会議 100%d #1 & Zoë.wav")
    assert open_recording(path).duration == SECONDS


def test_tracks_are_mixed_whatever_their_rates_and_lengths(tmp_path):
    first = write_wav(tmp_path / "first.wav", babble(4))
    second = write_wav(tmp_path / "second.wav", babble(6, 48_000, seed=1), rate=48_000)
    recording = open_recording([first, second])
    alone = [track.read(1, 6) for track in recording.tracks]
    assert recording.duration == 6
    assert np.allclose(recording.read(1, 6), np.clip(np.pad(alone[0], (0, 32_000)) + alone[1], -1, 1))


def test_many_threads_read_at_once(tmp_path):
    recording = open_recording(write_wav(tmp_path / "a.wav", SOURCE))
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda second: recording.read(second, second + 1), range(SECONDS)))
    assert np.allclose(np.concatenate(parts), SOURCE, atol=1e-4)


def test_a_file_that_changes_or_goes_while_open_says_so(tmp_path):
    path = write_wav(tmp_path / "a.wav", SOURCE)
    recording = open_recording(path)
    with path.open("r+b") as file:
        file.truncate(100_000)
    assert recording.read(1, 2).any()
    assert open_recording(path).fingerprint != recording.fingerprint
    with pytest.raises(QABrowserError, match="has been cut short since"):
        recording.read(1, 8)
    recording.close()
    path.unlink()
    with pytest.raises(QABrowserError, match="has been moved or deleted"):
        recording.read(1, 2)


@pytest.mark.parametrize("place", [22, 27], ids=["channels", "rate"])
def test_a_header_that_is_spoilt_while_open_gives_a_clear_error(tmp_path, place):
    path = write_wav(tmp_path / "talk.wav", SOURCE)
    recording, content = open_recording(path), bytearray(path.read_bytes())
    content[place] = 127
    path.write_bytes(content[:-2])
    with pytest.raises(QABrowserError, match=r"talk\.wav"):
        recording.read(0, 2)


def test_a_transcript_that_outlasts_the_sound_gets_a_notice(tmp_path):
    recording = open_recording(write_wav(tmp_path / "a.wav", SOURCE))
    assert recording.overrun_notice(None) is recording.overrun_notice(13) is None
    assert (
        recording.overrun_notice(102) == "The transcript runs 1:30 past the end of a.wav, which is 0:12 long."
    )


@pytest.mark.parametrize("channels", [8, 9, 16])
def test_every_microphone_of_an_array_is_heard(tmp_path, channels):
    """From eight channels on, FFmpeg keeps a frame's planes in another place."""
    samples = np.zeros((16_000, channels), np.float32)
    samples[:, -1] = SOURCE[:16_000]
    soundfile.write(tmp_path / "array.wav", samples, 16_000)
    assert open_recording(tmp_path / "array.wav").read(0, 1) == pytest.approx(samples.mean(axis=1), abs=1e-3)


def test_a_file_that_is_refused_is_not_held_by_its_error(tmp_path):
    path = write_wav(tmp_path / "slow.wav", silence(1), rate=500)
    with pytest.raises(QABrowserError, match="damaged") as kept:
        open_recording(path)
    assert kept.value and str(path) not in [file.path for file in psutil.Process().open_files()]
