"""Opens online games, as the settings and the command line say."""

from collections.abc import Callable

from game.i18n import N_
from game.match.events import Listener
from game.match.terms import Terms
from game.net import online
from game.net.address import AddressError, Broker, Target, brokers_from_setting
from game.net.mode import OnlineMode, WaitOnline
from game.net.online import Host, Options, Session
from game.ui.services import Services


class Connector:
    def __init__(
        self, ui: Services, interface: str | None, brokers: tuple[Broker, ...], announce: Listener
    ) -> None:
        """`interface` and `brokers` come from the command line, for this run only."""
        self.internet = ui.settings.internet or bool(brokers)
        self._ui = ui
        self.interface = interface
        self._given_brokers = brokers
        self._announce = announce
        self._last: Session | None = None

    @property
    def brokers(self) -> tuple[Broker, ...]:
        """The servers that Over the internet stands for. Raises `AddressError`."""
        return self._given_brokers or brokers_from_setting(self._ui.settings.broker)

    def switch_internet(self, is_on: bool) -> None:
        self.internet = is_on
        if not self._given_brokers:  # consent to that server is not consent to another
            self._ui.change(internet=is_on)
        if host := self._waiting_host:
            host.use_broker(self._options().brokers)

    def rename(self, text: str) -> None:
        self._ui.change(x_name=text)
        if host := self._waiting_host:
            host.name = self._ui.settings.x_name

    def host(self, terms: Terms, game_id: str | None = None) -> WaitOnline:
        clock, dealer = self._ui.settings.turn_clock or None, self._ui.context.dealer
        return self._open(lambda: online.host(terms, clock, self._options(), game_id, dealer))

    def join(self, target: Target) -> WaitOnline:
        return self._open(lambda: online.join(target, self._options()))

    def close(self) -> None:
        """Gives the last game's goodbye time to get out."""
        if self._last:
            self._last.wait_closed()

    @property
    def _waiting_host(self) -> Host | None:
        return self._last if isinstance(self._last, Host) and self._last.is_waiting else None

    def _open(self, begin: Callable[[], Session]) -> WaitOnline:
        def connect() -> Session:
            self._last = begin()
            self._last.listen(self._announce)
            return self._last

        context = self._ui.context
        return WaitOnline(OnlineMode(connect, context.face_of, context.who_leads))

    def _options(self) -> Options:
        try:
            brokers = self.brokers if self.internet else ()
        except AddressError as error:  # never the public server in place of a mistyped private one
            brokers = ()
            self._ui.banners.add(
                N_(
                    "Playing on this network only. The internet server is wrong: {problem}",
                    problem=str(error),
                )
            )
        return Options(self._ui.settings.x_name, self.interface, brokers)
