"""The row of playback controls at the bottom of the window."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QCheckBox, QMenu, QSlider, QToolButton, QWidget

from qabrowser.meeting import clock
from qabrowser.ui.commands import Commands
from qabrowser.ui.icons import icon
from qabrowser.ui.playback.devices import Devices
from qabrowser.ui.playback.transport import SPEEDS, Transport
from qabrowser.ui.session import Session
from qabrowser.ui.widgets import ElidedLabel, button, label, menu_text, row, styled, tool_button, tooltip

_ATTACH = "meeting.attach"


class TransportBar(QWidget):
    def __init__(self, commands: Commands, session: Session, transport: Transport, devices: Devices) -> None:
        super().__init__()
        self._commands, self._session, self._transport = commands, session, transport
        self._play_tip = commands["playback.toggle"].toolTip()
        previous, back, self.play, forward, following, loop, self.mute = (
            tool_button(commands[f"playback.{name}"])
            for name in ("previous", "back", "toggle", "forward", "next", "loop", "mute")
        )
        self.play.setIconSize(QSize(22, 22))
        self.time = label()
        self.time.setAccessibleName("Position in the recording")
        self.speed = self._speed_button()
        self.qa_only = self._qa_only_box()
        self.status = ElidedLabel(role="muted")
        self.attach = button("Attach a recording…", lambda: commands[_ATTACH].trigger())
        self.look_again = button("Look again", devices.look)
        self.volume = self._volume_slider()
        layout = row(
            *(previous, back, self.play, forward, following, 10, self.time, 6),
            *(self.speed, 4, loop, 8, self.qa_only, 12, self.status, 8, self.attach, self.look_again, None),
            *(self.mute, self.volume),
            margins=(10, 4, 16, 4),
            spacing=2,
        )
        self.setLayout(layout)

        for signal in (transport.changed, devices.changed, session.state_changed):
            signal.connect(self._show_state)
        session.playhead_moved.connect(self._show_time)
        self._show_state()

    def _speed_button(self) -> QToolButton:
        widget = styled(QToolButton(), "chip")
        widget.setAccessibleName("Playback speed")
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slower, faster = (self._keys(f"playback.{name}") for name in ("slower", "faster"))
        widget.setToolTip(tooltip(f"Playback speed ({slower} slower, {faster} faster)"))
        widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)  # As the button's child, it would go dead if that were disabled while it is open.
        self._speeds = QActionGroup(menu)
        for speed in SPEEDS:
            action = self._speeds.addAction(menu.addAction(_speed_text(speed)))
            action.setCheckable(True)
            action.setData(speed)
        self._speeds.triggered.connect(lambda action: self._transport.set_speed(action.data()))
        widget.setMenu(menu)
        return widget

    def _qa_only_box(self) -> QCheckBox:
        action = self._commands["playback.qa-only"]
        box = QCheckBox(menu_text("Q&A only"))
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        keys = self._keys("playback.qa-only")
        box.setToolTip(tooltip(f"Play the listed exchanges back to back, and skip the rest ({keys})"))
        box.clicked.connect(lambda: action.trigger())
        action.toggled.connect(box.setChecked)
        action.enabledChanged.connect(box.setEnabled)
        box.setEnabled(action.isEnabled())
        return box

    def _volume_slider(self) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setAccessibleName("Volume")
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slider.setRange(0, 100)
        slider.setSingleStep(5)
        slider.setFixedWidth(90)
        slider.valueChanged.connect(self._transport.set_volume)
        return slider

    def _keys(self, command: str) -> str:
        return self._commands[command].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def _show_state(self) -> None:
        session, transport = self._session, self._transport
        obstacle = transport.obstacle
        toggle = self._commands["playback.toggle"]
        toggle.setIcon(icon("pause" if session.playing else "play"))
        toggle.setToolTip(tooltip(obstacle) if obstacle else self._play_tip)
        self.play.setAccessibleName("Pause" if session.playing else "Play")
        self.play.setAccessibleDescription(obstacle or "")
        self._commands["playback.mute"].setIcon(icon("mute" if transport.muted else "volume"))
        self.speed.setText(_speed_text(transport.speed))
        self.speed.setMinimumWidth(self.fontMetrics().horizontalAdvance(_speed_text(0.75)) + 24)
        self._speeds.actions()[SPEEDS.index(transport.speed)].setChecked(True)
        with QSignalBlocker(self.volume):
            self.volume.setValue(transport.volume)
        self.volume.setToolTip(f"Volume: {transport.volume}%")
        self.speed.setEnabled(not obstacle)
        # The obstacle's button takes their room, so the window still fits half of a laptop's screen.
        for control in (self.mute, self.volume):
            control.setHidden(bool(obstacle))
        self.status.setText(obstacle or self._remark())
        can_attach = self._commands[_ATTACH].isEnabled()
        self.attach.setVisible(session.recording is None and can_attach)
        self.look_again.setVisible(bool(obstacle and session.recording))
        self.time.setVisible(session.recording is not None)
        self._show_time()

    def _remark(self) -> str:
        transcript = self._session.transcript
        if transcript and transcript.end is None:
            return "The transcript has no times, so its lines cannot be played one by one."
        if self._transport.qa_only:
            speed = self._transport.speed
            at_speed = f" at {_speed_text(speed)}" if speed != 1 else ""
            return f"{clock(self._transport.exchanges.length / speed)} of listening{at_speed}"
        return ""

    def _show_time(self) -> None:
        if recording := self._session.recording:
            length = clock(recording.duration)
            text = f"{clock(self._session.playhead or 0)} / {length}"
            if text != self.time.text():
                # As wide as it will ever be, so that the controls beside it stay still.
                widest = "".join("0" if letter.isdigit() else letter for letter in f"{length} / {length}")
                self.time.setMinimumWidth(self.fontMetrics().horizontalAdvance(widest) + 6)
                self.time.setText(text)


def _speed_text(speed: float) -> str:
    return f"{speed:g}×"
