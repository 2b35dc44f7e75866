import os
import subprocess
import sys

import pytest

import qabrowser
from qabrowser import analysis as analysis_package
from qabrowser.audio.pitch import final_rise
from qabrowser.document import (
    Options,
    SeveralTranscripts,
    attach,
    cache,
    cache_size,
    clear_cache,
    edits,
    open_meeting,
    read_meeting,
    revision,
)
from qabrowser.errors import QABrowserError
from qabrowser.progress import Cancelled
from tests.audio.sounds import is_open
from tests.document.meetings import ROWS, edited, opened, write_captions, write_table
from tests.formats.test_linguists_files import textgrid
from tests.ui.meetings import write_tones


@pytest.fixture
def runs(monkeypatch):
    """The keyword arguments of each analysis that was really run."""
    calls, analyze = [], analysis_package.analyze

    def counted(*args, **kwargs):
        calls.append(kwargs)
        return analyze(*args, **kwargs)

    monkeypatch.setattr(analysis_package, "analyze", counted)
    return calls


@pytest.fixture
def recording(tmp_path):
    return write_tones(tmp_path / "call.wav", 16)


def test_either_file_finds_the_other(captions, recording):
    for path in (captions, recording):
        document = opened(path)
        assert (document.path, document.recordings, document.notices) == (captions, (recording,), ())
        assert document.recording.duration == 32
    assert opened(captions, recordings=()).recording is None


def test_several_candidates_are_reported_and_none_is_guessed(tmp_path):
    names = [f"Planning 2026-03-0{day}" for day in (1, 2)]
    recordings = tuple(write_tones(tmp_path / f"{name}.wav", 1) for name in names)
    opening = read_meeting(write_captions(tmp_path, name="Planning.vtt"))
    assert (opening.recordings, opening.recording_candidates) == ((), recordings)
    assert "2026-03-02.wav" in opening.notices[0]

    (tmp_path / "other").mkdir()
    transcripts = tuple(write_captions(tmp_path / "other", name=f"{name}.vtt") for name in names)
    recording = write_tones(tmp_path / "other" / "Planning.wav", 1)
    with pytest.raises(SeveralTranscripts) as several:
        read_meeting(recording)
    assert several.value.candidates == transcripts
    assert read_meeting(recording, Options(transcript=transcripts[1])).path == transcripts[1]


def test_a_callers_title_is_used_and_needs_no_new_analysis(captions, runs):
    titles = [opened(captions, title=title).transcript.title for title in ("Board", "")]
    assert (titles, len(runs)) == (["Board", "call"], 1)


def test_a_lone_recording_plays_before_it_is_transcribed(recording):
    opening = read_meeting(recording)
    assert (opening.needs_transcription, len(opening.transcript), opening.recording.duration) == (True, 0, 32)


def test_a_short_or_broken_recording_is_a_notice(tmp_path, captions):
    recording = write_tones(tmp_path / "call.wav", 2)
    assert "past the end" in opened(captions).notices[0]
    recording.write_bytes(b"not sound")
    document = opened(captions)
    assert document.recording is None and "call.wav" in document.notices[0]
    with pytest.raises(QABrowserError, match=r"call\.wav"):
        read_meeting(captions, Options(recordings=(recording,))).require_recording()


def test_an_attached_recording_and_its_offset_are_remembered(tmp_path, captions):
    other, before = write_tones(tmp_path / "something else.wav", 18), revision(captions)
    attach(captions, [other], 2.5)
    document = opened(captions)
    assert (document.recordings, document.transcript[1].start) == ((other,), 5.5)
    assert revision(captions) != before
    assert sorted(tmp_path.iterdir()) == [captions, other]
    assert opened(captions, recordings=(write_tones(tmp_path / "third.wav", 1),)).offset == 0


def test_they_travel_with_the_corrections_to_another_folder(tmp_path):
    (folder := tmp_path / "here").mkdir()
    captions, other = write_captions(folder), write_tones(folder / "something else.wav", 18)
    edited(captions, edits.reject([0]), recordings=(other,), offset=2.5)
    moved = folder.rename(tmp_path / "there")
    for name in ("call.vtt", "call.vtt.qabrowser.json"):
        document = opened(moved / name)
        assert (document.recordings, document.transcript[1].start) == ((moved / other.name,), 5.5)


def test_pitch_is_used_only_with_exact_times(tmp_path, captions, recording, runs):
    heard = opened(captions).recording
    assert runs[0]["final_rise"](0.0, 1.8) is final_rise(heard, 0.0, 1.8) is not None
    sparse = tmp_path / "sparse.txt"
    sparse.write_text(
        "00:00:00\n" + "\n".join(f"{row[0]}: {row[1]}" for row in ROWS) + "\n00:00:30\nAnn: Bye."
    )
    assert opened(sparse, recordings=(recording,)).transcript[1].approximate
    assert runs[1]["final_rise"] is None


def test_a_files_labels_are_shown_instead_of_the_detectors_unless_fresh(tmp_path, runs):
    path = write_table(tmp_path, status=lambda position: "confirmed" if position < 5 else "proposed")
    assert [(q.utterance, q.status) for q in opened(path).analysis.questions] == [
        (1, "confirmed"),
        (8, "proposed"),
    ]
    assert not runs
    assert not any(label.reviewed for label in opened(path, fresh=True).analysis.labels)


