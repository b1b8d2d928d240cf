"""Who a device becomes when it joins, and who has to be let in first.

A device is recognised by its key alone. A name only ever asks for a player.
"""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto

from msgspec.structs import replace

from game.i18n import N_, NN_
from game.match.faces import Face
from game.match.names import chosen, clean_name
from game.match.party.state import Stage
from game.match.roster import Device, Player
from game.table.attendance import Attendance
from game.table.table import Applicant, Table

MAX_APPLICANTS = 8
_REMEMBERED = 64  # devices that can still be told why they are out


class Out(Enum):
    """Why a device has no player."""

    REFUSED = auto()
    REMOVED = auto()
    REPLACED = auto()  # another device has taken its player over
    NO_ROOM = auto()


class Door:
    def __init__(self, table: Table, attendance: Attendance) -> None:
        self.out: dict[str, Out] = {}  # by key
        self._table = table
        self._roster = table.roster
        self._attendance = attendance
        self._expected: dict[str, Player] = {}
        table.roster.listen(lambda event: self.update())

    def knows(self, key: str) -> bool:
        return key in self._table.applicants or self._roster.holding(key) is not None

    def expect(self, players: Iterable[Player]) -> None:
        """If the devices of these players of an earlier table call at the lobby, they are in."""
        self._expected = {each.key: each for each in players if each.key}

    def recognise(self, key: str) -> None:
        """A device has connected, and has not asked to join."""
        earlier, table = self._expected.pop(key, None), self._table
        is_welcome = table.state.stage is Stage.LOBBY and not table.state.is_guarded
        if earlier and is_welcome and not self.knows(key):
            with suppress(ValueError):  # there is no room, as it is told when it asks
                self.arrive(key, earlier.device, earlier.name, earlier.face)

    def arrive(
        self, key: str, device: Device, text: str, face: Face | None, is_far: bool = False
    ) -> str:
        """For a device with no player. Returns anything to tell it, or raises `ValueError`."""
        self._attendance.hear_from(key)
        self.out.pop(key, None)
        self._table.applicants.pop(key, None)
        wanted = self.asks_for(text)
        applicant = Applicant(device, chosen(clean_name(text)), face, is_far)
        return self._receive(key, replace(applicant, wants=wanted.id) if wanted else applicant)

    def asks_for(self, text: str) -> Player | None:
        """The player of that name, if they can be taken over."""
        player = self._roster.named(clean_name(text))
        return player if player and self.can_be_taken(player) else None

    def can_be_taken(self, player: Player) -> bool:
        is_listed = player.device is Device.SCREEN and player.id != self._table.state.host
        return is_listed or self._attendance.is_away(player)

    def arrive_as_another(self, key: str) -> str:
        """An applicant no longer asks for a player. Raises `ValueError`."""
        return self._receive(key, replace(self._table.applicants[key], wants=""))

    def let_in(self, key: str) -> None:
        try:
            self._seat(key, self._table.applicants[key])
        except ValueError:
            self.turn_away(key, Out.NO_ROOM)

    def turn_away(self, key: str, why: Out) -> None:
        self._table.applicants.pop(key, None)
        self.out[key] = why
        if len(self.out) > _REMEMBERED:
            del self.out[next(iter(self.out))]

    def update(self) -> None:
        """Forgets applicants who have gone, and refuses those whose player is not to be had."""
        for key, applicant in list(self._table.applicants.items()):
            wanted = next((each for each in self._roster.here if each.id == applicant.wants), None)
            if not self._attendance.is_connected(key):
                del self._table.applicants[key]
            elif applicant.wants and not (wanted and self.can_be_taken(wanted)):
                self.turn_away(key, Out.REFUSED)

    def _receive(self, key: str, applicant: Applicant) -> str:
        waiting = self._table.applicants
        if not applicant.wants:
            self._roster.check_room()
        if not self._must_ask(applicant):
            return self._seat(key, applicant)
        if key not in waiting and len(waiting) >= MAX_APPLICANTS:
            raise ValueError(
                NN_(
                    "{count} person is waiting to be let in already. Try again in a moment.",
                    "{count} people are waiting to be let in already. Try again in a moment.",
                    MAX_APPLICANTS,
                )
            )
        waiting[key] = applicant
        return ""

    def _must_ask(self, applicant: Applicant) -> bool:
        table = self._table
        has_begun = table.state.stage is not Stage.LOBBY
        if table.state.is_guarded:
            return True
        if applicant.wants:
            return has_begun or self._roster[applicant.wants].device is not Device.SCREEN
        return applicant.is_far and has_begun and not table.is_waiting

    def _seat(self, key: str, applicant: Applicant) -> str:
        roster, name = self._roster, applicant.name
        self._table.applicants.pop(key, None)
        if applicant.wants:
            if old_key := roster[applicant.wants].key:
                self.turn_away(old_key, Out.REPLACED)
            roster.hand_over(applicant.wants, applicant.device, key)
        else:
            name = roster.free_name(name, but_for=roster.returning(name, key))
            roster.join(name, applicant.face, applicant.device, key)
        if name == applicant.name:
            return ""
        return N_(
            "{name} is here already, so you are {new_name}.", name=applicant.name, new_name=name
        )
