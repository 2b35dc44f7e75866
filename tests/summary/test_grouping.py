import pytest

from qabrowser.errors import QABrowserError
from qabrowser.meeting import QuestionType, Status
from qabrowser.summary import Filter, Outcome, Relation, exchanges, overview, threads
from tests.summary.meetings import meeting, sentence

PROCEDURAL = {"procedural": True}


def asked(analysis):
    return [exchange.asked for exchange in exchanges(analysis)]


def test_questions_that_share_an_answer_are_one_exchange():
    analysis = meeting(
        ("Ann: When is the freeze?", [3]),
        "Cy: Mm-hm.",
        ("Ann: Is it Thursday?", [3, 4]),
        "Bo: Yes.",
        "Di: At noon.",
    )
    [exchange] = exchanges(analysis)
    assert (exchange.asked, exchange.answers) == ((0, 2), (3, 4))
    assert (exchange.asker, exchange.answerers) == ("Ann", ("Bo", "Di"))
    assert (exchange.start, exchange.end) == (0, 48)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("Ann: Who owns it?", []), ("Ann: Who tests it?", [])], [(0, 1)]),
        ([("Ann: Who owns it?", []), ("Bo: Who tests it?", [])], [(0,), (1,)]),
        ([("Ann: Who owns it?", []), "Bo: The build is red.", ("Ann: Who tests it?", [])], [(0,), (2,)]),
        ([("Ann: Who owns it?", []), f"Ann: {sentence(90)}", ("Ann: Who tests it?", [])], [(0,), (2,)]),
        ([("Ann: Who owns it?", []), ("Ann: Who tests it?", [2]), "Bo: I test it."], [(0,), (1,)]),
        (
            [("Ann: Who owns it?", [2]), ("Ann: Who tests it?", [3]), "Bo: Me.", "Cy: I test it."],
            [(0,), (1,)],
        ),
        ([(": Who owns it?", []), ": The build is red.", (": Who tests it?", [])], [(0,), (2,)]),
    ],
)
def test_what_counts_as_back_to_back(rows, expected):
    assert asked(meeting(*rows)) == expected


@pytest.mark.parametrize(
    ("question", "outcome"),
    [
        ("Any objections?", Outcome.UNOPPOSED),
        ("is anyone opposed to moving the date", Outcome.UNOPPOSED),
        ("I'll ask whether anyone’s against that.", Outcome.UNOPPOSED),
        ("Does anybody disagree?", Outcome.UNOPPOSED),
        ("Why did nobody object?", Outcome.OPEN),
        ("Has anyone run it against staging?", Outcome.OPEN),
        ("Are there any objects left in the pool?", Outcome.OPEN),
        ("Does anyone know who disagreed with the vendor?", Outcome.OPEN),
        ("Have we had any complaints from customers?", Outcome.OPEN),
        ("What were the objections?", Outcome.OPEN),
    ],
)
def test_silence_answers_only_a_call_for_objections(question, outcome):
    [exchange] = exchanges(meeting((f"Ann: {question}", []), "Ann: Right, next item."))
    assert exchange.outcome is outcome
    assert exchange.open == (outcome is Outcome.OPEN)


def test_a_call_for_objections_hides_neither_a_real_question_nor_a_reply():
    def outcome(*rows):
        return exchanges(meeting(*rows))[0].outcome

    assert outcome(("Ann: Shall we ship it?", []), ("Ann: Any objections?", [])) is Outcome.UNOPPOSED
    assert outcome(("Ann: Who pays for it?", []), ("Ann: Any objections?", [])) is Outcome.OPEN
    assert outcome(("Ann: Any objections?", []), "Bo: Actually, I'd rather wait.") is Outcome.OPEN


def test_a_settled_question_is_not_open():
    [exchange] = exchanges(meeting(("Ann: Who owns it?", [], {"settled": True})))
    assert exchange.outcome is Outcome.SETTLED


def test_clarifications_and_follow_ups_nest():
    found = exchanges(
        meeting(
            ("Ann: When is the freeze?", [3]),
            ("Bo: The code freeze?", [2]),
            "Ann: Yes.",
            "Bo: Thursday.",
            ("Ann: And the release?", [5]),
            "Bo: Monday.",
            ("Cy: Who books the room?", [7]),
            "Di: I do.",
        )
    )
    assert [exchange.relation for exchange in found] == [
        None,
        Relation.CLARIFICATION,
        Relation.FOLLOW_UP,
        None,
    ]
    assert threads(found) == [(found[0], [found[1], found[2]]), (found[3], [])]
    assert threads(found[1:3]) == [(found[1], []), (found[2], [])]


