"""The solver's knowledge in a player's words. Every sentence is true of its position."""

from dataclasses import dataclass

from game.engine import Outcome, Position, Verdict, evaluate_moves
from game.engine.bitboard import HAS_LINE, bit

_CELL_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


@dataclass(frozen=True)
class Hint:
    cell: int
    reason: str
    oldest: int | None  # the mover's mark that this move takes off the board


def hint(position: Position) -> Hint:
    """A best move, always the same one, and why. Raises `ValueError` if the round is over."""
    if position.is_over:
        raise ValueError("there is no move to hint at: the round is over")
    verdicts = evaluate_moves(position)
    cell = max(verdicts, key=lambda cell: verdicts[cell].rank)
    return Hint(cell, _reason(position, cell, verdicts), position.oldest)


def label(verdict: Verdict) -> str:
    """A move's verdict, counted in the moves of the player who makes it."""
    if verdict.outcome is Outcome.DRAW:
        return "Draw"
    moves = verdict.own_moves
    return f"Win in {moves}" if verdict.outcome is Outcome.WIN else f"Lose in {moves}"


def cell_name(cell: int) -> str:
    return _CELL_NAMES[cell - 1]


def threats(position: Position) -> set[int]:
    """The free cells on which the waiting side would win, were it their move."""
    marks = position.marks(position.to_move.other)
    return {c for c in position.legal_moves if HAS_LINE[marks.place(c, position.rules).board]}


def _reason(position: Position, cell: int, verdicts: dict[int, Verdict]) -> str:
    verdict = verdicts[cell]
    if verdict.plies == 1:
        return "This makes three in a row and wins."
    if verdict.outcome is Outcome.LOSS:
        return _why_lost(position, cell, verdict)
    real_threats, moves = threats(position), verdict.own_moves
    if cell in real_threats and moves:
        return f"This blocks a line and wins in {moves} moves."
    if cell in real_threats:
        return "This blocks a line. It is the only safe move."
    if moves:
        merit = f"This wins in {moves} moves."
    elif sum(each.outcome is Outcome.DRAW for each in verdicts.values()) == 1:
        merit = "Only this move is safe."
    else:
        merit = "This keeps it even."
    if not real_threats and _apparent_threats(position) - {cell}:
        return f"No need to block: their oldest mark leaves first. {merit}"
    return merit


def _why_lost(position: Position, cell: int, verdict: Verdict) -> str:
    if verdict.plies != 2:
        if cell in threats(position):
            return "Every move loses to perfect play. This blocks a line and lasts longest."
        return "Every move loses to perfect play. This one lasts longest."
    if len(threats(position)) > 1:
        return "Every move loses: they can make a line in two places."
    return "Every move loses: your oldest mark leaves, and that opens their line."


def _apparent_threats(position: Position) -> set[int]:
    """What `threats` would be if no mark ever left."""
    board = position.marks(position.to_move.other).board
    return {cell for cell in position.legal_moves if HAS_LINE[board | bit(cell)]}
