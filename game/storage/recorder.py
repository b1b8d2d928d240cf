"""Listens to a match, and feeds the history, the rating, Continue and the event stream, in order.

A round can end more than once: after an undo, or when a kill falls between the history and the
save, so that Continue resumes before the last move. Each round therefore has an id, which is in
its save before it ends and in each of its lines in the history. Only one of those lines counts.
A round's id begins with its match's, so a resumed match stays one match.
"""

import os
from dataclasses import replace
from typing import NamedTuple

from game.ai.opponent import Level
from game.engine import write_round
from game.match.events import (
    Event,
    Listener,
    MatchOver,
    Moved,
    PartyChanged,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    Undone,
)
from game.match.match import ModeName
from game.match.recording import Recordable, SavedGame, Seating
from game.match.records.stored_round import implied_id
from game.storage.saves import SAVED_MODES
from game.storage.store import Store

# People agree to take a move back. Against the computer, an undo doesn't wipe out a loss.
_LAST_RESULT_COUNTS = (ModeName.LOCAL, ModeName.ONLINE)


class _Ending(NamedTuple):
    """How the match stood after its last round."""

    opponent: str | None  # None if that is not known
    only_ties: bool
    decided: bool


class Recorder:
    """Make it before the match is started or restored. With no store, it saves nothing."""

    def __init__(
        self,
        game: Recordable,
        store: Store | None,
        announce: Listener,
        resumed: SavedGame | None = None,
    ) -> None:
        self.finished_rounds = 0
        self._game = game
        self._store = store
        self._announce = announce
        self._round_id = _id_in(resumed) if resumed else _new_id()
        self._has_ended = bool(resumed and resumed.snapshot.ended)  # even if it was undone since
        self._owns_save = resumed is not None
        self._last: _Ending | None = None
        if resumed and resumed.snapshot.ended:
            self._last = _Ending(None, not any(resumed.snapshot.score), False)
        game.match.listen(self._hear)

    def save(self) -> None:
        """Updates Continue. Call it after a change that is no event, such as a hint or a clock.

        An earlier match keeps the mode's save until a person moves in this one, or phones join it.
        """
        mode, saved = self._seating.mode, self._game.saved()
        self._owns_save |= bool(saved and saved.couch and saved.couch.room)
        if self._store and self._owns_save and mode in SAVED_MODES:
            if saved:
                self._store.saves.save(replace(saved, round_id=self._round_id))
            else:
                self._store.saves.clear(mode, is_party=self._seating.party is not None)

    @property
    def _seating(self) -> Seating:
        assert self._game.seating
        return self._game.seating

    def _hear(self, event: Event) -> None:
        is_over = self._game.match.result is not None
        standings = self._seating.final_standings(self._game.match)
        was_decided = bool(self._last and self._last.decided)
        decides = isinstance(event, RoundOver) or (
            isinstance(event, PartyChanged) and not was_decided
        )
        match event:
            case RoundStarted():
                self._begin_round()
                event = replace(event, names=self._seating.names)
            case Restored() if self._has_ended and not is_over:  # as when a retry starts again
                self._begin_round()
            case Moved(side) if self._seating.side in (None, side) and self._game.match.is_begun:
                self._owns_save = True
            case RoundOver():
                self._record()
            case PartyChanged() if decides and standings:  # it was finished, or all but one left
                self._record()
            case Undone() if self._last:
                self._last = self._last._replace(decided=False)
        # The last move is saved with its `RoundOver`, once the history has the round.
        if not (isinstance(event, Moved | Slipped) and is_over):
            self.save()
        self._announce(event)
        if decides and standings:
            self._announce(MatchOver(standings))

    def _begin_round(self) -> None:
        match_id = "" if self._is_a_new_match() else self._match_id
        self._round_id, self._has_ended = _new_id(match_id), False
        self._last = self._last and self._last._replace(decided=False)

    @property
    def _match_id(self) -> str:
        return self._round_id.rpartition("-")[0]

    def _is_a_new_match(self) -> bool:
        """Within a party or an arcade run, the seats and the score change as they like."""
        seating, last = self._seating, self._last
        if last and last.decided:
            return True
        is_party_going_on = seating.party is not None and self._game.match.rounds
        if is_party_going_on or seating.mode in (ModeName.ARCADE, ModeName.RETRY):
            return False
        was_reset = not any(self._game.match.score.values()) and not (last and last.only_ties)
        return was_reset or (last is not None and last.opponent not in (None, seating.opponent))

    def _record(self) -> None:
        seating = self._seating
        if self._store:
            replaces = seating.mode in _LAST_RESULT_COUNTS
            self._store.history.add(
                self._game.match, seating, self._round_id, replaces, self._match_id
            )
            self._rate(self._store)
            if seating.mode is ModeName.LOCAL:
                self._store.names.remember(*seating.names)
        match = self._game.match
        decided = bool(seating.final_standings(match))
        self._last = _Ending(seating.opponent, not any(match.score.values()), decided)
        if not self._has_ended:
            self.finished_rounds += 1
            self._has_ended = True
        if seating.mode is ModeName.ARCADE:  # a life that is lost on time stays lost
            self._owns_save = True

    def _rate(self, store: Store) -> None:
        match, seating = self._game.match, self._seating
        if seating.level is Level.ADAPTIVE and match.result and not match.assisted:
            won = match.result.winner is seating.side
            store.progress.rate_round(match.rules, won, self._round_id)


def _new_id(match_id: str = "") -> str:
    return f"{match_id or os.urandom(6).hex()}-{os.urandom(4).hex()}"


def _id_in(saved: SavedGame) -> str:
    """A save of version 1.0 has none, and if its round has ended, the history has that already."""
    if saved.round_id:
        return saved.round_id
    if saved.snapshot.ended:
        return implied_id(saved.mode, write_round(saved.snapshot.round))
    return _new_id()