def test_nothing_nests_under_a_procedural_question_and_one_content_question_is_enough():
    found = exchanges(
        meeting(
            ("Ann: Can you hear me?", [1], PROCEDURAL),
            "Bo: Yes.",
            ("Ann: When is the freeze?", [4]),
            ("Ann: Bo?", [4], PROCEDURAL),
            "Bo: Thursday.",
        )
    )
    assert [(exchange.procedural, exchange.parent) for exchange in found] == [(True, None), (False, None)]


def test_only_what_nobody_confirmed_is_unsure():
    def unsure(**fields):
        return exchanges(meeting(("Ann: It is ready.", [1], fields), "Bo: Yes."))[0].unsure

    assert unsure(confidence=0.5)
    assert unsure(confidence=0.99, answer_confidence=0.2)
    assert not unsure(confidence=0.99, answer_confidence=0.9)
    assert not unsure(confidence=0.5, status=Status.CONFIRMED)
    assert not unsure()


@pytest.fixture
def analysis():
    return meeting(
        ("Ann Lee: Can you hear me?", [1], PROCEDURAL),
        "Bo: Yes.",
        ("Ann Lee: When does the café open?", [3], {"type": QuestionType.WH}),
        "Bo: At nine sharp.",
        ("Bo: Is the build green?", [5], {"type": QuestionType.YES_NO, "note": "see the dashboard"}),
        "Ann Fox: It is.",
        ("Ann Lee: Who owns the budget?", [], {"confidence": 0.4}),
    )


@pytest.mark.parametrize(
    ("wanted", "positions"),
    [
        (Filter(), [2, 4, 6]),
        (Filter(include_procedural=True), [0, 2, 4, 6]),
        (Filter(open=True), [6]),
        (Filter(unsure=True), [6]),
        (Filter(asked_by="Ann Lee"), [2, 6]),
        (Filter(answered_by="Bo"), [2]),
        (Filter(person="Bo"), [2, 4]),
        (Filter(type=QuestionType.YES_NO), [4]),
        (Filter(words="NINE cafe"), [2]),
        (Filter(words='"nine  sharp"'), [2]),
        (Filter(words='"sharp nine"'), []),
        (Filter(words="dashboard"), [4]),
        (Filter(open=True, asked_by="Bo"), []),
    ],
)
def test_filters(analysis, wanted, positions):
    assert [exchange.position for exchange in wanted.apply(exchanges(analysis))] == positions


def test_the_procedural_count_follows_the_other_filters(analysis):
    found = exchanges(analysis)
    counts = [
        f.procedural_left_out(found) for f in (Filter(), Filter(open=True), Filter(include_procedural=True))
    ]
    assert counts == [1, 0, 0]


def test_typed_names_find_their_speaker(analysis):
    speakers = analysis.transcript.speakers
    assert Filter(asked_by="fox", answered_by="BO").among(speakers) == Filter(
        asked_by="Ann Fox", answered_by="Bo"
    )
    with pytest.raises(QABrowserError, match="Ann Lee or Ann Fox"):
        Filter(asked_by="ann").among(speakers)


def test_overview_counts(analysis):
    counts = overview(analysis.transcript, Filter().apply(exchanges(analysis)))
    assert counts.asked_whom == {("Ann Lee", "Bo"): 1, ("Bo", "Ann Fox"): 1}
    ann = counts.people[0]
    assert (ann.name, ann.seconds, ann.asked, ann.answered, ann.open) == ("Ann Lee", 24, 2, 0, 1)
    assert sum(person.share for person in counts.people) == pytest.approx(1)
    assert [exchange.position for exchange in counts.open] == [6]


def test_overview_without_times_goes_by_words():
    analysis = meeting("Ann: One.", "Bo: One two three.", timed=False)
    people = overview(analysis.transcript, ()).people
    assert [(p.name, p.seconds, p.share) for p in people] == [("Bo", None, 0.75), ("Ann", None, 0.25)]
