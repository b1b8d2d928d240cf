"""Takes a table from stage to stage, and keeps its format, its board and its roster in step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as replace_fields
from typing import Any

from msgspec.structs import replace

from game.ai.helper import next_sight
from game.engine import Side
from game.match.events import (
    Event,
    Lifted,
    Moved,
    Reason,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    TableChanged,
    Undone,
)
from game.match.match import Snapshot
from game.match.modes.mode import Context
from game.match.names import MIN_PLAYERS
from game.match.options import KNOCKOUT_LENGTH
from game.match.party import Format, PartyFormat, new_format
from game.match.party.guesses import Guesses
from game.match.party.state import BeforeResult, Stage, TableState
from game.match.roster import HandedOver, Joined, Left, Player, Role, Roster
from game.table.boards import board_state
from game.table.owed import owing
from game.table.table import Presence, Table
from game.table.timekeeper import Timekeeper


class FlowingTable(Table):
    """What follows from a move, a result, an arrival or a departure, whoever brought it about."""

    def __init__(self, state: TableState, context: Context, saved: Snapshot | None = None) -> None:
        """With the board that was `saved`, it carries on. No order from before then counts."""
        self.state = state
        self.presence = Presence()
        self.roster = Roster(state.everyone, context.face_of)
        self.match = state.terms.match(context.dealer)
        self.match.listen(self._hear_match)
        self.timekeeper = Timekeeper(self, context)
        self.recap = self.timekeeper.referee.recap
        self._context = context
        self._has_new_guest = False  # of a host who was waiting for one
        self.roster.listen(self._hear_roster)
        if saved:
            self._next_step(ready=(), restart=None, stopped=state.stopped)
            known = self.roster.everyone.keys()
            rounds = (each for each in saved.rounds if known >= set(each.players))
            self.match.restore(replace_fields(saved, rounds=tuple(rounds)))
        self._settle()

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def _next_step(self, **changes: Any) -> None:
        self._set(**{"step": (self.state.step[0] + 1, 0), "stopped": (), **changes})

    # From one stage to the next

    def _begin(self, order: Sequence[str], opener: Side = Side.X) -> None:
        """A new match or party, whose first two are called up."""
        state, first_to = self.state, self.state.terms.first_to
        party = state.party or (PartyFormat.STAYS_ON if len(order) > MIN_PLAYERS else None)
        if party is PartyFormat.KNOCKOUT and state.address:  # as the lobby has shown it
            first_to = first_to or KNOCKOUT_LENGTH
        self._set(party=party)
        self._clear(new_format(party, order, first_to, opener))

    def _clear(self, format_: Format | None) -> None:
        """With no format, the table is back in the lobby."""
        terms = replace_fields(self.state.terms, first_to=format_.first_to if format_ else None)
        fresh = terms.match(self._context.dealer)
        self._next_step(
            stage=Stage.CALL_UP if format_ else Stage.LOBBY,
            format=format_,
            match=fresh.id,
            seated=format_.pair if format_ else (),
            called=(),
            ready=(),
            restart=None,
            guesses=Guesses(),
            before=None,
        )
        self.match.dealer = fresh.dealer
        self.match.restore(fresh.snapshot())

    def _start_round(self) -> None:
        opener = self.opener
        if self.state.restart:
            self._begin(self.format.pair, opener)
        self._set(stage=Stage.ROUND, seated=self.format.pair)
        self.match.start(opener, self.format.score)
        self._note_help()

    def _announce(self) -> None:
        """After any change that is not the match's own event."""
        self._settle()
        if self.state.ready and not self.unready:
            self._start_round()
        else:
            self.match.announce(TableChanged())

    def _settle(self, has_result: bool = False) -> None:
        """Works out all that follows from the format, the board and the roster."""
        here, format_ = {each.id for each in self.roster.here}, self.state.format
        owed = self.state.seated if has_result else ()
        if format_ and not here.issuperset(format_.players):
            self._set(restart=None)
        if format_ and not format_.winner:
            self._follow_board(format_.call_up())
        elif format_ and self.state.stage is not Stage.PODIUM:
            self._next_step(stage=Stage.PODIUM, restart=None)
            owed = format_.players
        self._call_up(here)
        self._forget_leavers(here)
        self.match.players = self.state.pair
        if owed:
            self.state = owing(self.state, board_state(self.match), owed)
        self.timekeeper.look()

    def _follow_board(self, format_: Format) -> None:
        state, result = self.state, self.match.result
        if result is None:
            self._set(format=format_, seated=format_.pair)
        elif result.winner or format_.pair != state.seated or state.restart:
            self._set(format=format_, stage=Stage.CALL_UP)
        else:
            self._set(format=format_, stage=Stage.ROUND)

    def _call_up(self, here: set[str]) -> None:
        state = self.state
        called = self.format.pair if state.stage is Stage.CALL_UP or state.restart else ()
        if state.called and called not in ((), state.called):
            self._next_step()
        # At the podium, the best guesser's award passes to nobody else when they leave.
        guessers = here.union(state.guesses.best if state.stage is Stage.PODIUM else ())
        self._set(
            called=called,
            ready=tuple(id_ for id_ in state.ready if id_ in called),
            guesses=state.guesses.among(guessers, called or state.seated),
        )

    def _forget_leavers(self, here: set[str]) -> None:
        """Those whom nothing names any more, so that the state doesn't grow with the evening."""
        state, everyone = self.state, self.roster.everyone
        owed = {id_: updates for id_, updates in state.owed.items() if id_ in here}
        in_format = state.format.everyone if state.format else ()
        self.roster.reserved = in_format if state.is_party and state.is_running else ()
        if leavers := everyone.keys() - here.union(state.named, in_format):
            leavers.difference_update(*(each.players for each in self.match.rounds))
            leavers.difference_update(*(each.table.named for to in owed.values() for each in to))
            for id_ in leavers:
                del everyone[id_]
        self._set(everyone=tuple(everyone.values()), owed=owed)

    # Coming and going. A result can't be undone once that has changed who plays

    def _hear_roster(self, event: Event) -> None:
        state = self.state
        match event:
            case Left(player) if state.format and player.id in state.format.players:
                self._set(before=None)
                if state.is_running:
                    self._part(player)
            case Joined(player) if player.role is Role.PLAYING:
                if state.is_party:
                    self._set(before=None)
                if state.is_running:
                    self._set(format=self.format.join(player.id))
                elif len(self.roster.players) == MIN_PLAYERS:
                    self._has_new_guest = True
            case HandedOver(player) if player.id in state.seated:
                self._set(before=None)
                self.recap.start()
        self._note_help()
        self._announce()

    def _part(self, player: Player) -> None:
        if not (self.state.is_party or self.has_begun):  # it leaves no record
            self._clear(None)
            self._has_new_guest = True  # if someone was watching
        elif self.is_in_play and (side := self.side_of(player)):
            self.match.forfeit(side, Reason.LEFT)
        else:
            self._set(format=self.format.leave(player.id))

    # The board

    def _hear_match(self, event: Event) -> None:
        """This is the match's first listener, so the others find the table up to date."""
        match event:
            case Moved() | Lifted() | Slipped():
                self._count_act()
                if isinstance(event, Slipped):
                    self._set(slipped=event.cell)
                self.timekeeper.look()
            case RoundStarted():
                self._next_step(round=self.state.round + 1, ready=(), before=None, ousted=None)
            case RoundOver():
                self._count_result(event.winner)
            case Undone():
                if before := self.state.before:
                    self._set(format=before.format, guesses=before.guesses)
                    self._set_sights(before.sights)
                self._next_step(stage=Stage.ROUND, ready=(), restart=None, before=None, ousted=None)
        if isinstance(event, RoundStarted | RoundOver | Undone | Restored):
            self._settle(has_result=isinstance(event, RoundOver))

    def _count_result(self, winner: Side | None) -> None:
        format_, guesses, seats = self.format, self.state.guesses, self.seats
        sights = {each.id: each.sight for each in seats.values() if each.sight is not None}
        before: BeforeResult | None = BeforeResult(format_, guesses, sights)
        if winner:
            format_, guesses = format_.after(winner), guesses.after(format_.pair, winner)
            winners_id = seats[winner].id
            self._set_sights({id_: next_sight(n, id_ == winners_id) for id_, n in sights.items()})
        for leaver in (each for each in seats.values() if each.role is Role.GONE):
            format_, before = format_.leave(leaver.id), None
        self._next_step(format=format_, guesses=guesses, before=before)

    def _set_sights(self, sights: Mapping[str, int]) -> None:
        """Quietly, since the round's own event follows."""
        for id_, sight in sights.items():
            if (player := self.roster[id_]).sight is not None:
                self.roster.everyone[id_] = replace(player, sight=sight)
                self._context.remember_sight(player.recorded_name, sight)

    def _note_help(self) -> None:
        if self.is_in_play and any(each.sight is not None for each in self.seats.values()):
            self.match.assist()
