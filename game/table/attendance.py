"""Which devices are connected, what each has been shown, and so who leads in Play Locally."""

from collections.abc import Mapping
from typing import NamedTuple

from game.match.party.state import Step
from game.match.roster import Device, Player, Roster

PATIENCE = 20.0  # seconds that a table waits for someone before it can go on without them


class Contact(NamedTuple):
    """A device that is connected."""

    quiet_for: float  # seconds since it was last heard from
    has_seen: Step | None  # the latest step that it has answered


class Attendance:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._contacts: Mapping[str, Contact] = {}
        self._away: dict[str, float] = {}

    def update(self, seconds: float, contacts: Mapping[str, Contact]) -> None:
        """`contacts` are by key."""
        self._contacts = contacts
        away = (each.key for each in self._roster.here if self.is_away(each))
        self._away = {key: self._away[key] + seconds if key in self._away else 0.0 for key in away}

    def hear_from(self, key: str) -> None:
        """A device has connected since the last update."""
        self._contacts = {key: Contact(0.0, None), **self._contacts}

    def is_connected(self, key: str) -> bool:
        return key in self._contacts

    def is_away(self, player: Player) -> bool:
        return player.device is not Device.SCREEN and not self.is_connected(player.key)

    def away_for(self, player: Player) -> float:
        return self._away.get(player.key, 0.0)

    def quiet_for(self, player: Player) -> float:
        contact = self._contacts.get(player.key)
        return contact.quiet_for if contact else 0.0

    def has_seen(self, player: Player, step: Step) -> bool:
        """Whether their device is connected, and has shown that step or a later one."""
        if player.device is Device.SCREEN:
            return True
        contact = self._contacts.get(player.key)
        return bool(contact and contact.has_seen and contact.has_seen >= step)

    @property
    def first_phone(self) -> Player | None:
        """The phone that joined first, of those that have not been away for long."""
        phones = (each for each in self._roster.here if each.device is Device.PHONE)
        near = (each for each in phones if self.away_for(each) < PATIENCE)
        return min(near, key=lambda player: player.rank, default=None)
