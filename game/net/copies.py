"""The other copies of the game at a host's table: what they ask, and what each is sent."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from game.engine import Side
from game.match.events import Event, RoundOver
from game.match.match import Refused
from game.match.modes.mode import CommandId, Request
from game.match.names import clean_name
from game.match.party.state import BoardState, Stage, TableState
from game.match.roster import Device, Player
from game.net.devices import Caller, Devices
from game.net.options import key_of
from game.net.protocol import messages as m
from game.net.protocol.link import Link
from game.net.rate_limits import IdRateLimit
from game.net.transport.worker import Worker
from game.table.boards import board_state, finished_board, shared_plies
from game.table.commands import commands
from game.table.door import Out
from game.table.hosted import HostedTable
from game.table.owed import owed_to

_DENIALS = {
    Out.REFUSED: m.Denial.DECLINED,
    Out.REMOVED: m.Denial.REMOVED,
    Out.REPLACED: m.Denial.SEAT_LOST,
    Out.NO_ROOM: m.Denial.FULL,
}


@dataclass(eq=False)
class _Copy(Caller):
    """One link's guest, and what that link has carried."""

    player: str = ""  # its id, once it has been sent a state
    moves: str = ""  # those that went by `Moves`
    rounds_of: str = ""  # the id of the match whose past rounds it has
    last: object = None  # all that the last state or wait depended on


