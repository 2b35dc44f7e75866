"""The bar at the top: which meeting this is, what is going on, search, and the main commands."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from qabrowser.meeting import clock
from qabrowser.ui import APP_NAME
from qabrowser.ui.commands import Commands, Entry
from qabrowser.ui.jobs import Jobs
from qabrowser.ui.session import Session
from qabrowser.ui.widgets import ElidedLabel, counted, row, styled, tool_button


def meeting_title(session: Session) -> str:
    title = session.transcript.title if session.transcript is not None else ""
    return " ".join((title or (session.path.stem if session.path else "")).split())


class TopBar(QWidget):
    _described = Signal(bool)
    """With whether there is a transcript to search."""

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        styled(self, "bar")
        self._session, self._jobs = session, jobs
        self._shows_meeting = False
        self.title, self.facts = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self._buttons: list[QToolButton] = []
        self._tools = row(spacing=2)
        self._row = row(self.title, self.facts, None, margins=(14, 4, 10, 7), spacing=10)
        self.setLayout(self._row)
        for signal in (session.analysis_changed, session.recording_changed):
            signal.connect(self._describe)
        session.theme_changed.connect(self._fit)

    def add_controls(self, commands: Commands) -> None:
        from qabrowser.ui.shell.job_strip import JobStrip
        from qabrowser.ui.shell.search_box import SearchBox

        self.job_strip = JobStrip(self._jobs)
        self.search = SearchBox(self._session, commands)
        # It takes all the slack, rather than the gap before it.
        self._row.addWidget(self.job_strip, stretch=100)
        self._row.addWidget(self.search)
        self._row.addLayout(self._tools)
        commands.added.connect(self._add_button)
        self._jobs.changed.connect(self._fit)
        self._described.connect(self.search.setVisible)
        self._describe()

    def show_meeting(self, shown: bool) -> None:
        self._shows_meeting = shown
        self._describe()

    def _add_button(self, entry: Entry) -> None:
        if entry.command.toolbar:
            button = tool_button(entry.action, text=True)
            # The window's own two come first, and features go between them: Overview stays above its panel.
            count = len(self._buttons)
            self._tools.insertWidget(count if count < 2 else count - 1, button)
            self._buttons.append(button)

            def follow() -> None:
                button.setVisible(entry.action.isVisible() and entry.action.isEnabled())
                self._fit()

            entry.action.changed.connect(follow)
            follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def minimumSizeHint(self) -> QSize:
        """The buttons' captions must not keep the window wide, since they go when it is narrow."""
        return QSize(0, super().minimumSizeHint().height())

    def _fit(self) -> None:
        """Where room is short the title matters most, then the facts, then the buttons' captions."""
        # The bar keeps its height as the search box and the buttons come and go.
        self.title.setFixedHeight(max(self.fontMetrics().height(), 17) + 13)
        captioned, bare = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly
        for has_facts, style in ((True, captioned), (True, bare), (False, bare)):
            self.facts.setVisible(has_facts and not self._jobs.watched)
            for button in self._buttons:
                button.setToolButtonStyle(style)
            self._tools.invalidate()  # An inner layout would keep its old size until the next event.
            if self._row.sizeHint().width() <= self.width():
                return

    def _describe(self) -> None:
        session, transcript = self._session, self._session.transcript
        facts = []
        if transcript and transcript.date:
            facts.append(f"{transcript.date.day} {transcript.date:%b %Y}")
        if session.recording is not None:
            facts.append(clock(session.recording.duration))
        elif transcript and transcript.end:
            facts.append(clock(transcript.end))
        if transcript and transcript.people:
            facts.append(counted(len(transcript.people), "person", "people"))
        self.title.setText(meeting_title(session) if self._shows_meeting else APP_NAME)
        self.facts.setText(" · ".join(facts) if self._shows_meeting else "")
        self._described.emit(self._shows_meeting and transcript is not None)
        self._fit()
