"""The rating: what moves it, and when the adaptive level follows it."""

import pytest

from game.ai.opponent import Level, Opponent
from game.ai.rating import START
from game.engine import Rules, Side
from game.match.events import Reason
from game.match.modes.requests import Play
from game.match.terms import Terms
from game.storage.store import Store
from game.training.computer import ComputerMode
from tests.ui.tour.steps import play_until_over


def begin(game, rules=Rules.INFINITE, level=Level.ADAPTIVE):
    game.app.ui.nav.open(Play(ComputerMode(Terms(rules), level, game.app.ui.context)))
    game.wait(0.4)


def stored(game):
    progress = Store(game.app.store.data_dir).progress()
    return [progress.ratings(rules).past[1:] for rules in (Rules.INFINITE, Rules.MEMORY)]


def test_each_round_moves_the_rating_of_its_own_rules(game):
    begin(game)
    play_until_over(game, well=True)
    assert "Rating 1060 (+160)" in game.text
    game.key("m")
    begin(game, Rules.MEMORY)
    play_until_over(game, well=False)
    assert "Rating 740 (-160)" in game.text
    assert stored(game) == [(1060,), (740,)]


def test_a_match_tells_its_whole_change_once_and_a_win_offers_no_step_down(launch):
    game = launch()
    game.app.ui.nav.open(
        Play(ComputerMode(Terms(Rules.INFINITE, 3), Level.ADAPTIVE, game.app.ui.context))
    )
    for number, won in enumerate((False, True, True, False, True)):
        if number == 2:
            game = launch()
            game.click("continue")
        if number:
            assert "Rating" not in game.text
            game.click("next")
        game.match.forfeit(Side.O if won else Side.X, Reason.RESIGNED)
        game.wait(2)
    (*_, rating), _ = stored(game)
    assert f"Rating {rating} ({rating - START:+})" in game.text and rating > START
    assert "Try Sharp" in game.text


def test_the_strength_is_set_before_a_round_and_holds_through_it(game, monkeypatch):
    played_at, choose = [], Opponent.choose

    def spy(self, position):
        played_at.append(self.rating)
        return choose(self, position)

    begin(game)
    monkeypatch.setattr(Opponent, "choose", spy)
    for rating in (START, START + 160):
        played_at.clear()
        play_until_over(game, well=True)
        assert set(played_at) == {rating}
        game.key("return")


def test_an_assisted_round_is_not_rated_and_an_undo_takes_no_loss_back(game):
    begin(game)
    play_until_over(game, well=False)
    game.key("u")
    play_until_over(game, well=True)
    assert "Not rated: help used" in game.text
    game.key("return", "l")
    play_until_over(game, well=True)
    assert stored(game) == [(740,), ()]


@pytest.mark.parametrize(
    ("rules", "level"), [(Rules.CLASSIC, Level.ADAPTIVE), (Rules.INFINITE, Level.ROOKIE)]
)
def test_classic_and_the_fixed_levels_move_no_rating(game, rules, level):
    begin(game, rules, level)
    play_until_over(game, well=False)
    assert "rat" not in game.text.lower()
    assert stored(game) == [(), ()]
