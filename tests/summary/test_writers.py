import csv
import datetime
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from qabrowser.errors import QABrowserError
from qabrowser.meeting import Status
from qabrowser.summary import ExportExists, Filter, Style, export, markdown, render, summarize, write_export
from qabrowser.summary.page import page
from qabrowser.summary.summarizing import styled, verbatim
from tests.summary.meetings import meeting, sentence

CONFIRMED = {"status": Status.CONFIRMED, "answer_status": Status.CONFIRMED}
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture
def analysis():
    return meeting(
        ("Ann Lee: Can you hear me?", [1], {"procedural": True}),
        "Bo: Yes.",
        "Ann Lee: We keep the old endpoint.",
        ("Ann Lee: Is that correct, Bo?", [4], {"note": "Ask Bo again in May."}),
        "Bo: Um, yes, Ann, until June.",
        ("Ann Lee: And the docs?", [6]),
        "Bo: They stay too.",
        ("Cy: Who owns the travel budget?", []),
        "Bo: The demo is next.",
        "Bo: It is short.",
        f"Bo: {sentence(46)}",
        ("Bo: Is anyone opposed to shipping on Friday?", []),
    )


def test_the_markdown_summary(analysis):
    assert markdown(summarize(analysis)).split("\n\n") == [
        "# Questions and answers: Weekly sync",
        "2 minutes · 3 speakers: Bo, Ann Lee, Cy",
        "4 exchanges: 2 answered, 1 with no objection found, 1 with no answer found. "
        "1 procedural question, taken to be about running the meeting, is left out.",
        "These are not full minutes: they quote 43% of the talk. "
        "Nobody has confirmed the questions and answers, which a detector proposed. "
        "It misses some, and gets some wrong.",
        "Questions are in bold, and […] marks words left out. Headings say who asked → who answered.",
        "## Answered",
        "### 0:30 · Ann Lee → Bo",
        "We keep the old endpoint. **Is that correct, Bo?**",
        "> **Bo:** Um, yes, Ann, until June.",
        "*Note: Ask Bo again in May.*",
        "#### 0:50 · Ann Lee → Bo (follow-up)",
        "**And the docs?**",
        "> **Bo:** They stay too.",
        "## No objection found",
        "### 1:50 · Bo",
        "**Is anyone opposed to shipping on Friday?**",
        "*No objection found.*",
        "## No answer found",
        "### 1:10 · Cy",
        "**Who owns the travel budget?**",
        "*No answer found. Said next:*",
        "> **Bo:** The demo is next. It is short.\n",
    ]


def test_a_summary_says_how_it_was_narrowed(analysis):
    text = markdown(summarize(analysis, Filter(asked_by="Ann Lee", include_procedural=True)))
    assert "3 exchanges (asked by Ann Lee), all answered.\n" in text
    assert "### 0:00 · Ann Lee → Bo (procedural)" in text
    assert "1 exchange (no answer found).\n" in markdown(summarize(analysis, Filter(open=True)))


def test_proposed_and_confirmed_labels_are_told_apart():
    rows = [("Ann: Who owns the budget?", [1], CONFIRMED), "Bo: I do."]
    assert "Every question and answer shown is confirmed." in markdown(summarize(meeting(*rows)))
    mixed = markdown(
        summarize(
            meeting(
                *rows,
                ("Cy: Who books the room?", [3], {"status": Status.CONFIRMED}),
                "Di: Me.",
                ("Ed: It is on Friday.", [5], {"confidence": 0.5}),
                "Bo: Yes.",
            )
        )
    )
    assert "What is not marked as confirmed was proposed by a detector." in mixed
    assert "“Unsure” is the detector’s doubt" in mixed
    assert [line for line in mixed.splitlines() if line.startswith("###")] == [
        "### 0:00 · Ann → Bo (confirmed)",
        "### 0:20 · Cy → Di (question confirmed)",
        "### 0:40 · Ed → Bo (unsure)",
    ]


@pytest.mark.parametrize(("asker", "answerer"), [("", ""), ("Turn 1", "Turn 2")])
def test_without_names_or_times(asker, answerer):
    text = markdown(
        summarize(meeting((f"{asker}: Is the build green?", [1]), f"{answerer}: It is.", timed=False))
    )
    assert "\n6 words\n" in text
    assert text.endswith("### Question\n\n**Is the build green?**\n\n> It is.\n")


