"""Whatever the network does, a round has one result, and no two histories disagree."""

from contextlib import ExitStack

import pytest

from game.engine import Rules, Side
from game.match.events import Moved, Reason, RoundOver, RoundStarted, Undone
from game.match.modes.mode import CommandId
from game.net.events import Connected, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.link import SILENCE_SECONDS
from tests.net.players import X_WINS
from tests.net.simulation import STEP, Weather, World, act_at_random

X, O = Side.X, Side.O  # noqa: E741
PERFECT_ROUND = "2758913675421"


@pytest.fixture
def start(tmp_path):
    """Seats a guest. Each end has a database."""

    def start(*terms, moves="", **options):
        world = worlds.enter_context(World(*terms, folder=tmp_path, **options))
        guest = world.join()
        world.play(moves)
        return world, world.host, guest

    with ExitStack() as worlds:
        yield start


def test_a_last_move_that_crosses_the_hosts_resignation_is_taken_back(start):
    world, host, guest = start(moves="14259")
    guest.choose(6)
    host.press(CommandId.RESIGN)
    world.wait()
    assert host.history == guest.history == guest.results == [(O, Reason.RESIGNED, "14259")]
    assert len(guest.heard(Undone)) == 1


def test_when_both_resign_at_once_one_of_them_has_lost(start):
    world, host, guest = start(moves="5")
    guest.press(CommandId.RESIGN)
    host.press(CommandId.RESIGN)
    world.wait()
    assert host.history == guest.history == [(O, Reason.RESIGNED, "5")]


@pytest.mark.parametrize(
    ("leaver", "moves", "result"),
    [(X, "14259", (O, Reason.LEFT, "14259")), (O, "1425", (X, Reason.LINE, X_WINS))],
)
def test_a_goodbye_that_crosses_a_winning_move_leaves_the_same_round_at_both_ends(
    start, leaver, moves, result
):
    world, host, guest = start(moves=moves)
    world.move(6 if leaver is X else 3)
    world.quit(host if leaver is X else guest)
    world.wait()
    assert host.history == guest.history == [result]


@pytest.mark.parametrize("seconds", [0, 0.6, 1.7])
@pytest.mark.parametrize("side", Side)
def test_a_round_that_is_given_up_during_the_deal_has_one_result(side, seconds):
    world = World(dealt=True)
    guest = world.join()
    world.wait(seconds)
    (guest if side is O else world.host).press(CommandId.RESIGN)
    world.wait()
    (at_host,), (at_guest,) = (copy.heard(RoundOver) for copy in (world.host, guest))
    assert (at_host, at_host.winner) == (at_guest, side.other)


@pytest.mark.parametrize("leaver", Side)
def test_leaving_before_anyone_has_moved_leaves_no_record(start, leaver):
    world, host, guest = start()
    world.quit(host if leaver is X else guest)
    world.wait()
    assert host.history == guest.history == []
    assert (guest if leaver is X else host).heard(OpponentLeft)


def test_a_guest_who_gives_up_before_being_seated_costs_nobody_a_round():
    world = World()
    world.weather = Weather(delay=0.01)
    world.quit(world.join(wait=STEP))
    world.wait()
    assert (world.host.table.is_waiting, world.host.results) == (True, [])


@pytest.mark.parametrize("suspended", [False, True])
@pytest.mark.parametrize("sleeper", Side)
def test_play_goes_on_after_a_long_sleep(start, sleeper, suspended):
    world, host, guest = start(moves="14")
    asleep, awake = (host, guest) if sleeper is X else (guest, host)
    world.put_to_sleep(asleep, 200, suspended=suspended)
    world.wait(215)
    assert awake.heard(LinkLost | LinkRestored) == [LinkLost(), LinkRestored()]
    world.play("253")
    assert host.history == guest.history == [(X, Reason.LINE, X_WINS)]


@pytest.mark.parametrize("seconds", [5, 25])
@pytest.mark.parametrize("moves", ["", "5"])
def test_the_clock_does_not_run_out_while_the_mover_sleeps(start, moves, seconds):
    world, host, guest = start(turn_seconds=15, moves=moves)
    mover = guest if moves else host
    world.wait(2)
    world.put_to_sleep(mover, seconds)
    world.wait(seconds + 1)
    assert host.history == guest.history == []
    unnoticed = min(seconds, SILENCE_SECONDS) if mover is guest else 0
    assert mover.table.clock_left > 11 - unnoticed


