"""A stress run, inside the window's process: it starts the real command, paces the user and keeps watch."""

import faulthandler
import mimetypes
import os
import random
import sys
import threading
import time
import traceback
import warnings
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import psutil
from PySide6.QtCore import Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from qabrowser import cli
from qabrowser.audio.output import Output
from qabrowser.ui import allocator, app
from tests.stress import usage
from tests.stress.desk import Desk
from tests.stress.recordings import watching_recordings
from tests.stress.user import PATIENCE, User, until

LASTING_THREADS = ["MainThread", "decoding_0", "playback"]
SHORTEST_PAUSE_MS = 5
STRAY_SECONDS = 10


class Run:
    def __init__(self, folder, seed, seconds, share, speech_model):
        self.folder, self.seconds, self.share, self.speech_model = folder, seconds, share, speech_model
        self.chance = random.Random(seed)
        self.usages, self.inputs, self.is_finished = [], 0, False
        self.started, self.due = time.monotonic(), time.monotonic() - time.process_time() / share
        self.log = (folder / "actions.log").open("w", encoding="utf-8", errors="replace", buffering=1)

    def main(self):
        faulthandler.enable()
        # Their first use may come late in a run, where it would pass for growth.
        import_module("docx")
        import_module("openpyxl")
        mimetypes.init()
        qInstallMessageHandler(self._hear_qt)
        warnings.showwarning = lambda message, kind, file, line, *_: self.fail(f"{file}:{line}: {message!r}")
        warnings.simplefilter("always")
        sys.unraisablehook = lambda lost: self._hear_error(lost.exc_value)
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        with self.log, patch.object(app, "FaultHandler", self._take_over), watching_recordings(self.fail):
            status = cli.main([])
            if QApplication.platformName() == "offscreen":
                # Unlike a desktop's, its clipboard outlives Python, and crashes on freeing what we copied.
                QApplication.clipboard().clear()
            if not self.is_finished:
                self.fail("The window closed by itself.")
            if names := [t.name for t in threading.enumerate() if t is not threading.main_thread()]:
                self.fail(f"Threads outlived the window: {names}")
            self._report()
        return status

    def say(self, action):
        self.inputs += not action.startswith("[")
        print(f"{time.monotonic() - self.started:7.2f} {action}", file=self.log)

    def fail(self, problem):
        print(problem, flush=True)
        faulthandler.dump_traceback(sys.stdout)
        os._exit(1)

    def _hear_qt(self, kind, context, message):
        # The offscreen platform says the latter about itself.
        if (
            kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
            and "plugin does not support" not in message
        ):
            self.fail(f"Qt warning: {message}\n{''.join(traceback.format_stack(limit=8))}")

    def _hear_error(self, error):
        self.fail("".join(traceback.format_exception(error)))

    def _take_over(self, window):
        """Stands where the app would log an unexpected error and carry on."""
        sys.excepthook = lambda kind, error, trace: self._hear_error(error)
        threading.excepthook = lambda failure: self._hear_error(failure.exc_value)
        self.window, self.desk = window, Desk(self.folder)
        self.user = User(window, self.chance, self.desk, self.say, self.speech_model)
        self.script = self._script()
        QTimer.singleShot(0, self._step)

    def _step(self):
        faulthandler.dump_traceback_later(PATIENCE, exit=True)
        if next(self.script, self) is not self:
            self._check_views()
            # Time left unused is not saved up for long, or the pace would come in bursts.
            now, used = time.monotonic(), time.process_time() / self.share
            self.due = max(self.due, now - used - 1)
            QTimer.singleShot(max(round(1000 * min(self.due + used - now, 1)), SHORTEST_PAUSE_MS), self._step)

    def _script(self):
        yield from until(lambda: not self.window.features_to_install, "the features are not installed")
        while not self.usages or time.monotonic() - self.started < self.seconds:
            yield from self.user.round()
            yield from self._rest()
        self.say("[quit in mid-analysis]")
        self.is_finished = True
        yield from self.user.during_analysis(self.window, self.window.close)
        self.window.close()

    def _check_views(self):
        window, session = self.window, self.window.session
        assert window.transcript_view.model().rowCount() == len(session.transcript or ())
        assert {entry.exchange for entry in window.exchange_list.model().rows} == set(session.shown)
        assert session.document is None or session.analysis is session.document.analysis

    def _rest(self):
        """Close the meeting. Nothing of it may remain."""
        self.say("[rest]")
        window, desk = self.window, self.desk
        while window.jobs.busy or window.loader.source is not None or window.library_shown:
            yield from self.user.wait_for_jobs()
            window.loader.close()
            window.show_meeting()
            yield from self.user.answer_all()

        def strays():
            names = [thread.name for thread in threading.enumerate()]
            held = [Path(file.path) for file in psutil.Process().open_files()]
            threads = [name for name in names if name not in LASTING_THREADS or names.count(name) > 1]
            files = [path for path in held if path.is_relative_to(desk.folder)]
            return [*threads, *files, *psutil.Process().children()]

        # Windows lets nobody move or delete an open file, so this must not wait for the collector.
        deadline = time.monotonic() + STRAY_SECONDS
        while left := strays() or usage.meetings_kept():
            assert time.monotonic() < deadline, f"Left behind: {left}"
            yield
        if self.seconds:  # Growth is judged only in a long run, which must measure the same state each time.
            yield from until(lambda: not Output.open_count, "the sound device stays open")
            trimmed = time.monotonic() + 1.2 * allocator.QUIET_MS / 1000
            yield from until(lambda: time.monotonic() > trimmed, "time stands still")
        desk.mend()
        assert not desk.damage(), f"Changed or left behind: {desk.damage()}"
        self.user.done["files exported"] += len(list(desk.exports.iterdir()))
        desk.tidy(self.chance)
        self.usages.append(usage.measure())
        elapsed = time.monotonic() - self.started
        print(f"Round {len(self.usages)} at {elapsed:.0f} s: {self.usages[-1]}", flush=True)

    def _report(self):
        elapsed = time.monotonic() - self.started
        print(f"{self.inputs} inputs in {elapsed:.0f} s, on {time.process_time() / elapsed:.0%} of a core.")
        print(", ".join(f"{name}: {count}" for name, count in sorted(self.user.done.items())))
        if len(self.usages) < usage.FEWEST_ROUNDS:
            print("The run was too short to judge growth.")
            return
        for number, quarter in enumerate(usage.quarters(self.usages), 1):
            print(f"Quarter {number}: {quarter}")
        if grown := usage.growth(self.usages):
            self.fail("; ".join(grown))