@pytest.mark.parametrize("method", ["rule", "encoder"])
def test_reopening_gives_the_same_analysis_from_the_cache(captions, runs, method, monkeypatch):
    first, again = opened(captions, method=method), opened(captions, method=method)
    assert len(runs) == 1
    assert again.analysis == first.analysis
    model = type(analysis_package.load_method(method))
    monkeypatch.setattr(model, "score", lambda *_: pytest.fail("The cached scores were not used."))
    with first, again:
        for document in (first, again):
            document.apply(edits.remove_answers(5, [6]))
            document.apply(edits.mark_question(0))
    assert again.analysis == first.analysis


def test_whatever_affects_the_analysis_is_in_its_key(tmp_path, captions, runs, monkeypatch):
    opened(captions)
    opened(captions, method="kathol-tur")
    opened(captions, keep_segments=True)
    opened(captions, offset=1)
    opened(captions, fresh=True)
    opened(write_captions(tmp_path, [("Dee", ROWS[0][1]), *ROWS[1:]]))
    for length in (16, 17):
        write_tones(tmp_path / "call.wav", length)
        opened(captions)
    monkeypatch.setattr("qabrowser.document.fingerprints._installation", lambda: "a newer model")
    opened(captions)
    assert len(runs) == 9


def test_a_hit_loads_no_slow_library_even_with_corrections(captions):
    write_tones(captions.with_suffix(".wav"), 18)
    edited(captions, edits.mark_question(5), method="encoder")
    script = (
        "import sys, qabrowser; meeting = qabrowser.analyze(sys.argv[1]);"
        "slow = {'numpy', 'onnxruntime', 'tokenizers', 'av'};"
        "print(5 in meeting.analysis.question_at, slow & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, captions], text=True).strip() == "True set()"
    )


def test_the_cache_is_private_and_survives_damage_and_clearing(captions, private_home):
    expected = opened(captions).analysis
    (entry,) = (private_home / "cache").iterdir()
    assert os.name == "nt" or entry.parent.stat().st_mode & 0o077 == 0
    entry.write_bytes(entry.read_bytes()[:500])
    assert opened(captions).analysis == expected
    with opened(captions) as document:
        size = cache_size()
        assert clear_cache() == size > 0 == cache_size()
        document.apply(edits.mark_question(0))
        assert 0 in document.analysis.question_at


def test_the_cache_lets_go_of_what_is_longest_unused(captions, private_home, monkeypatch):
    opened(captions)
    monkeypatch.setattr(cache, "LIMIT", int(2.5 * cache_size()))
    (old := private_home / "cache" / "old.peaks").write_bytes(bytes(cache_size()))
    os.utime(old, (0, 0))
    opened(captions, offset=1)
    assert [path.suffix for path in old.parent.iterdir()] == [".npz", ".npz"]


def test_a_cancelled_analysis_leaves_nothing_behind(captions):
    def cancel(share, activity):
        if share > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_meeting(captions, Options("rule")).analyse(cancel)
    assert cache_size() == 0


def test_the_offset_holds_for_another_copy_of_the_recording(tmp_path, captions):
    sound, copy = (write_tones(tmp_path / name, 18) for name in ("call.wav", "call_video.wav"))
    attach(captions, [sound], 2.5)
    assert opened(copy).offset == 2.5


def test_the_tiers_that_corrections_were_made_on_are_read_again(tmp_path):
    path = tmp_path / "talk.TextGrid"
    path.write_text(textgrid({"word": [(1, 2, "is"), (2, 3, "it")], "phrase": [(1, 3, "Is it ready?")]}))
    document = read_meeting(path, Options(method="rule", tiers=("phrase",))).analyse()
    document.apply(edits.set_note(0, "Check"))
    document.close()

    again = read_meeting(path, Options(method="rule")).analyse()
    assert (again.transcript[0].text, again.analysis.labels[0].note) == ("Is it ready?", "Check")
    again.close()
    assert read_meeting(path, Options(tiers=())).transcript[0].text == "is it"


def test_a_recording_that_opens_after_its_meeting_closed_is_not_held(captions):
    sound = write_tones(captions.with_suffix(".wav"), 18)
    opening = read_meeting(captions)
    opening.close()
    assert opening.recording.duration == 36
    assert not is_open(sound)


def test_reading_a_lone_recording_does_not_hold_it(tmp_path):
    sound = write_tones(tmp_path / "alone.wav", 2)
    opening = read_meeting(sound)
    assert opening.needs_transcription and not is_open(sound)


def test_a_lone_recording_that_goes_before_its_transcription_is_named(tmp_path):
    sound = write_tones(tmp_path / "alone.wav", 2)
    opening = read_meeting(sound)
    sound.unlink()
    with pytest.raises(QABrowserError, match=r"alone\.wav does not exist"):
        opening.analyse()


@pytest.mark.parametrize("entry", ["open_meeting", "analyze"])
def test_a_cancelled_opening_does_not_hold_its_recording(captions, entry):
    def cancel(share, activity):
        if share:
            raise Cancelled

    sound = write_tones(captions.with_suffix(".wav"), 18)
    with pytest.raises(Cancelled) as kept:
        if entry == "analyze":
            qabrowser.analyze(captions, method="rule", progress=cancel)
        else:
            open_meeting(captions, Options(method="rule"), cancel)
    assert kept.value and not is_open(sound)