class Copies(Devices[_Copy]):
    def __init__(self, table: HostedTable, network: Worker, id_limit: IdRateLimit) -> None:
        super().__init__(table, network)
        self.game_id = ""  # until it has been claimed
        self._id_limit = id_limit
        table.match.listen(self._hear)

    def show(self) -> None:
        """Sends each copy what has changed, and sees out those that have no player any more."""
        self._describe()
        table = self._table
        for copy in list(self._callers.values()):
            if applicant := table.applicants.get(copy.key):
                wanted = table.roster.everyone.get(applicant.wants)
                if copy.last != (wait := m.Wait(wanted.name if wanted else "")):
                    copy.last = wait
                    copy.post.append(wait)
            elif not table.door.knows(copy.key):
                why = table.door.out.get(copy.key)
                self._see_out(copy, m.Deny(_DENIALS[why]) if why else m.Bye())
            self._flush(copy)

    def close(self, may_return: bool) -> None:
        self.show()
        for copy in list(self._callers.values()):
            self._see_out(copy, m.Bye(may_return))

    def _receive(self, link: Link, copy: _Copy | None, message: m.Message) -> Request | None:
        match message:
            case m.Hello() if copy is None and link.is_open:
                self._greet(link, message)
            case m.Order() if copy:
                copy.heard = message.id or copy.heard
                with suppress(Refused, ValueError):  # the next state shows that nothing changed
                    if copy.key not in self._table.applicants:
                        return self._obey(copy, message)
                    if message.press == CommandId.JOIN:
                        self._table.door.arrive_as_another(copy.key)
            case m.Bye() if copy:
                self._table.leave(copy.key)
        return None

    def _greet(self, link: Link, hello: m.Hello) -> None:
        copy, door = _Copy(link, key_of(f"copy {hello.token}")), self._table.door
        denial = None
        if hello.version != m.VERSION:
            denial = m.Denial.VERSION
        elif not door.knows(copy.key):
            if not self.game_id:
                self._network.drop(link)  # it will call again
                return
            denial = self._meet(copy, hello)
        if denial:
            self._see_out(copy, m.Deny(denial))
            return
        for old in [each for each in self._callers.values() if each.key == copy.key]:
            self._network.drop(self._callers.pop(old.link).link)
        self._callers[link] = copy

    def _meet(self, copy: _Copy, hello: m.Hello) -> m.Denial | None:
        """A guest that has no player here."""
        table, door, source = self._table, self._table.door, copy.link.source
        if source and not self._id_limit.allows(source, hello.game):
            return m.Denial.TOO_MANY_TRIES
        if hello.game != self.game_id:
            return m.Denial.NO_SUCH_GAME
        door.recognise(copy.key)
        if door.knows(copy.key):
            return None
        if hello.returning:
            return _DENIALS[door.out.get(copy.key, Out.REPLACED)]
        name = self._name_for(hello)
        if not (hello.may_watch or table.has_seat or door.asks_for(name)):
            return m.Denial.FULL
        try:
            door.arrive(copy.key, Device.COPY, name, hello.face, is_far=source is None)
        except ValueError:
            return m.Denial.FULL
        return None

    def _name_for(self, hello: m.Hello) -> str:
        """In a match for two, a copy may ask for the one who is away without knowing their name.

        It does if it cannot watch, or has the name of the other, to which a number was added.
        """
        table, namesake = self._table, self._table.roster.named(clean_name(hello.name))
        two = [table.roster[id_] for id_ in table.state.two]
        away = [each for each in two if table.is_away(each)]
        if away and namesake not in away and (namesake in two or not hello.may_watch):
            return away[0].recorded_name
        return hello.name

    def _hear(self, event: Event) -> None:
        """Each result gets a state of its own, which is sent once the result has been saved."""
        if isinstance(event, RoundOver):
            self._describe()

    def _describe(self) -> None:
        table, public = self._table, None
        board = board_state(table.match)
        for copy in self._callers.values():
            now = table.state, table.presence, board, copy.heard
            if copy.last == now or copy.key in table.applicants:
                continue
            copy.last, public = now, public or table.state.public()
            player = table.roster.holding(copy.key)
            if player and player.id != copy.player:
                copy.player = player.id
                for missed in owed_to(table.state, player.id):
                    copy.post.append(_state(copy, missed.table, missed.board, missed=True))
            if player or copy.player in public.named:  # a leaver still hears how it ended
                self._post_past_rounds(copy)
                state = _state(
                    copy,
                    public,
                    board,
                    clock=table.clock_left,
                    cells=self._choices(player),
                    may=tuple(each.key for each in commands(table, copy.key) if not each.is_done),
                    presence=table.presence,
                    heard=copy.heard,
                )
                copy.post.append(state)

    def _choices(self, player: Player | None) -> tuple[int, ...]:
        """With these, a client needs no engine of its own."""
        table, position = self._table, self._table.match.position
        if not player or player != table.mover or table.presence.is_paused or table.recap.running:
            return ()
        if table.match.must_pick and position.oldest:
            return (position.oldest,)
        return tuple(position.legal_moves)

    def _post_past_rounds(self, copy: _Copy) -> None:
        """For the podium's awards and Review."""
        table = self._table
        if table.state.stage is not Stage.PODIUM:
            copy.rounds_of = ""
        elif copy.rounds_of != table.state.match:
            copy.rounds_of = table.state.match
            for played in table.match.rounds:
                board = _shortened(copy, finished_board(played))
                x, o = (replace(table.roster[id_], key="", rank=0) for id_ in played.players)
                copy.post.append(m.Past(board, (x, o)))

    def _see_out(self, copy: _Copy, last_word: m.Message) -> None:
        copy.post.append(last_word)
        self._flush(copy)
        self._network.drop(copy.link)
        self._callers.pop(copy.link, None)


def _state(copy: _Copy, table: TableState, board: BoardState, **rest: Any) -> m.State:
    return m.State(
        step=table.step,
        stage=table.stage,
        rules=table.terms.rules,
        names=tuple(each.recorded_name for each in table.seats),
        side=dict(zip(table.seated, Side, strict=False)).get(copy.player),
        board=_shortened(copy, board),
        you=copy.player,
        table=table,
        **rest,
    )


def _shortened(copy: _Copy, board: BoardState) -> BoardState:
    """A round can outgrow any line, so this posts any earlier moves that the copy lacks."""
    earlier = board.moves[: len(board.moves) // m.BOARD_CELLS * m.BOARD_CELLS]
    if earlier != copy.moves:
        agreed, copy.moves = shared_plies(copy.moves, earlier), earlier
        for ply in range(agreed, max(agreed + 1, len(earlier)), m.MAX_CELLS):
            copy.post.append(m.Moves(ply, earlier[ply : ply + m.MAX_CELLS]))
    return replace(board, moves=board.moves[len(earlier) :])
