import datetime

import pytest

from qabrowser import formats
from tests.formats.samples import AVATAR, docx, docx_of, read, said, times

DIALOGUE = [("Wren Oduya", "Is the hall booked?"), ("Ilse Marr", "Yes.")]


def test_a_teams_document_loses_its_heading_avatars_and_notices():
    paragraphs = [
        "Hall committee-20240305_140200-Meeting Recording",
        "March 5, 2024, 2:02PM",
        "31m 12s",
        "Wren Oduya started transcription",
        "Wren Oduya   0:04\nIs the hall booked?\nWe meet at 10:30",
        "Tom Reed joined the meeting",
        "Ilse Marr   1:00:06\nTom left the meeting.",
        "Wren Oduya stopped transcription",
    ]
    reading = read(docx(paragraphs, AVATAR))
    assert said(reading) == [
        ("Wren Oduya", "Is the hall booked? We meet at 10:30"),
        ("Ilse Marr", "Tom left the meeting."),
    ]
    assert (reading.transcript.title, reading.transcript.date) == (
        "Hall committee",
        datetime.date(2024, 3, 5),
    )
    assert reading.notices == ()


def test_a_turn_ends_at_the_next_one_or_when_its_words_run_out():
    reading = read(
        "Wren  0:04\nIs the hall booked?\n\nIlse  0:06\nYes, it is.\n\nWren  5:00\n" + "word " * 100
    )
    assert times(reading) == [(4, 6), (6, 7.7), (300, 340.5)]
    assert [u.approximate for u in reading.transcript] == [False, False, True]


@pytest.mark.parametrize(
    "turn",
    [
        "{name}  {time}  \n{text}\n",
        "{name} {time}\n{text}",
        "**{name}** {time}\n\n{text}\n",
        "{name} ({time}):\n{text}",
        "{name} [{time}]\n{text}",
        "{time} {name}\n{text}",
        "{name}\n{time}\n{text}",
        "{time}\n{name}\n{text}\n",
        "[{time}] {name}: {text}",
        "{time} - {name}: {text}",
        "({time}) {name}:\n{text}",
        "{name} ({time}): {text}",
        "{name}: [{time}] {text}",
        "{name} {time}: {text}",
        "{time}\t{name}\t{text}",
        "{name}   {time} {text}",
        "[{time}] [{name}] {text}",
        "{name}: ({time})\n{text}",
        "{name}: {time} {text}",
        "{name} - {time}: {text}",
        "{name}, {time}: {text}",
        "{name}, {time}\n{text}",
        "{name} ({time}-00:09)\n{text}",
        "@{time} - {name}\n{text}",
        "{time}: {name}: {text}",
        "<{time}> {name}: {text}",
        "[ {time} ] {name}: {text}",
        "[00:{time}:00] {name}: {text}",
        "[{time} - 00:09] {name}: {text}",
        "- [{time}] {name}: {text}",
        "1. {time} {name}: {text}",
    ],
)
def test_the_ways_to_type_a_name_and_a_time(turn):
    lines = [
        turn.format(name=n, text=t, time=time)
        for (n, t), time in zip(DIALOGUE, ["00:04", "00:07"], strict=True)
    ]
    reading = read("Hall committee\n\n" + "\n".join(lines))
    assert said(reading) == DIALOGUE
    assert [(u.start, u.approximate) for u in reading.transcript] == [(4, False), (7, False)]


def test_otter_has_unknown_speakers_and_clocks_that_restart():
    reading = read(
        "Wren  38:00\nIs it?\n\nOr not?\n\nUnknown Speaker  39:15\nYes.\n\nWren  0:00\nWe are back.\n\n"
        "0:05\nGood.\n\n"
        "Transcribed by https://otter.ai"
    )
    assert said(reading) == [
        ("Wren", "Is it? Or not?"),
        (None, "Yes."),
        ("Wren", "We are back."),
        (None, "Good."),
    ]
    assert [u.start for u in reading.transcript] == [2280, 2355, 2355.4, 2360.4]
    assert "restarts its clock" in reading.notices[0]


