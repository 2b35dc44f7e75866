import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QToolButton

from qabrowser.ui import icons, settings, theme
from qabrowser.ui.paragraph import Paragraph
from qabrowser.ui.widgets import tooltip
from tests.ui.meetings import BOB, click, open_and_wait, pick, point_of, press, write_meeting

pytestmark = pytest.mark.usefixtures("quick_method")

MARKUP = "<b>x</b> & [x](y) # | =1+1"


def contrast(one, other):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_enough_contrast_on_every_ground(colours):
    inks = [
        colours.text,
        colours.muted,
        colours.accent,
        colours.answer,
        colours.open,
        colours.danger,
        *colours.speakers,
    ]
    grounds = [colours.window, colours.surface, colours.selection, colours.question_fill, colours.answer_fill]
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [(colours.on_accent, colours.accent), (colours.text, colours.hit_fill)]
    assert [(ink.name(), ground.name()) for ink, ground in pairs if contrast(ink, ground) < 4.5] == []


def test_the_dark_theme_reaches_the_lists_and_the_icons(window):
    window.appearance.set_scheme("dark")
    assert window.transcript_view.grab().toImage().pixelColor(1, 1) == theme.DARK.surface
    assert icons.icon("play").pixmap(24, 24).toImage().pixelColor(12, 12) == theme.DARK.text


def test_text_size_changes_by_keys_and_is_remembered(qtbot, window, new_window):
    view = window.transcript_view
    heights = (view.rowHeight(0), window.exchange_list.rowHeight(0))
    press(qtbot, window, "Ctrl+=", "Ctrl+=")
    assert view.rowHeight(0) > heights[0] and window.exchange_list.rowHeight(0) > heights[1]
    assert new_window().font() == window.font()
    press(qtbot, window, "Ctrl+0")
    assert (view.rowHeight(0), window.exchange_list.rowHeight(0)) == heights


@pytest.mark.parametrize("stored", ["{broken", "[1]", "null"])
def test_a_damaged_setting_reads_as_its_default(qapp, private_home, stored):
    # Within one tick of the clock, Qt notices a change only by the file's size.
    settings.Setting("test/volume", 0.5).set(0.987654321)
    settings.flush()
    file = private_home / "config" / "settings.ini"
    file.write_text(file.read_text().replace("0.987654321", stored))
    settings.flush()
    assert settings.Setting("test/volume", 0.5).get() == 0.5


def test_markup_in_names_and_words_stays_text(qtbot, empty_window, tmp_path):
    window, name = empty_window, "<i>A&B</i>"
    rows = ((name, f"Is {MARKUP} right for the page?", "content", (1,)), (BOB, MARKUP, "", ()))
    open_and_wait(qtbot, window, write_meeting(tmp_path, rows=rows))
    window.notices.show(MARKUP)
    press(qtbot, window, "J", "Ctrl+B")
    filters, view = window.page.exchanges.filters, window.transcript_view
    click(filters.menu_button)
    pick(pick(filters.menu, "Asked by"), "<i>A&&B</i>")
    assert window.session.filter.asked_by == name

    with_markup = [
        label for label in window.findChildren(QLabel) if "<i>" in label.text() or "<b>x" in label.text()
    ]
    assert len(with_markup) >= 2
    assert {label.textFormat() for label in with_markup} == {Qt.TextFormat.PlainText}
    assert view.model().index(1).data() == MARKUP
    tip = QTextDocument()
    tip.setHtml(tooltip(view.explain(QPoint(int(view.delegate.columns.speaker) + 2, point_of(view, 0).y()))))
    assert tip.toPlainText() == name


@pytest.mark.parametrize("name", ["Plan", "Quarterly planning with the whole design team", "MMWW " * 6])
def test_captions_and_then_facts_give_way_to_the_title(qtbot, empty_window, tmp_path, name):
    open_and_wait(qtbot, empty_window, write_meeting(tmp_path, name=name.strip()))
    bar, seen = empty_window.top_bar, []
    buttons = [button for button in bar.findChildren(QToolButton) if button.parent() is bar]
    for width in range(1500, 630, -15):
        empty_window.resize(width, 600)
        qtbot.wait(5)
        has_captions = buttons[0].toolButtonStyle() != Qt.ToolButtonStyle.ToolButtonIconOnly
        is_whole = bar.title.width() >= bar.title.sizeHint().width()
        seen.append((has_captions, bar.facts.isVisible(), is_whole))
    order = [(True, True, True), (False, True, True), (False, False, True), (False, False, False)]
    stages = list(dict.fromkeys(seen))
    assert len(stages) > 1 and stages == order[: len(stages)]
    assert name != "Plan" or is_whole


def test_a_paragraph_that_is_cut_just_after_a_gap_is_not_marked_twice(qapp):
    marks = [
        Paragraph(f"Yes. {word} {'x' * 200}", qapp.font(), 200, most_lines=1).mark_of_cut
        for word in ("No.", "[…]")
    ]
    assert marks == [" […]", ""]
