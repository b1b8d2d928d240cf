"""A run of rounds with a score. Clicks, the computer and the network all move through here."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated

from msgspec import Meta

from game.ai.deals import Deal
from game.engine import Position, Round, Rules, Side
from game.match.awards import Played
from game.match.events import (
    Assisted,
    Event,
    Lifted,
    Listener,
    Moved,
    Reason,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    Undone,
)

MAX_FIRST_TO = 99
MAX_SLIP_LIMIT = 9
RECAP_SECONDS = 5.0  # Memory: to show the last six moves to a player who comes in mid-round
TIE_SECONDS = 2.5  # how long a tie is shown before the board clears itself
MAX_COUNT = 10**9
MAX_KEPT_ROUNDS = 200  # for the result screen and its awards

# With the limits that are checked when a file is read.
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
WinsNeeded = Annotated[int, Meta(ge=1, le=MAX_FIRST_TO)]
SlipsAllowed = Annotated[int, Meta(ge=1, le=MAX_SLIP_LIMIT)]


class ModeName(Enum):
    """What the stored files and the command line call a mode."""

    LOCAL = "local"
    COMPUTER = "computer"
    ONLINE = "online"
    ARCADE = "arcade"
    RETRY = "retry"  # practice from the middle of a reviewed round


class Refusal(Enum):
    ROUND_OVER = auto()
    NOT_YOUR_TURN = auto()
    TAKEN = auto()
    LEAVING = auto()  # the cell of the mark that is about to leave
    PICK_FIRST = auto()  # Memory: the oldest mark has not been picked yet
    NO_CONNECTION = auto()  # the host is out of reach
    OFF_SCRIPT = auto()  # a legal move, but not the lesson's
    DEALING = auto()
    RECAP = auto()  # Memory: the last moves are still being shown
    PAUSED = auto()
    WATCHING = auto()
    NOTHING_TO_UNDO = auto()


class Refused(Exception):
    """A choice that changed nothing."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why.name.lower().replace("_", " "))
        self.why = why


@dataclass(frozen=True)
class Snapshot:
    """All that it takes to carry on with a match elsewhere or later. Pairs are (X, O)."""

    round: Round
    first_to: WinsNeeded | None = None
    score: tuple[Count, Count] = (0, 0)
    slips: tuple[Count, Count] = (0, 0)
    lifted: bool = False
    assisted: bool = False
    ended: tuple[Side | None, Reason] | None = None  # the round's winner, and why
    deal: Deal = ()
    slip_limit: SlipsAllowed | None = None
    rounds: tuple[Played, ...] = field(default=(), compare=False)
    id: str = field(default="", compare=False)  # the match's. Empty to keep the one that it has


def result_fits(position: Position, winner: Side | None, reason: Reason | None) -> bool:
    """Whether the board bears a result out. A round in play has neither part."""
    if position.is_over:
        return (winner, reason) == (position.winner, Reason.LINE if winner else Reason.FULL)
    return reason not in (Reason.LINE, Reason.FULL) and (winner is None) == (reason is None)


def replay(notation: str, rules: Rules, winner: Side | None, reason: Reason | None) -> Round:
    """Reads the game's own notation. Unlike a pasted round, a played one may be of any length."""
    parts = re.fullmatch(r"(O:)?([1-9]*)", notation)
    if not parts:
        raise ValueError('bad "moves"')
    round_ = Round.of(rules, Side.O if parts[1] else Side.X, map(int, parts[2]))
    if not result_fits(round_.position, winner, reason):
        raise ValueError("the result doesn't fit the moves")
    return round_


