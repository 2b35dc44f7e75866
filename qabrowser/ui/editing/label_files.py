"""Importing and exporting labels as tables, ELAN files and TextGrids."""

from pathlib import Path

from qabrowser import summary
from qabrowser.document import edits
from qabrowser.document.edits.borrowed import Counterpart
from qabrowser.ui.commands import Command, Menu
from qabrowser.ui.editing import prompts
from qabrowser.ui.editing.editor import Editor
from qabrowser.ui.widgets import counted


def declare(editor: Editor) -> None:
    def choose_import() -> None:
        folder = editor.document.path.parent if editor.document.path else Path.home()
        prompts.ask_labels_file(editor.window, "Import labels", folder, lambda path: _import(editor, path))

    commands = editor.window.commands
    commands.add(
        Command("labels.import", "Import labels…", Menu.FILE, "Ctrl+I", "labels"),
        choose_import,
        editor.is_ready,
    )
    commands.add(
        Command("labels.export", "Export labels…", Menu.FILE, "Ctrl+Shift+E", "labels"),
        lambda: _export(editor),
        editor.is_ready,
    )


def _import(editor: Editor, path: Path) -> None:
    """Only what a person has confirmed is taken, so that a guess never passes for gold."""
    from qabrowser.document.labelled import counterpart

    def take(other: Counterpart) -> None:
        confirmed = list(filter(other.is_confirmed, range(len(other.analysis.labels))))
        missing = sum(not other.is_found(position) for position in confirmed)
        before = editor.document.corrections.utterances
        if editor.apply(edits.take_labels(other, confirmed)._replace(name="Import labels")):
            said = [
                f"Imported the labels of {counted(len(confirmed) - missing, 'utterance')} from {path.name}."
            ]
            if missing:
                said.append(f"{missing:,} more could not be found in this transcript.")
            if unreviewed := len(other.analysis.labels) - len(confirmed):
                said.append(f"{unreviewed:,} that nobody has reviewed there are left as they were.")
            after = editor.document.corrections.utterances
            if changed := sum(c.question is not None and after.get(a) != c for a, c in before.items()):
                said.append(
                    f"The import changed {counted(changed, 'label')} that you had confirmed. Undo reverts it."
                )
            editor.window.notices.show(" ".join(said), key="import")

    if editor.is_ready():
        transcript = editor.analysis.transcript
        editor.window.jobs.start(
            lambda _: counterpart(path, transcript), take, title="Importing labels", meeting=True
        )


def _export(editor: Editor) -> None:
    from qabrowser.ui.export.destination import choose_destination, suggested_path

    document, analysis, window = editor.document, editor.analysis, editor.window
    names = {entry.suffix.lower(): name for name, entry in summary.FORMATS.items() if not entry.summary}

    def write(path: Path) -> None:
        def work(progress: object) -> None:
            data = summary.export(
                analysis, names[path.suffix.lower()], media=next(iter(document.recordings), None)
            )
            summary.write_export(path, data, sources=document.sources, overwrite=True)

        window.jobs.start(
            work, lambda _: window.notices.flash(f"Saved {path.name}"), title="Exporting labels"
        )

    # The table comes first, since it is what training reads.
    entries = [summary.FORMATS[name] for name in sorted(names.values(), key=lambda name: name != "table")]
    suggested = suggested_path(f"{analysis.transcript.title} labels", entries[0].suffix, document.path)
    kinds = {entry.suffix: entry.label for entry in entries}
    choose_destination(window, "Export labels", suggested, kinds, document.sources, write)
