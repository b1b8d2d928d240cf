"""Bringing this end's round into line with the other end's, when the two may be a move apart."""

from game.engine import Side
from game.match.events import Reason
from game.match.match import Match
from game.net.protocol.messages import LastRound

FORFEITS = (Reason.RESIGNED, Reason.TIME, Reason.LEFT, Reason.SLIPS)


def finish_deal(match: Match) -> None:
    """Each end shows the deal at its own pace, so whatever comes next first hurries it up."""
    while cell := match.next_dealt:
        match.play(match.to_move, cell)


def last_round(match: Match, number: int, forfeit: tuple[Side, Reason] | None = None) -> LastRound:
    """`forfeit` is the winner and the reason, if the round has no result yet."""
    finish_deal(match)
    moves = match.round.moves
    winner, reason = match.snapshot().ended or forfeit or (None, None)
    return LastRound(number, len(moves), moves[-1] if moves else None, winner, reason)


def forfeit_at(match: Match, ply: int, loser: Side, reason: Reason) -> None:
    """Ends the round as the other end has, taking back whatever it had not seen."""
    result = match.result
    differs = result and (result.winner, result.reason) != (loser.other, reason)
    if differs or len(match.round.moves) > ply:
        match.go_back(match.round.after(ply))
    match.forfeit(loser, reason)


def adopt(match: Match, last: LastRound, them: Side) -> None:
    """Makes the round stand as it does at the other end, if they are at most a move apart."""
    finish_deal(match)
    ahead = len(match.round.moves) - last.ply
    can_play = last.cell in match.position.legal_moves and not match.result
    if last.cell and ahead == -1 and match.to_move is them and can_play:
        match.play(them, last.cell)
        ahead = 0
    is_level = ahead == 0 and not match.position.is_over
    crossed = ahead == 1 and match.to_move is them
    if last.winner and last.reason in FORFEITS and (is_level or crossed):
        forfeit_at(match, last.ply, last.winner.other, last.reason)
