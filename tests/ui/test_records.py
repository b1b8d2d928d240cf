"""Records."""

from tests.ui.driver import PERFECT_ROUND
from tests.ui.test_playing import start


def test_records_page_through_past_rounds_newest_first_and_open_them(game):
    start(game).play(PERFECT_ROUND)
    for _ in range(9):
        game.wait(0.7)
        game.key("return")
        game.play("14253")
    game.key("m", "f2")
    game.until("Player 1")
    game.click("Past Rounds", "Next", "round 0")
    assert "of 13" in game.text
