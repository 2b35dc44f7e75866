import datetime
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from qabrowser import summary
from qabrowser.cli import main
from qabrowser.library.digest import digest
from qabrowser.library.query import Match, Query
from qabrowser.summary import Outcome, Style
from tests.library.folders import ANN, BOB, CY, write_call

SYNTAX = st.sampled_from([*"\"*^:(){}+-\\'%;\x00\ud800 é_", "NEAR", "AND", "the"])


def found(library, text="", **narrowing):
    """The first word of each question found."""
    return [hit.question.text.split()[0] for hit in library.search(Query(text, **narrowing))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("freeze", ["When", "How"]),
        ("FREEZING releases", ["When", "How"]),
        ("deploying", ["Has"]),
        ("deployments", ["Has"]),
        ("cafe", ["Which"]),
        ("cafe\u0301", ["Which"]),
        ('"start this"', ["When"]),
        ("“this start”", []),
        ('"start this', ["When"]),
        ("freeze thursday", ["When"]),
        ("freeze OR budget", []),
        ("NOT freeze", ["How"]),
        ("question:freeze", []),
        ("migr*", []),
        ("-freeze (spring)", ["When"]),
        ("hear", ["Can"]),
        ("?!", []),
    ],
)
def test_what_is_typed_is_words_or_phrases(library, text, expected):
    assert found(library, text) == expected


@given(st.text() | st.lists(SYNTAX).map("".join), st.sampled_from(Match))
@example("NEAR(the freeze, 2) AND", Match.ALL)
@example("the " * 5000, Match.SOME)
def test_nothing_that_is_typed_is_an_error(library, text, match):
    assert len(library.search(Query(text, match=match))) <= 6
    assert len(library.meetings()) == 3


def test_looser_matches_are_there_for_a_search_that_finds_nothing(library):
    assert found(library, "database migr", match=Match.UNFINISHED) == ["How"]
    assert found(library, "what is the budget for zeppelins", match=Match.SOME) == ["Who"]


@pytest.mark.parametrize("typed", ["migrat", "migrati", "migratio", "MIGRATIN"])
def test_a_word_is_found_at_every_letter_of_its_ending(library, typed):
    assert found(library, f"database {typed}", match=Match.UNFINISHED) == ["How"]


def test_it_narrows_by_person_date_and_outcome(library):
    assert found(library, "freeze", people=(ANN,)) == ["When"]
    assert found(library, "freeze", people=(CY,)) == ["How"]
    assert found(library, "freeze", since=datetime.date(2026, 3, 9)) == ["How"]
    assert found(library, until=datetime.date(2026, 3, 2)) == ["When", "Who"]
    assert found(library, outcomes=(Outcome.OPEN,)) == ["Has", "Who"]
    assert found(library, people=(BOB,), procedural=False) == ["How", "When"]


def test_what_followed_an_open_question_is_searched_but_is_no_answer(library):
    hit = library.search(Query("budget item"))[0]
    assert (hit.answer, hit.excerpt.text) == ("", "Chair: On to the next item.")
    assert [hit.question.text[start:stop] for start, stop in hit.asking] == [hit.question.text]


def test_a_long_answer_is_shown_around_the_match(library, folder):
    answer = "So much comes first. " * 60 + "The zeppelin is late. " + "And more follows. " * 60
    write_call(folder / "long.csv", (ANN, "What else is new with the delivery this week?", BOB, answer))
    library.refresh()
    [hit] = library.search(Query("zeppelins"))
    text, [(start, stop)] = hit.excerpt
    assert (text[:3], text[start:stop], text[-3:]) == ("[…]", "zeppelin", "[…]")
    assert hit.answer == answer.strip()
    [listed] = [hit for hit in library.search(Query()) if hit.meeting.title == "long"]
    assert listed.excerpt == ("So much comes first. " * 16 + "[…]", ())


@pytest.mark.parametrize(
    ("written", "typed"),
    [("deployment", "deploying"), ("Payments", "pay"), ("Ọ̀yọ́", "Ọ̀yọ́")],
)
def test_what_is_typed_is_cut_and_stemmed_like_the_index(library, folder, written, typed):
    write_call(folder / "more.csv", (ANN, f"What about {written} then, for the coming week?"))
    library.refresh()
    assert "What" in found(library, typed)


def test_a_digest_holds_what_the_query_finds_oldest_first(library):
    found = digest(library, Query(outcomes=(Outcome.OPEN,)), Style())
    assert [(s.title, str(s.date), len(s.entries)) for s in found.summaries] == [
        ("Weekly", "2026-03-02", 1),
        ("retro", "2026-04-01", 1),
    ]
    text = summary.markdown(found)
    assert "signs off the budget" in text and "freeze start" not in text


def test_the_command_prints_markdown_best_first(folder, capsys):
    write_call(
        folder / "odd.csv", ("<b>Eve", "Is [this](x) the last freeze\x1b of the <i>year?", BOB, "# No")
    )
    (folder / "broken.vtt").write_bytes(b"")
    assert main(["search", str(folder), "freezes"]) == 0
    out, err = capsys.readouterr()
    assert "3 exchanges, best first." in out
    assert out.index("## Weekly · 2026-03-02 · 0:00") < out.index("## Weekly · 2026-03-09")
    assert f"> **{BOB}:** On Thursday, after the demo." in out
    assert r"**\<b>Eve:** Is \[this\](x) the last freeze of the \<i>year?" in out
    assert "broken.vtt was not searched" in err


def test_the_command_prints_json(folder, capsys):
    assert main(["search", str(folder), "the", "--person", "ann", "--open", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {
            "file": "retro/2026-04-01/transcript.csv",
            "title": "retro",
            "date": "2026-04-01",
            "start": 15.0,
            "asker": ANN,
            "question": "Has anyone deployed the installation guide yet?",
            "answerers": [],
            "answer": "",
            "outcome": "open",
            "procedural": False,
            "note": "",
        }
    ]


@pytest.mark.parametrize(
    ("place", "options", "message"),
    [
        ("nowhere", [], "does not exist"),
        ("Weekly 2026-03-02.csv", [], "is not a folder"),
        (".", ["--person", "Zed"], "Nobody called “Zed”"),
        (".", ["--since", "2026-05-01", "--until", "2026-01-01"], "is later than"),
    ],
)
def test_the_command_names_what_is_wrong(folder, capsys, place, options, message):
    assert main(["search", str(folder / place), "freeze", *options]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("options", [[], ["--limit", "1"], ["--limit", "3"]])
def test_results_that_were_saved_in_the_folder_are_no_meeting(library, folder, capsys, options):
    main(["search", str(folder), "the", *options])
    (folder / "found.md").write_text(capsys.readouterr().out, "utf-8")
    library.refresh()
    assert "found.md" not in [meeting.path.name for meeting in library.meetings()]
