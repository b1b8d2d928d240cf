"""The host's table. It decides everything, whichever device asks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace as replace_fields
from typing import Any

from msgspec.structs import replace

from game.ai.helper import next_sight
from game.engine import Side
from game.match import options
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
from game.match.faces import Face
from game.match.match import Snapshot
from game.match.modes.mode import CommandId, Context, Request
from game.match.modes.requests import Resume
from game.match.names import MIN_PLAYERS
from game.match.party import PartyFormat, new_format
from game.match.party.duel import Duel
from game.match.party.guesses import Guesses
from game.match.party.knockout import Knockout
from game.match.party.state import Address, BeforeResult, Ousted, Stage, Step, TableState, Update
from game.match.party.stays_on import StaysOn
from game.match.roster import Device, HandedOver, Joined, Left, Player, Role, Roster
from game.table.attendance import Contact
from game.table.boards import board_state
from game.table.commands import commands, table_options
from game.table.door import Door, Out
from game.table.table import SCREEN, Presence, Table
from game.table.timekeeper import Timekeeper

MAX_OWED = 20  # results. A copy that has missed so many has left


class HostedTable(Table):
    def __init__(self, state: TableState, context: Context, saved: Snapshot | None = None) -> None:
        """With the board that was `saved`, it carries on. No order from before then counts."""
        self.state = state
        self.presence = Presence()
        self.roster = Roster(state.everyone, context.face_of)
        self.match = state.terms.match(context.dealer)
        self.match.listen(self._hear_match)
        self.applicants = {}
        self.timekeeper = Timekeeper(self, context)
        self.recap = self.timekeeper.referee.recap
        self.door = Door(self, self.timekeeper.attendance)
        self._context = context
        self._has_new_guest = False  # of a host who was waiting for one
        self.roster.listen(self._hear_roster)
        if saved:
            self._next_step(ready=(), restart=None, stopped=state.stopped)
            known = self.roster.everyone.keys()
            rounds = (each for each in saved.rounds if known >= set(each.players))
            self.match.restore(replace_fields(saved, rounds=tuple(rounds)))
        self._settle()

    @property
    def clock_left(self) -> float | None:
        return self.timekeeper.referee.clock_left if self.is_in_play else None

    def update(self, seconds: float, contacts: Mapping[str, Contact], is_covered: bool) -> None:
        """Lets time pass. `is_covered` means that the host's screen shows something else."""
        self.timekeeper.update(seconds, contacts, is_covered)
        self._note_help()
        self.door.update()
        self._settle_debts()
        if self._has_new_guest and not is_covered:
            self._has_new_guest = False
            if self.state.stage in (Stage.LOBBY, Stage.PODIUM) and self.state.party is None:
                self.start(MIN_PLAYERS)

    # What the host's screen can do, beside the commands

    def start(self, most: int | None = None) -> None:
        """Begins with the first `most` players, or with all. It takes two."""
        order = [each.id for each in self.roster.players][:most]
        if len(order) >= MIN_PLAYERS:
            is_plain = self.is_online and len(order) == MIN_PLAYERS
            self._begin(order, at_once=is_plain or self.state.address is None)

    def change(self, **changes: Any) -> None:
        """In the lobby. Takes new values by the names of their options."""
        state = self.state
        party = changes.pop("party", state.party)
        changes.setdefault("first_to", options.length_for(party, state.party, state.terms.first_to))
        self._set(party=party, terms=replace_fields(state.terms, **changes))
        self._announce()

    def open_at(self, address: Address | None) -> None:
        """Other devices can join at this address. With none, the players carry on without them."""
        self._set(address=address)
        for player in self.roster.here[::-1] if address is None else ():
            if player.role is Role.WATCHING:
                self.roster.leave(player.id)
            elif player.key:
                self.roster.hand_over(player.id)
        self._announce()

    # What any device can do

    def rename(self, id_: str, text: str, face: Face | None = None) -> None:
        self.roster.rename(id_, text)
        if face and face is not self.roster[id_].face:
            self.roster.change_face(id_, face)

    def leave(self, key: str) -> None:
        self.applicants.pop(key, None)
        if player := self.viewer(key):
            self.roster.leave(player.id)

    def choose(self, key: str, cell: int) -> None:
        super().choose(key, cell)
        if self.state.stopped:
            self._announce()

    def choose_at(self, key: str, step: Step, cell: int) -> None:
        """A choice that was made at another step comes too late, or twice, and changes nothing."""
        if step == self.state.step:
            self.choose(key, cell)

    def press_at(self, key: str, step: Step, command_key: str) -> Request | None:
        """Carries out a command, if it is on offer to that device and meant the same at `step`."""
        age = self.state.step[0] - step[0]
        for command in commands(self, key):
            # A guess is about the round to come, so it may cross that round's start.
            may_cross = command.id is CommandId.GUESS and self.state.stage is Stage.ROUND
            if command.key == command_key and 0 <= age <= may_cross:
                return command.run()
        return None

    def press(self, key: str, id_: CommandId, target: str = "") -> Request | None:
        match id_:
            case CommandId.RESUME:
                return Resume()
            case CommandId.OPTION:
                self.change(**options.chosen(table_options(self), target))
            case CommandId.START:
                self.start()
            case CommandId.READY | CommandId.NEXT:
                self._get_ready(key)
            case CommandId.GUESS:
                self._guess(key, Side(target))
            case CommandId.RESIGN if side := self.side_of(self.viewer(key)):
                self.match.forfeit(side, Reason.RESIGNED)
            case CommandId.SKIP | CommandId.PASS:
                self._skip(key, target, loses_round=id_ is CommandId.SKIP)
            case CommandId.FINISH if not isinstance(self.format, Knockout):
                self._set(format=self.format.finish(), before=None, restart=None)
            case CommandId.REMATCH:
                self._rematch(key)
            case CommandId.RESET:
                self._reset(key)
            case CommandId.KEEP:
                self._next_step(restart=None, ready=())
            case CommandId.PARTY:
                self._begin(self._rematch_order)
            case CommandId.LOBBY:
                self._open_lobby()
            case CommandId.HELPER_ON:
                self.roster.set_sight(
                    target, self._context.sight_of(self.roster[target].recorded_name)
                )
            case CommandId.HELPER_OFF:
                self.roster.set_sight(target, None)
            case CommandId.ADMIT:
                self.door.let_in(target)
            case CommandId.REFUSE:
                self.door.turn_away(target, Out.REFUSED)
            case CommandId.REMOVE:
                self._oust(key, target, is_removal=True)
                self.door.turn_away(self.roster[target].key, Out.REMOVED)
                self._set(is_guarded=True)
                self.roster.leave(target)
        self._announce()
        return None

    def _get_ready(self, key: str, *others: str) -> None:
        """Readies everyone called up whom the device acts for. The leader's can for the screen."""
        self._settle()
        keys = (key, SCREEN) if self.is_in_charge(key) and not self.unready else (key,)
        ids = (p.id for p in self.called if any(self.acts_for(each, p) for each in keys))
        self._set(ready=tuple(dict.fromkeys((*self.state.ready, *ids, *others))))

    def _guess(self, key: str, side: Side) -> None:
        if guesser := self.viewer(key):
            backed = self.format.pair[side is Side.O]
            self._set(guesses=self.state.guesses.backing(guesser.id, backed))

    def _skip(self, key: str, id_: str, loses_round: bool) -> None:
        if loses_round and self.called:
            self._start_round()
        self._oust(key, id_, is_removal=False)
        if loses_round:
            self.match.forfeit(Side.X if id_ == self.state.seated[0] else Side.O, Reason.LEFT)
        elif isinstance(self.format, StaysOn) and self.format.queue:
            self._set(format=self.format.pass_over(id_), before=None)
        else:
            self._get_ready(key, id_)

    def _oust(self, key: str, id_: str, is_removal: bool) -> None:
        by = self.viewer(key)
        self._set(ousted=Ousted(id_, by.id if by else "", is_removal))

    # From one match to the next

    @property
    def _rematch_order(self) -> list[str]:
        ids = [each.id for each in self.roster.players]
        return self.format.rematch_order(ids, self._context.random)

    def _rematch(self, key: str) -> None:
        """The same two keep their sides. Offline, the loser opens."""
        order, format_ = self._rematch_order, self.format
        if isinstance(format_, Duel) and set(order) == set(format_.players):
            self._set(restart=Side.X if self.is_online else format_.ahead.other)
            self._get_ready(key)
        else:
            self._begin(order)

    def _reset(self, key: str) -> None:
        here, format_ = [each.id for each in self.roster.players], self.format
        is_duel = isinstance(format_, Duel) and set(format_.players) <= set(here)
        if len(here) < MIN_PLAYERS:
            self._open_lobby()
            return
        if is_duel and self.is_online:  # the score stands until both are ready
            self._next_step(restart=Side.X, ready=self.state.ready if self.state.restart else ())
        else:
            self._begin(format_.players if is_duel else here)
        self._get_ready(key)

    def _begin(self, order: Sequence[str], opener: Side = Side.X, at_once: bool = False) -> None:
        """A new match or party, whose first two are called up."""
        state, first_to = self.state, self.state.terms.first_to
        party = state.party or (PartyFormat.STAYS_ON if len(order) > MIN_PLAYERS else None)
        if party is PartyFormat.KNOCKOUT and state.address:  # as the lobby has shown it
            first_to = first_to or options.KNOCKOUT_LENGTH
        format_ = new_format(party, order, first_to, opener)
        self._clear(stage=Stage.CALL_UP, format=format_, seated=format_.pair, party=party)
        if at_once:
            self._start_round()

    def _open_lobby(self) -> None:
        self._clear(stage=Stage.LOBBY, format=None, seated=())

    def _clear(self, **changes: Any) -> None:
        self._next_step(called=(), ready=(), restart=None, guesses=Guesses(), **changes)
        state = self.state
        terms = replace_fields(
            state.terms, first_to=state.format.first_to if state.format else None
        )
        fresh = terms.match(self._context.dealer)
        self.match.dealer = fresh.dealer
        self._set(match=fresh.id, before=None)
        self.match.restore(fresh.snapshot())

    def _start_round(self) -> None:
        opener = self.opener
        if self.state.restart:
            self._begin(self.format.pair, opener)
        self._set(stage=Stage.ROUND, seated=self.format.pair)
        self.match.start(opener, self.format.score)
        self._note_help()

    # Keeping the format, the board and the roster in step

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def _next_step(self, **changes: Any) -> None:
        self._set(**{"step": (self.state.step[0] + 1, 0), "stopped": (), **changes})

    def _announce(self) -> None:
        """After any change that is not the match's own event."""
        self._settle()
        if self.state.ready and not self.unready:
            self._start_round()
        else:
            self.match.announce(TableChanged())

    def _settle(self) -> None:
        """Works out all that follows from the format, the board and the roster."""
        here, format_ = {each.id for each in self.roster.here}, self.state.format
        if format_ and not here.issuperset(format_.players):
            self._set(restart=None)
        has_just_ended = format_ and format_.winner and self.state.stage is not Stage.PODIUM
        if has_just_ended:
            self._next_step(stage=Stage.PODIUM, restart=None)
        elif format_ and not format_.winner:
            self._follow_board()
        self._call_up(here)
        state, kept = self.state, self.format.everyone if format_ else ()
        self.match.players = (state.seated[0], state.seated[1]) if state.seated else ("", "")
        self.roster.reserved = kept if state.is_party and state.stage is not Stage.PODIUM else ()
        owed = (update.table.named for updates in state.owed.values() for update in updates)
        self._forget_leavers(here.union(state.named, kept, *owed))
        if has_just_ended:
            self._owe(self.format.players)
        self.timekeeper.look()

    def _follow_board(self) -> None:
        state, result, format_ = self.state, self.match.result, self.format.call_up()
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
        self._set(
            called=called,
            ready=tuple(id_ for id_ in state.ready if id_ in called),
            guesses=state.guesses.among(here, called or state.seated),
            owed={id_: updates for id_, updates in state.owed.items() if id_ in here},
        )

    def _forget_leavers(self, needed: set[str]) -> None:
        """Those whom nothing names any more, so that the state doesn't grow with the evening."""
        everyone = self.roster.everyone
        if leavers := everyone.keys() - needed:
            for id_ in leavers.difference(*(each.players for each in self.match.rounds)):
                del everyone[id_]
        self._set(everyone=tuple(everyone.values()))

    def _hear_roster(self, event: Event) -> None:
        state = self.state
        is_running = state.stage in (Stage.CALL_UP, Stage.ROUND)
        if isinstance(event, Left) and state.format and event.player.id in state.format.players:
            self._set(before=None)
            if is_running:
                self._part(event.player)
        elif isinstance(event, Joined) and event.player.role is Role.PLAYING:
            if is_running and (format_ := self.format.join(event.player.id)) != state.format:
                self._set(format=format_, before=None)
            self._has_new_guest |= not is_running and len(self.roster.players) == MIN_PLAYERS
        elif isinstance(event, HandedOver) and event.player.id in state.seated:
            self.recap.start()
        self._note_help()
        self._announce()

    def _part(self, player: Player) -> None:
        if isinstance(self.format, Duel) and not self.has_begun:  # it leaves no record
            self._open_lobby()
            self._has_new_guest = True  # if someone was watching
        elif self.is_in_play and (side := self.side_of(player)):
            self.match.forfeit(side, Reason.LEFT)
        else:
            self._set(format=self.format.leave(player.id))

    def _hear_match(self, event: Event) -> None:
        """This is the match's first listener, so the others find the table up to date."""
        if isinstance(event, Restored):
            self._settle()
        elif isinstance(event, Moved | Lifted | Slipped):
            self._count_act()
            self._set(slipped=event.cell if isinstance(event, Slipped) else self.state.slipped)
            self.timekeeper.look()
        elif isinstance(event, RoundStarted):
            self._next_step(round=self.state.round + 1, ready=(), before=None, ousted=None)
            self._settle()
        elif isinstance(event, RoundOver):
            self._count_result(event.winner)
            self._settle()
            self._owe(self.state.seated)
        elif isinstance(event, Undone):
            if before := self.state.before:
                self._set(format=before.format, guesses=before.guesses)
                self._set_sights(before.sights)
            self._next_step(stage=Stage.ROUND, ready=(), restart=None, before=None, ousted=None)
            self._settle()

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

    # Results that a copy must not miss, however long it is away

    def _owe(self, ids: Sequence[str]) -> None:
        """A save holds no names, so these have none until they are sent."""
        public, owed = self.state.public(), dict(self.state.owed)
        nameless = tuple(replace(each, name="") for each in public.everyone)
        update = Update(replace(public, everyone=nameless), board_state(self.match))
        for player in (self.roster[id_] for id_ in ids):
            if player.device is Device.COPY and player.role is not Role.GONE:
                earlier = owed.get(player.id, ())
                owed[player.id] = earlier if update in earlier else (*earlier, update)
        self._set(owed=owed)

    def owed_to(self, id_: str) -> Iterator[Update]:
        names = {each.id: each.name for each in self.state.everyone}
        for update in self.state.owed.get(id_, ()):
            named = (replace(each, name=names.get(each.id, "")) for each in update.table.everyone)
            yield replace(update, table=replace(update.table, everyone=tuple(named)))

    def _settle_debts(self) -> None:
        for id_, updates in self.state.owed.items():
            player, attendance = self.roster[id_], self.timekeeper.attendance
            if player.device is not Device.COPY or attendance.has_seen(
                player, updates[-1].table.step
            ):
                self._set(owed={k: v for k, v in self.state.owed.items() if k != id_})
            elif len(updates) >= MAX_OWED and player.role is not Role.GONE:
                self.roster.leave(id_)
                return
