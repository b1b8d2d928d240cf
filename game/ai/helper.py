"""The helper, which evens out a game by stopping one player's worst moves.

Its *sight* is how many plies ahead it looks for a loss. That follows the player's results, so that
they come to win about half of their rounds.
"""

from typing import NamedTuple

from game.ai.review import Threat, winning_move
from game.engine import Outcome, Position, evaluate_moves

FIRST_SIGHT = 2
MAX_SIGHT = 10
_STEP = 2


class Stop(NamedTuple):
    """Why a move was stopped. It holds what would go wrong, and never a better move."""

    cell: int  # the one that was chosen
    threat: Threat | None = None  # the opponent's reply, or None if the move passes up a win
    moves: int = 0  # how many the opponent would need to win, that reply included
    pair: tuple[int, ...] = ()  # the player's two marks of the line that was passed up


def next_sight(sight: int, won: bool) -> int:
    """After a round that the player won or lost."""
    return max(0, sight - _STEP) if won else min(MAX_SIGHT, sight + _STEP)


def stop(position: Position, cell: int, sight: int) -> Stop | None:
    """Stops a move that passes up a win in one, or that loses within sight while another doesn't.

    A cell that can't be played is not stopped: the rules refuse it.
    """
    verdicts = evaluate_moves(position)
    if cell not in verdicts or verdicts[cell].plies == 1:
        return None
    if any(each.plies == 1 for each in verdicts.values()):
        line = winning_move(position).line or ()
        return Stop(cell, pair=tuple(filter(position.owner, line)))
    losses = {
        each: verdict.plies // 2
        for each, verdict in verdicts.items()
        if verdict.outcome is Outcome.LOSS and verdict.plies and verdict.plies <= sight
    }
    if cell not in losses or len(losses) == len(verdicts):
        return None
    after = position.play(cell)
    threat = winning_move(after)
    # A win in two is a line through a blocker that must leave. In Memory it would show the order.
    if losses[cell] == 2 and position.rules.shows_oldest:
        trapped = after.play(threat.cell)
        threat = threat._replace(line=winning_move(trapped.play(trapped.legal_moves[0])).line)
    return Stop(cell, threat, losses[cell])
