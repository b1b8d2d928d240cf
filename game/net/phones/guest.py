"""A phone's two seats at an online game: the guest's, and a watcher's.

For the guest, the host's process runs an ordinary session and online mode, over a local link that
is up while the phone is in reach. So a phone meets every fault as any other guest does.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace

from game.engine import Side
from game.i18n import _
from game.match import wording
from game.match.match import Refusal, Refused
from game.match.modes.mode import Command, CommandId, Place
from game.match.modes.standard import standard_view
from game.match.modes.view import LobbyView, Tone, View
from game.net.mode import OnlineMode, online_seats
from game.net.protocol import local
from game.net.protocol.guest import GuestSession
from game.net.protocol.hold import Hold
from game.net.protocol.host import HostSession
from game.net.protocol.link import Clock, Link
from game.net.protocol.notices import Network
from game.net.protocol.phases import Phase
from game.net.protocol.stopwatch import Stopwatch

# The other commands lead to the game's own screens.
_ON_A_PHONE = (CommandId.RESIGN, CommandId.NEXT, CommandId.RESET)


class GuestSeat:
    def __init__(self, name: str, game_id: str, host: Network, clock: Clock) -> None:
        self.name = name
        self.token = secrets.token_hex(16)
        self._host = host
        self._clock = clock
        self._network = local.LocalNetwork()
        self._link: Link | None = None
        self._time = Stopwatch(Hold(clock).awake_time)
        self._updated_at = 0.0
        self.session = GuestSession(
            game_id, name, self.token, self._network, lambda: self._time.seconds
        )
        self._mode = OnlineMode(lambda: self.session)

    @property
    def has_mail(self) -> bool:
        return bool(self._network.notices)

    def follow_phone(self, is_present: bool, is_answering: bool) -> None:
        """The session's time stands still while the phone is silent, as a sleeping game's does."""
        if is_answering:
            self._time.run()
        else:
            self._time.stop()
        is_linked = self._link is not None and self._link.is_open
        if is_present and not is_linked and not self._network.notices:
            self._link = local.dial(self._network, self._host, self._clock)
        elif self._link and not is_present:
            self._link.close()

    def update(self) -> None:
        before, self._updated_at = self._updated_at, self._time.seconds
        self._mode.update(self._updated_at - before)

    def view(self) -> View | LobbyView:
        if not self._mode.has_board:
            note = _("This seat is held. The host can give it to you.")
            return LobbyView(_("Asking the host"), self.session.match.rules, note)
        if self.session.phase is Phase.ALONE:  # the page's farewell says that the host has left
            seats = online_seats(self.session.opponent_name, self.name)
            view = standard_view(self.session.match, seats, Side.O)
        else:
            view = self._mode.view()
        return replace(view, captions=(view.captions[0], ""))

    def commands(self) -> list[Command]:
        commands = self._mode.commands()
        return [each._replace(place=Place.BUTTON) for each in commands if each.id in _ON_A_PHONE]

    def choose(self, cell: int) -> None:
        self._mode.choose(cell)


class WatcherSeat:
    def __init__(self, name: str, host: HostSession, sit: Callable[[], None]) -> None:
        self.name = name
        self._host = host
        self._sit = sit

    def view(self) -> View:
        host, match = self._host, self._host.match
        seats = online_seats(host.name, host.opponent_name)
        view = standard_view(match, seats, None, {match.to_move: host.clock_left}, is_watching=True)
        # Translators: a caption: you are a spectator.
        view = replace(view, captions=(_("Watching"), wording.rules_name(match.rules)))
        if host.seat_is_taken:
            return view
        if host.phase.is_seated:
            return replace(
                view,
                aside=_(
                    "Waiting for {name}, who has lost the connection.", name=seats[Side.O].label
                ),
            )
        if not match.result:
            view = replace(view, headline=_("Waiting"), tone=Tone.TEXT, note="", tip=None)
        return replace(view, aside=_("The seat is free."))

    def commands(self) -> list[Command]:
        if self._host.seat_is_taken:
            return []
        is_held = self._host.phase in (Phase.RECONNECTING, Phase.OVERDUE)
        return [
            Command(
                CommandId.SIT, _("Ask for the Seat") if is_held else _("Take the Seat"), self._sit
            )
        ]

    def choose(self, cell: int) -> None:
        raise Refused(Refusal.WATCHING)
