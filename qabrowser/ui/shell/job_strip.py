"""Shows the latest job: what it is doing, how far it is, how long is left, and Cancel."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from qabrowser.ui.jobs import Job, Jobs
from qabrowser.ui.widgets import ElidedLabel, button, row

ESTIMATE_AFTER = 4.0
"""Seconds of steady progress before the time left is worth guessing."""


def time_left(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, 5 * round(seconds / 5))} s left"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min left" if hours else f"{minutes} min left"


class JobStrip(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._first_report: tuple[Job, str, float, float] | None = None
        self.activity = ElidedLabel(role="muted")
        self.activity.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # Its changing text must not move the rest of the bar.
        self.activity.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.activity.setMinimumWidth(150)
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(90)
        self.cancel = button("Cancel", self._cancel, "link")
        layout = row(self.activity, self.bar, self.cancel, spacing=8)
        layout.setStretchFactor(self.activity, 1)
        self.setLayout(layout)
        jobs.changed.connect(self._show_job)
        self.hide()
        QTimer.singleShot(0, self, self._show_job)

    def _cancel(self) -> None:
        for job in self._jobs.watched[-1:]:
            job.cancel()

    def _show_job(self) -> None:
        watched = self._jobs.watched
        self.setVisible(bool(watched))
        if not watched:
            self._first_report = None
            return
        job = watched[-1]
        self.activity.setText(" · ".join(filter(None, (job.activity or job.title, self._estimate(job)))))
        self.bar.setValue(round(1000 * job.share))

    def _estimate(self, job: Job) -> str:
        """From the pace of the present activity: a model's loading, or resumed work, would distort it."""
        now = time.monotonic()
        if self._first_report is None or self._first_report[:2] != (job, job.activity):
            self._first_report = (job, job.activity, now, job.share)
        *_, since, share = self._first_report
        if now - since < ESTIMATE_AFTER or job.share <= share:
            return ""
        return time_left((1 - job.share) * (now - since) / (job.share - share))
