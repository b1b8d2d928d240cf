"""The rules of an online match, with no sockets and no waiting."""

from random import Random

import pytest
from msgspec.structs import replace

from game.ai.opponent import Level, Opponent
from game.engine import Round, Rules, Side
from game.match.events import Lifted, Reason, Restored, RoundOver, RoundStarted, Slipped
from game.match.match import TIE_SECONDS, Refusal, Refused, Snapshot
from game.net.events import Connected, Failure, LinkLost, OpponentLeft
from game.net.online import Offer, Phase
from game.net.protocol.guest import GuestSession
from game.net.protocol.host import CLOCK_GRACE_SECONDS
from game.net.protocol.link import Link, Received
from game.net.protocol.messages import (
    Concede,
    Denial,
    Deny,
    End,
    Move,
    Moves,
    Pick,
    Propose,
    Seat,
    Start,
    Welcome,
)
from game.net.protocol.resend import KEPT
from tests.net.simulation import GAME_ID, Network, Pipe, World

X_WINS = "14253"
TIE = "123546879"
SIX_MARKS = "275891"


def seated(*args, moves="", **kwargs):
    world = World(*args, **kwargs)
    guest = world.join()
    world.play(guest, moves)
    return world, world.host, guest


def go_silent(world, seconds):
    world.weather.silent = True
    world.wait(seconds)
    world.weather.silent = False


def refusal(session, cell):
    with pytest.raises(Refused) as refused:
        session.choose(cell)
    return refused.value.why


def test_the_guest_learns_the_hosts_terms_and_both_start_a_round_once_connected():
    world, host, guest = seated(Rules.MEMORY, 3, 20)
    assert (guest.match.rules, guest.match.first_to, guest.turn_seconds) == (Rules.MEMORY, 3, 20)
    assert (host.opponent_name, guest.opponent_name) == ("Bob", "Ann")
    for session in (host, guest):
        assert world.events[session][-2:] == [
            Connected(session.side),
            RoundStarted(Side.X, Rules.MEMORY),
        ]


def test_nobody_can_move_without_an_opponent_in_reach():
    world = World()
    assert refusal(world.host, 5) is Refusal.NO_OPPONENT
    world.join()
    go_silent(world, 10)
    assert refusal(world.host, 5) is Refusal.NO_OPPONENT


def test_lifts_and_slips_are_seen_at_the_other_end():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    host.choose(5)
    host.choose(2)
    world.wait()
    assert world.events[guest][-2:] == [Slipped(Side.X, 5), Lifted(Side.X, 2)]


def test_the_next_round_needs_both_players_and_each_sees_the_others_offer():
    world, host, guest = seated(moves=X_WINS)
    guest.offer(Offer.NEXT_ROUND)
    host.offer(Offer.RESET)
    world.wait()
    assert (host.their_offer, guest.their_offer) == (Offer.NEXT_ROUND, Offer.RESET)
    assert host.match.result and guest.match.result
    host.offer(Offer.NEXT_ROUND)
    world.wait()
    for session in (host, guest):
        assert session.match.snapshot() == Snapshot(Round.of(starter=Side.O), score=(1, 0))
        assert session.my_offer is session.their_offer is None


@pytest.mark.parametrize(("first_to", "offer"), [(None, Offer.RESET), (1, Offer.NEXT_ROUND)])
def test_a_reset_or_a_new_match_clears_the_score(first_to, offer):
    world, host, guest = seated(first_to=first_to, moves=X_WINS)
    host.offer(offer)
    guest.offer(offer)
    world.wait()
    assert host.match.snapshot() == guest.match.snapshot() == Snapshot(Round.of(), first_to)


def test_an_offer_in_a_live_round_does_nothing():
    world, host, guest = seated(moves="5")
    host.offer(Offer.RESET)
    guest.offer(Offer.RESET)
    world.wait()
    assert host.match.round.moves == guest.match.round.moves == (5,)


def test_the_board_clears_itself_after_a_tie():
    world, host, guest = seated(Rules.CLASSIC, moves=TIE)
    world.wait(TIE_SECONDS - 0.5)
    assert guest.match.result.reason is Reason.FULL
    world.wait(1)
    assert host.match.round == guest.match.round == Round.of(Rules.CLASSIC, Side.O)


