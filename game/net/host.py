"""Opens a table to phones and to other copies of the game, under one Game ID."""

import secrets
from collections import deque
from collections.abc import Container
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from game.i18n import N_
from game.match.events import Listener
from game.match.modes.mode import Request
from game.match.party.state import Address, Stage
from game.match.roster import Player
from game.net.address import Broker, write_address
from game.net.copies import Copies
from game.net.events import (
    BrokerStatus,
    Connected,
    Failed,
    Failure,
    Hosting,
    LinkLost,
    LinkRestored,
    OpponentLeft,
    OwnAddresses,
    PageStatus,
)
from game.net.options import BrokerChoice, Options, draw_game_id
from game.net.phones.phones import Phones
from game.net.rate_limits import IdRateLimit
from game.net.transport.worker import GOODBYE_SECONDS, NOTICES_A_POLL, Notice, Worker
from game.table.hosted import HostedTable
from game.table.table import SCREEN

DRAWS = 10


class Host:
    """For use from one thread, which calls `update` at every frame. Nothing here waits."""

    trouble = ""  # a host is never cut off from its own table
    is_seated = True
    is_over = False

    def __init__(
        self, table: HostedTable, options: Options, announce: Listener, game_id: str | None = None
    ) -> None:
        """Without a `game_id`, it takes the table's own if it has one and that is free."""
        self.table = table
        self._options = options
        self._announce = announce
        self._wanted_id = game_id
        self._rival: Player | None = None
        self._is_rival_away = False
        self.retry()

    def retry(self) -> None:
        """Opens the sockets, at first or after a failure."""
        options, table = self._options, self.table
        address = table.state.address or Address(self._wanted_id or draw_game_id())
        address = replace(address, secret=address.secret or secrets.token_bytes(32))
        spares = [] if self._wanted_id else [draw_game_id() for _ in range(DRAWS - 1)]
        id_limit, self._choice = IdRateLimit(options.clock), BrokerChoice(options.brokers)

        claimed: Future[str] = Future()
        claimed.set_running_or_notify_cancel()

        async def job(notices: deque[Notice]) -> None:
            # These load on the network's thread.
            from game.net.phones.listening import serve_page
            from game.net.transport.hosting import serve
            from game.net.transport.tasks import running

            ids, port, secret = [address.game_id, *spares], address.port, address.secret
            page = serve_page(
                claimed, id_limit, options, self._is_member, notices, address.page_port
            )
            async with running(page):
                await serve(ids, id_limit, options, self._choice, notices, port=port, secret=secret)

        self.failure: Failed | None = None
        self.broker = BrokerStatus(ready=False)
        self.page = PageStatus()
        self._ips: list[str] = []
        self._claimed = claimed
        self._worker = Worker(job)
        self._copies = Copies(table, self._worker, id_limit)
        self._phones = Phones(table, self._worker)
        self._reported_problem: str | None = None
        self._is_closed = False
        table.open_at(replace(address, internet=bool(options.brokers)))

    @property
    def game_id(self) -> str:
        """To be shown at once: it is all but sure to be free."""
        return self.address.game_id

    @property
    def urls(self) -> list[str]:
        """Of the page, the likeliest to work first. There are none while there is no network."""
        return [self._url(ip) for ip in self._ips] if self._has_page else []

    @property
    def url(self) -> str | None:
        return next(iter(self.urls), None)

    @property
    def why_no_code(self) -> str:
        if self._has_page and not self._ips:
            return N_(
                "This computer is not on a network. Connect it to the Wi-Fi, and a code appears."
            )
        return self.failure.message if self.failure else self.page.problem

    @property
    def addresses(self) -> list[str]:
        """As ADDRESS:PORT, the likeliest to work first."""
        ips = self._ips if self._claimed.done() else []
        return [write_address(ip, self.address.port) for ip in ips]

    @property
    def phone_count(self) -> int:
        """How many have the page open."""
        return len(self._phones.contacts)

    @property
    def has_mail(self) -> bool:
        return bool(self._worker.notices or self._phones.stale)

    def use_brokers(self, brokers: tuple[Broker, ...]) -> None:
        self._worker.call(partial(self._choice.change, brokers))
        self.table.open_at(replace(self.address, internet=bool(brokers)))

    def next_address(self) -> None:
        """For a machine whose likeliest address turns out not to be the one on the Wi-Fi."""
        self._ips = self._ips[1:] + self._ips[:1]

    def update(self, seconds: float, is_covered: bool = False) -> list[Request]:
        """Returns what the devices ask of the host's screen."""
        notices = self._worker.notices
        asked = [self._take(notices.popleft()) for _ in range(min(len(notices), NOTICES_A_POLL))]
        contacts = self._copies.contacts | self._phones.contacts
        self._report_broker()
        self._report_rival(contacts)  # before the first round begins
        self.table.update(seconds, contacts, is_covered)
        self._copies.show()
        self._phones.show()
        return [each for each in asked if each]

    def close(self, may_return: bool | None = None) -> None:
        """A host who quits a match for two while the guest is there has left it.

        Any other game stops as it stands, and its devices wait for it to be continued.
        `may_return` overrules both. Ports and threads are freed in the background.
        """
        if self._is_closed:
            return
        self._is_closed, table = True, self.table
        try:
            if table.is_online and not (may_return or table.can_be_continued):
                table.leave(SCREEN)
        finally:
            if may_return is None:
                may_return = table.state.stage in (Stage.CALL_UP, Stage.ROUND)
            farewell = (
                N_("The game is closed. If it is continued, this phone rejoins by itself.")
                if may_return
                else N_("The host has closed the game.")
            )
            self._hang_up(may_return, farewell)

    def send_away(self) -> None:
        """The table goes on without its other devices."""
        self._is_closed = True
        self._hang_up(False, N_("The big screen has sent the phones away."))
        self.table.open_at(None)

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return self._worker.join(timeout)

    @property
    def address(self) -> Address:
        assert self.table.state.address
        return self.table.state.address

    @property
    def _has_page(self) -> bool:
        return bool(self.page.port) and self._claimed.done() and not self.failure

    def _url(self, ip: str) -> str:
        return f"http://{write_address(ip, self.page.port)}/{self.game_id}"

    def _is_member(self, key: str) -> bool:
        return key in self._phones.members

    def _hang_up(self, may_return: bool, farewell: str) -> None:
        self._copies.close(may_return)
        self._phones.close(farewell)
        self._worker.stop()

    def _take(self, notice: Notice) -> Request | None:
        match notice:
            case Hosting(game_id, port):
                self._copies.game_id = game_id
                self._claimed.set_result(game_id)
                self.table.open_at(
                    replace(self.address, game_id=game_id, port=port, page_port=self.page.port)
                )
                # With no network, a script can still use the loopback.
                url = (self.url or self._url("127.0.0.1")) if self._has_page else None
                self._announce(replace(notice, url=url))
            case OwnAddresses(ips):
                self._ips = ips
            case PageStatus():
                self.page = notice
            case BrokerStatus():
                self.broker = notice
            case Failed():
                self.failure = notice
                self._announce(notice)
            case _:
                return self._copies.take(notice) or self._phones.take(notice)
        return None

    def _report_broker(self) -> None:
        is_waiting = self._claimed.done() and self.table.state.stage is Stage.LOBBY
        if is_waiting and self.broker.problem != self._reported_problem:
            if problem := self.broker.problem:
                # Translators: {problem} is a whole sentence. Direct play is on the same network.
                message = N_("{problem} Direct play still works.", problem=problem)
                self._announce(Failed(Failure.BROKER, message))
            self._reported_problem = problem

    def _report_rival(self, connected: Container[str]) -> None:
        """In an online match for two."""
        table = self.table
        known = self._rival = None if table.state.is_party else self._rival
        if known and known.id not in {each.id for each in table.roster.here}:
            self._rival = known = None
            self._announce(OpponentLeft())
        if (rival := table.rival(SCREEN)) is None or not rival.key:
            return
        is_away = rival.key not in connected
        if known and known.id == rival.id:
            if is_away != self._is_rival_away:
                self._announce(LinkLost() if is_away else LinkRestored())
        elif is_away:  # the game has been continued, and they have yet to come back
            return
        else:
            self._announce(Connected(table.state.side_in_duel(table.state.host)))
        self._rival, self._is_rival_away = rival, is_away
