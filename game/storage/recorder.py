"""Listens to a match, and feeds Continue, the history, the rating and the event stream, in order.

A result goes into the save first, then into the history, and then leaves the save. If the game is
killed between those steps, the next launch finishes them.

A round has an id from its start, and gains the end of that id from its first result. So two copies
of the game that finish one saved round in two ways keep two rounds, and a round that is undone and
ended again stays one.
"""

import zlib
from dataclasses import replace
from secrets import token_hex

import msgspec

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
from game.match.records.stored_round import StoredRound
from game.storage import history_line
from game.storage.store import Store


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
        self._round_id = (resumed.round_id if resumed else "") or token_hex(6)
        self._has_ended = bool(resumed and resumed.has_ended)  # even if it was undone since
        self._is_resuming = resumed is not None
        self._is_decided = False
        self._result: StoredRound | None = None  # as the history has the one on the board
        self._slot = resumed.slot if resumed else None  # None until this match has been saved
        self._saved = resumed  # what this copy of the game has left in that slot
        self._has_acted = False  # a person has, since the last save
        game.match.listen(self._hear)

    def save(self) -> None:
        """Updates Continue after a change that is no event, such as a clock's."""
        if self._game_to_save() != self._saved:
            self._save()

    @property
    def _seating(self) -> Seating:
        assert self._game.seating
        return self._game.seating

    def _hear(self, event: Event) -> None:
        match, seating = self._game.match, self._seating
        standings = seating.final_standings(match)
        # A party can also end between rounds, when it is finished or all but one have left.
        ends_party = isinstance(event, PartyChanged) and bool(standings) and not self._is_decided
        has_result = isinstance(event, RoundOver) or ends_party
        line = None
        match event:
            case RoundStarted():
                self._begin_round()
                event = replace(event, names=seating.names)
            case Restored() if self._is_resuming:
                self._is_resuming = False
                self._result = self._describe() if match.result else None
            case Restored() if self._has_ended and not match.result:  # as when a retry starts again
                self._begin_round()
            case Moved(side):
                self._has_acted |= seating.side in (None, side) and match.is_begun
            case Undone() if self._result:
                line = msgspec.structs.replace(self._result, undone=True, decides=False)
                self._result, self._is_decided = None, False
            case _ if has_result and match.result:
                self._end_round(match.result)
                line = self._result = self._describe()
                self._is_decided = bool(standings)
        if self._store and line:
            self._save(unrecorded=line)
            self._store.record(line)
        # The last move is saved with its `RoundOver`.
        if not (isinstance(event, Moved | Slipped) and match.result):
            self._save()
        self._announce(event)
        if has_result and standings:
            self._announce(MatchOver(standings))

    def _begin_round(self) -> None:
        self._round_id, self._has_ended = token_hex(6), False
        self._result, self._is_decided = None, False

    def _end_round(self, result: RoundOver) -> None:
        if not self._has_ended:
            ending = f"{write_round(result.round)} {result.winner} {result.reason}"
            self._round_id += f"-{zlib.crc32(ending.encode()):08x}"
            self._has_ended = True
            self.finished_rounds += 1
        if self._seating.mode is ModeName.ARCADE:  # a life that is lost on time stays lost
            self._has_acted = True

    def _describe(self) -> StoredRound:
        return history_line.describe(self._game.match, self._seating, self._round_id)

    def _game_to_save(self) -> SavedGame | None:
        game = self._game.saved()
        ids = {"round_id": self._round_id, "has_ended": self._has_ended}
        return game and msgspec.structs.replace(game, **ids)

    def _save(self, unrecorded: StoredRound | None = None) -> None:
        """A match takes its slot when a person moves in it, or phones join it.

        It keeps the slot until another copy of the game saves there, and then again needs a move.
        """
        if self._store is None:
            return
        saves, game, before = self._store.saves, self._game_to_save(), self._slot
        has_slot = before is not None and saves.holds(before, self._saved)
        has_phones = before is None and bool(game and game.couch and game.couch.room)
        if game and (has_slot or self._has_acted or has_phones):
            saves.save(game, unrecorded)
            if has_slot and before and before is not game.slot and self._saved:
                saves.vacate(before, game.slot)  # a match for two has grown into a party
            self._slot, self._saved = game.slot, game
        elif has_slot and before and not game:
            saves.clear(before, unrecorded)
            self._saved = None
        self._has_acted = False
