import pytest

import qabrowser
from qabrowser.document import edits
from tests.document.meetings import ROWS, edited


def test_three_lines_give_the_summary_with_the_corrections(table):
    edited(table, edits.correct_text(3, "It starts on Friday."))
    meeting = qabrowser.analyze(str(table))
    assert "It starts on Friday." in meeting.markdown()
    assert [(exchange.asker, exchange.open) for exchange in meeting.exchanges] == [
        ("Ann", False),
        ("Bob", True),
    ]
    assert "freeze" not in meeting.markdown(qabrowser.Filter(open=True))


def test_a_filter_takes_names_and_types_as_the_command_line_does(table):
    meeting = qabrowser.analyze(table)
    assert "1 exchange (asked by Ann)" in meeting.markdown(qabrowser.Filter(asked_by="ann"))
    with pytest.raises(qabrowser.QABrowserError, match="no question type"):
        qabrowser.Filter(type="what")


def test_text_needs_no_file():
    meeting = qabrowser.analyze(text="\n".join(f"{row[0]}: {row[1]}" for row in ROWS), method="rule")
    assert meeting.transcript.speakers == ("Ann", "Cy", "Bob")


def test_an_export_takes_its_format_from_the_suffix_and_spares_other_files(tmp_path, table):
    meeting = qabrowser.analyze(table)
    meeting.export(tmp_path / "summary.HTML")
    assert "<html" in (tmp_path / "summary.HTML").read_text(encoding="utf-8")
    for name, options, cause in (
        ("summary.HTML", {"format": "md"}, "already exists"),
        ("call.csv", {"overwrite": True}, "source file"),
        ("summary.xyz", {}, "names no format"),
    ):
        with pytest.raises(qabrowser.QABrowserError, match=cause):
            meeting.export(tmp_path / name, **options)


@pytest.mark.parametrize(
    "options", [{"audio": "missing.wav"}, {"method": "missing"}, {"offset": float("inf")}]
)
def test_bad_arguments_get_the_products_error(captions, options):
    with pytest.raises(qabrowser.QABrowserError):
        qabrowser.analyze(captions, **options)


def test_a_name_may_begin_with_a_tilde():
    with pytest.raises(qabrowser.QABrowserError, match="does not exist"):
        qabrowser.analyze("~$call.docx")
