"""Corrections come back under another method, another cut and a changed transcript."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qabrowser.document import edits
from qabrowser.document.matching import match_words
from qabrowser.meeting import Word
from tests.document.meetings import ROWS, confirmed, edited, opened, texts, write_captions

WORK = (
    edits.mark_open(1),
    edits.add_answers(1, [3, 4]),
    edits.mark_open(5),
    edits.add_answers(5, [6]),
    edits.reject([8]),
)


@pytest.fixture
def decided(captions):
    return confirmed(edited(captions, *WORK).analysis)


@pytest.mark.parametrize("method", ["encoder", "kathol-tur"])
def test_another_method_changes_nothing_that_was_confirmed(captions, decided, method):
    assert confirmed(opened(captions, method=method).analysis) == decided


def test_another_cut_gives_way_to_the_corrected_utterances(tmp_path):
    rows = [("Ann", "Hello. Is it ready? I need it. Thanks."), ("Bob", "Yes. It is. Now to the budget.")]
    path = write_captions(tmp_path, rows)
    before = edited(path, edits.mark_open(1), edits.add_answers(1, [4, 5]))
    after = opened(path, keep_segments=True)
    assert texts(after) == [
        "Hello.",
        "Is it ready?",
        "I need it. Thanks.",
        "Yes.",
        "It is.",
        "Now to the budget.",
    ]
    assert confirmed(after.analysis) == confirmed(before.analysis) == {"Is it ready?": ["Yes.", "It is."]}
    assert [q.utterance for q in after.analysis.questions] == [1]


def test_work_survives_another_cut_of_an_answer_that_was_only_proposed(tmp_path):
    path = write_captions(tmp_path, [("Ann", "Is it ready?"), ("Bob", "Uh-huh. We sent it last week.")])
    before = edited(path, edits.mark_question(0), edits.rename_speaker("Bob", "Rob"))
    assert before.analysis.question_at[0].answers == (2,)
    edited(path, edits.set_note(0, "Ask again"), keep_segments=True)
    document = opened(path)
    assert document.notices == ()
    assert (document.analysis.labels[0].note, document.transcript.speakers) == ("Ask again", ("Ann", "Rob"))


def test_an_answer_that_was_only_proposed_is_proposed_again_within_the_clamp(captions):
    edited(captions, edits.mark_question(5), edits.remove_answers(5, [6]))
    saved = captions.with_name("call.vtt.qabrowser.json")
    data = json.loads(saved.read_bytes())
    data["source"]["proposer"] = "an older model"
    next(row for row in data["corrections"]["utterances"] if row.get("question"))["proposed"] = []
    saved.write_text(json.dumps(data))
    assert opened(captions).analysis.question_at[5].answers == (7,)


def test_corrections_follow_their_words_into_a_changed_transcript(tmp_path, decided):
    rows = [("Dee", "Before we begin, a word about lunch."), *ROWS]
    rows[4] = ("Bob", "Well, it starts on Tuesday, after the big demo.")
    document = opened(write_captions(tmp_path, rows, first_second=100))
    assert confirmed(document.analysis) == decided | {ROWS[1][1]: [rows[4][1], ROWS[4][1]]}
    assert document.notices == ()


def test_time_tells_repeated_sentences_apart(tmp_path):
    rows = [("Ann", "Is it ready?"), ("Bob", "Yes.")] * 4
    edited(write_captions(tmp_path, rows), edits.set_note(4, "This one"))
    document = opened(write_captions(tmp_path, rows[2:], first_second=6))
    assert [
        u.start for u, label in zip(document.transcript, document.analysis.labels, strict=True) if label.note
    ] == [12]


def test_what_cannot_be_placed_is_listed_and_set_aside_before_it_is_saved_over(tmp_path, decided):
    path = write_captions(tmp_path, [*ROWS[:6], *ROWS[7:]])
    saved = tmp_path / "call.vtt.qabrowser.json"
    earlier = saved.read_bytes()
    (notice,) = opened(path).notices
    assert "0:18 “Finance approved all of it yesterday.”" in notice
    assert saved.read_bytes() == earlier

    document = edited(path, edits.reject([0]))
    assert confirmed(document.analysis)[ROWS[5][1]] == "?", (
        "a lost answer must not confirm the question as open"
    )
    assert Path(re.search(r"copies to (.+)\.$", notice)[1]).read_bytes() == earlier


def test_typed_text_and_names_are_carried_over(tmp_path, captions):
    edited(
        captions,
        edits.correct_text(4, "We said so last week. Twice."),
        edits.split(4, 5),
        edits.rename_speaker("Bob", "Rob"),
    )
    document = opened(write_captions(tmp_path, ROWS[1:]))
    assert [(u.speaker, u.text) for u in document.transcript][3:5] == [
        ("Rob", "We said so last week."),
        ("Rob", "Twice."),
    ]


def test_moved_boundaries_follow_a_new_offset(captions):
    saved = edited(captions, edits.move_boundaries(1, 12.5, 15), offset=10).saver.state.path
    for path in (captions, saved):
        assert [(u.start, u.end) for u in opened(path, offset=4).transcript][:2] == [(4, 6), (6.5, 9)]


def test_a_version_1_file_opens_for_good():
    document = opened(Path(__file__).with_name("version-1.vtt.qabrowser.json"))
    assert confirmed(document.analysis) == {
        "Good morning, everyone.": None,
        "When does the release freeze start?": ["It starts on Thursday,", "after the demo."],
        "I was wondering about the budget for the servers.": "?",
        "Who updates the guide?": ["Me."],
    }
    last = document.analysis.questions[-1]
    assert (last.type, last.settled, document.analysis.labels[last.utterance].note) == (
        "wh",
        True,
        "By Friday",
    )
    assert document.transcript.speakers == ("Ann", "Cy", "Robert", "Dee")
    assert (document.transcript[0].start, document.offset) == (2.25, 2)


@given(st.lists(st.sampled_from("abcdef"), max_size=40), st.lists(st.sampled_from("abcdef"), max_size=40))
def test_matched_words_are_equal_and_in_order(old, new):
    pairs = sorted(match_words(*([Word(*word) for word in enumerate(side)] for side in (old, new))).items())
    assert all(old[a] == new[b] for a, b in pairs)
    assert [b for _, b in pairs] == sorted({b for _, b in pairs})
    assert bool(pairs) == bool(set(old) & set(new))


def test_the_name_given_to_a_turn_follows_its_words_when_turns_are_numbered_anew(tmp_path):
    said = ["When does the hall open?", "It opens at nine on weekdays.", "Then we can start early."]
    path = write_captions(tmp_path, [(f"Turn {n}", text) for n, text in enumerate(said, 1)])
    edited(path, edits.rename_speaker("Turn 2", "Bo"))
    write_captions(tmp_path, [(f"Turn {n}", text) for n, text in enumerate(["Good morning.", *said], 1)])
    assert [u.speaker for u in opened(path).transcript] == ["Turn 1", "Turn 2", "Bo", "Turn 4"]


def test_the_name_given_to_a_voice_follows_its_words_when_only_the_numbers_change(tmp_path):
    def write(**numbers):
        return write_captions(tmp_path, [(f"Speaker {numbers[row[0]]}", row[1]) for row in ROWS])

    edited(write(Ann=1, Bob=2, Cy=3), edits.rename_speaker("Speaker 2", "Bob"))
    document = opened(write(Ann=2, Bob=3, Cy=1))
    assert (document.transcript.speakers, document.notices) == (("Speaker 2", "Speaker 1", "Bob"), ())


def test_another_meeting_under_the_same_name_gets_none_of_the_corrections(tmp_path, captions):
    edited(captions, edits.reject([0]), edits.rename_speaker("Bob", "Rob"))
    others = ["Good morning, everyone.", "Today we plan our summer party.", "Kim brings cake and plates."]
    document = opened(write_captions(tmp_path, [("Bob", text) for text in others]))
    assert not document.corrections
    assert document.unplaced == ("the name “Rob” for Bob", "0:00 “Good morning, everyone.”")


def test_a_correction_is_not_pieced_together_from_words_that_lie_far_apart(tmp_path, captions):
    edited(captions, edits.mark_question(5))
    others = [
        ("Cy", "I was away."),
        ("Ann", "Kim brought cake and plates and cups to our summer party last year, with her sister."),
        ("Bob", "Nobody asked about the money, as far as anyone here can recall."),
        ("Ann", "Thanks for the help."),
    ]
    document = opened(write_captions(tmp_path, [*ROWS[:5], *others, *ROWS[6:]]))
    assert texts(document)[5:9] == [text for _, text in others]
    assert len(document.unplaced) == 1
