import datetime

import pytest

from qabrowser import formats
from tests.formats.samples import MEETING, delimited, read, said, times, xlsx

SAID = [(row.speaker, row.text) for row in MEETING]
TIMES = [(row.start, row.end) for row in MEETING]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "header",
    [("SPEAKER", "TEXT", "START", "END"), (" Name ", "Raw transcription", "StartTime", "end_time (s)")],
)
def test_any_separator_order_case_and_clutter(separator, header):
    rows = [(n, r.end, r.text, str(r.start).replace(".", ","), r.speaker) for n, r in enumerate(MEETING)]
    top = [
        ["Hall committee, March"],
        [],
        ["", header[3], header[1], header[2], header[0]],
        ["", "s", "", "s", ""],
    ]
    table = [*top, *rows[:2], [""] * 5, top[2], *rows[2:]]
    for content in (delimited(table, separator), xlsx([["Read me"]], table)):
        reading = read(content)
        assert (said(reading), times(reading), reading.notices) == (SAID, TIMES, ())


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("start", "1203.5", "1206"),
        ("start", "1,203.5", "1,206"),
        ("start", "1.203,5", "1.206"),
        ("start", "1\xa0203,5", "1\xa0206"),
        ("start", "1203500", "1206000"),
        ("start (ms)", "1,203,500", "1206000"),
        ("time", "[20:03.5]", "[20:06]"),
        ("timestamp", "00:20:03,500", "0:20:06"),
        ("timecode", "00:20:03:15", "00:20:06:00"),
        ("time", "20m 3.5s", "1206 sec"),
        ("time", "20:03.5 - 20:05", "20:06 - 20:07"),
        ("time", str(1203.5 / 86400), str(1206 / 86400)),
        ("time", datetime.time(0, 20, 3, 500_000), datetime.timedelta(seconds=1206)),
    ],
)
def test_time_spellings(heading, first, second):
    rows = [(heading, "text"), (first, "Is the hall booked?"), (second, "Yes.")]
    for content in (delimited(rows), xlsx(rows)):
        assert [u.start for u in read(content).transcript] == [1203.5, 1206]


def test_times_of_day_count_from_the_first_row():
    for first, second in [("2:02:11 PM", "2:02:15 pm"), ("2024-03-05T14:02:11Z", "2024-03-05 14:02:15")]:
        reading = read(f"time,speaker,text\n{first},A,Is it?\n{second},B,Yes.")
        assert [(u.start, u.approximate) for u in reading.transcript] == [(0, True), (4, True)]


def test_a_duration_gives_the_end():
    assert times(read("start,duration,text\n4.5,2,Is it booked?")) == [(4.5, 6.5)]


def test_a_typists_table_has_sparse_times_and_drifting_names():
    reading = read(
        'speaker,words,timestamp\nWren Oduya,"Is it booked, then?",[0:04]\n,I need&#8212;to know today.,\n'
        "Ilse Marr,Yes.,[0:08]\nWO:,Well?,soon\n"
    )
    assert said(reading) == [
        ("Wren Oduya", "Is it booked, then?"),
        ("Wren Oduya", "I need—to know today."),
        ("Ilse Marr", "Yes."),
        ("Wren Oduya", "Well?"),
    ]
    assert [(u.start, u.approximate) for u in reading.transcript][:3] == [(4, False), (6, True), (8, False)]
    assert "“soon” in row 5" in reading.notices[0]


def test_our_own_columns_keep_every_row_in_its_order():
    reading = read("start,end,speaker,text\n9.0,9.5,,[Music]\n2.0,2.0,,\n1.0,3.0,,'Kay.\n")
    assert said(reading) == [(None, "[Music]"), (None, ""), (None, "'Kay.")]
    assert times(reading) == [(9, 9.5), (2, 2), (1, 3)]


def test_whispers_quotation_marks_are_text():
    reading = read('start\tend\ttext\n0\t2000\t"Is it booked\n2000\t3000\tthen?"\n')
    assert (times(reading), reading.transcript[0].text) == ([(0, 2), (2, 3)], '"Is it booked')


def test_a_quote_left_open_or_forgotten_spoils_no_other_row():
    reading = read('speaker,text\nA,"Is it booked?\nB,Yes, it is.\nA, "Good, thanks."\nB,"Two\nlines."\nA')
    assert said(reading) == [
        ("A", "Is it booked?"),
        ("B", "Yes, it is."),
        ("A", "Good, thanks."),
        ("B", "Two lines."),
    ]
    assert "never closed (row 2)" in reading.notices[0]
    assert "stops before its text and was skipped (row 7)" in reading.notices[1]


