"""Listens to a match, and feeds the database and then the event stream."""

from dataclasses import replace
from secrets import token_hex

import msgspec

from game.match.events import (
    Event,
    Listener,
    MatchOver,
    Moved,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    TableChanged,
    Undone,
)
from game.match.recording import FinishedRound, Recordable, SavedGame, Seating
from game.storage.store import Step, Store


class Recorder:
    """Make it before the match is started or restored. With no store, it saves nothing."""

    def __init__(
        self,
        game: Recordable,
        store: Store | None,
        announce: Listener,
        resumed: SavedGame | None = None,
    ) -> None:
        self._game = game
        self._store = store
        self._announce = announce
        self._round_id = resumed.round_id if resumed else ""  # from its first result on
        self._is_resuming = resumed is not None
        self._is_decided = False
        self._last_finished: FinishedRound | None = None
        self._saved = resumed  # as this copy of the game saved it last
        game.match.listen(self._hear)

    def save(self) -> None:
        """Updates the save after a change that is no event, such as a clock's."""
        self._save(was_played=False)

    @property
    def _seating(self) -> Seating:
        assert self._game.seating
        return self._game.seating

    def _hear(self, event: Event) -> None:
        match, seating = self._game.match, self._seating
        standings = seating.final_standings(match)
        # A party can also end between rounds, when it is finished or all but one have left.
        ends_party = isinstance(event, TableChanged) and bool(standings) and not self._is_decided
        has_result = isinstance(event, RoundOver) or ends_party
        finished, undone = None, ""
        if isinstance(event, RoundStarted):
            self._round_id, self._is_decided = "", False
            event = replace(event, names=seating.names)
        elif isinstance(event, Restored):
            if not (self._is_resuming or match.result):  # as when a retry starts again
                self._round_id = ""
            self._is_resuming, self._is_decided = False, bool(standings)
        elif isinstance(event, Undone):
            undone, self._is_decided = self._round_id, False
        elif has_result and match.result:
            self._round_id = seating.round_id or self._round_id or token_hex(8)
            self._is_decided = bool(standings)
            finished = self._finished(seating)
        # The last move is saved with its `RoundOver`.
        if not (isinstance(event, Moved | Slipped) and match.result):
            by_person = isinstance(event, Moved) and (
                not seating.level or event.side is seating.side
            )
            self._save(bool(finished) or (by_person and match.is_begun), finished, undone)
        self._announce(event)
        if has_result and standings:
            self._announce(MatchOver(standings))

    def _finished(self, seating: Seating) -> FinishedRound | None:
        """A round that was only watched is not recorded, but may end a party that was played in."""
        match, last = self._game.match, self._last_finished
        if not seating.is_watched:
            self._last_finished = FinishedRound.of(match, seating, self._round_id)
            return self._last_finished
        if last and last.match_id == match.id and self._is_decided:
            today = {each.player.id: each.player for each in seating.party or ()}
            x, o = (today.get(each.id, each) for each in last.seating.players)
            return last._replace(seating=last.seating._replace(players=(x, o), party=seating.party))
        return None

    def _save(
        self, was_played: bool, finished: FinishedRound | None = None, undone: str = ""
    ) -> None:
        """A game against the computer is first saved when the player has moved in it."""
        if self._store is None:
            return
        game, before = self._game.saved(), self._saved
        is_new = game is not None and (before is None or before.snapshot.id != game.snapshot.id)
        if game and (was_played or game.table or not is_new):
            game = msgspec.structs.replace(game, round_id=self._round_id, revision=token_hex(4))
        else:
            game = None
        if finished and game:
            finished = finished._replace(run=game.arcade)
        if game or before or finished or undone:
            self._store.commit(Step(before, game, was_played or is_new, finished, undone))
        self._saved = game
