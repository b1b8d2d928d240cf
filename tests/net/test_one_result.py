"""A round has one result, both ends record the same one, and it is never lost."""

import pytest

from game.engine import Rules, Side
from game.match.events import Reason, RoundOver
from game.match.match import TIE_SECONDS, Refused
from game.net.events import Failure
from game.net.online import Offer, Phase
from game.net.protocol import messages
from game.net.protocol.hold import HOLD_SECONDS, WAKING_SECONDS
from game.net.protocol.link import SILENCE_SECONDS
from game.net.protocol.messages import Bye, LastRound
from game.storage.recorder import Recorder
from game.storage.store import Store
from tests.net.simulation import STEP, Weather, World, act_at_random
from tests.storage.copies import ALL, online

X, O = Side.X, Side.O  # noqa: E741
ONE_SHORT_OF_A_TIE = "12354687"


class Recorded:
    """One end of a match, with the real recorder and a history of its own."""

    def __init__(self, session, folder):
        self.match = session.match
        self.seating = online("Ann", "Bob", session.side)
        self.store = Store(folder)
        Recorder(self, self.store, lambda event: None)

    def saved(self):
        return None

    @property
    def history(self):
        return [(r.winner, r.reason, r.notation) for r in self.store.records.history()]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Seats a guest. `world.histories()` gives the host's and the guest's."""
    monkeypatch.setattr("os.fsync", lambda _: None)

    def start(*args, moves="", **kwargs):
        world = World(*args, **kwargs)
        guest = world.join(wait=0)
        ends = [Recorded(end, tmp_path / end.side.value) for end in (world.host, guest)]
        world.histories = lambda: [end.history for end in ends]
        world.wait()
        world.play(guest, moves)
        return world, world.host, guest

    return start


@pytest.fixture
def no_features(monkeypatch):
    """Neither end names a feature, so each treats the other as the first release."""
    monkeypatch.setattr(messages, "FEATURES", ())


def next_round(world, guest):
    for session in (world.host, guest):
        session.offer(Offer.NEXT_ROUND)
    world.wait()


def cross_the_ninth_move_and_a_resignation(start):
    world, host, guest = start(Rules.CLASSIC)
    host.resign()
    world.wait()
    next_round(world, guest)
    world.play(guest, ONE_SHORT_OF_A_TIE)
    guest.choose(9)
    host.resign()
    world.wait()
    return world, guest


def test_a_last_move_that_crosses_the_hosts_resignation_stands_and_ends_the_round_once(start):
    world, guest = cross_the_ninth_move_and_a_resignation(start)
    assert world.histories() == [[(O, Reason.RESIGNED, ""), (None, Reason.FULL, "O:123546879")]] * 2
    assert len(world.heard(guest, RoundOver)) == len(world.heard(world.host, RoundOver)) == 2


def test_with_a_released_host_that_move_is_taken_back(start, no_features):
    world, _ = cross_the_ninth_move_and_a_resignation(start)
    both = [(O, Reason.RESIGNED, ""), (O, Reason.RESIGNED, "O:12354687")]
    assert world.histories() == [both] * 2


def test_the_hosts_resignation_outlasts_a_move_that_crosses_it(start):
    world, host, guest = start(moves="5")
    guest.choose(1)
    host.resign()
    world.wait()
    assert world.histories() == [[(O, Reason.RESIGNED, "51")]] * 2


@pytest.mark.parametrize(("name", "matches"), [("Bob", 1), ("Cy", 2)])
def test_the_next_guest_in_the_seat_begins_another_match_unless_of_the_same_name(
    tmp_path, name, matches
):
    world = World()
    host = Recorded(world.host, tmp_path)
    for each in ("Bob", name):
        guest = world.join(name=each)
        guest.resign()
        world.wait()
        guest.close()
        world.wait()
    found = host.store.records.matches(ALL)
    assert (len(found), found[0].last.score) == (matches, (2, 0))


def test_when_both_resign_at_once_one_of_them_has_lost(start):
    world, host, guest = start(moves="5")
    guest.resign()
    host.resign()
    world.wait()
    assert world.histories() == [[(X, Reason.RESIGNED, "5")]] * 2


@pytest.mark.parametrize("suspended", [False, True])
@pytest.mark.parametrize("sleeper", Side)
def test_whoever_slept_through_the_hold_cannot_claim_and_records_a_loss(start, sleeper, suspended):
    world, host, guest = start(moves="51")
    asleep, awake = (host, guest) if sleeper is X else (guest, host)
    world.put_to_sleep(asleep, 75, suspended=suspended)
    world.wait(74)
    awake.claim()
    awake.close()
    for _ in range(round((2 + WAKING_SECONDS) / STEP)):
        world.step()
        assert asleep.phase is not Phase.OVERDUE
    assert world.histories() == [[(sleeper.other, Reason.LEFT, "51")]] * 2


def test_no_move_is_taken_on_waking_while_a_dead_link_still_looks_open(start):
    world, host, _ = start(moves="51")
    world.put_to_sleep(host, 75)
    world.wait(74.9)
    with pytest.raises(Refused):
        host.choose(9)


def test_a_released_guests_goodbye_after_its_claim_is_no_win_for_a_host_that_slept(start):
    world, host, guest = start(moves="51")
    world.put_to_sleep(host, 75)
    world.wait(72)
    world.forge(guest, guest, Bye())
    world.wait(4)
    assert (host.match.result.winner, host.match.result.reason) == (O, Reason.LEFT)


@pytest.mark.parametrize("sleeper", Side)
def test_play_goes_on_after_a_long_sleep_if_the_other_has_waited(start, sleeper):
    world, host, guest = start(moves="51")
    asleep, awake = (host, guest) if sleeper is X else (guest, host)
    world.put_to_sleep(asleep, 200)
    world.wait(215)
    assert host.phase is guest.phase is Phase.PLAYING
    world.put_to_sleep(awake, 75, suspended=True)
    world.wait(72)
    asleep.claim()
    world.wait(30)
    assert world.histories() == [[(sleeper, Reason.LEFT, "51")]] * 2


def test_a_guest_who_slept_is_told_of_a_round_that_began_and_was_claimed_meanwhile(start):
    world, host, guest = start(moves="14253")
    guest.offer(Offer.RESET)
    world.wait()
    world.put_to_sleep(guest, 75, suspended=True)
    host.offer(Offer.RESET)
    host.choose(5)
    world.wait(72)
    host.claim()
    world.wait(15)
    assert world.histories() == [[(X, Reason.LINE, "14253"), (X, Reason.LEFT, "5")]] * 2
    assert guest.failure.reason is Failure.SEAT_LOST


def test_a_guest_who_waited_is_told_that_the_host_slept_and_lost(start):
    world, host, guest = start(moves="51")
    world.put_to_sleep(host, 75, suspended=True)
    world.change_address(75 + WAKING_SECONDS + 5)
    world.wait(75 + WAKING_SECONDS + 6)
    assert world.histories() == [[(O, Reason.LEFT, "51")]] * 2
    assert (guest.phase, guest.failure) == (Phase.ALONE, None)


@pytest.mark.parametrize("seconds", [5, 25])
@pytest.mark.parametrize("moves", ["", "5"])
def test_the_clock_stands_still_while_the_mover_sleeps(start, moves, seconds):
    world, host, guest = start(turn_seconds=20, moves=moves)
    mover = guest if moves else host
    world.wait(2)
    world.put_to_sleep(mover, seconds)
    world.wait(seconds + 1)
    assert world.histories() == [[], []]
    # As in a silent cut, the host's clock runs until it notices that the guest has gone.
    unnoticed = SILENCE_SECONDS if mover is guest and seconds > SILENCE_SECONDS else 0
    assert mover.clock_left > 16 - unnoticed


@pytest.mark.parametrize("leaver", Side)
def test_a_goodbye_that_crosses_a_winning_move_leaves_the_same_round_at_both_ends(start, leaver):
    moves, cell = ("14259", 6) if leaver is X else ("1425", 3)
    world, host, guest = start(moves=moves)
    (guest if leaver is X else host).choose(cell)
    (host if leaver is X else guest).close()
    world.wait()
    assert world.histories() == [[(leaver.other, Reason.LEFT, moves)]] * 2
    assert host.match.score == guest.match.score


def test_a_round_that_the_leaver_never_saw_begin_does_not_count(start):
    world, host, guest = start(moves="14253")
    guest.offer(Offer.RESET)
    world.wait()
    host.offer(Offer.RESET)
    guest.close()
    world.wait()
    assert world.histories() == [[(X, Reason.LINE, "14253")]] * 2
    assert host.match.snapshot() == guest.match.snapshot()


def test_a_guest_who_gives_up_before_being_seated_costs_nobody_a_round():
    world = World()
    world.weather = Weather(delay=0.01)
    world.join(wait=STEP).close()
    world.wait()
    assert (world.host.phase, world.heard(world.host, RoundOver)) == (Phase.WAITING, [])


def test_a_resignation_that_was_never_answered_cannot_become_a_claim(start):
    world, host, guest = start(moves="5")
    guest.resign()
    world.links[guest].wire.far_end.wire.is_dead = True
    world.step()
    host.close()
    world.wait(HOLD_SECONDS + 10)
    guest.claim()
    assert world.histories() == [[(X, Reason.RESIGNED, "5")]] * 2


@pytest.mark.parametrize(
    ("moves", "last"),
    [
        ("51", LastRound(1, 2, 1, O, Reason.LEFT)),
        ("51", LastRound(1, 2, 1, O, Reason.LINE)),
        ("51", LastRound(1, 3, 9, O, Reason.LINE)),
        ("51", LastRound(0, 0, None, None, None)),
        ("14253", LastRound(1, 4, 5, O, Reason.RESIGNED)),
    ],
)
def test_a_goodbye_cannot_take_a_round_from_a_player_who_was_there(start, moves, last):
    world, _, guest = start(moves=moves)
    world.forge(guest, guest, Bye(last))
    assert [(winner, played) for winner, _, played in world.histories()[0]] == [(X, moves)]


def play_for(world, guest, seconds, claimer=None):
    for _ in range(round(seconds / STEP)):
        for session in filter(world.is_awake, (world.host, guest)):
            if world.random.random() < 0.5:
                act_at_random(session, world.random)
        if claimer and world.random.random() < 0.1:
            claimer.claim()
        world.step()


ENDINGS = ["hang-up", "stop and claim", "suspend and claim", "cut and claim"]
SEEDS = [pytest.param(n, marks=[pytest.mark.slow] if n >= 2 else []) for n in range(60)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ending", ENDINGS)
def test_both_histories_are_the_same_whatever_happens(start, ending, seed):
    turn_seconds = 5 if seed % 2 else None
    options = {"dealt": True, "slip_limit": 2} if seed >= 40 else {}
    world, host, guest = start(list(Rules)[seed % 3], None, turn_seconds, seed, **options)
    random = world.random
    for _ in range(4):
        world.weather = Weather(loss=random.choice([0, 0.05]), delay=random.choice([0, 0.2, 1]))
        play_for(world, guest, random.uniform(1, 8))
        mishap, seconds = (
            random.choice(["cut", "address", "stop", "suspend"]),
            random.uniform(1, 25),
        )
        if mishap == "cut":
            world.cut(guest)
        elif mishap == "address":
            world.change_address(seconds)
        else:
            world.put_to_sleep(random.choice([host, guest]), seconds, suspended=mishap == "suspend")
        play_for(world, guest, seconds)
        world.weather = Weather(delay=0.3)
        play_for(world, guest, 12)
    for session in (host, guest):  # so far, each round has ended once
        assert len(world.heard(session, RoundOver)) == len(world.histories()[session is guest])

    one, other = random.sample([host, guest], 2)
    if ending == "hang-up":
        one.close()
    elif ending == "cut and claim":
        world.change_address(75)
        play_for(world, guest, 75, claimer=host)
    elif ending == "stop and claim" or one is guest or turn_seconds:
        world.put_to_sleep(one, 75, suspended=one is guest and ending == "suspend and claim")
        play_for(world, guest, 75, claimer=other)
    else:  # a suspended host could never hear what a guest did before claiming, so nobody plays
        world.wait(TIE_SECONDS + 1)
        world.put_to_sleep(host, 75, suspended=True)
        world.wait(72)
        guest.claim()
        world.wait(HOLD_SECONDS + 10)
        host.claim()
    world.wait(12 + WAKING_SECONDS)

    at_host, at_guest = world.histories()
    assert at_host == at_guest
    assert at_host and not host.phase.is_seated and not guest.phase.is_seated
