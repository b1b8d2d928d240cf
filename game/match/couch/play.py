"""A match for two or a party, as it goes on: it follows the roster, and waits for phones."""

from dataclasses import replace as replace_terms

from msgspec.structs import replace

from game.engine import Side
from game.match.events import (
    Event,
    Moved,
    PartyChanged,
    Reason,
    RoundOver,
    RoundStarted,
    Undone,
)
from game.match.match import Snapshot
from game.match.modes.mode import Context
from game.match.names import MIN_PLAYERS
from game.match.party import Party, PartyFormat, new_party
from game.match.party.attendance import PATIENCE, Attendance
from game.match.party.guesses import MOVES_TO_GUESS, Guesses
from game.match.party.state import CouchState, RoomAddress, Tally
from game.match.party.stays_on import StaysOn
from game.match.referee import Referee
from game.match.roster import HandedOver, Joined, Player, Role, Roster
from game.match.terms import Terms

RETURN_SECONDS = 3.0  # the least that is on the turn clock when a phone comes back
_LAST_SECOND = 1.0  # of a turn: it passes only while the mover's phone is being heard from


def first_state(
    roster: Roster, order: list[str], terms: Terms, format_: PartyFormat, room: RoomAddress | None
) -> CouchState:
    """Two with no phones play a plain match, since nobody can scan their way into a bracket."""
    played_as = format_ if len(order) > MIN_PLAYERS or room else PartyFormat.STAYS_ON
    party = new_party(played_as, order, terms.first_to).begun()
    return CouchState(
        tuple(roster.everyone.values()), format_, party.pair, Tally(party), None, room
    )


