"""The daily puzzle: tries, days in a row, the answer, the result to copy, and midnight."""

from datetime import date, timedelta

import pytest

from game.ai.puzzles import daily_puzzle
from game.match.match import Refusal, Refused
from game.storage.store import Store
from game.training.daily import Dailies, DailyResult
from game.training.puzzles import DailyMode, StreakMode
from tests.match.playing import offered, play_best

DAY = date(2026, 2, 28)


class Player:
    def __init__(self, folder):
        self.log, self.today = Store(folder).progress(), DAY

    def open(self):
        return DailyMode(self.log, lambda: self.today)

    def miss(self):
        mode = self.open()
        mode.choose(min(set(mode.match.position.legal_moves) - {daily_puzzle(self.today).solution}))
        return mode

    def solve(self):
        play_best(mode := self.open())
        return mode

    def sleep(self, days=1):
        self.today += timedelta(days)

    @property
    def days(self):
        return self.log.dailies().days_in_a_row(self.today)


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_tries_are_counted_across_visits_until_it_is_solved(player):
    for number in (1, 2):
        assert player.miss().view().captions == ("28 February", f"Try {number}")
    assert player.solve().view().headline == "Solved in 3 tries"
    player.miss(), player.solve()
    assert player.open().view().captions[1] == "Solved in 3 tries"


def test_the_answer_waits_until_it_is_asked_for_and_then_the_day_is_not_solved(player):
    player.solve(), player.sleep()
    assert offered(player.open()) == {}
    failed = player.miss()
    assert failed.view().board.star is offered(failed)["again"].run().mode.view().board.star is None
    assert offered(failed)["answer"].question and player.days == 1
    guided, solution = offered(failed)["answer"].run().mode, daily_puzzle(player.today).solution
    assert guided.view().board.star == solution
    with pytest.raises(Refused) as refusal:
        guided.choose(min(set(guided.match.position.legal_moves) - {solution}))
    assert refusal.value.why is Refusal.OFF_SCRIPT
    play_best(guided), player.solve()
    assert player.days == 0
    assert offered(guided)["copy"].run().text.endswith("\n❌ Given up after 1 try")


def test_a_streaks_answer_also_waits_and_extends_nothing(player):
    mode = StreakMode(player.log, 1)
    position = mode.match.position
    mode.choose(next(c for c in position.legal_moves if not position.play(c).winner))
    guided = offered(mode)["answer"].run().mode
    assert mode.view().board.star is None and position.play(guided.view().board.star).winner
    play_best(guided)
    assert player.log.puzzles().best_streak == 0


def test_days_in_a_row_last_through_today_and_end_at_a_gap(player):
    for days in (1, 2, 3):
        player.solve()
        assert player.days == days
        player.sleep()
        assert player.days == days
    player.sleep()
    assert player.days == 0


def test_the_result_to_copy_spoils_nothing(player):
    player.solve(), player.sleep(), player.miss()
    assert offered(player.solve())["copy"].run().text == (
        "Tic Tac Toe Infinite, 2026-03-01: Win in 4\n❌✅ Solved in 2 tries\n2 days in a row"
    )


def test_a_result_stays_short_after_any_number_of_tries():
    dailies = Dailies([(DAY, DailyResult(1000, solved=True))])
    assert dailies.to_share(DAY).endswith("\n" + "❌" * 9 + "✅ Solved in 1,000 tries")


def test_a_try_that_is_under_way_at_midnight_counts_for_its_own_day(player):
    mode = player.open()
    mode.choose(daily_puzzle(DAY).solution)
    player.sleep()
    assert mode.update(1) == []
    play_best(mode)
    dailies = player.log.dailies()
    assert (dailies.on(DAY).solved, dailies.on(player.today).solved) == (True, False)
    assert offered(mode)["again"].run().mode.match.round == daily_puzzle(player.today).round


def test_asking_for_yesterdays_answer_does_not_give_away_todays(player):
    answer = offered(player.miss())["answer"]
    player.sleep()
    assert answer.run().mode.view().board.star is None
    assert not player.log.dailies().on(player.today).is_final