def test_a_late_answer_says_when_it_came():
    rows = [("Lee, Ann: Who owns the travel budget?", [15]), *["Cy: The demo is next."] * 14, "Bo: I own it."]
    text = markdown(summarize(meeting(*rows)))
    assert text.endswith("*Later, at 2:30:*\n\n> **Bo:** […] I own it.\n")
    assert "Cy; Lee, Ann; Bo" in text


def test_a_cut_answer_also_says_where_its_shared_part_is():
    long = [f"Di: {sentence(40)}"] * 4
    rows = [("Ann: What is the plan?", [2, 3, 4, 5, 6]), ("Bo: And who leads?", [2]), "Cy: I lead.", *long]
    text = markdown(summarize(meeting(*rows)))
    assert "from 0:50.*\n\n*More of the answer is quoted with the question at 0:10.*" in text


def test_a_meeting_without_questions():
    assert "No exchanges were found." in markdown(summarize(meeting("Ann: Hello.")))


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html.split("<body>")[-1])

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data

    @property
    def lines(self):
        return [line for line in self.text.split("\n") if line]


def text_of(data, format):
    if format == "docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)
    if format == "csv":
        return "\n".join(cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row)
    return "\n".join(Elements(PARSER.render(data.decode()) if format == "md" else data.decode()).lines)


def everywhere(text):
    """A meeting with this text as title, name, lead-in, question, answer, remark and note."""
    name = " ".join(text.replace(": ", ":").split()).rstrip(":") or "Ann"
    rows = [
        f"{name}: {text}",
        (f"{name}: {text}", [2, 4], {"note": text}),
        f": {text}",
        f"Cy: {text} no",
        f"Bo: {text}",
    ]
    rows += [f"Di: {text} so", ("Di: Right?", [7]), f"{name}: {text}", (f"Ed: {text}", []), f"Bo: {text}"]
    return meeting(*rows, title=text)


MARKUP = [
    "<b>bold</b>",
    "[x](y)",
    "![x](y)",
    "# title #",
    "a | b",
    "=1+1",
    "*a* _b_ `c` ~~d~~",
    "&amp; \\",
    "1. one",
]


@pytest.mark.parametrize("format", ["md", "html", "docx", "csv"])
def test_markup_stays_text(format):
    for text in MARKUP if format != "docx" else [" ".join(MARKUP)]:
        summary = summarize(everywhere(text))
        found = text_of(render(summary, format), format)
        assert found.count(text) >= 8
        if format != "csv":
            assert found.split("\n") == [block.text for block in page(summary)]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>!#&;:|~$-+=.1a é\n\x00…", "[…]", "&lt;", "http://a.b"])).map(
        "".join
    )
)
def test_any_text_survives_a_markdown_parser(text):
    def parsed(text):
        summary = summarize(everywhere(text), style=Style(link="https://example.org/v"))
        return summary, Elements(PARSER.render(markdown(summary)))

    summary, elements = parsed(text)
    assert elements.lines == [block.text.strip() for block in page(summary) if block.text.strip()]
    assert set(elements.tags) <= {"h1", "h2", "h3", "h4", "p", "blockquote", "strong", "em", "a"}
    assert elements.tags.count("em") == sum(block.kind == "remark" for block in page(summary))
    assert all(link.startswith("https://example.org/v#t=") for link in elements.links)


def test_ordinary_text_needs_no_backslash():
    text = (
        "Q&A on max_size (v2.1): x < 3, 2 * 4 > 5, C# or #12, ~5% [inaudible] costs $5 - $10! C:\\temp | a+b"
    )
    assert "\\" not in markdown(summarize(everywhere(text))).replace("C:\\temp", "")


def test_no_spreadsheet_cell_is_a_formula():
    for text in ("=1+1", "+1", "-1+2", "@SUM(A1)"):
        cells = text_of(export(everywhere(text), "csv"), "csv").split("\n")
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_csv_has_one_exchange_a_row(analysis):
    rows = list(csv.DictReader(io.StringIO(export(analysis, "csv").decode("utf-8-sig"))))
    assert [row["outcome"] for row in rows] == ["answered", "answered", "open", "unopposed"]
    expected = {
        "time": "0:00:30",
        "asker": "Ann Lee",
        "answer": "Um, yes, Ann, until June.",
        "answerers": "Bo",
    }
    assert (
        rows[0].items() >= (expected | {"answer_status": "proposed", "note": "Ask Bo again in May."}).items()
    )