@pytest.mark.parametrize("loser", Side)
def test_either_player_can_resign(loser):
    world, host, guest = seated(moves="5")
    (host if loser is Side.X else guest).resign()
    world.wait()
    expected = [RoundOver(Round.of(moves=[5]), loser.other, Reason.RESIGNED)]
    assert world.heard(host, RoundOver) == world.heard(guest, RoundOver) == expected


@pytest.mark.parametrize(("moves", "loser"), [("", Side.X), ("5", Side.O)])
def test_running_out_of_time_loses_the_round(moves, loser):
    world, host, guest = seated(turn_seconds=5, moves=moves)
    world.wait(4)
    assert host.clock_left == pytest.approx(guest.clock_left, abs=0.2)
    assert host.match.result is None
    world.wait(1.5)
    assert host.match.result == guest.match.result
    assert (host.match.result.winner, host.match.result.reason) == (loser.other, Reason.TIME)


def test_the_clock_stands_still_while_reconnecting():
    world, host, guest = seated(turn_seconds=30, moves="5")
    world.wait(4)
    world.cut(guest)
    go_silent(world, 45)
    world.wait()
    assert host.clock_left == pytest.approx(26, abs=0.4)
    assert guest.clock_left == pytest.approx(host.clock_left, abs=0.2)


def test_a_guest_does_not_lose_on_time_to_a_move_that_never_reached_them():
    world, host, guest = seated(turn_seconds=5)
    world.weather.silent = True
    host.choose(5)
    go_silent(world, 20)
    world.wait()
    assert host.match.result is None
    assert guest.clock_left > 4.5


def test_the_host_enforces_the_clock_on_a_guest_who_ignores_it():
    world, host, guest = seated(turn_seconds=5, moves="5")
    guest._run_timers = lambda: None
    world.wait(5 + CLOCK_GRACE_SECONDS + 0.5)
    assert host.match.result.reason is guest.match.result.reason is Reason.TIME


def test_a_host_whose_opponent_left_keeps_the_score_for_the_next_guest():
    world, host, guest = seated(moves="5")
    guest.close()
    world.wait()
    assert host.phase is Phase.ALONE
    newcomer = world.join("Cy")
    assert newcomer.match.snapshot() == Snapshot(Round.of(starter=Side.O), score=(1, 0))
    assert host.match.snapshot() == newcomer.match.snapshot()


def test_a_reset_while_the_seat_is_held_frees_it_and_keeps_the_id():
    world, host, guest = seated(moves=X_WINS)
    go_silent(world, 10)
    host.reset()
    assert (host.phase, host.game_id) == (Phase.WAITING, GAME_ID)
    assert host.match.snapshot() == Snapshot(Round.of())
    world.wait()
    assert guest.failure.reason is Failure.SEAT_LOST
    assert world.join("Cy").phase is Phase.PLAYING


def test_a_host_cannot_reset_under_a_guest_who_is_there():
    _, host, _ = seated(moves="5")
    host.reset()
    assert (host.phase, host.match.round.moves) == (Phase.PLAYING, (5,))


def test_leaving_when_the_round_could_be_claimed_does_not_lose_it():
    world, host, _ = seated(moves="5")
    go_silent(world, 70)
    host.close()
    assert host.match.result.winner is Side.X


def test_a_seat_taken_over_comes_with_the_lifted_mark_and_the_slips():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    host.choose(5)
    host.choose(2)
    world.crash(guest)
    again = world.join()
    host.answer_seat_request(True)
    world.wait()
    assert again.match.snapshot() == host.match.snapshot()
    assert world.events[again] == [Restored(), Connected(Side.O)]


