"""Who sits where, and the match as the host describes it to a new guest, who checks it."""

from game.ai.deals import DEAL_PLIES, Deal
from game.engine import IllegalMove, Round, Rules, Side
from game.match.events import Reason
from game.match.match import ModeName, Snapshot, result_fits
from game.match.names import chosen
from game.match.recording import Seating
from game.match.roster import Player
from game.net.protocol import messages as m


def online_seating(side: Side, own_name: str, their_name: str) -> Seating:
    """Both ends start out as Player 1, so a name that nobody chose goes by its side."""
    x, o = (own_name, their_name) if side is Side.X else (their_name, own_name)
    players = Player("", chosen(x), number=1), Player("", chosen(o), number=2)
    return Seating(ModeName.ONLINE, players, side)


def describe(state: Snapshot, name: str, turn_seconds: int | None, number: int) -> list[m.Act]:
    cells = write_cells(state.round.moves)
    winner, reason = state.ended or (None, None)
    if reason is Reason.SLIPS and not state.slip_limit:  # a guest who knows no limit came after it
        reason = Reason.RESIGNED
    seat = m.Seat(
        name=name,
        rules=state.round.rules,
        first_to=state.first_to,
        turn_seconds=turn_seconds,
        round=number,
        starter=state.round.starter,
        score=state.score,
        slips=state.slips,
        lifted=state.lifted,
        winner=winner,
        reason=reason,
        deal=write_cells(state.deal),
        slip_limit=state.slip_limit,
    )
    starts = range(0, len(cells), m.MAX_CELLS)
    return [*(m.Moves(cells[start : start + m.MAX_CELLS]) for start in starts), seat]


def checked_state(seat: m.Seat, cells: str) -> Snapshot | None:
    """The match that the host describes, if the rules allow it."""
    try:
        round_ = Round.of(seat.rules, seat.starter, map(int, cells))
    except IllegalMove:
        return None
    deal = checked_deal(seat.deal, seat.rules)
    # A round that someone has left is never handed on: a new guest gets a new round.
    possible = result_fits(round_.position, seat.winner, seat.reason) and seat.reason != Reason.LEFT
    if not possible or (seat.first_to and max(seat.score) > seat.first_to):
        return None
    if deal is None or (cells and not cells.startswith(seat.deal)):
        return None
    return Snapshot(
        round_,
        seat.first_to,
        seat.score,
        seat.slips,
        seat.lifted,
        ended=(seat.winner, seat.reason) if seat.reason else None,
        deal=deal,
        slip_limit=seat.slip_limit if seat.rules.must_pick else None,
    )


def checked_deal(cells: str, rules: Rules) -> Deal | None:
    """Empty for a round that starts from the empty board, and None for a deal that cannot be."""
    if cells and not (rules.marks_leave and len(set(cells)) == len(cells) == DEAL_PLIES):
        return None
    return tuple(map(int, cells))


def write_cells(cells: tuple[int, ...]) -> str:
    return "".join(map(str, cells))
