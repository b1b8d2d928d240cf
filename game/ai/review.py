"""A round held against the solver: who was winning, each move's grade, and the one to take back."""

from typing import NamedTuple

from game.ai.grades import Grade, Judgement, judge
from game.ai.opponent import best_moves
from game.engine import Outcome, Position, Round, Side, evaluate
from game.engine.bitboard import Line


class Threat(NamedTuple):
    """A move that wins for a side: at once, by completing `line`, or else by force."""

    side: Side
    cell: int
    line: Line | None


class Retry(NamedTuple):
    """Where a side can take the round up again."""

    plies: int  # how many moves are kept
    was_lost: bool  # at the moment that was asked for
    has_chance: bool  # at `plies`


class Review:
    """Moves are indexed from 0. Move `i` leads from position `i` to position `i + 1`."""

    def __init__(self, round_: Round, dealt: int = 0) -> None:
        """The first `dealt` moves are not judged."""
        self.round = round_
        self.dealt = min(dealt, len(round_.moves))
        self.positions = tuple(round_.positions())
        self.leaders = tuple(map(_leader, self.positions))  # who wins each with best play
        self.judgements = tuple(
            Judgement(Grade.DEALT) if index < dealt else judge(self.positions[index], cell)
            for index, cell in enumerate(round_.moves)
        )
        self.faults = [i for i, each in enumerate(self.judgements) if each.grade.is_fault]

    @property
    def regret(self) -> int | None:
        """The fault that the loser would most want back, or in an even round that anyone would."""
        return self.worst_fault(against=self.leaders[-1])

    @property
    def key_move(self) -> int:
        """The move to show first: the regret, or else the last missed block, or else the first."""
        if self.regret is not None:
            return self.regret
        blocks = (i for i, each in enumerate(self.judgements) if each.grade is Grade.ALREADY_LOST)
        return max(blocks, default=self.dealt)

    def worst_fault(self, against: Side | None) -> int | None:
        """Of the faults that this side did not make, the last missed win, or else the last."""
        faults = [index for index in self.faults if self.positions[index].to_move is not against]
        return max(
            faults, key=lambda i: (self.judgements[i].grade is Grade.MISSED_WIN, i), default=None
        )

    def retry(self, side: Side, step: int) -> Retry:
        """From the side's last turn within `step` moves. A deal is never taken back.

        If it was lost by then, from its last chance before that, or else from its first after.
        """
        turns = [
            ply
            for ply, position in enumerate(self.positions)
            if ply >= self.dealt and position.to_move is side and not position.is_over
        ] or [self.dealt]
        chances = [ply for ply in turns if self.leaders[ply] is not side.other]

        def nearest(plies: list[int]) -> int:
            return max((ply for ply in plies if ply <= step), default=plies[0])

        return Retry(nearest(chances or turns), nearest(turns) not in chances, bool(chances))

    def threat(self, index: int) -> Threat | None:
        """The win that the move missed, or the one that it allowed."""
        before, after = self.positions[index : index + 2]
        grade = self.judgements[index].grade
        if grade is Grade.MISSED_WIN:
            return winning_move(before)
        if grade is Grade.DEALT or self.leaders[index + 1] is not after.to_move:
            return None
        return winning_move(after) if grade.is_fault or evaluate(after).plies == 1 else None


def _leader(position: Position) -> Side | None:
    outcome = evaluate(position).outcome
    if outcome is Outcome.DRAW:
        return None
    return position.to_move if outcome is Outcome.WIN else position.to_move.other


def winning_move(position: Position) -> Threat:
    """The fastest, in a position that the side to move can win."""
    cell = best_moves(position)[0]
    return Threat(position.to_move, cell, next(iter(position.play(cell).lines), None))