@pytest.mark.parametrize("line", ["[Oduya, Wren] {}\nIs the hall booked?\n\n", "{} Is the hall booked?\n"])
def test_zooms_saved_captions_count_from_their_first_line_and_over_midnight(line):
    reading = read("".join(map(line.format, ["23:59:50", "23:59:58", "23:59:55", "00:00:04"])))
    assert [u.start for u in reading.transcript] == [0, 8, 5, 14]
    assert all(u.approximate and u.text == "Is the hall booked?" for u in reading.transcript)
    assert "times of day" in reading.notices[0]


def test_am_after_a_time_may_be_a_word():
    assert said(read("14:02:11 Am I late?\n14:02:13 am I?")) == [(None, "Am I late?"), (None, "am I?")]


def test_meet_turns_share_the_time_between_marks():
    talk = "and then we go " * 100
    reading = read(
        "Hall committee (2024-03-05 14:02 GMT) - Transcript\nAttendees\nIlse Marr, Tom Reed\nTranscript\n"
        "This editable transcript was computer generated and might contain errors.\n"
        f"Wren Oduya: {talk}\nIlse Marr: {talk}\n00:05:00\nWren Oduya: {talk}\n{talk}\n"
        f"Meeting ended after 00:09:00 👋"
    )
    assert times(reading) == [(0, 150), (150, 300), (300, 420), (420, 540)]
    assert all(u.approximate for u in reading.transcript)
    assert reading.transcript.speakers == ("Wren Oduya", "Ilse Marr")
    assert (reading.transcript.title, reading.notices) == ("Hall committee", ())


GEMINI_NOTES = (
    "# 📝 Notes\n\nMar 5, 2024\n\n## Hall committee\n\nInvited Wren Oduya Ilse Marr\n\n### Summary\n\n"
    "Booking: the group checked the date.\n\n### Details\n\n* **Costs**: Ilse Marr gave the price.\n"
    "* **Costs**: Wren Oduya agreed.\n\n*You should review Gemini's notes to make sure they're accurate.*\n\n"
)


def test_geminis_notes_are_not_speech():
    reading = read(
        f"{GEMINI_NOTES}# 📖 Transcript\n\nMar 5, 2024\n\n## Hall committee \\- Transcript\n\n"
        "### 00:01:07 {#00:01:07}\n \n**Wren Oduya:** Is the hall booked?\\\n"
        "**Ilse Marr \\- Trust:** Um, yes\\!\n\n"
        "### Transcription ended after 00:31:12\n"
    )
    assert said(reading) == [("Wren Oduya", "Is the hall booked?"), ("Ilse Marr - Trust", "Um, yes!")]
    assert reading.transcript[0].start == 67
    with pytest.raises(formats.NotATranscript, match="notes of a meeting, but no transcript"):
        read(GEMINI_NOTES)


def test_typed_names_drift_and_unlabelled_paragraphs_continue():
    reading = read(
        "Hall committee, March\nDate: 5 March 2024\nPresent: Wren, Ilse\n\n"
        "Wren Oduya: Is the hall booked?\n\n"
        "ILSE MARR: Yes. (Laughter.)\n\nI rang them today. [00:04:40]\nOne more thing: it's cheap.\n"
        "WO: Good.\n"
        "Ilse Marr: [inaudible] &amp; so on."
    )
    assert said(reading) == [
        ("Wren Oduya", "Is the hall booked?"),
        ("ILSE MARR", "Yes."),
        ("ILSE MARR", "I rang them today."),
        ("ILSE MARR", "One more thing: it's cheap."),
        ("Wren Oduya", "Good."),
        ("ILSE MARR", "[inaudible] & so on."),
    ]
    assert reading.transcript[3].start == 280


