"""The controls that say how exchanges are written."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from qabrowser.summary import FORMATS, Style
from qabrowser.ui.settings import Setting
from qabrowser.ui.widgets import ElidedLabel, Item, column, label, panel

_FORMAT = Setting("export/format", "md")
_FULL = Setting("export/full", False)
_TIDY = Setting("export/tidy", False)
_ANONYMOUS = Setting("export/anonymous", False)
_NAME_WIDTH = 110


class Options(QWidget):
    changed = Signal()

    def __init__(self, people: Sequence[str], linkable: bool) -> None:
        super().__init__()
        self.formats = QComboBox()
        self.formats.setAccessibleName("Format")
        for name, entry in FORMATS.items():
            if entry.summary:
                self.formats.addItem(entry.label, name)
        self.formats.setCurrentIndex(max(0, self.formats.findData(_FORMAT.get())))
        self.formats.currentIndexChanged.connect(self.changed)
        self.full = self._check_box("Keep long answers &whole", _FULL)
        self.tidy = self._check_box("&Drop fillers and stutters", _TIDY)
        self.anonymous = self._check_box("&Replace names", _ANONYMOUS)
        self.names = {
            person: self._field(f"Name for {person}", f"Speaker {number}")
            for number, person in enumerate(people, 1)
        }
        self.link = self._field("The recording's web address", "https://")
        linking: list[Item] = [10, label("Link times to the recording at", "heading"), self.link]
        if not linkable:
            self.link.setParent(self)
            self.link.hide()
        layout = column(
            label("Format", "heading"),
            self.formats,
            *(linking if linkable else []),
            10,
            label("Wording", "heading"),
            self.full,
            self.tidy,
            self.anonymous,
            spacing=6,
        )
        caution = label("Nicknames, misspellings and people who never speak are missed.", "muted", wrap=True)
        layout.addWidget(caution)
        self._show_when_anonymous(caution)
        if people:
            layout.addWidget(self._name_list(), 100)
        layout.addStretch(1)
        self.setLayout(layout)

    @property
    def format(self) -> str:
        return self.formats.currentData()

    def chosen_style(self) -> Style:
        anonymous = self.anonymous.isChecked()
        names = {
            person: field.text().strip() or field.placeholderText() for person, field in self.names.items()
        }
        return Style(
            full=self.full.isChecked(),
            tidy=self.tidy.isChecked(),
            rename=names if anonymous else {},
            anonymize=anonymous,
            link=self.link.text(),
        )

    def remember(self) -> None:
        _FORMAT.set(self.format)
        for setting, box in ((_FULL, self.full), (_TIDY, self.tidy), (_ANONYMOUS, self.anonymous)):
            setting.set(box.isChecked())

    def _check_box(self, text: str, setting: Setting[bool]) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(setting.get())
        box.toggled.connect(self.changed)
        return box

    def _field(self, name: str, placeholder: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(name)
        field.setPlaceholderText(placeholder)
        field.textChanged.connect(self.changed)
        return field

    def _name_list(self) -> QScrollArea:
        form = QFormLayout()
        form.setContentsMargins(0, 0, 4, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for person, field in self.names.items():
            name = ElidedLabel(person)
            name.setFixedWidth(_NAME_WIDTH)
            form.addRow(name, field)
        area = QScrollArea()
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidgetResizable(True)
        area.setWidget(panel(form))
        self._show_when_anonymous(area)
        return area

    def _show_when_anonymous(self, widget: QWidget) -> None:
        widget.setParent(self)
        widget.setVisible(self.anonymous.isChecked())
        self.anonymous.toggled.connect(widget.setVisible)