class Match:
    """Read the attributes freely, and change them only through the methods."""

    def __init__(
        self,
        rules: Rules,
        first_to: int | None = None,
        slip_limit: int | None = None,
        dealer: Callable[[], Deal] | None = None,
    ) -> None:
        self.first_to = first_to
        self.slip_limit = slip_limit  # the slip that reaches it loses the round
        self.dealer = dealer  # gives each round its first moves
        self.judges = True  # or else only `end` ends a round, as at another's table
        self.players = Side.X.value, Side.O.value  # their ids, by which `rounds` knows them
        self.boards = 0  # how often the board has been cleared, restored or taken back
        self.changes = 0  # how many moves, picks and slips there have been
        self.last_change: Moved | Lifted | Slipped | None = None  # on this board
        self._listeners: list[Listener] = []
        self._clear_score()
        self._clear(Round.of(rules))

    def _clear_score(self) -> None:
        self.id = os.urandom(6).hex()
        self.score = dict.fromkeys(Side, 0)
        self.rounds: tuple[Played, ...] = ()  # the latest that are finished

    def _clear(self, round_: Round, deal: Deal = ()) -> None:
        self.deal = deal
        self.round = round_
        self.result: RoundOver | None = None
        self.lifted: int | None = None  # Memory: the mark that the mover has picked up
        self.slips = dict.fromkeys(Side, 0)  # in this round
        self.assisted = False  # this round had a hint, the overlay or an undo

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def position(self) -> Position:
        return self.round.position

    @property
    def to_move(self) -> Side:
        return self.round.position.to_move

    @property
    def champion(self) -> Side | None:
        """The side that has won the whole match."""
        return next((side for side in Side if self.score[side] == self.first_to), None)

    @property
    def match_point(self) -> list[Side]:
        """The sides that one more round would make champion. A single round has no such moment."""
        if self.champion or not self.first_to or self.first_to == 1:
            return []
        return [side for side in Side if self.score[side] == self.first_to - 1]

    @property
    def next_dealt(self) -> int | None:
        """The next cell of the deal, until whoever keeps time has played them all."""
        plies = len(self.round.moves)
        return self.deal[plies] if plies < len(self.deal) and self.result is None else None

    @property
    def is_begun(self) -> bool:
        """Whether the round has had a move that was not dealt."""
        return len(self.round.moves) > len(self.deal)

    @property
    def must_pick(self) -> bool:
        """Whether the mover has yet to pick their oldest mark, as Memory demands."""
        return (
            self.rules.must_pick
            and self.result is None
            and self.lifted is None
            and self.position.oldest is not None
        )

    @property
    def has_slipped(self) -> bool:
        """Whether the mover has just slipped, and has yet to pick again."""
        return isinstance(self.last_change, Slipped) and self.result is None

    @property
    def needs_recap(self) -> bool:
        """Whether a player who came in now would have to be shown the last moves."""
        return self.rules.must_pick and self.result is None and bool(self.round.moves)

    def listen(self, listener: Listener) -> None:
        """Listeners hear each event in the order in which they were added."""
        self._listeners.append(listener)

    def unlisten(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def start(self, starter: Side = Side.X, score: tuple[int, int] | None = None) -> None:
        """Clears the board and begins a round. Players who are new to it bring their `score`."""
        if score:
            self.score = dict(zip(Side, score, strict=True))
        self._clear(Round.of(self.rules, starter), self.dealer() if self.dealer else ())
        self._emit(RoundStarted(starter, self.rules, len(self.deal)))

    def next_round(self) -> None:
        """The other side starts. After the last round of a match, a new match begins."""
        if self.champion:
            self.reset()
        else:
            self.start(self.round.starter.other)

    def rematch(self) -> None:
        """A new match, which the loser of this one opens."""
        self.reset(self.champion.other if self.champion else Side.X)

    def reset(self, starter: Side = Side.X) -> None:
        self._clear_score()
        self.start(starter)

    def choose(self, side: Side, cell: int) -> None:
        """A person points at a cell: a move or, in Memory, a pick. Raises `Refused`."""
        if self.next_dealt:
            raise Refused(Refusal.DEALING)
        self._check_turn(side)
        if not self.must_pick:
            self.play(side, cell)
        elif self.position.owner(cell) is not side:
            raise Refused(Refusal.PICK_FIRST)
        elif cell == self.position.oldest:
            self.lifted = cell
            self._emit(Lifted(side, cell))
        else:
            self.slip(side, cell)

    def slip(self, side: Side, cell: int) -> None:
        """Counts a slip, which may lose the round."""
        self.slips[side] += 1
        is_fatal = self.judges and self.slips[side] == self.slip_limit
        self._emit(Slipped(side, cell), *[self._end(side.other, Reason.SLIPS)] if is_fatal else [])

    def play(self, side: Side, cell: int) -> None:
        """Makes a whole move, whether or not a mark was picked first. Raises `Refused`."""
        self._check_turn(side)
        vacated = self.position.oldest
        if cell not in self.position.legal_moves:
            raise Refused(Refusal.LEAVING if cell == vacated else Refusal.TAKEN)
        self.round = self.round.play(cell)
        self.lifted = None
        moved = Moved(side, cell, vacated)
        if self.judges and self.position.is_over:
            winner = self.position.winner
            self._emit(moved, self._end(winner, Reason.LINE if winner else Reason.FULL))
        else:
            self._emit(moved)

    def forfeit(self, loser: Side, reason: Reason) -> None:
        """Ends a live round without a line. A round that is over keeps its result."""
        if self.result is None:
            self.end(loser.other, reason)

    def end(self, winner: Side | None, reason: Reason) -> None:
        self._emit(self._end(winner, reason))

    def go_back(self, earlier: Round) -> None:
        """Returns to an earlier state of this round, and takes back any point that it earned."""
        if self.result and self.result.winner:
            self.score[self.result.winner] -= 1
            if self.result.reason is Reason.SLIPS:
                self.slips[self.result.winner.other] -= 1
        if self.result:
            self.rounds = self.rounds[:-1]
        self.round, self.result, self.lifted = earlier, None, None
        self._emit(Undone(earlier))

    def assist(self) -> None:
        if not self.assisted:
            self.assisted = True
            self._emit(Assisted())

    def announce(self, event: Event) -> None:
        """Tells the listeners of a change that the mode has made around the match."""
        self._emit(event)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.round,
            self.first_to,
            score=(self.score[Side.X], self.score[Side.O]),
            slips=(self.slips[Side.X], self.slips[Side.O]),
            lifted=self.lifted is not None,
            assisted=self.assisted,
            ended=(self.result.winner, self.result.reason) if self.result else None,
            deal=self.deal,
            slip_limit=self.slip_limit,
            rounds=self.rounds,
            id=self.id,
        )

    def restore(self, snapshot: Snapshot) -> None:
        self.round, self.first_to = snapshot.round, snapshot.first_to
        self.score = dict(zip(Side, snapshot.score, strict=True))
        self.slips = dict(zip(Side, snapshot.slips, strict=True))
        self.lifted = self.position.oldest if snapshot.lifted else None
        self.assisted = snapshot.assisted
        self.deal, self.slip_limit = snapshot.deal, snapshot.slip_limit
        self.rounds, self.id = snapshot.rounds, snapshot.id or self.id
        ended = snapshot.ended
        self.result = RoundOver(self.round, *ended, len(self.deal)) if ended else None
        self._emit(Restored())

    def _check_turn(self, side: Side) -> None:
        if self.result:
            raise Refused(Refusal.ROUND_OVER)
        if side is not self.to_move:
            raise Refused(Refusal.NOT_YOUR_TURN)

    def _end(self, winner: Side | None, reason: Reason) -> RoundOver:
        if winner:
            self.score[winner] += 1
        self.lifted = None
        self.result = RoundOver(self.round, winner, reason, len(self.deal))
        slips = self.slips[Side.X], self.slips[Side.O]
        played = Played(self.result, self.players, slips, self.assisted)
        self.rounds = (*self.rounds, played)[-MAX_KEPT_ROUNDS:]
        return self.result

    def _emit(self, *events: Event) -> None:
        for event in events:
            if isinstance(event, RoundStarted | Restored | Undone):
                self.boards, self.last_change = self.boards + 1, None
            elif isinstance(event, Moved | Lifted | Slipped):
                self.changes, self.last_change = self.changes + 1, event
            for listener in self._listeners:
                listener(event)
