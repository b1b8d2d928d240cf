"""Dealt starts, the slip limit and the players' names online, also with a game that lacks them."""

import pytest

from game.ai.deals import Dealer
from game.engine import Rules, Side
from game.match.events import Moved, Reason, RoundOver, RoundStarted
from game.match.match import Refusal, Refused
from game.match.referee import DEAL_SECONDS
from game.net.events import Failure
from game.net.mode import OnlineMode
from game.net.online import Offer
from game.net.protocol import messages as m
from game.net.protocol.seat import online_seating
from tests.net.simulation import World

SIX_MARKS = "275891"
WHOLE_DEAL = 4 * DEAL_SECONDS + 0.5


def results(world, *ends):
    return [(end.match.result.winner, end.match.result.reason) for end in (world.host, *ends)]


def test_both_ends_are_dealt_the_same_moves_at_a_pace_and_a_new_deal_each_round():
    world = World(turn_seconds=5, dealt=True)
    guest, deals = world.join(), set()
    for _ in range(3):
        assert guest.match.round.moves == () and guest.clock_left is None
        with pytest.raises(Refused) as refusal:
            guest.choose(5)
        assert refusal.value.why is Refusal.DEALING
        world.wait(WHOLE_DEAL)
        assert guest.match.round.moves == world.host.match.round.moves == world.host.match.deal
        assert guest.clock_left > 4
        deals.add(guest.match.deal)
        guest.resign()
        world.wait()
        for end in (world.host, guest):
            end.offer(Offer.NEXT_ROUND)
        world.wait()
    assert len(deals) == 3
    assert {event.dealt for event in world.heard(guest, RoundStarted)} == {4}


@pytest.mark.parametrize("seconds", [0, 0.6, 1.7])
@pytest.mark.parametrize("act", ["resign", "close"])
@pytest.mark.parametrize("side", Side)
def test_a_round_that_is_given_up_during_the_deal_has_one_result(side, act, seconds):
    world = World(dealt=True)
    guest = world.join()
    world.wait(seconds)
    getattr(guest if side is Side.O else world.host, act)()
    world.wait()
    (at_host,), (at_guest,) = (world.heard(end, RoundOver) for end in (world.host, guest))
    assert at_host == at_guest
    assert (at_host.winner, len(at_host.round.moves), at_host.dealt) == (side.other, 4, 4)


def test_a_move_hurries_the_deal_of_an_end_that_is_behind():
    world = World(dealt=True)
    guest = world.join()
    world.put_to_sleep(guest, WHOLE_DEAL + 1)
    world.wait(WHOLE_DEAL)
    world.host.choose(world.host.match.position.legal_moves[0])
    world.wait(1.1)
    assert [move.cell for move in world.heard(guest, Moved)] == [*world.host.match.round.moves]


def test_the_last_slip_loses_the_round_at_both_ends():
    world = World(Rules.MEMORY, slip_limit=2)
    guest = world.join()
    world.play(guest, SIX_MARKS + "3")
    guest.choose(8)
    guest.choose(1)
    world.wait()
    assert results(world, guest) == [(Side.X, Reason.SLIPS)] * 2


def test_a_last_slip_that_crosses_the_hosts_timeout_gives_way_to_it():
    world = World(Rules.MEMORY, turn_seconds=2, slip_limit=1)
    guest = world.join()
    world.play(guest, SIX_MARKS + "3")
    guest.choose(8)
    world.forge(world.host, guest, m.End(1, 7, Side.O, Reason.TIME))
    assert (guest.match.result.reason, guest.match.score[Side.X]) == (Reason.TIME, 1)


def test_a_guest_whose_game_lacks_the_options_plays_without_them_and_the_host_is_told(monkeypatch):
    monkeypatch.setattr(m, "FEATURES", ())
    world = World(Rules.MEMORY, dealt=True, slip_limit=1)
    guest = world.join()
    assert OnlineMode(lambda: world.host).view().note == (
        "No dealt starts or slip limit: your opponent's game is an older version."
    )
    world.play(guest, SIX_MARKS + "3")
    guest.choose(8)
    world.wait()
    assert (world.host.match.result, guest.match.result, guest.match.deal) == (None, None, ())
    guest.close()
    monkeypatch.undo()
    world.wait()
    later = world.join("Cy")
    assert (len(later.match.deal), later.match.slip_limit, world.host.left_out) == (4, 1, ())


def test_an_older_game_that_takes_the_seat_over_hears_of_no_slip_limit(monkeypatch):
    world = World(Rules.MEMORY, slip_limit=1)
    guest = world.join()
    world.play(guest, SIX_MARKS)
    world.host.choose(5)
    world.crash(guest)
    monkeypatch.setattr(m, "FEATURES", ())
    older = world.join("Cy")
    world.host.answer_seat_request(True)
    world.wait()
    assert (older.match.result.reason, older.match.score[Side.O]) == (Reason.RESIGNED, 1)


@pytest.mark.parametrize("deal", [(1, 1, 2, 3), (1, 4, 2, 5, 3)])
def test_a_deal_that_cannot_be_is_refused(deal, monkeypatch):
    monkeypatch.setattr(Dealer, "__call__", lambda _: deal)
    world = World(dealt=True)
    assert world.join().failure.reason is Failure.PROTOCOL


@pytest.mark.parametrize(
    ("host", "guest", "names"),
    [("Ann", "Bob", ("Ann", "Bob")), ("", "Player 1", ("Player 1", "Player 2"))],
)
def test_both_ends_give_the_same_names_to_the_same_sides(host, guest, names):
    assert online_seating(Side.X, host, guest).names == names
    assert online_seating(Side.O, guest, host).names == names
