"""A host and a guest, with no sockets and no waiting."""

from random import Random

import pytest
from msgspec.structs import replace

from game.ai.opponent import Level, Opponent
from game.engine import Round, Rules, Side
from game.match.events import Lifted, Moved, Reason, RoundStarted, Slipped
from game.match.match import TIE_SECONDS, Refusal, Refused
from game.match.modes.mode import CommandId
from game.match.party.state import BoardState
from game.match.referee import DEAL_SECONDS
from game.net.events import Connected, Failure, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.messages import BOARD_CELLS, MAX_LINE_BYTES, Bye, Moves, Order, State
from tests.net.players import SIX_MARKS, X_WINS
from tests.net.simulation import World

X, O = Side.X, Side.O  # noqa: E741
WHOLE_DEAL = 4 * DEAL_SECONDS + 0.5


def seated(*terms, moves="", **options):
    world = World(*terms, **options)
    guest = world.join()
    world.play(moves)
    return world, world.host, guest


def take_over(world, crashed):
    world.crash(crashed)
    world.wait()
    again = world.join(crashed.hello.name)
    world.host.press(CommandId.ADMIT)
    world.wait()
    return again


def refusal(copy, cell):
    with pytest.raises(Refused) as refused:
        copy.choose(cell)
    return refused.value.why


def test_the_guest_learns_the_hosts_terms_and_both_start_a_round_once_connected():
    _, host, guest = seated(Rules.MEMORY, 3, turn_seconds=15, slip_limit=2)
    match = guest.match
    assert (match.rules, match.first_to, match.slip_limit) == (Rules.MEMORY, 3, 2)
    assert guest.table.presence.turn_seconds == 15
    started = RoundStarted(X, Rules.MEMORY, 0, ("Ann", "Bob"))
    for copy, side in ((host, X), (guest, O)):
        assert copy.heard(Connected | RoundStarted) == [Connected(side), started]


@pytest.mark.parametrize(("given", "shown"), [("", "Player 2"), ("ann", "ann 2")])
def test_both_ends_give_the_same_two_names(given, shown):
    world = World()
    for copy in (world.join(given), world.host):
        assert copy.heard(RoundStarted)[0].names == ("Ann", shown)


def test_a_guest_shows_its_own_move_at_once_and_cannot_move_without_a_link():
    world, host, guest = seated(moves="5")
    guest.choose(1)
    assert (guest.match.round.moves, host.match.round.moves) == ((5, 1), (5,))
    world.agree()
    world.play("9")
    world.go_silent(10)
    assert refusal(guest, 2) is Refusal.NO_CONNECTION


def test_lifts_and_slips_are_seen_at_the_other_end():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    host.choose(5)
    host.choose(2)
    world.wait()
    assert guest.heard(Slipped | Lifted) == [Slipped(X, 5), Lifted(X, 2)]


def test_the_last_slip_loses_the_round_at_both_ends():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS + "3", slip_limit=2)
    guest.choose(8)
    guest.choose(1)
    world.wait()
    assert host.results == guest.results == [(X, Reason.SLIPS, SIX_MARKS + "3")]


def test_the_next_round_needs_both_players():
    world, host, guest = seated(moves=X_WINS)
    guest.press(CommandId.READY)
    world.wait(30)
    assert host.match.result and guest.match.result
    host.press(CommandId.READY)
    world.agree()
    assert (guest.match.round, guest.match.score) == (Round.of(starter=O), {X: 1, O: 0})


@pytest.mark.parametrize(("first_to", "wish"), [(None, CommandId.RESET), (1, CommandId.REMATCH)])
@pytest.mark.parametrize("at_once", [False, True])
def test_a_reset_or_a_rematch_calls_both_up_and_clears_the_score(first_to, wish, at_once):
    world, host, guest = seated(Rules.INFINITE, first_to, moves=X_WINS)
    guest.press(wish)
    if at_once:
        host.press(wish)
    world.wait()
    for copy in (host, guest):
        if CommandId.KEEP in copy.offered:  # Reset Game is then the way to agree
            copy.press(CommandId.RESET)
        elif CommandId.READY in copy.offered:
            copy.press(CommandId.READY)
    world.wait()
    for copy in (host, guest):
        assert (copy.match.round, copy.match.score) == (Round.of(), {X: 0, O: 0})


def test_the_board_clears_itself_after_a_tie():
    world, host, guest = seated(Rules.CLASSIC, moves="123546879")
    world.wait(TIE_SECONDS - 0.5)
    assert guest.match.result.reason is Reason.FULL
    world.wait(1)
    assert host.match.round == guest.match.round == Round.of(Rules.CLASSIC, O)


@pytest.mark.parametrize("loser", Side)
def test_either_player_can_resign(loser):
    world, host, guest = seated(moves="5")
    (host if loser is X else guest).press(CommandId.RESIGN)
    world.wait()
    assert host.results == guest.results == [(loser.other, Reason.RESIGNED, "5")]


