"""An offline match in time: the deal, the computer, the countdown, the turn clock and undo."""

from collections.abc import Mapping
from typing import Protocol

from game.engine import Position, Round, Side
from game.match.events import Event, Moved, Reason, Restored, RoundOver, RoundStarted, Undone
from game.match.match import TIE_SECONDS, Match, Refusal, Refused
from game.match.recap import Recap

REPLY_SECONDS = 0.5
LIFT_SECONDS = 0.35  # Memory: how long the computer holds its mark up before it moves it
COUNTDOWN_SECONDS = 5.0
FIRST_COUNTDOWN_SECONDS = 15.0  # in a player's first round ever, who has the rules to read
DEAL_SECONDS = 0.55  # between dealt moves, so that a Memory player can follow their order


class Computer(Protocol):
    def choose(self, position: Position) -> int: ...


class Referee:
    """Seats computers at a match. A side with no computer is played by a person.

    Time passes only in `update`, so pausing is just not calling it.
    """

    def __init__(
        self,
        match: Match,
        computers: Mapping[Side, Computer],
        *,
        countdown: bool = False,
        turn_seconds: float | None = None,
    ) -> None:
        self.match = match
        self.computers = computers
        self.countdown = countdown
        self.countdown_seconds = COUNTDOWN_SECONDS
        self.turn_seconds = turn_seconds
        self._waited = 0.0  # since the turn began, or the round ended
        self._undone = False
        self.opening_ceded = False  # the computer opened this round in the player's place
        self.recap = Recap(match)
        match.listen(self._hear)

    @property
    def person_to_move(self) -> bool:
        match = self.match
        return not (match.result or match.next_dealt or match.to_move in self.computers)

    @property
    def can_cede_opening(self) -> bool:
        return bool(self.computers) and self.person_to_move and not self.match.round.moves

    @property
    def countdown_left(self) -> float | None:
        """Seconds until the computer opens in the player's place."""
        if self.countdown and self.can_cede_opening and not self._undone:
            return max(0.0, self.countdown_seconds - self._waited)
        return None

    @property
    def clock_left(self) -> float | None:
        """Seconds until the person to move loses on time."""
        if self.turn_seconds and self.person_to_move and self.countdown_left is None:
            return max(0.0, self.turn_seconds - self._waited)
        return None

    @property
    def can_undo(self) -> bool:
        return self._plies_to_keep() is not None or self.opening_ceded

    def set_timers(self, countdown: bool, turn_seconds: float | None) -> None:
        """A changed timer starts afresh, so that switching one on never loses the round."""
        if (countdown, turn_seconds) != (self.countdown, self.turn_seconds):
            self.countdown, self.turn_seconds, self._waited = countdown, turn_seconds, 0.0

    def set_clock(self, seconds_left: float) -> None:
        if self.turn_seconds:
            self._waited = max(0.0, self.turn_seconds - seconds_left)

    def update(self, seconds: float) -> None:
        if self.recap.running:
            self.recap.update(seconds)
            return
        self._waited += seconds
        match = self.match
        if match.result:
            if match.result.winner is None and self._waited >= TIE_SECONDS:
                match.next_round()
        elif match.next_dealt:
            if self._waited >= DEAL_SECONDS:
                match.play(match.to_move, match.next_dealt)
        elif not self.person_to_move:
            self._let_computer_think()
        elif self.countdown_left == 0:
            self.cede_opening()
        elif self.clock_left == 0:
            match.forfeit(match.to_move, Reason.TIME)

    def choose(self, cell: int) -> None:
        """A person points at a cell. Raises `Refused`."""
        if self.recap.running:
            raise Refused(Refusal.RECAP)
        if self.match.to_move in self.computers and not (
            self.match.result or self.match.next_dealt
        ):
            raise Refused(Refusal.NOT_YOUR_TURN)
        self.match.choose(self.match.to_move, cell)

    def cede_opening(self) -> None:
        """The computer opens at once, in the player's place."""
        if self.can_cede_opening:
            assisted = self.match.assisted
            self.match.start(self.match.to_move.other)
            if assisted:
                self.match.assist()
            self.opening_ceded = True
            self._play_computer_move()

    def undo(self) -> None:
        """Goes back to the last moment at which a person had a choice."""
        round_ = self.match.round
        if (plies := self._plies_to_keep()) is not None:
            earlier = round_.after(plies)
        elif self.opening_ceded:
            self.opening_ceded = False
            earlier = Round.of(round_.rules, round_.starter.other)
        else:
            return
        self.match.assist()
        self.match.go_back(earlier)

    def _plies_to_keep(self) -> int | None:
        match = self.match
        plies = len(match.round.moves)
        if match.result and match.result.reason in (Reason.TIME, Reason.SLIPS, Reason.LEFT):
            return plies
        plies -= 2 if match.to_move.other in self.computers else 1
        return plies if plies >= len(match.deal) else None

    def _let_computer_think(self) -> None:
        match, oldest = self.match, self.match.position.oldest
        if match.must_pick and oldest and self._waited >= REPLY_SECONDS - LIFT_SECONDS / 2:
            match.choose(match.to_move, oldest)
        elif self._waited >= REPLY_SECONDS + (LIFT_SECONDS / 2 if match.lifted else 0):
            self._play_computer_move()

    def _play_computer_move(self) -> None:
        side = self.match.to_move
        self.match.play(side, self.computers[side].choose(self.match.position))

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundStarted | Moved | RoundOver | Undone | Restored):
            self._waited = 0.0
        if isinstance(event, RoundStarted):
            self._undone = self.opening_ceded = False
        elif isinstance(event, Undone | Restored):
            self._undone = self.match.assisted  # as every undo makes it