@pytest.mark.parametrize(
    "names",
    [("wren", "ilse"), ("Q", "A"), ("SPEAKER_00", "SPEAKER_01"), ("Dr. Oduya", "Zoë d'Arc"), ("王伟", "Ли")],
)
@pytest.mark.parametrize("colon", [": ", ":", " : ", ":\t", ":\n"])
def test_two_lines_are_a_transcript(names, colon):
    rows = list(zip(names, ["Is the hall booked?", "Yes, it is."], strict=True))
    assert said(read("\n".join(colon.join(row) for row in rows))) == rows


def test_text_with_no_names_is_pasted_whole():
    paragraphs = [
        "So, is the hall booked?",
        "10:30 would suit me.",
        "Here is the thing: I rang them.",
        "Good.",
    ]
    reading = formats.read_text("\n\n".join(paragraphs))
    assert said(reading) == [(None, paragraph) for paragraph in paragraphs]
    assert (reading.transcript.title, reading.transcript.end) == ("Pasted text", None)


def test_bare_times_above_text_are_its_starts():
    reading = read("0:04\nIs the hall booked?\n0:07\nYes.\n0:09\nGood.")
    assert [(u.speaker, u.start, u.text) for u in reading.transcript][1:] == [
        (None, 7, "Yes."),
        (None, 9, "Good."),
    ]


def test_a_word_table_is_read_as_a_table():
    rows = [("Speaker", "Text"), *DIALOGUE]
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    body = "".join(f"<w:tr>{''.join(map(cell.format, row))}</w:tr>" for row in rows)
    assert said(read(docx_of(f"<w:tbl>{body}</w:tbl>"))) == DIALOGUE


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Ana: ¿Está reservada la sala?\nLuis: Sí, para el viernes.", False),
        (
            "Jan: Ist die Halle schon gebucht?\nEva: Ja, ich habe heute angerufen und es ist in Ordnung.",
            False,
        ),
        ("José: Budget approved?\nZoë: Approved.", True),
    ],
)
def test_another_language_opens_with_a_notice(text, english):
    reading = read(text)
    assert len(reading.transcript) == 2
    assert ("for English only" in "".join(reading.notices)) != english


@pytest.mark.parametrize(
    ("name", "title", "day"),
    [
        ("GMT20240305-140200_Recording.transcript.vtt", "Zoom meeting", 5),
        ("Hall committee-20240305_140200-Meeting Recording.docx", "Hall committee", 5),
        ("Hall committee (2024-03-05 14_02 GMT) - Transcript.txt", "Hall committee", 5),
        ("Hall committee - 2024_03_05 14_02 GMT - Notes by Gemini.md", "Hall committee", 5),
        (
            "2024-03-05 14.02.00 Hall committee 81234567890/meeting_saved_closed_caption.txt",
            "Hall committee",
            5,
        ),
        ("v1.2 review 03-05-2024.vtt.qabrowser.json", "v1.2 review 03-05-2024", None),
    ],
)
def test_titles_and_dates_from_file_names(name, title, day):
    assert formats.title_and_date(name) == (title, day and datetime.date(2024, 3, day))


def test_front_matter_and_a_heading_among_speech():
    front = "---\ntitle: Hall\nguest: Ilse Marr\n---\n"
    reading = read(f"{front}Wren: Is it?\nIlse: Yes.\nWren: Send the\nTranscript\nIlse: Okay.")
    assert [u.text for u in reading.transcript] == ["Is it?", "Yes.", "Send the", "Transcript", "Okay."]


def test_estimated_times_stay_within_the_limit():
    reading = read("0:01\nWren: Is it?\n23:59:59\nIlse: Yes, I rang them today.\nWren: Good.")
    assert reading.transcript.end == 24 * 3600


@pytest.mark.parametrize("joint", [" - ", " – "])
def test_names_may_be_set_off_by_a_dash(joint):
    lines = [f"{name}{joint}{text}" for name, text in DIALOGUE * 2]
    assert said(read("\n".join(lines))) == DIALOGUE * 2


def test_a_hearing_s_q_and_a_are_speakers():
    lines = ["Q.  Was the hall booked?", "A.  It was."] * 2
    assert said(read("\n".join(lines))) == [("Q", "Was the hall booked?"), ("A", "It was.")] * 2


