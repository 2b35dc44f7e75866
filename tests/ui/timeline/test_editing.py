import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from qabrowser.document import edits
from tests.ui.meetings import ANN, BOB, CY, open_and_wait, press, write_meeting
from tests.ui.timeline.hands import Hands


def answers(window, question):
    return window.session.analysis.question_at[question].answers


def test_dragging_an_arc_relinks_the_answer(window):
    hands = Hands(window)
    hands.drag(hands.on_arc(3), hands.on(9))
    assert answers(window, 3)[0] == 9
    assert hands.link(3).arc.tip.x() == hands.scene.block(9).left()
    window.session.document.undo()
    assert answers(window, 3) == (5, 6)


def test_an_open_question_is_linked_by_dragging_from_its_badge(window):
    hands = Hands(window)
    hands.drag(hands.link(8).badge.center().toPoint(), hands.on(10))
    assert answers(window, 8)[0] == 10


def test_questions_that_share_an_answer_are_relinked_in_one_step(qtbot, empty_window, tmp_path):
    rows = (
        (ANN, "When is the launch?", "content", (2,)),
        (ANN, "Is it in May?", "content", (2,)),
        (BOB, "One moment please.", "", ()),
        (CY, "It is in June.", "", ()),
    )
    open_and_wait(qtbot, empty_window, write_meeting(tmp_path, rows=rows))
    hands = Hands(empty_window)
    hands.drag(hands.on_arc(0), hands.on(3))
    assert answers(empty_window, 0) == answers(empty_window, 1) == (3,)
    empty_window.session.document.undo()
    assert answers(empty_window, 0) == answers(empty_window, 1) == (2,)


def test_dragging_the_start_of_the_selected_arc_moves_the_question(window):
    hands = Hands(window)
    window.session.select([11])
    hands.drag(hands.link(11).arc.start.toPoint(), hands.on(10))
    assert answers(window, 10) == (12,)
    assert 11 not in window.session.analysis.question_at


def test_escape_or_a_drop_on_nothing_or_too_early_changes_nothing(qtbot, window):
    hands = Hands(window)
    hands.hold(hands.on_arc(11), hands.on(13))
    press(qtbot, window, "Esc")
    hands.let_go(hands.on(13))
    hands.drag(hands.on_arc(11), hands.on(7))
    hands.drag(hands.on_arc(11), QPoint(600, 5))
    assert window.session.document.undo_name is None
    assert not hands.played


def test_a_drag_past_the_edge_scrolls(qtbot, window):
    hands = Hands(window)
    hands.timeline.stage.look(hands.view.showing(5, 8))
    edge = QPoint(hands.view.right + 8, hands.on(5).y())
    hands.hold(hands.on_arc(3), edge)
    qtbot.waitUntil(lambda: hands.view.start > 5.2)
    hands.let_go(QPoint(600, 5))


def test_dragging_the_selected_utterances_edges_moves_its_boundaries(window):
    hands = Hands(window)
    window.session.select([7])
    for before, after in ((15.8, 17.0), (14.0, 14.5)):
        y = hands.on(7).y()  # Once it overlaps its neighbour, it has only half of the lane.
        hands.drag(QPoint(round(hands.view.x(before)), y), QPoint(round(hands.view.x(after)), y))
    utterance = window.session.transcript[7]
    assert (utterance.start, utterance.end) == pytest.approx((14.5, 17.0), abs=0.05)


def test_a_right_click_selects_and_offers_the_commands(window):
    hands = Hands(window)
    point = hands.on(7)
    QApplication.sendEvent(hands.timeline, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    menu = QApplication.activePopupWidget()
    assert window.session.selection.utterances == (7,)
    assert window.commands["timeline.selection"] in menu.actions()
    menu.close()


def test_a_right_click_with_nothing_to_offer_leaves_no_menu_behind(qtbot, window):
    timeline, point = Hands(window).timeline, QPoint(600, 5)
    window.session.select([])
    QApplication.sendEvent(timeline, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    assert QApplication.activePopupWidget() is None
    qtbot.waitUntil(lambda: not timeline.findChildren(QMenu))


def test_proposed_and_confirmed_differ_in_shape_not_only_colour(qtbot, empty_window, tmp_path):
    open_and_wait(qtbot, empty_window, write_meeting(tmp_path, status="proposed"))
    hands, surface = Hands(empty_window), empty_window.session.theme.surface

    def gaps_and_hollow():
        link, image = hands.link(3), hands.timeline.grab().toImage()
        along = [link.arc.path.pointAtPercent(share / 100) for share in range(10, 90)]
        gaps = sum(image.pixelColor(int(p.x()), int(p.y())).lightness() > 235 for p in along)
        return gaps > 5, image.pixelColor(link.badge.center().toPoint() - QPoint(5, 0)) == surface

    assert gaps_and_hollow() == (True, True)
    empty_window.session.document.apply(edits.accept([3]))
    assert gaps_and_hollow() == (False, False)
