"""The host's table, and all that a device can ask of it. It decides everything."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.engine import Side
from game.match import options
from game.match.events import Reason
from game.match.faces import Face
from game.match.match import Snapshot
from game.match.modes.mode import CommandId, Context, Request
from game.match.modes.requests import Resume
from game.match.names import MIN_PLAYERS
from game.match.party import Duel, Knockout, StaysOn
from game.match.party.state import Address, Ousted, Stage, Step, TableState
from game.match.roster import Device, Role
from game.table.attendance import Contact
from game.table.commands import commands, table_options
from game.table.door import Door, Out
from game.table.flow import FlowingTable
from game.table.owed import MAX_OWED
from game.table.table import SCREEN


class HostedTable(FlowingTable):
    def __init__(self, state: TableState, context: Context, saved: Snapshot | None = None) -> None:
        super().__init__(state, context, saved)
        self.applicants = {}
        self.door = Door(self, self.timekeeper.attendance)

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
            if self.state.party is None and not self.state.is_running:
                self.start()

    def _settle_debts(self) -> None:
        for id_, updates in self.state.owed.items():
            player, last = self.roster[id_], updates[-1].table.step
            is_copy = player.device is Device.COPY
            if not is_copy or self.timekeeper.attendance.has_seen(player, last):
                self._set(owed={k: v for k, v in self.state.owed.items() if k != id_})
            elif len(updates) >= MAX_OWED:
                self.roster.leave(id_)
                return

    # What the host's screen can do, beside the commands

    def start(self) -> None:
        """It takes two. If the lobby says Match for two, any others watch."""
        order = [each.id for each in self.roster.players]
        order = order if self.state.party else order[:MIN_PLAYERS]
        if len(order) >= MIN_PLAYERS:
            self._begin(order)
            if self.state.address is None or (self.is_online and not self.state.is_party):
                self._start_round()

    def change(self, **changes: Any) -> None:
        """In the lobby. Takes new values by the names of their options."""
        state = self.state
        party = changes.pop("party", state.party)
        changes.setdefault("first_to", options.length_for(party, state.party, state.terms.first_to))
        self._set(party=party, terms=replace(state.terms, **changes))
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
        if command_key == CommandId.REMATCH and self.state.restart:  # both asked at once
            command_key = CommandId.READY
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
                self._clear(None)
            case CommandId.HELPER_ON:
                sight = self._context.sight_of(self.roster[target].recorded_name)
                self.roster.set_sight(target, sight)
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
            if self.state.stage is Stage.CALL_UP:  # only they can agree to wipe the score
                self._set(restart=None)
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
            self._clear(None)
            return
        if is_duel and self.is_online:  # the score stands until both are ready
            self._next_step(restart=Side.X, ready=self.state.ready if self.state.restart else ())
        else:
            self._begin(format_.players if is_duel else here)
        self._get_ready(key)
