"""Wrapped plain text for delegates, with stretches in other colours and weights."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

LINE_SPACING = 1.5
"""In ems, since fonts differ widely in the room that they leave between lines."""


class Run(NamedTuple):
    """A stretch of a paragraph, by positions in the Python string."""

    start: int
    stop: int
    colour: QColor | None = None
    bold: bool = False


def scaled(font: QFont, factor: float = 1.0, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    if bold:
        result.setWeight(QFont.Weight.DemiBold)
    return result


def line_height(font: QFont) -> int:
    metrics = QFontMetricsF(font)
    return ceil(max(metrics.horizontalAdvance("0") / 0.57 * LINE_SPACING, metrics.height()))


class Paragraph:
    def __init__(
        self, text: str, font: QFont, width: float, runs: Iterable[Run] = (), most_lines: int | None = None
    ) -> None:
        self.text = text
        self._step = line_height(font)
        self._layout = layout = QTextLayout(text, font)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.setFormats([self._format(run) for run in runs])
        layout.beginLayout()
        self.lines, laid_out = 0, 0
        while self.lines != most_lines and (line := layout.createLine()).isValid():
            is_last_allowed = self.lines + 1 == most_lines
            line.setLineWidth(max(width, 20))
            if is_last_allowed and line.textStart() + line.textLength() < self._units(len(text)):
                line.setLineWidth(max(width - QFontMetricsF(font).horizontalAdvance(" […]"), 20))
            line.setPosition(QPointF(0, self.lines * self._step + (self._step - line.height()) / 2))
            laid_out = line.textStart() + line.textLength()
            self.lines += 1
        layout.endLayout()
        self.height = self.lines * self._step
        self.is_cut = laid_out < self._units(len(text))
        self.mark_of_cut = (
            " […]" if self.is_cut and not self._start(laid_out).rstrip().endswith("[…]") else ""
        )

    def draw(self, painter: QPainter, x: float, y: float, colour: QColor) -> None:
        painter.setPen(colour)
        # A file without line breaks is one paragraph of a thousand lines, of which few are in sight.
        in_sight = painter.transform().inverted()[0].mapRect(QRectF(painter.window()))
        self._layout.draw(painter, QPointF(x, y), [], in_sight)
        if self.mark_of_cut:
            last = self._layout.lineAt(self.lines - 1)
            painter.setFont(self._layout.font())
            painter.drawText(
                QPointF(x + last.naturalTextWidth(), y + last.y() + last.ascent()), self.mark_of_cut
            )

    def mark(self, painter: QPainter, x: float, y: float, start: int, stop: int, fill: QColor) -> None:
        """Paint a ground for a stretch of the text. Call it before `draw`."""
        first, last = self._units(start), self._units(stop)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        line = self._layout.lineForTextPosition(first)
        while line.isValid() and line.textStart() < last:
            ends = (max(first, line.textStart()), min(last, line.textStart() + line.textLength()))
            left, right = sorted(_x_of(line, end) for end in ends)
            painter.drawRoundedRect(
                QRectF(x + left - 1.5, y + line.y(), right - left + 3, line.height()), 3, 3
            )
            if line.lineNumber() + 1 == self.lines:
                break
            line = self._layout.lineAt(line.lineNumber() + 1)

    def index_at(self, x: float, y: float) -> int:
        """The position in the text of the character nearest to a point."""
        line = self._layout.lineAt(min(max(int(y // self._step), 0), self.lines - 1))
        return len(self._start(line.xToCursor(x, QTextLine.CursorPosition.CursorOnCharacter)))

    def y_of(self, index: int) -> int:
        """The top of the line that holds a character."""
        return self._layout.lineForTextPosition(self._units(index)).lineNumber() * self._step

    def _units(self, index: int) -> int:
        """Qt counts in UTF-16, where an emoji takes two places."""
        return index if self.text.isascii() else len(self.text[:index].encode("utf-16-le", "replace")) // 2

    def _start(self, units: int) -> str:
        return self.text.encode("utf-16-le", "replace")[: 2 * units].decode("utf-16-le", "ignore")

    def _format(self, run: Run) -> QTextLayout.FormatRange:
        stretch = QTextLayout.FormatRange()
        stretch.start = self._units(run.start)
        stretch.length = self._units(run.stop) - stretch.start
        look = stretch.format
        if run.colour is not None:
            look.setForeground(run.colour)
        if run.bold:
            look.setFontWeight(QFont.Weight.DemiBold)
        stretch.format = look
        return stretch


def _x_of(line: QTextLine, units: int) -> float:
    return line.cursorToX(units)[0]  # type: ignore[index]