def test_both_ends_are_dealt_the_same_moves_and_a_new_deal_each_round():
    world, host, guest = seated(turn_seconds=5, dealt=True)
    for _ in range(3):
        assert (guest.table.clock_left, refusal(guest, 5)) == (None, Refusal.DEALING)
        world.wait(WHOLE_DEAL)
        assert guest.match.round.moves == host.match.round.moves == host.match.deal
        assert guest.table.clock_left > 4
        guest.press(CommandId.RESIGN)
        world.wait()
        for copy in (host, guest):
            copy.press(CommandId.READY)
        world.wait()
    assert len({moves for _, _, moves in guest.results}) == 3
    assert {event.dealt for event in guest.heard(RoundStarted)} == {4}


def test_a_guest_that_sleeps_through_the_deal_is_told_every_move():
    world, host, guest = seated(dealt=True)
    world.put_to_sleep(guest, WHOLE_DEAL + 1)
    world.wait(WHOLE_DEAL)
    host.choose(host.match.position.legal_moves[0])
    world.wait(1.1)
    assert [move.cell for move in guest.heard(Moved)] == [*host.match.round.moves]


@pytest.mark.parametrize(("moves", "loser"), [("", X), ("5", O)])
def test_running_out_of_time_loses_the_round(moves, loser):
    world, host, guest = seated(turn_seconds=5, moves=moves)
    world.wait(4)
    assert host.table.clock_left == pytest.approx(guest.table.clock_left, abs=0.2)
    assert host.match.result is None
    world.wait(3)  # the last moment waits for the mover's next ping
    assert host.results == guest.results == [(loser.other, Reason.TIME, moves)]


def test_the_clock_stands_still_while_the_mover_is_away():
    world, host, guest = seated(turn_seconds=30, moves="5")
    world.wait(4)
    world.cut(guest)
    world.go_silent(45)
    world.wait()
    assert host.table.clock_left == pytest.approx(26, abs=0.4)
    assert guest.table.clock_left == pytest.approx(host.table.clock_left, abs=0.2)


def test_a_guest_does_not_lose_on_time_to_a_move_that_never_reached_them():
    world, host, guest = seated(turn_seconds=5)
    host.choose(5)
    world.go_silent(20)
    world.wait()
    assert host.match.result is None
    assert guest.table.clock_left > 4.5


def test_a_player_taken_over_comes_with_the_lifted_mark_and_the_slips():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    host.choose(5)
    host.choose(2)
    again = take_over(world, guest)
    assert (again.match.round, again.match.lifted) == (host.match.round, 2)
    assert again.match.slips == {X: 1, O: 0}
    assert again.heard(Connected | RoundStarted | Moved) == [Connected(O)]
    assert host.heard(LinkLost | LinkRestored | OpponentLeft) == [LinkLost(), LinkRestored()]


def test_the_clock_waits_while_a_taken_over_memory_round_is_shown_again():
    world, host, guest = seated(Rules.MEMORY, turn_seconds=5, moves="275")
    again = take_over(world, guest)
    left = host.table.clock_left
    world.wait(1)
    assert again.table.recap.running
    assert host.table.clock_left == again.table.clock_left == left
    world.wait(15)
    assert again.match.result.reason is Reason.TIME


def test_the_players_own_copy_comes_before_one_that_asks_for_them():
    world, host, guest = seated(moves="5")
    world.cut(guest)
    link = world.links.pop(guest)
    world.wait()
    stranger = world.join("Bob")
    assert stranger.connection.waiting.taking_over == "Bob"
    world.links[guest] = link
    world.wait()
    assert (host.table.applicants, stranger.failure.reason) == ({}, Failure.DECLINED)
    assert guest.connection.is_linked


@pytest.mark.parametrize(
    ("name", "may_watch", "wanted"),
    [("Ann", True, "Ann 2"), ("Cy", False, "Ann 2"), ("Cy", True, None)],
)
def test_a_restarted_copy_asks_for_a_player_whose_name_was_given_a_number(name, may_watch, wanted):
    world = World()
    world.crash(world.join("Ann"))
    world.wait()
    waiting = world.join(name, may_watch=may_watch).connection.waiting
    assert (waiting and waiting.taking_over) == wanted


def test_a_copy_whose_player_was_taken_over_is_told_so():
    world, _, guest = seated(moves="5")
    world.put_to_sleep(guest, 20)
    world.wait(10)
    world.join("Bob")
    world.host.press(CommandId.ADMIT)
    world.wait(11)
    assert guest.failure.reason is Failure.SEAT_LOST


@pytest.mark.parametrize("who", ["asker", "host"])
def test_waiting_to_be_let_in_ends_when_either_end_goes(who):
    world, host, guest = seated(moves="5")
    world.crash(guest)
    world.wait()
    asker = world.join("Bob")
    world.quit(asker) if who == "asker" else world.crash(host)
    world.wait(6)
    assert (
        asker.failure.reason is Failure.UNREACHABLE if who == "host" else not host.table.applicants
    )