@pytest.mark.parametrize("suspended", [False, True])
def test_a_guest_who_slept_is_told_of_every_round_that_it_was_skipped_in(start, suspended):
    world, host, guest = start(moves="5")
    world.put_to_sleep(guest, 75, suspended=suspended)
    world.wait(40)
    for wish in (CommandId.SKIP, CommandId.PASS, CommandId.SKIP):
        host.press(wish, "Bob")
        world.wait()
    world.wait(45)
    assert host.history == guest.history == [(X, Reason.LEFT, "5"), (X, Reason.LEFT, "")]


def test_a_result_that_a_guest_missed_reaches_it_after_the_hosts_crash(start):
    world, host, guest = start(moves="1425")
    world.weather.silent = True
    host.choose(3)
    world.step()
    world.crash(host)
    world.weather.silent = False
    world.continue_host()
    world.agree()
    assert world.host.history == guest.history == [(X, Reason.LINE, X_WINS)]


def test_what_a_guest_did_after_the_hosts_crash_does_not_change_the_saved_game(start):
    world, host, guest = start(moves="14259")
    guest.choose(6)
    world.crash(host)
    world.wait(20)
    assert guest.history == []
    world.continue_host()
    world.agree()
    assert world.host.match.round.moves == (1, 4, 2, 5, 9)


@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.MEMORY])
@pytest.mark.parametrize("arrives", [True, False])
def test_a_cut_at_any_move_loses_nothing_and_doubles_nothing(rules, arrives):
    world = World(rules)
    guest = world.join()
    for cell in PERFECT_ROUND:
        world.weather.silent = not arrives
        world.move(cell)
        world.step()
        world.cut(guest)
        world.weather.silent = False
        world.wait(0.5)
    for copy in (world.host, guest):
        assert [event.cell for event in copy.heard(Moved)] == list(map(int, PERFECT_ROUND))
        assert copy.results == [(X, Reason.LINE, PERFECT_ROUND)]


@pytest.mark.parametrize("steps", range(5))
def test_a_cut_at_any_point_of_the_greeting_still_seats_the_guest_once(steps):
    for seed in range(5):
        world = World(seed=seed)
        world.weather = Weather(delay=0.15, splitting=1)
        guest = world.join(wait=STEP * (steps + 1))
        world.cut(guest)
        world.wait(2)
        assert guest.names == ["Ann", "Bob"]
        for copy in (world.host, guest):
            assert len(copy.heard(Connected)) == len(copy.heard(RoundStarted)) == 1


def play_for(world, seconds):
    for _ in range(round(seconds / STEP)):
        for copy in filter(world.is_awake, world.copies):
            if world.random.random() < 0.5:
                act_at_random(copy, world.random)
        world.step()


SEEDS = [pytest.param(n, marks=[pytest.mark.slow] if n >= 3 else []) for n in range(36)]


@pytest.mark.parametrize("seed", SEEDS)
def test_both_histories_are_the_same_after_any_weather(start, seed):
    options = {"dealt": True, "slip_limit": 2} if seed >= 24 else {}
    first_to, turn_seconds = 2 if seed % 4 == 1 else None, 5 * (seed % 2)
    rules = list(Rules)[seed % 3]
    world, host, guest = start(rules, first_to, turn_seconds=turn_seconds, seed=seed, **options)
    random = world.random
    for _ in range(4):
        world.weather = Weather(
            loss=random.choice([0, 0.02, 0.15]),
            duplication=random.choice([0, 0.3]),
            splitting=random.choice([0, 0.5]),
            delay=random.choice([0, 0.2, 1]),
        )
        play_for(world, random.uniform(1, 8))
        mishap = random.choice(["cut", "address", "stop", "suspend"])
        seconds = random.uniform(1, 25)
        if mishap == "cut":
            world.cut(guest)
        elif mishap == "address":
            world.change_address(seconds)
        else:
            world.put_to_sleep(random.choice([host, guest]), seconds, suspended=mishap == "suspend")
        play_for(world, seconds)
        world.weather = Weather(delay=0.3)
        play_for(world, 12)
    world.weather = Weather()
    world.wait(1)
    world.agree()
    world.quit(random.choice([host, guest]))
    world.wait()
    assert host.results
    assert host.history == host.results == guest.history == guest.results
