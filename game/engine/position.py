"""Positions and rounds as immutable values, and the one rule for moving between them."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum

from game.engine.bitboard import CELLS, FULL, HAS_LINE, Line, bit, cells_of, lines_in

MARKS_KEPT = 3


class Side(Enum):
    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> Side:
        return Side.O if self is Side.X else Side.X


class Rules(Enum):
    INFINITE = "infinite"
    MEMORY = "memory"
    CLASSIC = "classic"

    @property
    def marks_leave(self) -> bool:
        """Whether a side's oldest mark makes way for its fourth."""
        return self is not Rules.CLASSIC

    @property
    def must_pick(self) -> bool:
        """Whether the player has to remember that mark, and pick it before moving."""
        return self is Rules.MEMORY

    @property
    def shows_oldest(self) -> bool:
        return self.marks_leave and not self.must_pick


class IllegalMove(ValueError):
    """A move that the rules forbid. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Marks:
    """One side's marks: a 9-bit board, and the same cells from oldest to newest."""

    board: int = 0
    order: tuple[int, ...] = ()

    def leaving(self, rules: Rules) -> int | None:
        """The cell that this side's next move would vacate."""
        return self.order[0] if rules.marks_leave and len(self.order) == MARKS_KEPT else None

    def place(self, cell: int, rules: Rules) -> Marks:
        leaving = self.leaving(rules)
        if leaving is None:
            return Marks(self.board | bit(cell), (*self.order, cell))
        return Marks(self.board ^ bit(leaving) | bit(cell), (*self.order[1:], cell))


@dataclass(frozen=True, slots=True)
class Position:
    """A board and the side to move. Start from an empty one and `play`."""

    rules: Rules = Rules.INFINITE
    to_move: Side = Side.X
    x: Marks = field(default=Marks(), kw_only=True)
    o: Marks = field(default=Marks(), kw_only=True)

    def marks(self, side: Side) -> Marks:
        if side is Side.X:
            return self.x
        if side is Side.O:
            return self.o
        raise TypeError(f"{side!r} is not Side.X or Side.O")

    def cells(self, side: Side) -> tuple[int, ...]:
        """The side's marks, oldest first."""
        return self.marks(side).order

    def owner(self, cell: int) -> Side | None:
        if self.x.board & bit(cell):
            return Side.X
        return Side.O if self.o.board & bit(cell) else None

    @property
    def winner(self) -> Side | None:
        last_mover = self.to_move.other
        return last_mover if HAS_LINE[self.marks(last_mover).board] else None

    @property
    def lines(self) -> tuple[Line, ...]:
        """The winning lines. One Classic move can complete two."""
        return lines_in(self.marks(self.to_move.other).board)

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.x.board | self.o.board == FULL

    @property
    def oldest(self) -> int | None:
        """The cell that the next move vacates, if it vacates one."""
        return None if self.is_over else self.marks(self.to_move).leaving(self.rules)

    @property
    def legal_moves(self) -> tuple[int, ...]:
        return () if self.is_over else cells_of(FULL ^ (self.x.board | self.o.board))

    def play(self, cell: int) -> Position:
        """The position after the side to move takes `cell`. Raises `IllegalMove`."""
        cell = operator.index(cell)  # numpy integers overflow in shifts, and json refuses them
        if cell not in CELLS:
            raise IllegalMove(f"there is no cell {cell}: cells are 1 to 9")
        if self.is_over:
            raise IllegalMove("the round is already over")
        if cell == self.oldest:
            raise IllegalMove(f"cell {cell} still holds the mark that is about to leave")
        if owner := self.owner(cell):
            raise IllegalMove(f"cell {cell} is taken by {owner.value}")
        if self.to_move is Side.X:
            return Position(self.rules, Side.O, x=self.x.place(cell, self.rules), o=self.o)
        return Position(self.rules, Side.X, x=self.x, o=self.o.place(cell, self.rules))


@dataclass(frozen=True, slots=True)
class Round:
    """The moves of a round, and the position that they lead to. Make one with `Round.of`."""

    starter: Side
    moves: tuple[int, ...]
    position: Position

    @classmethod
    def of(
        cls, rules: Rules = Rules.INFINITE, starter: Side = Side.X, moves: Iterable[int] = ()
    ) -> Round:
        """Plays `moves` on an empty board. Raises `IllegalMove`, with the move's number."""
        cells = tuple(map(operator.index, moves))
        position = Position(rules, starter)
        for number, cell in enumerate(cells, start=1):
            try:
                position = position.play(cell)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}: {error}") from None
        return cls(starter, cells, position)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    def play(self, cell: int) -> Round:
        return Round(self.starter, (*self.moves, operator.index(cell)), self.position.play(cell))

    def after(self, plies: int) -> Round:
        """This round as it stood after its first `plies` moves."""
        return Round.of(self.rules, self.starter, self.moves[:plies])

    def positions(self) -> Iterator[Position]:
        """The empty board, and then the position after each move."""
        position = Position(self.rules, self.starter)
        yield position
        for cell in self.moves:
            position = position.play(cell)
            yield position
