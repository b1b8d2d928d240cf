"""Opens tables for the window, as the settings and the command line say.

There is no socket until a table is opened to other devices, and none once it is closed.
"""

import secrets
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any

from game.i18n import N_
from game.match.events import Event, Listener
from game.match.match import ModeName
from game.match.modes.mode import Context
from game.match.modes.requests import Play
from game.match.names import MIN_PLAYERS, chosen, name_key
from game.match.party import PartyFormat
from game.match.party.state import TableState
from game.match.recording import SavedGame
from game.match.roster import Device, Left, Player, Role, Roster, RosterEvent
from game.match.terms import Terms
from game.net.address import AddressError, Broker, Target, brokers_from_setting
from game.net.guest import Guest, dial
from game.net.host import Host
from game.net.options import Options, key_of
from game.net.protocol.messages import VERSION, Hello
from game.storage.store import Store
from game.table.hosted import HostedTable
from game.table.mode import TableMode


class Tables:
    def __init__(
        self,
        store: Store,
        context: Context,
        interface: str | None,
        brokers: tuple[Broker, ...],
        announce: Listener,
        tell: Callable[[str], object],
    ) -> None:
        """`interface` and `brokers` come from the command line. `tell` shows a notice."""
        self.internet = store.settings.internet or bool(brokers)  # for Play Online
        self._store = store
        self._context = context
        self._given = Options(interface, brokers)
        self._announce = announce
        self._tell = tell
        self._last: Host | Guest | None = None
        self._secret = secrets.token_hex(16)  # from which this run's tokens are made
        self._seen_today: set[str] = set()  # the names that were typed or played since launch
        self._helped: set[str] = set()  # the names that have the helper, until the game is closed

    @property
    def brokers(self) -> tuple[Broker, ...]:
        """The servers that Over the internet stands for. Raises `AddressError`."""
        return self._given.brokers or brokers_from_setting(self._store.settings.broker)

    @property
    def saved_party(self) -> SavedGame | None:
        """The one that the lobby offers."""
        saved = self._store.saves.latest(ModeName.LOCAL)
        return saved if saved and saved.table and (saved.is_party or saved.table.address) else None

    @property
    def with_phones(self) -> TableState | None:
        """The last table, if it was in Play Locally and phones were at it when it closed."""
        state = self._last.table.state if isinstance(self._last, Host) else None
        is_local = state and state.address and not state.host
        return state if state and is_local and any(each.key for each in state.players) else None

    # Play Locally

    def roster_of(self, names: Iterable[str], helped: Container[str]) -> Roster:
        """Both are names as they are recorded."""
        roster = Roster.of(names, self._context.face_of)
        for player in roster.players:
            if player.recorded_name in helped:
                roster.set_sight(player.id, self._context.sight_of(player.recorded_name))
        return roster

    def set_up(self) -> Roster:
        """The listed players, for the set-up screen. Its changes are remembered."""
        roster = self.roster_of(self._store.settings.couch, self._helped)
        roster.listen(partial(self._keep_list, roster))
        roster.listen(partial(self._remember, roster))
        return roster

    def here_today(self, roster: Roster) -> list[Player]:
        """Names that are left from an earlier launch are not shown to whoever scans the code."""
        return [each for each in roster.players if name_key(each.name) in self._seen_today]

    def play_locally(self, players: Iterable[Player], terms: Terms, party: PartyFormat) -> Play:
        """With no other devices."""
        return Play(self._mode(TableState(tuple(players), terms, party)))

    def open_lobby(self, players: Iterable[Player], terms: Terms, party: PartyFormat) -> Play:
        """It opens where the phones of the last table, or of the saved party, look for it."""
        saved = self.saved_party
        earlier = self.with_phones or (saved.table if saved else None)
        address, everyone = (earlier.address, earlier.everyone) if earlier else (None, ())
        mode = self._mode(TableState(tuple(players), terms, party, address=address))
        assert mode.hosted
        mode.hosted.door.expect(each for each in everyone if each.role is not Role.GONE)
        return self.invite(mode)

    def reopen_lobby(self, last: TableState) -> Play:
        listed = (each for each in last.players if each.device is Device.SCREEN)
        return self.open_lobby(listed, last.terms, last.party or PartyFormat.STAYS_ON)

    def invite(self, mode: TableMode, game_id: str | None = None, internet: bool = False) -> Play:
        """Opens the table to other devices. Play Locally only uses the internet when asked to."""
        assert mode.hosted
        self._hang_up()
        options = self._options(internet or bool(self._given.brokers))
        mode.connection = self._last = Host(mode.hosted, options, self._announce, game_id)
        return Play(mode)

    def resume(self, state: TableState, saved: SavedGame) -> TableMode:
        """Its devices come back to the address that they know, and to their own players."""
        mode = self._mode(state, saved)
        if state.address:
            self.invite(mode, internet=state.address.internet)
        return mode

    # Play Online

    def host(
        self, terms: Terms, party: PartyFormat | None = None, game_id: str | None = None
    ) -> Play:
        own = Roster.of([chosen(self._store.settings.x_name)], self._context.face_of).players[0]
        mode = self._mode(TableState((own,), terms, party, host=own.id))
        return self.invite(mode, game_id, self.internet)

    def join(self, target: Target) -> Play:
        self._hang_up()
        name, token = chosen(self._store.settings.x_name), key_of(self._secret + target.game_id)
        hello = Hello(VERSION, target.game_id, token, name, self._context.face_of(name))
        guest = Guest(hello, lambda: dial(target, self._options(self.internet)), self._announce)
        mode = TableMode(guest.table, self._context)
        mode.connection = self._last = guest
        return Play(mode)

    def switch_internet(self, is_on: bool, host: Host | None = None) -> None:
        if host is None or host.table.is_online:
            self.internet = is_on
            if not self._given.brokers:  # consent to that server is not consent to another
                self._store.change(internet=is_on)
        if host:
            host.use_brokers(self._options(is_on).brokers)

    def change_terms(self, table: HostedTable, **changes: Any) -> None:
        """Play Online remembers them for its next game. Otherwise they hold for that lobby."""
        table.change(**changes)
        if table.is_online and table.state.party is None and "party" not in changes:
            self._store.change(
                **{"online_rules" if k == "rules" else k: v for k, v in changes.items()}
            )

    def forget_last(self) -> None:
        """After a change in Records, so that no lobby brings an old name back."""
        self.close()
        self._last = None

    def close(self) -> None:
        """Gives the last table's goodbyes time to get out."""
        if self._last:
            self._last.wait_closed()

    def _hang_up(self) -> None:
        """Frees the ports. A lobby that is still open makes way for the game that it offered."""
        if isinstance(self._last, Host):
            self._last.close(may_return=True)
        self.close()

    def _options(self, internet: bool) -> Options:
        try:
            return Options(self._given.interface, self.brokers if internet else ())
        except AddressError as error:  # never a public server in place of a mistyped private one
            text = N_(
                "Playing on this network only. The server in Settings is wrong. {problem}",
                problem=str(error),
            )
            self._tell(text)
            return Options(self._given.interface)

    def _mode(self, state: TableState, saved: SavedGame | None = None) -> TableMode:
        table = HostedTable(state, self._context, saved.snapshot if saved else None)
        table.roster.listen(partial(self._remember, table.roster))
        for player in table.roster.players:
            self._remember(table.roster, RosterEvent(player))
        return TableMode(table, self._context, saved)

    def _keep_list(self, roster: Roster, event: Event) -> None:
        if len(roster.players) >= MIN_PLAYERS:
            self._store.change(players=tuple(each.recorded_name for each in roster.players))

    def _remember(self, roster: Roster, event: Event) -> None:
        """A face that was given only because someone else has their own is not remembered."""
        self._helped -= {each.recorded_name for each in roster.here}
        self._helped |= {each.recorded_name for each in roster.here if each.sight is not None}
        if isinstance(event, RosterEvent) and event.player.name and not isinstance(event, Left):
            player, known = event.player, roster.face_of(event.player.name)
            if player.device is Device.SCREEN:
                self._seen_today.add(name_key(player.name))
            if known is None or known in roster.free_faces():
                self._store.players.remember_face(player.name, player.face)