def test_a_dash_in_speech_names_nobody():
    lines = ["Monday - is the hall booked for then?", "I think that it is.", "Tuesday - what about that?"]
    assert said(read("\n".join(lines))) == [(None, line) for line in lines]


TALK = [*DIALOGUE, ("Wren Oduya", "Did you ask the price?"), ("Ilse Marr", "I did.")]


def typed(turn, head=""):
    lines = (turn.format(n=n, name=name, text=text) for n, (name, text) in enumerate(TALK, 1))
    return read(head + "\n".join(lines))


@pytest.mark.parametrize(
    "turn",
    [
        "{n}. {name}: {text}",
        "{n}\t{name}:\t{text}",
        "> {name}: {text}",
        "{name}\n{text}\n",
        "### {name}\n\n{text}\n",
        "({name}) {text}",
        "{name}—{text}",
    ],
)
def test_the_ways_to_type_a_name(turn):
    assert said(typed(turn, "Hall Committee\n\n")) == TALK


@pytest.mark.parametrize(
    "turn",
    [
        "{name} (0:0{n}) {text}",
        "0:0{n} | {name} | {text}",
        "[{n}.00s -> {n}.90s] {name}: {text}",
        "[0m{n}s] {name}: {text}",
    ],
)
def test_further_ways_to_type_a_time(turn):
    reading = typed(turn)
    assert (said(reading), [u.start for u in reading.transcript]) == (TALK, [1, 2, 3, 4])


def test_a_name_above_its_text_may_be_a_handle_and_the_text_one_word():
    rows = [*TALK, *[("kev", "Is it cheap?"), ("Ilse Marr", "Very")] * 3]
    assert said(read("\n".join(line for row in rows for line in row))) == rows


def test_f4s_time_marks_end_their_turns():
    reading = typed("{name}: {text} #00:00:0{n}-0#")
    assert (said(reading), [u.start for u in reading.transcript][1:]) == (TALK, [1, 2, 3])


@pytest.mark.parametrize("turn", ["[00.00.0{n}] {name}: {text}", "[0:0{n} {name}] {text}", "{text} (0:0{n})"])
def test_times_that_are_not_understood_are_reported(turn):
    assert "times that were read as speech" in typed(turn).notices[0]


@pytest.mark.parametrize("turn", ["{name}: {text}", "[0:0{n}] {name}: {text}"])
@pytest.mark.parametrize(
    "head",
    [
        "Project: Roof\nClient: Acme Corp\nTranscribed by: Kim\n",
        "Weekly sync: budget review\nDate: 2 March 2026\n",
        "Meeting ID: 123 456\nStart time: 10:00\n",
        "Wren Oduya: Hall Committee\n",
        "Hall committee\n10:00 - 11:00\n",
    ],
)
def test_fields_above_the_speech_are_not_speakers(head, turn):
    assert typed(turn, head).transcript.utterances == typed(turn).transcript.utterances


@pytest.mark.parametrize(
    "first",
    ["Tom: good morning", "Tom: Hi", "Tom: 10:30 suits me.", "Tom: So—", "Tom: [inaudible]", "王伟: 大家好"],
)
def test_a_short_first_turn_is_no_field(first):
    assert said(typed("{name}: {text}", f"{first}\n")) == [tuple(first.split(": ")), *TALK]


def test_a_field_that_might_be_a_turn_is_reported():
    assert "not read as speech (line 1)" in typed("{name}: {text}", "Tom: Morning All\n").notices[0]


def test_recurring_words_or_headings_on_their_own_lines_name_nobody():
    captions = ["Yeah", "so did you ask them", "Right", "I did that today"] * 2
    manual = ["Usage", "The hall is booked by phone.", "Returns", "A key is sent by post."] * 2
    for lines in (captions, manual):
        assert said(formats.read_text("\n".join(lines))) == [(None, line) for line in lines]
