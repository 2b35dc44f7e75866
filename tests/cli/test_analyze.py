import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import docx
import pytest

from qabrowser import document, formats
from qabrowser.cli import main, terminal
from qabrowser.cli.batch import Input, output_names
from qabrowser.document import edits

LABELLED = """start,end,speaker,text,question,answers
0,2,Ann Lee,Can you hear me?,procedural,1
2,3,Bo,Yes.,,
3,6,Ann Lee,When does the café open?,content,3
6,9,Bo,"Um, at nine, Ann.",,
9,12,Cy,Who owns the travel budget?,content,
12,15,Bo,The demo is next.,,
"""
CAPTIONS = """WEBVTT

00:00:01.000 --> 00:00:04.000
Ann: What is the date of the release?

00:00:04.500 --> 00:00:08.000
Bo: The release is on the fourth of May.
"""


@pytest.fixture(autouse=True)
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return put("call.csv")


def put(name, text=LABELLED):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


@pytest.fixture
def analyze(capsys):
    def run(*arguments, status=0):
        try:
            found = main(["analyze", *arguments])
        except SystemExit as stop:
            found = stop.code
        captured = capsys.readouterr()
        assert found == status, captured.err
        return captured

    return run


def test_it_prints_markdown_and_leaves_nothing_behind(analyze):
    out, err = analyze("call.csv")
    assert out.startswith("# Questions and answers: call\n")
    assert "**When does the café open?**\n\n> **Bo:** Um, at nine, Ann." in out
    assert "hear me" not in out
    assert "1 procedural question" in out
    assert (err, files_in(".")) == ("", ["call.csv"])
    assert "hear me" in analyze("call.csv", "--all").out


def test_filters_and_wording(analyze):
    def questions(*options):
        rows = csv.DictReader(io.StringIO(analyze("call.csv", "--format", "CSV", *options).out))
        return [(row["asker"], row["answer"]) for row in rows]

    assert questions("--open") == [("Cy", "")]
    assert questions("--asked-by", "ann", "--tidy", "--anonymize") == [("Speaker 1", "At nine, Speaker 1.")]
    assert questions("--words", "cafe", "--rename", "Ann=The chair") == [
        ("The chair", "Um, at nine, The chair.")
    ]
    assert questions("--answered-by", "Cy") == []


def test_corrections_are_used_unless_fresh(analyze, call):
    with document.open_meeting(call, document.Options(annotator="Di")) as opened:
        opened.apply(edits.set_note(4, "Finance will say."))
    assert "*Note: Finance will say.*" in analyze("call.csv", "--annotator", "Di").out
    assert "Finance" not in analyze("call.csv").out
    assert "Finance" not in analyze("call.csv", "--annotator", "Di", "--fresh", "--method", "rule").out


def test_the_scorer_s_command(analyze):
    put("raw.vtt", CAPTIONS)
    analyze("raw.vtt", "call.csv", "--fresh", "--format", "json", "--output", "out", "--method", "rule")
    result = json.loads(Path("out/raw.json").read_text("utf-8"))
    assert (result["format"], result["version"]) == ("qabrowser", 1)
    assert [(question["utterance"], question["answers"]) for question in result["questions"]] == [(0, [1])]
    assert files_in("out") == ["call.json", "raw.json"]


@pytest.mark.parametrize(
    ("format", "name"), [("table", "call.csv"), ("eaf", "call.eaf"), ("textgrid", "call.TextGrid")]
)
def test_labels_are_exported_whole(analyze, format, name):
    analyze("call.csv", "--format", format, "--output", "out")
    questions = formats.read(Path("out", name)).analysis.questions
    assert [(question.utterance, question.answers) for question in questions] == [
        (0, (1,)),
        (2, (3,)),
        (4, ()),
    ]