def test_a_guest_that_has_missed_hundreds_of_acts_catches_up():
    world, host, guest = seated(Rules.MEMORY, moves=SIX_MARKS)
    for _ in range(300):
        host.choose(5)
    world.go_silent(10)
    world.agree()
    assert guest.match.slips[X] == 300


def endless_moves(count):
    """The first moves of a round that never ends."""
    round_, perfect = Round.of(moves=[5]), Opponent(Level.PERFECT, Random(1))
    while round_.position not in (seen := list(round_.positions()))[:-1]:
        round_ = round_.play(perfect.choose(round_.position))
    return (round_.moves + round_.moves[seen.index(round_.position) :] * count)[:count]


def test_a_round_too_long_for_one_line_reaches_players_latecomers_and_the_podium():
    world, host, guest = seated(Rules.INFINITE, 1)
    count = (MAX_LINE_BYTES // BOARD_CELLS + 1) * BOARD_CELLS
    moves = endless_moves(count + 2)
    for cell in moves[:-4]:
        host.match.choose(host.match.to_move, cell)
    world.agree()
    world.play(moves[-4:])  # the board's moves start again within these
    watcher = world.join("Cy")
    guest.press(CommandId.RESIGN)
    world.wait()
    for copy in (guest, watcher, world.join("Di")):
        assert [played.result.round.moves for played in copy.match.rounds] == [moves]
    for copy in (host, guest):
        assert not copy.heard(LinkLost)
    host.press(CommandId.LOBBY)
    world.wait()
    assert guest.match.round.moves == ()


@pytest.mark.parametrize(
    ("moves", "order"),
    [
        ("", {"cell": 1}),
        ("5", {"cell": 5}),
        ("5", {"cell": 1, "age": (0, 1)}),
        ("5", {"cell": 1, "age": (0, -1)}),
        ("5", {"cell": 1, "age": (1, 0)}),
        ("5", {"press": "resign", "age": (1, 0)}),
        ("5", {"press": "reset"}),
        ("5", {"press": "guess O"}),
        ("5", {"press": "dance"}),
        ("5", {"name": "Ann"}),
        (SIX_MARKS + "3", {"cell": 4}),
        (X_WINS, {"cell": 9}),
        (X_WINS, {"press": "resign"}),
        (X_WINS, {"press": "finish"}),
    ],
    ids=str,
)
def test_an_order_that_is_stale_or_against_the_rules_changes_nothing(moves, order):
    world, host, guest = seated(Rules.MEMORY, moves=moves)
    world.wait()
    before, fields = (host.table.state, host.match.snapshot()), dict(order)
    step = tuple(
        now - age for now, age in zip(before[0].step, fields.pop("age", (0, 0)), strict=True)
    )
    world.forge(guest, guest, Order(step, **fields))
    assert (host.table.state, host.match.snapshot()) == before
    assert not host.heard(LinkLost | OpponentLeft)


@pytest.mark.parametrize(
    "board",
    [
        {"moves": "55"},
        {"moves": "50"},
        {"moves": X_WINS},
        {"moves": X_WINS, "winner": O, "reason": Reason.LINE},
        {"moves": "5", "winner": X, "reason": Reason.LINE},
        {"moves": "5", "reason": Reason.FULL},
    ],
    ids=str,
)
def test_a_guest_refuses_a_round_that_cannot_be(board):
    world, host, guest = seated()
    table = host.table.state.public()
    state = State(
        step=table.step,
        stage=table.stage,
        rules=Rules.INFINITE,
        names=("Ann", "Bob"),
        side=O,
        board=BoardState(X, "5"),
        you=guest.player.id,
        table=table,
    )
    world.forge(host, guest, state)
    assert (guest.failure, guest.match.round.moves) == (None, (5,))
    world.forge(host, guest, replace(state, board=BoardState(X, **board)))
    assert (guest.failure.reason, guest.results) == (Failure.PROTOCOL, [])


def test_a_guest_refuses_moves_that_leave_a_gap():
    world, host, guest = seated()
    world.forge(host, guest, Moves(BOARD_CELLS, "1"))
    assert guest.failure.reason is Failure.PROTOCOL


def test_a_deal_that_cannot_be_is_refused(monkeypatch):
    monkeypatch.setattr("game.ai.deals.Dealer.__call__", lambda _: (1, 1, 2, 3))
    assert World(dealt=True).join().failure.reason is Failure.PROTOCOL


def test_a_goodbye_cannot_take_a_round_from_the_player_who_stays():
    world, host, guest = seated(moves="51")
    world.forge(guest, guest, Bye(may_return=True))
    assert host.results == [(X, Reason.LEFT, "51")]
