"""A phone as the guest of a hosted game.

The host's process runs an ordinary guest's session and online mode for it, over a local link that
is up while the phone is in reach. So a phone meets every fault as any other guest does.
"""

from dataclasses import replace

from game.match import wording
from game.match.match import Refused
from game.match.modes.mode import Command
from game.net.mode import OnlineMode
from game.net.protocol import local
from game.net.protocol.guest import GuestSession
from game.net.protocol.hold import Hold
from game.net.protocol.link import Clock, Link
from game.net.protocol.notices import Network
from game.net.protocol.stopwatch import Stopwatch
from game.net.web.pages import Feed, Screen
from game.net.web.room import Phone

_ON_A_PHONE = ("resign", "next", "reset")  # the other commands lead to the game's own screens


class PhoneGuest:
    def __init__(
        self, phone: Phone, name: str, game_id: str, token: str, host: Network, clock: Clock
    ) -> None:
        self.name = name
        self.token = token
        self._phone = phone
        self._host = host
        self._clock = clock
        self._network = local.LocalNetwork()
        self._link: Link | None = None
        self._time = Stopwatch(Hold(clock).awake_time)
        self._updated_at = 0.0
        self.session = GuestSession(game_id, name, token, self._network, lambda: self._time.seconds)
        self._mode = OnlineMode(lambda: self.session)
        self._feed = Feed(self.session.match)

    def follow_phone(self, is_answering: bool) -> None:
        """The session's time stands still while the phone is silent, as a sleeping game's does."""
        if is_answering:
            self._time.run()
        else:
            self._time.stop()
        is_linked = self._link is not None and self._link.is_open
        if self._phone.is_present and not is_linked and not self._network.notices:
            self._link = local.dial(self._network, self._host, self._clock)
        elif self._link and not self._phone.is_present:
            self._link.close()

    def update(self) -> None:
        before, self._updated_at = self._updated_at, self._time.seconds
        self._feed.update(self._updated_at - before)
        self._mode.update(self._updated_at - before)

    @property
    def has_mail(self) -> bool:
        return bool(self._network.notices)

    def tap(self, cell: int) -> None:
        if self._feed.recap.running:
            self._phone.tell(wording.WATCH_THE_RECAP)
            return
        try:
            self._mode.choose(cell)
        except Refused as refusal:
            self._phone.tell(wording.REFUSALS.get(refusal.why, "The round is over."), cell)

    def press(self, command_id: str) -> None:
        for command in self._commands():
            if command.id == command_id:
                command.run()

    def screen(self) -> Screen:
        if not self._mode.has_board:
            return Screen("Asking the host", note="This seat is held. The host can give it to you.")
        view = self._mode.view()
        return self._feed.screen(replace(view, captions=(view.captions[0], "")), self._commands())

    def _commands(self) -> list[Command]:
        return [command for command in self._mode.commands() if command.id in _ON_A_PHONE]
