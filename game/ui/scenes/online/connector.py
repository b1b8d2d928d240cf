"""Opens online games, as the settings and the command line say."""

from collections.abc import Callable
from functools import partial

from game.engine import Rules
from game.match.events import Listener
from game.net import online
from game.net.address import DEFAULT_BROKER, AddressError, Broker, Target, parse_broker
from game.net.mode import OnlineMode, Wait
from game.net.online import Online, Options
from game.ui.services import Services

_GOODBYE_SECONDS = 2.0


class Connector:
    def __init__(
        self, ui: Services, interface: str | None, broker: Broker | None, announce: Listener
    ) -> None:
        """`interface` and `broker` come from the command line, for this run only."""
        self.internet = ui.settings.internet or broker is not None
        self._ui = ui
        self.interface = interface
        self._given_broker = broker
        self._announce = announce
        self._last: Online | None = None

    @property
    def broker(self) -> Broker:
        """The server that Over the internet stands for. Raises `AddressError`."""
        return self._given_broker or parse_broker(self._ui.settings.broker or DEFAULT_BROKER)

    def toggle_internet(self) -> None:
        self.internet = not self.internet
        if self._given_broker is None:  # consent to that server is not consent to another
            self._ui.change(internet=self.internet)

    def host(self, rules: Rules, first_to: int | None, game_id: str | None = None) -> Wait:
        clock = self._ui.settings.turn_clock or None
        return self._open(partial(online.host, rules, first_to, clock, self._options(), game_id))

    def join(self, target: Target) -> Wait:
        return self._open(partial(online.join, target, self._options()))

    def close(self) -> None:
        """Gives the last game's goodbye time to get out."""
        if self._last:
            self._last.wait_closed(_GOODBYE_SECONDS)

    def _open(self, begin: Callable[[], Online]) -> Wait:
        def connect() -> Online:
            self._last = begin()
            self._last.listen(self._announce)
            return self._last

        return Wait(OnlineMode(connect, self._ui.settings.x_name))

    def _options(self) -> Options:
        try:
            broker = self.broker if self.internet else None
        except AddressError as error:  # never the public server in place of a mistyped private one
            broker = None
            self._ui.notices.add(
                f"Playing on this network only. The internet server is wrong: {error}"
            )
        return Options(self._ui.settings.x_name, self.interface, broker)