@pytest.mark.parametrize("format", ["md", "html", "docx", "csv"])
def test_replaced_names_are_gone_from_everything(analysis, format):
    analysis = replace(analysis, transcript=replace(analysis.transcript, title="Ann and Bo"))
    style = Style(tidy=True, anonymize=True, rename={"bo": "The vendor"})
    text = text_of(export(analysis, format, Filter(asked_by="Ann Lee", words="ann"), style), format)
    assert "Yes, Speaker 1, until June." in text
    assert "Ask The vendor again" in text
    assert not {"ann", "lee", "bo", "cy"} & set(
        "".join(c if c.isalpha() else " " for c in text.lower()).split()
    )


@pytest.mark.parametrize("title", ["MarkLee 1-1", "mark-review", "Calls with LEE"])
def test_names_are_replaced_in_titles_and_searches_as_people_type_them(title):
    analysis = meeting(("Mark Lee: Who owns the budget?", [1]), "Bo: Mark does.", title=title)
    digest = styled([verbatim(analysis, Filter(words="mark"), False)], Style(anonymize=True), title)
    assert "Speaker 1 does." in (text := markdown(digest))
    assert not re.search("(?i)mark\\b|lee", text)


def test_times_link_to_the_recording(analysis):
    style, link = Style(link="https://youtu.be/abc?si=1"), "https://youtu.be/abc?si=1&t=30"
    assert Elements(PARSER.render(export(analysis, "md", style=style).decode())).links[0] == link
    assert Elements(export(analysis, "html", style=style).decode()).links[0] == link
    paragraphs = docx.Document(io.BytesIO(export(analysis, "docx", style=style))).paragraphs
    assert next(h.url for paragraph in paragraphs for h in paragraph.hyperlinks) == link
    assert link in export(analysis, "csv", style=style).decode()


def test_the_page_needs_no_other_file(analysis):
    html = export(analysis, "html").decode()
    assert not any(word in html for word in ("<script", "<link", "src=", "url(", "@import"))


def test_word_headings_are_real_headings(analysis):
    paragraphs = docx.Document(io.BytesIO(export(analysis, "docx"))).paragraphs
    styles = [paragraph.style.name for paragraph in paragraphs[:9]]
    assert styles == ["Heading 1", *["About"] * 4, "Heading 2", "Heading 3", "Question", "Answer"]


@pytest.mark.parametrize("format", ["md", "html", "docx", "csv"])
def test_a_digest_keeps_each_person_s_number(analysis, format):
    other = meeting(("Cy: Who books the big room?", [1]), "Di: I do.", title="Planning")
    other = replace(other, transcript=replace(other.transcript, date=datetime.date(2026, 3, 2)))
    style = Style(anonymize=True)
    meetings = (analysis, meeting("Ed: Hello.", title="Quiet"), other)
    digest = styled([verbatim(each, None, False) for each in meetings], style)
    text = text_of(render(digest, format), format)
    assert "Quiet" not in text
    assert "Speaker 3" in text[text.index("Planning") :]
    assert format == "csv" or "3 meetings on 2026-03-02, 2 with exchanges to show." in text


def test_formats_of_labels_refuse_what_they_would_ignore(analysis):
    assert b'"questions"' in export(analysis, "json", Filter(include_procedural=True), Style(full=True))
    for options in ({"style": Style(anonymize=True)}, {"filter": Filter(open=True)}):
        with pytest.raises(QABrowserError, match="whole transcript"):
            export(analysis, "json", **options)


def test_an_export_asks_before_replacing_and_never_replaces_a_source(tmp_path):
    source, notes = tmp_path / "call.md", tmp_path / "notes.md"
    source.write_text("source")
    notes.write_text("mine")
    (tmp_path / "alias.md").hardlink_to(source)
    for path in (source, tmp_path / "alias.md", tmp_path / "call.md.QAbrowser.json"):
        with pytest.raises(QABrowserError, match=r"source file|corrections"):
            write_export(path, b"new", sources=[source], overwrite=True)
    with pytest.raises(ExportExists):
        write_export(notes, b"new")
    assert (source.read_text(), notes.read_text()) == ("source", "mine")
    write_export(notes, b"new", overwrite=True)
    write_export(notes, b"new")
    assert notes.read_text() == "new"
    with pytest.raises(QABrowserError, match="cannot be written"):
        write_export(notes / "below.md", b"new")