def test_a_round_too_long_for_one_message_can_be_taken_over():
    world, host, guest = seated()
    world.crash(guest)
    round_, perfect = Round.of(moves=[5]), Opponent(Level.PERFECT, Random(1))
    while round_.position not in (seen := list(round_.positions()))[:-1]:
        round_ = round_.play(perfect.choose(round_.position))
    loop = round_.moves[seen.index(round_.position) :]
    host.match.restore(Snapshot(Round.of(moves=round_.moves + loop * (9000 // len(loop)))))
    again = world.join()
    host.answer_seat_request(True)
    world.wait()
    assert len(again.match.round.moves) > 8192
    assert again.match.round == host.match.round


def test_the_seats_owner_comes_before_anyone_who_asks_for_it():
    world, host, guest = seated(moves="5")
    world.cut(guest)
    link = world.links.pop(guest)
    stranger, another = world.join("Cy"), world.join("Di")
    assert (host.seat_request, another.failure.reason) == ("Cy", Failure.FULL)
    world.links[guest] = link
    world.wait()
    assert (host.seat_request, stranger.failure.reason) == (None, Failure.FULL)
    assert guest.phase is Phase.PLAYING


def test_a_request_for_the_seat_ends_when_the_asker_gives_up():
    world, host, guest = seated()
    world.crash(guest)
    world.join("Cy").close()
    world.wait()
    assert (host.seat_request, host.phase) == (None, Phase.RECONNECTING)


def test_a_guest_who_has_missed_more_than_is_kept_must_join_again():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    world.weather.silent = True
    for _ in range(KEPT + 1):
        host.choose(5)
    go_silent(world, 10)
    world.wait()
    assert (guest.failure.reason, host.phase) == (Failure.SEAT_LOST, Phase.RECONNECTING)


@pytest.mark.parametrize(
    ("sender", "moves", "act"),
    [
        ("guest", "5", Move(1, 0, 1)),
        ("guest", "5", Move(2, 1, 1)),
        ("guest", "5", Pick(1, 1, 1)),
        ("guest", "5", End(1, 1, Side.X, Reason.RESIGNED)),
        ("guest", "5", Propose(1, Offer.RESET)),
        ("guest", "5", Concede(7, Reason.RESIGNED)),
        ("guest", X_WINS, Start(1, Offer.RESET)),
        ("guest", X_WINS, Concede(1, Reason.RESIGNED)),
        ("host", SIX_MARKS, Move(1, 6, 3)),
        ("host", "5", End(1, 1, Side.O, Reason.RESIGNED)),
        ("host", "5", End(1, 1, Side.O, Reason.TIME)),
        ("host", "51", End(1, 0, Side.X, Reason.RESIGNED)),
        ("host", "5", Start(1, Offer.RESET)),
        ("host", X_WINS, Start(1, Offer.NEXT_ROUND)),
        ("host", "5", Moves("123")),
    ],
    ids=str,
)
def test_an_act_that_the_rules_do_not_allow_changes_nothing(sender, moves, act):
    world, host, guest = seated(Rules.MEMORY, moves=moves)
    before = host.match.snapshot()
    world.forge(host if sender == "host" else guest, guest, act)
    assert host.match.snapshot() == guest.match.snapshot() == before
    assert host.their_offer is None
    assert not world.heard(host, LinkLost | OpponentLeft)


def greeted(*answers):
    """A guest to whom a host has said these things."""
    world, network = World(), Network()
    guest = GuestSession(GAME_ID, "", "0" * 32, network, world.time)
    link = Link(Pipe(world), network.notices.append, world.time, dialled=True)
    network.notices.extend(Received(link, answer) for answer in answers)
    guest.poll()
    return guest


@pytest.mark.parametrize(
    ("cells", "changes"),
    [
        ("55", {}),
        (X_WINS, {}),
        (X_WINS, {"winner": Side.O, "reason": Reason.LINE}),
        ("5", {"winner": Side.X, "reason": Reason.LINE}),
        ("5", {"reason": Reason.FULL}),
        ("5", {"score": (4, 0)}),
    ],
)
def test_a_guest_refuses_a_match_that_cannot_be(cells, changes):
    seat = Seat("", Rules.INFINITE, 3, None, 1, Side.X, (0, 0), (0, 0), False, None, None)
    assert greeted(Welcome(0, None), Moves("5"), seat).phase is Phase.PLAYING
    guest = greeted(Welcome(0, None), Moves(cells), replace(seat, **changes))
    assert guest.failure.reason is Failure.PROTOCOL


@pytest.mark.parametrize(("version", "advice"), [(2, "You should"), (0, "They should")])
def test_another_version_says_who_should_update(version, advice):
    failure = greeted(Deny(Denial.VERSION, version)).failure
    assert failure.reason is Failure.VERSION
    assert f"{advice} update" in failure.message


def test_the_clock_waits_while_a_taken_over_memory_round_is_shown_again():
    world = World(Rules.MEMORY, turn_seconds=3)
    guest = world.join()
    world.play(guest, "275")
    world.crash(guest)
    newcomer = world.join()
    world.host.answer_seat_request(True)
    world.wait(4.5)
    assert (world.host.clock_left, newcomer.clock_left) == (3, 3)
    world.wait(4)
    assert world.host.match.result.reason is Reason.TIME
