"""An online game's host, with what it has beside the protocol: terms, a broker and phones."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from game.ai.deals import Deal
from game.match.terms import Terms
from game.net.address import Broker
from game.net.options import Options
from game.net.phones.online import OnlinePhones
from game.net.phones.room import Room
from game.net.protocol.host import HostSession
from game.net.protocol.local import LocalNetwork
from game.net.protocol.notices import GOODBYE_SECONDS, Claimed, Network, Notice
from game.net.protocol.phases import Phase
from game.net.rate_limits import IdRateLimit


class Host(HostSession):
    def __init__(
        self,
        terms: Terms,
        dealer: Callable[[], Deal],
        turn_seconds: int | None,
        options: Options,
        guesses: IdRateLimit,
        network: Network,
        room: Room,
        use_broker: Callable[[tuple[Broker, ...]], None],
    ) -> None:
        match, network = terms.match(dealer), LocalNetwork(network)
        super().__init__(match, turn_seconds, options.name, guesses, network, options.clock)
        self.terms = terms
        self.room = room
        self.use_broker = use_broker  # meets guests at another broker, or at none, under the ID
        self._dealer = dealer
        self._phones = OnlinePhones(self, network, room, options.clock)

    @property
    def is_waiting(self) -> bool:
        """Whether no match has begun, so that its terms can still change."""
        return self.phase in (Phase.CLAIMING, Phase.WAITING)

    def change_terms(self, terms: Terms) -> None:
        if self.is_waiting:
            self.terms = terms
            self._propose(terms.match(self._dealer))

    def next_address(self) -> None:
        """For a machine whose likeliest address turns out not to be the one on the Wi-Fi."""
        self.addresses = self.addresses[1:] + self.addresses[:1]
        self.room.next_address()

    def remove(self, watcher: str = "") -> None:
        self._phones.remove(watcher)
        super().remove(watcher)

    def poll(self) -> None:
        self._phones.update(super().poll)
        if not self.is_closed:
            self.watchers, self.page_url = self._phones.watchers, self.room.url

    def close(self) -> None:
        if not self.is_closed:
            try:
                super().close()
            finally:
                self._phones.close()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return super().wait_closed(timeout) and self.room.wait_closed(timeout)

    def _take(self, notice: Notice) -> None:
        if isinstance(notice, Claimed):
            self.room.open(notice.hosting.game_id)
            hosting = structs.replace(notice.hosting, url=self.room.announced_url)
            notice = replace(notice, hosting=hosting)
        super()._take(notice)