class CouchPlay:
    """Read the attributes freely, and change them only through the methods."""

    def __init__(
        self,
        terms: Terms,
        state: CouchState,
        roster: Roster,
        attendance: Attendance,
        context: Context,
    ) -> None:
        self.state = state
        self.roster = roster
        self.attendance = attendance
        self.match = replace_terms(terms, first_to=self.party.first_to).match(context.dealer)
        self.referee = Referee(self.match, {})
        self.ready: set[str] = set()  # those who have pressed Ready
        self.skip: tuple[Player | None, Player] | None = None  # who ended this round for whom
        self._terms = terms
        self.context = context
        self._waited = 0.0  # for the present move, or for the two who are called up
        self.match.listen(self._hear_match)

    @property
    def party(self) -> Party:
        return self.state.tally.party

    @property
    def guesses(self) -> Guesses:
        return self.state.tally.guesses

    @property
    def seats(self) -> dict[Side, Player]:
        return {side: self.roster[id_] for side, id_ in zip(Side, self.state.seated, strict=True)}

    @property
    def is_over(self) -> bool:
        return self.party.winner is not None

    @property
    def is_break(self) -> bool:
        """A tie is no break while both are still here, since they play on by themselves."""
        result = self.match.result
        if result is None or self.is_over:
            return False
        return result.winner is not None or self.party.pair != self.state.seated

    @property
    def is_under_way(self) -> bool:
        """Whether there is anything to lose by starting afresh."""
        has_begun = self.match.is_begun or any(self.match.score.values()) or self.match.rounds
        return bool(has_begun) and not self.is_over

    @property
    def called(self) -> list[Player]:
        """Between rounds, the next X and O."""
        return [self.roster[id_] for id_ in self.party.pair] if self.is_break else []

    @property
    def opener(self) -> Side:
        """Of the round that is called."""
        party = self.party
        if isinstance(party, StaysOn) and self.state.is_party:
            return party.opener
        return self.match.round.starter.other if party.pair == self.state.seated else Side.X

    @property
    def mover(self) -> Player | None:
        return self.seats[self.match.to_move] if self.referee.person_to_move else None

    @property
    def awaited(self) -> list[Player]:
        """The mover, or those who are called up, have a phone and have yet to press Ready."""
        if mover := self.mover:
            return [mover]
        return [each for each in self.called if each.phone and each.id not in self.ready]

    @property
    def overdue(self) -> list[Player]:
        """Those who have been awaited for long. A mover whose phone is here may think on."""
        if self._waited < PATIENCE:
            return []
        if (mover := self.mover) and mover.phone and self.attendance.away_for(mover) < PATIENCE:
            return []
        return self.awaited

    def may_guess(self, player: Player) -> bool:
        own_moves = len(self.match.round.moves) - len(self.match.deal)
        is_open = self.is_break or (self.match.result is None and own_moves < MOVES_TO_GUESS)
        return is_open and bool(player.phone) and player.id not in self.party.pair

    def start(self, resumed: Snapshot | None) -> None:
        """The roster may have changed since the match was saved."""
        self._follow_preferences()
        self.roster.listen(self._hear_roster)
        self._set(self.state.tally, self.state.before)
        if resumed is None:
            self.match.start()
            return
        saved = {each.id: each.role for each in self.state.everyone}
        self.match.restore(resumed)
        for player in list(self.roster.everyone.values()):
            if player.role is not saved.get(player.id):
                self._hear_roster(Joined(player))

    def close(self) -> None:
        self.roster.unlisten(self._hear_roster)

    def update(self, seconds: float) -> None:
        self._follow_preferences()
        self._waited += seconds
        if self.is_break:
            if any(each.phone for each in self.called) and not self.awaited:
                self.next_round()
        elif not (self.is_over or self._holds_clock(seconds)):
            self.referee.update(seconds)

    # What the players can do

    def next_round(self) -> None:
        opener, party = self.opener, self.party
        self.state = replace(self.state, seated=party.pair)
        self._set(Tally(party.begun(), self.guesses))
        self.match.start(opener, party.score)

    def press_ready(self, player: Player) -> None:
        self.ready.add(player.id)

    def guess(self, player: Player, side: Side) -> None:
        guesses = self.guesses.backing(player.id, self.party.pair[side is Side.O])
        self._set(Tally(self.party, guesses), self.state.before)
        self.match.announce(PartyChanged())

    def skip_player(self, player: Player, by: Player | None) -> None:
        """Being passed over between rounds costs a round only in a knockout."""
        party, was_break = self.party, self.is_break
        if was_break and isinstance(party, StaysOn) and party.queue:
            self._change_party(party.pass_over(player.id))
            return
        if was_break:
            self.next_round()
            if isinstance(party, StaysOn):
                return
        self.skip = by, player
        self.match.forfeit(self._side_of(player.id), Reason.LEFT)

    def finish(self) -> None:
        if isinstance(self.party, StaysOn):
            self._change_party(self.party.finish())

    def rematch(self) -> None:
        """The same two keep their sides, and the loser opens."""
        ids, winner = [each.id for each in self.roster.players], self.party.winner
        if winner and set(ids) == set(self.state.seated) and not self.state.is_party:
            self._begin_again(list(self.state.seated), self._side_of(winner).other)
        else:
            self._begin_again(self.party.rematch_order(ids, self.context.random), Side.X)

    def reset(self) -> None:
        self._begin_again([each.id for each in self.roster.players], Side.X)

    def invite(self, room: RoomAddress | None) -> None:
        self.state = replace(self.state, room=room)
        self._set(self.state.tally, self.state.before)
        self.match.announce(PartyChanged())

    # Keeping the party, the board and the roster in step

    def _begin_again(self, order: list[str], opener: Side) -> None:
        self.state = first_state(
            self.roster, order, self._terms, self.state.format, self.state.room
        )
        self._set(self.state.tally)
        self.match.first_to = self.party.first_to
        self.match.reset(opener)

    def _set(self, tally: Tally, before: Tally | None = None) -> None:
        party, guesses = tally.party, tally.guesses
        if party.winner is None:
            guesses = guesses.among({each.id for each in self.roster.here}, party.pair)
            self.ready &= set(party.pair)
        self.state = replace(self.state, tally=Tally(party, guesses), before=before)
        self.match.players = self.state.seated

    def _change_party(self, party: Party) -> None:
        """The result on the board can then no longer be undone."""
        called = self.called
        self._set(Tally(party, self.guesses))
        if [each.id for each in self.called] != [each.id for each in called]:
            self._waited = 0.0
        self.match.announce(PartyChanged())

    def _hear_roster(self, event: Event) -> None:
        if self.is_over:  # the podium stands, and the rematch is drawn from the roster
            self.match.announce(PartyChanged())
            return
        if isinstance(event, HandedOver) and event.player.id in self.state.seated:
            self.referee.recap.start()
        gone = self._leavers(self.party)
        if self.match.result is None and gone and gone[0] in self.state.seated:
            self.match.forfeit(self._side_of(gone[0]), Reason.LEFT)
            return
        party = self._without_leavers(self.party)
        if isinstance(event, Joined) and event.player.role is Role.PLAYING and not party.winner:
            party = self._with_latecomer(party, event.player.id)
        if party != self.party:
            self._change_party(party)
        else:
            self._set(self.state.tally, self.state.before)
            self.match.announce(PartyChanged())

    def _with_latecomer(self, party: Party, id_: str) -> Party:
        """The two who are called up are parted only if there is no other place."""
        if id_ in party.players:
            return party
        beside_them = party.begun().join(id_)
        return beside_them if id_ in beside_them.players or self.ready else party.join(id_)

    def _leavers(self, party: Party) -> list[str]:
        """Any at the board come first."""
        gone = [id_ for id_ in party.players if self.roster[id_].role is not Role.PLAYING]
        return sorted(gone, key=lambda id_: id_ not in self.state.seated)

    def _without_leavers(self, party: Party) -> Party:
        for id_ in self._leavers(party):
            if party.winner is None or (party.winner != id_ and self.state.is_party):
                party = party.leave(id_)
        return party

    def _hear_match(self, event: Event) -> None:
        if isinstance(event, RoundStarted | Moved | RoundOver | Undone):
            self._waited = 0.0
            self.ready.clear()
        if isinstance(event, RoundStarted | Undone):
            self.skip = None
        if isinstance(event, RoundStarted):
            self._set(self.state.tally)
        elif isinstance(event, Undone) and self.state.before:
            self._set(self.state.before)
        elif isinstance(event, RoundOver):
            before = tally = self.state.tally
            if event.winner:
                guesses = self.guesses.after(self.seats[event.winner].id)
                tally = Tally(self.party.after(event.winner), guesses)
            party = self._without_leavers(tally.party)
            self._set(Tally(party, tally.guesses), None if self._leavers(before.party) else before)

    def _holds_clock(self, seconds: float) -> bool:
        """A phone can lose its signal unnoticed, so time never runs out on one that is silent."""
        left = self.referee.clock_left
        if left is None or self.referee.recap.running or not (mover := self.mover):
            return False
        if self.attendance.is_away(mover):
            self.referee.set_clock(max(left, RETURN_SECONDS))
            return True
        return left - seconds < _LAST_SECOND / 2 and self.attendance.quiet_for(mover) > _LAST_SECOND

    def _side_of(self, id_: str) -> Side:
        return Side.X if id_ == self.state.seated[0] else Side.O

    def _follow_preferences(self) -> None:
        self.referee.set_timers(False, self.context.preferences().turn_clock or None)
