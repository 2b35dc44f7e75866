"""The export dialog: what to export and how on the left, the result on the right."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QDialog, QDialogButtonBox, QRadioButton

from qabrowser.errors import QABrowserError
from qabrowser.progress import Progress
from qabrowser.summary import FORMATS, Filter, Style, Summary, render, summarize, write_export
from qabrowser.summary.page import page
from qabrowser.summary.summarizing import Digest
from qabrowser.ui import dialogs
from qabrowser.ui.export.clipboard import copy_blocks
from qabrowser.ui.export.destination import choose_destination, suggested_path
from qabrowser.ui.export.options import Options
from qabrowser.ui.export.preview import Preview, Sample, sample
from qabrowser.ui.jobs import Job
from qabrowser.ui.widgets import Item, column, label, panel, row, styled, tooltip
from qabrowser.ui.window import MainWindow

Summarize = Callable[[Style, Progress], Summary | Digest]
"""Runs in a job."""

_TYPING_PAUSE_MS = 120


class Scope(NamedTuple):
    """One choice of what to export."""

    text: str
    summarize: Summarize
    available: bool = True
    preferred: bool = False
    detail: str = ""


def export_meeting(window: MainWindow) -> QDialog | None:
    session = window.session
    if session.document is None:
        return None
    analysis, every, selected = session.document.analysis, session.exchanges, session.selected_exchanges
    content, wanted = Filter().apply(every), session.filter
    narrowed = bool(wanted.description)

    def passing(chosen: Filter) -> Summarize:
        return lambda style, _: summarize(analysis, chosen, style)

    scopes = [
        Scope(f"&All ({len(content):,})", passing(Filter()), preferred=True),
        Scope(
            f"All, with &procedural ones ({len(every):,})",
            passing(Filter(include_procedural=True)),
            available=len(every) > len(content),
            preferred=wanted.include_procedural,
        ),
        Scope(
            f"&Filtered ({len(session.shown):,})" if narrowed else "&Filtered",
            passing(wanted),
            available=narrowed,
            preferred=True,
            detail=wanted.description,
        ),
        Scope(
            f"&Selected ({len(selected):,})" if selected else "&Selected",
            lambda style, _: summarize(analysis, style=style, chosen=selected),
            available=bool(selected),
            preferred=len(selected) > 1,
        ),
    ]
    transcript = analysis.transcript
    options = Options(transcript.people, linkable=transcript.end is not None)
    return ExportDialog(window, transcript.title, scopes, options, session.document.sources, session.path)


def export_digest(window: MainWindow, title: str, summaries: Summarize, sources: Sequence[Path]) -> QDialog:
    scopes = [Scope(title, summaries, preferred=True)]
    return ExportDialog(window, title, scopes, Options((), linkable=False), sources, None)


class ExportDialog(QDialog):
    def __init__(
        self,
        window: MainWindow,
        name: str,
        scopes: Sequence[Scope],
        options: Options,
        sources: Sequence[Path],
        beside: Path | None,
    ) -> None:
        super().__init__(window)
        self._window, self._name, self._scopes = window, name, scopes
        self._sources, self._beside = sources, beside
        self._job: Job | None = None
        self.options, self.preview = options, Preview(window.session.theme)
        self.scopes = self._scope_buttons()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy_button.setToolTip("Copy as Markdown and as rich text")
        self.export_button = styled(
            buttons.addButton("&Export…", QDialogButtonBox.ButtonRole.AcceptRole), "primary"
        )
        choices: list[Item] = []
        if len(scopes) > 1:
            choices = [label("Exchanges", "heading"), *self.scopes.buttons(), 10]
        side = panel(column(*choices, options, spacing=6))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 40)
        self.setLayout(
            column(row(side, self.preview, spacing=20), buttons, margins=(20, 18, 20, 16), spacing=14)
        )
        self.export_button.setDefault(True)

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._update_preview)
        options.changed.connect(self._pause.start)
        self.scopes.idClicked.connect(self._update_preview)
        self.copy_button.clicked.connect(self._copy)
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Export questions and answers")
        self.resize(min(1040, window.width() - 60), min(720, window.height() - 60))
        self.preview.show_message("Preparing the preview…")
        self._update_preview()
        self.open()

    def _scope_buttons(self) -> QButtonGroup:
        group = QButtonGroup(self)
        for index, scope in enumerate(self._scopes):
            button = QRadioButton(scope.text, self)
            button.setEnabled(scope.available)
            button.setVisible(len(self._scopes) > 1)
            button.setToolTip(tooltip(scope.detail))
            group.addButton(button, index)
            if scope.available and scope.preferred:
                button.setChecked(True)
        return group

    def _summaries(self) -> Callable[[Progress], Summary | Digest]:
        """The present choices, to be worked out in a job."""
        scope, style = self._scopes[self.scopes.checkedId()], self.options.chosen_style()
        return lambda progress: scope.summarize(style, progress)

    def _update_preview(self) -> None:
        self._stop()
        summaries, as_table = self._summaries(), self.options.format == "csv"

        def show(shown: Sample) -> None:
            self.preview.show_sample(shown, as_table)
            self._allow(True)

        def refuse(error: QABrowserError) -> None:
            self.preview.show_message(str(error))
            self._allow(False)

        self._job = self._window.jobs.start(lambda job: sample(summaries(job)), show, failed=refuse)

    def _allow(self, allowed: bool) -> None:
        self.export_button.setEnabled(allowed)
        self.copy_button.setEnabled(allowed)

    def _stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()

    def _copy(self) -> None:
        summaries, window = self._summaries(), self._window

        def copy(result: Summary | Digest) -> None:
            copy_blocks(page(result))
            window.notices.flash("Copied the summary")

        window.jobs.start(summaries, copy, title="Copying")
        self.options.remember()
        self.accept()

    def _choose_file(self) -> None:
        entry = FORMATS[self.options.format]
        # The meeting's title may hold the very names that are being replaced.
        name = "Meeting" if self.options.anonymous.isChecked() else self._name
        suggested = suggested_path(name, f" - questions and answers{entry.suffix}", self._beside)
        choose_destination(
            self, "Export", suggested, {entry.suffix: entry.label}, self._sources, self._export
        )

    def _export(self, path: Path) -> None:
        summaries, format, sources = self._summaries(), self.options.format, self._sources
        self._stop()

        def write(progress: Progress) -> None:
            data = render(summaries(progress), format)
            progress(1.0, "Saving")
            write_export(path, data, sources=sources, overwrite=True)

        def done(_: None) -> None:
            self._window.notices.flash(f"Exported {path.name}")
            self.accept()

        def failed(error: QABrowserError) -> None:
            # The dialog stays, so that another place can be tried with the same choices.
            self._allow(True)
            dialogs.show_error(self, str(error))

        self.options.remember()
        self._allow(False)
        self._job = self._window.jobs.start(write, done, title="Exporting", failed=failed)
