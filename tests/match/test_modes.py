"""Each mode through the `Mode` protocol alone, with no window."""

from contextlib import suppress
from datetime import date
from random import Random

import pytest

from game.ai.deals import Dealer
from game.ai.opponent import Level
from game.arcade.mode import ArcadeMode, ShowEnding
from game.engine import Round, Rules, Side
from game.match.match import Refusal, Refused
from game.match.modes.mode import Context
from game.match.modes.requests import Leave, Play
from game.match.modes.view import Ending
from game.match.party import PartyFormat
from game.match.party.state import TableState
from game.match.roster import Roster
from game.match.terms import Terms
from game.storage.settings import Settings
from game.storage.store import Store
from game.table.hosted import HostedTable
from game.table.mode import TableMode
from game.training.computer import ComputerMode
from game.training.lesson import LESSONS, LessonMode
from game.training.puzzles import DailyMode, StreakMode
from game.training.retry import RetryMode
from tests.match.playing import offered, play, play_best


def started(mode):
    mode.start()
    return mode


def context(**settings):
    return Context(lambda: Settings(**settings), Random(0), Dealer(Random(0)))


def offline(level=None, rules=Rules.INFINITE, first_to=None, **settings):
    terms, around = Terms(rules, first_to), context(**settings)
    if level:
        return started(ComputerMode(terms, level, around))
    roster = Roster.of(around.preferences().couch)
    state = TableState(tuple(roster.players), terms, PartyFormat.STAYS_ON)
    return started(TableMode(HostedTable(state, around), around))


@pytest.fixture
def log(tmp_path):
    return Store(tmp_path).progress()


MODES = {
    "local": lambda log: offline(rules=Rules.CLASSIC, first_to=2, turn_clock=3),
    "computer": lambda log: offline(Level.CASUAL, Rules.MEMORY),
    "retry": lambda log: RetryMode(Round.of(moves=[5]), Side.O, Level.SHARP, context()),
    "arcade": lambda log: ArcadeMode("Ann", Random(0)),
    "puzzle": lambda log: StreakMode(log, 1),
    "daily": lambda log: DailyMode(log, lambda: date(2026, 3, 1)),
    "lesson": lambda log: LessonMode(),
}


@pytest.mark.parametrize("name", MODES)
def test_a_mode_takes_cells_only_on_its_turn_and_always_offers_a_way_on(name, log):
    random, mode, endings = Random(1), started(MODES[name](log)), set()
    for _ in range(1500):
        view, commands, before = mode.view(), mode.commands(), mode.match.snapshot()
        endings.add(view.ending)
        assert view.in_play or commands
        assert len({command.key for command in commands}) == len(commands)
        with suppress(Refused):
            mode.choose(random.randint(1, 9))
        assert view.my_turn or mode.match.snapshot() == before
        if (commands := mode.commands()) and random.random() < 0.1:
            with suppress(Refused):
                if isinstance(request := random.choice(commands).run(), Play):
                    mode = started(request.mode)
        mode.update(0.2)
    assert len(endings) > 1


def test_a_player_is_called_by_their_number_until_they_have_a_name():
    assert offline().view().headline == "Player 1 to move"
    assert play(offline(x_name="Ann"), "14253").view().headline == "Ann wins"
    assert offline(Level.ROOKIE, x_name="Ann").view().headline == "Your turn"


def test_reset_asks_only_if_it_would_wipe_an_unfinished_match():
    assert offered(offline())["reset"].question is None
    assert offered(play(offline(), "1"))["reset"].question
    assert offered(play(offline(first_to=2), "14253"))["reset"].question
    assert offered(play(offline(first_to=1), "14253"))["reset"].question is None


def test_a_hint_stars_a_best_move_until_a_move_is_made():
    mode = play(offline(), "275891")
    offered(mode)["hint"].run()
    assert (mode.view().board.star, mode.match.assisted) == (3, True)
    assert play(mode, "3").view().board.star is None


def test_a_resumed_match_can_take_back_the_opening_that_it_ceded():
    mode = offline(Level.ROOKIE)
    offered(mode)["cede"].run()
    again = started(ComputerMode(Terms(Rules.INFINITE), Level.ROOKIE, context(), mode.saved()))
    offered(again)["undo"].run()
    assert again.match.round == Round.of()


def test_a_retry_cannot_undo_the_moves_that_it_was_given(log):
    mode = started(MODES["retry"](log))
    with pytest.raises(Refused) as refusal:
        offered(mode)["undo"].run()
    assert refusal.value.why is Refusal.NOTHING_TO_UNDO


@pytest.mark.parametrize("name", ["arcade", "puzzle"])
def test_a_challenge_offers_no_undo_hint_or_change_of_opener(name, log):
    assert started(MODES[name](log)).commands() == []


def test_a_run_that_is_won_asks_for_the_ending(log):
    mode, request = started(MODES["arcade"](log)), None
    while request in (None, Play(mode)):
        play_best(mode)
        ending, request = mode.view().ending, offered(mode)["next"].run()
    assert (ending, request) == (Ending.CHAMPION, ShowEnding(mode.run.state, mode.name))


def test_a_solved_puzzle_is_logged_once(log):
    play_best(StreakMode(log, 1))
    play_best(DailyMode(log, lambda: date(2026, 3, 1)))
    progress = log.puzzles()
    assert (progress.streak, log.dailies().on(date(2026, 3, 1))) == (1, (1, True, False))


def test_a_seed_of_zero_deals_the_same_puzzle_on_any_day(log, monkeypatch):
    dealt = StreakMode(log, 0).match.round
    monkeypatch.setattr("game.training.puzzles.date", None)
    assert StreakMode(log, 0).match.round == dealt


def test_the_lessons_lead_from_one_to_the_next_and_then_out():
    request = Play(LessonMode())
    for lesson in LESSONS:
        assert request.mode.match.rules is lesson.rules
        request = offered(request.mode)["skip"].run()
    assert isinstance(request, Leave)
