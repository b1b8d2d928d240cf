"""The solver's knowledge in a player's words. Every sentence is true of its position."""

from dataclasses import dataclass

from game.engine import Outcome, Position, Verdict, evaluate_moves
from game.engine.bitboard import HAS_LINE, bit
from game.i18n import N_, NN_, _, ngettext, pgettext

_CELL_NAMES = (
    # Translators: the nine cells, for a screen reader. A name stands alone, after a colon.
    *(N_("top left"), N_("top middle"), N_("top right")),
    *(N_("middle left"), N_("centre"), N_("middle right")),
    *(N_("bottom left"), N_("bottom middle"), N_("bottom right")),
)


@dataclass(frozen=True)
class Hint:
    cell: int
    reason: str  # not yet translated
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
        # Translators: this and the next two label a move, inside its cell: about 10 letters. Draw
        # means that neither side can force a win. The count is of moves.
        return pgettext("verdict", "Draw")
    moves = verdict.own_moves or 0
    if verdict.outcome is Outcome.WIN:
        return ngettext("Win in {count}", "Win in {count}", moves)
    return ngettext("Lose in {count}", "Lose in {count}", moves)


def cell_name(cell: int) -> str:
    return _(_CELL_NAMES[cell - 1])


def threats(position: Position) -> set[int]:
    """The free cells on which the waiting side would win, were it their move."""
    marks = position.marks(position.to_move.other)
    return {c for c in position.legal_moves if HAS_LINE[marks.place(c, position.rules).board]}


def false_threats(position: Position) -> set[int]:
    """The free cells on which the waiting side would win, but for its oldest mark leaving."""
    board = position.marks(position.to_move.other).board
    return {c for c in position.legal_moves if HAS_LINE[board | bit(c)]} - threats(position)


def _reason(position: Position, cell: int, verdicts: dict[int, Verdict]) -> str:
    verdict = verdicts[cell]
    if verdict.plies == 1:
        return N_("This makes three in a row and wins.")
    if verdict.outcome is Outcome.LOSS:
        return _why_lost(position, cell, verdict)
    real_threats, moves = threats(position), verdict.own_moves
    if cell in real_threats and moves:
        return NN_(
            "This blocks a line and wins in {count} move.",
            "This blocks a line and wins in {count} moves.",
            moves,
        )
    if cell in real_threats:
        return N_("This blocks a line. It is the only safe move.")
    if moves:
        merit = NN_("This wins in {count} move.", "This wins in {count} moves.", moves)
    elif sum(each.outcome is Outcome.DRAW for each in verdicts.values()) == 1:
        merit = N_("Only this move is safe.")
    else:
        merit = N_("This keeps it even.")
    if not real_threats and false_threats(position) - {cell}:
        # Translators: {advice} is a whole sentence, such as "This keeps it even."
        return N_("No need to block: their oldest mark leaves first. {advice}", advice=merit)
    return merit


def _why_lost(position: Position, cell: int, verdict: Verdict) -> str:
    if verdict.plies != 2:
        if cell in threats(position):
            return N_("Every move loses to perfect play. This blocks a line and lasts longest.")
        return N_("Every move loses to perfect play. This one lasts longest.")
    if len(threats(position)) > 1:
        return N_("Every move loses: they can make a line in two places.")
    return N_("Every move loses: your oldest mark leaves, and that opens their line.")