def test_an_output_named_as_a_file_is_that_file(analyze):
    analyze("call.csv", "--output", "notes.docx")
    assert docx.Document("notes.docx").paragraphs[0].text == "Questions and answers: call"
    analyze("call.csv", "--output", "notes.docx")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.vtt"], "missing.vtt"),
        (["empty.vtt"], "empty.vtt"),
        (["nothing"], "no transcripts"),
        (["call.csv", "--asked-by", "Zed"], "its speakers are Ann Lee, Bo, Cy"),
        (["call.csv", "--format", "json", "--anonymize"], "whole transcript"),
        (["call.csv", "--link", "javascript:x"], "not a web address"),
        (["call.csv", "--format", "html", "--output", "a.md"], "format is html"),
        (["call.csv", "--output", "empty.vtt"], "is a file"),
        (["call.csv", "--output", "notes.pdf"], "ends in .md or .html or .docx or .csv"),
        (["call.csv", "--format", "table", "--output", "labels.tsv"], "ends in .csv."),
        (["call.csv", "empty.vtt", "--format", "json"], "holds one meeting"),
        (["call.csv", "empty.vtt", "--audio", "a.wav"], "one meeting"),
        (["call.csv", "--audio", "gone.wav"], "gone.wav"),
        (["call.csv", "--format", "csv", "--output", ".", "--overwrite"], "source file"),
        (["call.csv", "--output", "call.csv.qabrowser.json", "--overwrite"], "corrections"),
    ],
)
def test_mistakes_get_one_sentence(analyze, call, arguments, cause):
    put("empty.vtt", "")
    Path("nothing").mkdir()
    out, err = analyze(*arguments, status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert call.read_text("utf-8") == LABELLED


def test_transcribe_makes_no_folder_named_like_a_file(capsys):
    assert main(["transcribe", "call.m4a", "--output", "call.srt"]) == 1
    assert "ends in .vtt" in capsys.readouterr().err


def test_it_asks_before_replacing_a_file(analyze, monkeypatch):
    notes = put("out/call.md", "my notes")
    assert "--overwrite" in analyze("call.csv", "--output", "out", status=1).err
    assert notes.read_text("utf-8") == "my notes"
    analyze("call.csv", "--output", "out", "--overwrite")
    assert "hear me" not in notes.read_text("utf-8")
    monkeypatch.setattr(terminal, "confirm", lambda question: "call.md" in question)
    analyze("call.csv", "--output", "out", "--all")
    assert "hear me" in notes.read_text("utf-8")


def test_a_folder_carries_on_past_a_bad_file(analyze):
    for name in ("team/a/sync.csv", "team/b/sync.csv", "team/retro.csv"):
        put(name)
    put("team/b/broken.vtt", "")
    put("team/budget.csv", "item,cost\nchairs,4\n")
    for _ in range(2):
        problem, total = analyze("team", "--output", "team/out", status=1).err.splitlines()
        assert str(Path("team/b/broken.vtt")) in problem
        assert total == f"Analysed 3 meetings into {Path('team/out')}; 1 failed; passed over 1 other file."
        assert files_in("team/out") == ["a/sync.md", "b/sync.md", "retro.md"]


def test_equal_names_never_share_an_output():
    paths = map(Path, ["a/x.vtt", "b/X.vtt", "a/y.vtt", "a/y.srt", "a/z.vtt.qabrowser.json"])
    names = output_names([Input(path, Path(path.name)) for path in paths], ".md")
    assert [name.as_posix() for name in names] == ["a/x.md", "b/X.md", "a/y.vtt.md", "a/y.srt.md", "z.md"]


def test_a_stopped_batch_goes_on_where_it_stopped(analyze, monkeypatch):
    for name in "abcd":
        put(f"team/{name}.csv")
    read, stop_after, real = [], [2], document.read_meeting

    def read_meeting(path, *rest):
        if len(read) in stop_after:
            raise KeyboardInterrupt
        read.append(path)
        return real(path, *rest)

    monkeypatch.setattr(document, "read_meeting", read_meeting)
    assert analyze("team", "--output", "out", status=130).err == "qabrowser: Stopped.\n"
    stop_after.clear()
    changed = put(read[0], LABELLED + "15,16,Bo,Bye.,,\n")
    assert "1 of them before" in analyze("team", "--output", "out", "--overwrite").err
    assert (len(read), read.count(changed)) == (5, 2)
    assert files_in("out") == ["a.md", "b.md", "c.md", "d.md"]


def test_a_digest_of_a_date_range(analyze):
    for day in (1, 8, 15):
        put(f"team/sync 2026-03-{day:02}.csv")
    out = analyze("team", "--since", "2026-03-08", "--open").out
    assert "2 meetings from 2026-03-08 to 2026-03-15." in out
    assert (out.count("travel budget"), out.count("open?**")) == (2, 0)


def test_the_real_process_writes_utf_8_in_any_locale_without_loading_qt(call):
    check = "import sys; from qabrowser.cli import main; sys.exit(main() or 'PySide6' in sys.modules)"
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    path = call.rename("café 会議.csv")
    done = subprocess.run(
        [sys.executable, "-c", check, "analyze", path], capture_output=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "café open?" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_no_error_to_report():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "qabrowser", "analyze", "call.csv"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_anonymous_digest_hides_those_who_speak_only_in_another_meeting(analyze):
    put("first.csv", LABELLED.replace("Um, at nine, Ann.", "Priya Nair knows."))
    put("second.csv", LABELLED.replace("Cy", "Priya Nair"))
    out = analyze("first.csv", "second.csv", "--anonymize").out
    assert "Speaker 4 knows." in out
    assert "Priya" not in out


def test_an_anonymous_digest_hides_the_name_that_it_was_narrowed_by(analyze):
    put("first.csv", LABELLED.replace("Cy", "Di"))
    out = analyze("first.csv", "call.csv", "--asked-by", "cy", "--anonymize").out
    assert "(asked by Speaker 4)" in out


def test_a_file_is_not_named_after_someone_whose_name_is_replaced(analyze):
    for name in ("team/ann-review.csv", "team/Bo/weekly.csv", "team/meeting 1.csv"):
        put(name)
    analyze("team", "-o", "out", "--anonymize")
    assert len(names := files_in("out")) == 3
    assert all(re.fullmatch(r"meeting 1\.md|Meeting [2-4]\.md", name) for name in names)
    analyze("team", "-o", "other", "--rename", "Ann=Chair")
    assert "Bo/weekly.md" in files_in("other") and "ann-review.md" not in files_in("other")


def test_anonymising_without_speakers_says_that_it_replaced_nothing(analyze):
    put("nameless.csv", "text,question,answers\nIs Ann coming?,content,1\nShe is.,,\n")
    assert "replaced no name" in analyze("nameless.csv", "--anonymize").err


def test_a_mistyped_name_to_replace_is_reported(analyze):
    put("call.csv", "speaker,text,question,answers\nAnn Lee,Is Dora coming?,content,1\nBo,She is.,,\n")
    renames = [f"--rename={name}=Chair" for name in ("ann", "Dora", "Anne")]
    assert re.findall("Nobody called “(.*)”", analyze("call.csv", *renames).err) == ["Anne"]


def test_summaries_beside_their_meetings_can_be_renewed_but_transcripts_are_kept(analyze):
    put("team/weekly.vtt", CAPTIONS)
    analyze("team", "-o", "team", "--method", "rule")
    analyze("team", "-o", "team", "--method", "rule", "--anonymize", "--overwrite")
    assert "Speaker 1" in Path("team/weekly.md").read_text("utf-8")

    typed = put("team/weekly.md", "Ann: When is the release?\nBo: In May.\n")
    assert "source file" in analyze("team", "-o", "team", "--method", "rule", "--overwrite", status=1).err
    assert typed.read_text("utf-8").startswith("Ann: When")


def test_an_annotator_without_corrections_is_pointed_out(analyze):
    assert "call.csv has no corrections by “Di”" in analyze("call.csv", "--annotator", "Di").err


def test_meetings_left_out_for_their_dates_are_counted(analyze):
    put("Board 2026-03-05.csv")
    assert "Analysed 1 meeting; left out 1 not dated" in analyze(".", "--since", "2026-03-01").err


@pytest.mark.parametrize(
    ("name", "format", "other"),
    [
        ("weekly.md", "md", "Ann: When is the release?\nBo: In May.\n"),
        ("weekly.json", "json", '{"segments": [{"start": 1, "end": 4, "text": "When is the release?"}]}'),
    ],
)
def test_another_transcript_of_the_meeting_is_not_taken_for_an_earlier_export(analyze, name, format, other):
    put("weekly.vtt", CAPTIONS)
    command = ["weekly.vtt", "-o", ".", "--format", format, "--overwrite"]
    analyze(*command, "--method", "rule")
    analyze(*command, "--method", "kathol-tur")
    put(name, other)
    assert "source file" in analyze(*command, "--method", "rule", status=1).err
    assert Path(name).read_text("utf-8") == other


def test_a_dash_as_the_output_prints(analyze):
    assert analyze("call.csv", "-o", "-").out == analyze("call.csv").out
    assert not Path("-").exists()
