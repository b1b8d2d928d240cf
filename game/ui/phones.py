"""The phones on the couch. Once invited they stay, from one match to the next."""

from dataclasses import replace
from urllib.parse import urlsplit

from game.match.events import Listener
from game.match.modes.mode import Mode
from game.match.modes.offline import OfflineMode
from game.match.modes.party import PartyMode
from game.match.modes.view import Card, View
from game.match.roster import Roster
from game.net.address import draw_game_id
from game.net.couch.controllers import Controllers
from game.net.couch.match import CouchMode
from game.net.events import Hosting
from game.net.web.room import Room


class Phones:
    """There is no socket until `open`."""

    def __init__(self, roster: Roster, interface: str | None, announce: Listener) -> None:
        self.controllers: Controllers | None = None
        self._roster = roster
        self._interface = interface
        self._announce = announce
        self._last: Room | None = None
        self._unannounced_id: str | None = None

    @property
    def presence(self) -> dict[str, bool]:
        return self.controllers.presence if self.controllers else {}

    def add_to(self, view: View) -> View:
        """Says above a player's card that their phone is away, for as long as it is."""
        away = {name for name, is_present in self.presence.items() if not is_present}
        x, o = (
            "Phone away" if isinstance(card, Card) and card.name in away else caption
            for card, caption in zip(view.panels, view.captions, strict=True)
        )
        return replace(view, captions=(x, o))

    def open(self) -> Controllers:
        if self.controllers is None or self.controllers.room.problem:
            self._last, self._unannounced_id = Room(self._interface), draw_game_id()
            self._last.open(self._unannounced_id)
            self.controllers = Controllers(self._last, self._roster)
        return self.controllers

    def close(self) -> None:
        if self.controllers:
            self.controllers.room.close("The game is over.")
            self.controllers = None

    def wait_closed(self) -> None:
        if self._last:
            self._last.wait_closed()

    def update(self, seconds: float, modes: list[Mode | None], attended: Mode | None) -> list[str]:
        """`modes` are the open scenes'. Returns what the room should be told."""
        if self.controllers is None:
            return []
        mode = next(filter(None, map(_on_the_couch, modes)), None)
        news = self.controllers.update(seconds, mode, mode is attended)
        if self._unannounced_id and (urls := self.controllers.room.urls):
            self._announce(Hosting(self._unannounced_id, urlsplit(urls[0]).port or 0, urls[0]))
            self._unannounced_id = None
        return news


def _on_the_couch(mode: Mode | None) -> CouchMode | None:
    return mode if isinstance(mode, OfflineMode | PartyMode) and mode.player is None else None
