"""A round held against the solver: who was winning, each move's grade, and the one to take back."""

from functools import cached_property
from typing import NamedTuple

from game.ai.coach import cell_name, threats
from game.ai.grades import Grade, Judgement, judge
from game.ai.opponent import best_moves
from game.engine import Outcome, Position, Round, Side, evaluate
from game.engine.bitboard import Line


class Threat(NamedTuple):
    """A move that wins for a side: at once, by completing `line`, or else by force."""

    side: Side
    cell: int
    line: Line | None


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
        self.grades = {each.grade for each in self.judgements}  # those that occur
        self.faults = [i for i, each in enumerate(self.judgements) if each.grade.is_fault]

    @cached_property
    def regret(self) -> int | None:
        """The move that the loser would most want back, or in an even round that anyone would.

        That is their last missed win in one, or else their last fault, or else the move that
        shortened their defence most.
        """
        winner = self.leaders[-1]
        own = range(self.dealt, len(self.round.moves))
        theirs = [index for index in own if self.positions[index].to_move is not winner]
        if (fault := self.worst_fault(against=winner)) is not None:
            return fault
        given_up = [(self._plies_given_up(index), index) for index in theirs if winner]
        plies, index = max(given_up, default=(0, 0))
        return index if plies else None

    def worst_fault(self, against: Side | None) -> int | None:
        """Of the faults that this side did not make, the last missed win, or else the last."""
        faults = [index for index in self.faults if self.positions[index].to_move is not against]
        return max(
            faults, key=lambda i: (self.judgements[i].grade is Grade.MISSED_WIN, i), default=None
        )

    @property
    def summary(self) -> str:
        leader, is_over, regret = self.leaders[-1], self.positions[-1].is_over, self.regret
        if len(self.round.moves) == self.dealt:
            return "No move was played."
        if leader is None:
            count = len(self.faults)
            errors = {0: "no mistakes", 1: "one mistake"}.get(count, f"{count:,} mistakes")
            return f"{'A tie' if is_over else 'Even at the last move'}, after {errors}."
        if regret is not None and self.judgements[regret].grade.is_fault:
            result = f"{leader.value} {'won' if is_over else 'had a forced win'}"
            return f"{result}. {leader.other.value} would want move {regret + 1:,} back."
        start = "deal" if self.dealt else "opening"
        if is_over:
            return f"The {start} decided it: {leader.value} had a forced win and never let it go."
        return f"{leader.value} had a forced win from the {start} to the last move."

    def better(self, index: int) -> int | None:
        """The cell to point out instead: for a fault, and for the loser's regret."""
        if better := self.judgements[index].better:
            return better
        return best_moves(self.positions[index])[0] if index == self.regret else None

    def threat(self, index: int) -> Threat | None:
        """The win that the move missed, or the one that it allowed."""
        before, after = self.positions[index : index + 2]
        grade = self.judgements[index].grade
        if grade is Grade.MISSED_WIN:
            return _winning_move(before)
        if grade is Grade.DEALT or self.leaders[index + 1] is not after.to_move:
            return None
        return _winning_move(after) if grade.is_fault or evaluate(after).plies == 1 else None

    def comment(self, index: int) -> str:
        """One sentence."""
        before, after = self.positions[index : index + 2]
        mover, rival = before.to_move.value, after.to_move.value
        grade, better = self.judgements[index]
        if grade is Grade.DEALT:
            return "This move was dealt."
        if grade is Grade.EVEN_OPENING:
            return "A natural opening that keeps it even, though an edge wins by force."
        if better is None:
            return self._sound_comment(index)
        place = f"the {cell_name(better)}"
        if grade is Grade.MISSED_WIN:
            return f"{mover} could have won at once, in {place}."
        if grade is Grade.MISSED_BLOCK:
            return f"{mover} had to block {place}, where {rival} can now win."
        had = evaluate(before).own_moves
        instead = f"{place} would have won in {had}" if had else f"{place} would have held"
        if self.leaders[index + 1] is None:
            return f"This lets {rival} hold, where {instead}."
        return f"This lets {rival} win in {evaluate(after).own_moves}, where {instead}."

    def _sound_comment(self, index: int) -> str:
        before, after = self.positions[index : index + 2]
        mover, rival = before.to_move.value, after.to_move.value
        if after.is_over:
            return f"{mover} completes a line." if after.winner else "The board is full: a tie."
        cell, reply = self.round.moves[index], evaluate(after)
        if reply.plies == 1 and threats(before):
            return f"{mover} can't block two lines at once."
        if reply.plies == 1:
            return f"{mover}'s oldest mark has to leave, and that opens {rival}'s line."
        blocks = "blocks a line and " if cell in threats(before) else ""
        if self.leaders[index] is None:
            return f"{mover} {blocks}keeps it even."
        is_best = cell in best_moves(before)
        if self.leaders[index] is before.to_move:
            aside = "" if is_best else ", though there was a faster way"
            return f"{mover} {blocks}can force a win in {reply.own_moves} more{aside}."
        defence = "holds out as long as possible" if is_best else "could have held out longer"
        return f"{mover} {blocks}{defence}: {rival} can win in {reply.own_moves}."

    def _plies_given_up(self, index: int) -> int:
        """By a move in a lost position, against the longest defence."""
        longest, left = (evaluate(each).plies or 0 for each in self.positions[index : index + 2])
        return longest - 1 - left


def _leader(position: Position) -> Side | None:
    outcome = evaluate(position).outcome
    if outcome is Outcome.DRAW:
        return None
    return position.to_move if outcome is Outcome.WIN else position.to_move.other


def _winning_move(position: Position) -> Threat:
    cell = best_moves(position)[0]
    return Threat(position.to_move, cell, next(iter(position.play(cell).lines), None))