def test_a_markdown_table():
    assert said(read("| Speaker | Text |\n|---|:---|\n| A | Is it? |\n| B | Yes. |")) == [
        ("A", "Is it?"),
        ("B", "Yes."),
    ]


def test_two_text_columns_need_a_choice_unless_they_agree():
    table = "speaker,Sentence,Transcript\nA,Is it booked?,{}\n"
    assert "the first was read" in read(table.format("Um Is it booked?")).notices[0]
    with pytest.raises(formats.UnreadableTranscript, match="“Sentence”, “Transcript”"):
        read(table.format("Ist es gebucht?"))
    assert said(read(table.format("And you?"), tiers=["Transcript"])) == [("A", "And you?")]


@pytest.mark.parametrize(
    "rows",
    [
        [("item", "price"), ("chair", "4"), ("table", "9")],
        [("0:04", "Wren", "Is it booked?"), ("0:07", "Ilse", "Yes.")],
        [
            ("speaker", "tags", "timestamp"),
            ("Wren Oduya", "", "[0:00]"),
            ("WO:", "", ""),
            ("Ilse", "", "[0:09]"),
        ],
    ],
)
def test_a_table_with_no_text_column_says_so(rows):
    for content in (delimited(rows), xlsx(rows)):
        with pytest.raises(formats.NotATranscript, match="column of speech"):
            read(content)


def test_hours_that_excel_dropped_are_restored():
    reading = read("time,text\n59:58.0,Is it?\n00:03.5,Yes.")
    assert [u.start for u in reading.transcript] == [3598, 3603.5]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Nr;Sprecher;Beginn;Text", "no column named “start”, so its times are not read (“Beginn”)"),
        ("Nr;Locuteur;Start;Text", "no column named “speaker”, so its names are not read (“Locuteur”)"),
    ],
)
def test_times_or_names_under_an_unknown_heading_are_not_dropped_in_silence(header, expected):
    [notice] = read(f"{header}\n1;Ann;1,5;Is it booked?\n2;Bob;4,25;Yes.\n3;Ann;6;Good.\n").notices
    assert expected in notice


SPREAD = [(20 * n, *row) for n, row in enumerate(SAID * 2)]


@pytest.mark.parametrize("order", [lambda row: row[1], lambda row: row[2], lambda row: -row[0]])
def test_a_sorted_table_is_put_back_in_time_order_or_reported(order):
    rows = sorted(SPREAD, key=order)
    reading = read(delimited([("time", "speaker", "text"), *rows]))
    assert ([(u.start, u.speaker, u.text) for u in reading.transcript], reading.notices) == (SPREAD, ())
    reading = read(
        delimited([("time", "speaker", "text", "question", "answers"), *((*r, "", "") for r in rows)])
    )
    assert said(reading) == [row[1:] for row in rows]
    assert "not in time order" in reading.notices[0]


def test_a_clock_that_restarts_is_not_taken_for_sorting():
    reading = read(delimited([("time", "speaker", "text"), *SPREAD, *SPREAD]))
    assert said(reading) == SAID * 4


def test_minutes_and_seconds_with_a_point_between_them_are_reported():
    rows = [(f"0.{5 * n:02}", text) for n, (_, text) in enumerate(SAID * 2)]
    assert "too close together to be seconds" in read(delimited([("time", "text"), *rows])).notices[0]


@pytest.mark.parametrize(
    "table",
    [
        "| **Speaker** | **Text** |\n|:-|-|\n| **Ann** | Is it? |\n| Ann | Booked? |\n| **Bo** | Yes. |",
        "time,text\n0:01,Ann: Is it?\n0:02,Booked?\n0:03,Bo: Yes.",
        'speaker,text\nAnn,Is it?\n"""",Booked?\nBo,Yes.',
        "start,end,speaker,text\n1,2,Ann,Is it?\n2,3,ann,Booked?\n3,4,Bo,Yes.",
        'speaker,text\nAnn,Is it?\n"Ann,""Booked?"""\nBo,Yes.',
    ],
)
def test_tables_as_people_type_and_save_them(table):
    reading = read(table)
    assert (said(reading), reading.notices) == ([("Ann", "Is it?"), ("Ann", "Booked?"), ("Bo", "Yes.")], ())


def test_excels_escaped_line_ends_are_no_speech():
    assert said(read(xlsx([("speaker", "text"), ("Ann", "Is it_x000D_\nbooked?")]))) == [
        ("Ann", "Is it booked?")
    ]
