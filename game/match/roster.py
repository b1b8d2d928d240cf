"""Who is here. A player keeps one id, whatever happens to their name, face or device."""

import os
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from game.i18n import N_, NN_, translated
from game.match.events import Event, Listener
from game.match.faces import Face, free_face
from game.match.match import Count
from game.match.names import (
    MAX_NAME,
    MAX_PLAYERS,
    NO_ROOM,
    chosen,
    clean_name,
    name_key,
    numbered_name,
)

MAX_PEOPLE = MAX_PLAYERS + 16  # the others watch, and wait for a place among the players

FaceOf = Callable[[str], Face | None]  # the face that is remembered with a name


class Role(Enum):
    PLAYING = "playing"
    WATCHING = "watching"  # every place is taken
    GONE = "gone"  # kept, since a bracket still names them and they may come back


class Device(Enum):
    """Where someone plays."""

    SCREEN = "screen"  # the host's own
    PHONE = "phone"
    COPY = "copy"  # another copy of the game


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str = ""  # empty if they gave none
    face: Face = Face.JINX
    number: Count = 1  # what they go by if they gave no name
    role: Role = Role.PLAYING
    device: Device = Device.SCREEN
    key: str = ""  # a hash of their device's token. The host's screen has none
    rank: int = 0  # the device that joined first has the lowest
    sight: Count | None = None  # of their helper, if they have it

    @property
    def label(self) -> str:
        """What the screens call them."""
        return translated(self.lazy_label)

    @property
    def lazy_label(self) -> str:
        """The label before it is translated, for text that is kept or shown to someone else."""
        # Translators: the name of a player who gave none. About 12 letters.
        return self.name or N_("Player {number}", number=self.number)

    @property
    def recorded_name(self) -> str:
        """What the files and the event stream call them."""
        return self.name or numbered_name(self.number)


@dataclass(frozen=True)
class RosterEvent(Event):
    player: Player


class Joined(RosterEvent):
    """As a player or a watcher, or from among the watchers."""


class Left(RosterEvent):
    pass


class Changed(RosterEvent):
    """Their name, their face or their helper has changed."""


class HandedOver(RosterEvent):
    """Another device holds them now."""


class Roster:
    """No two here share a name or, while there are enough, a face.

    A change that is refused raises `ValueError`, with a message for the players.
    """

    def __init__(
        self, everyone: Iterable[Player] = (), face_of: FaceOf = lambda name: None
    ) -> None:
        self.everyone = {player.id: player for player in everyone}  # in the order of joining
        self.face_of = face_of
        self.reserved: Collection[str] = ()  # the ids of leavers whose names are still in use
        self._listeners: list[Listener] = []

    @classmethod
    def of(cls, names: Iterable[str], face_of: FaceOf = lambda name: None) -> "Roster":
        """From different names, as they are recorded. A remembered face is kept for its owner."""
        roster, known = cls((), face_of), {name: face_of(name) for name in names}
        for name, face in known.items():
            taken = {*filter(None, known.values()), *(each.face for each in roster.here)}
            roster.join(name, face or free_face(None, taken))
        return roster

    def __getitem__(self, id_: str) -> Player:
        return self.everyone[id_]

    @property
    def here(self) -> list[Player]:
        return [each for each in self.everyone.values() if each.role is not Role.GONE]

    @property
    def players(self) -> list[Player]:
        return [each for each in self.everyone.values() if each.role is Role.PLAYING]

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MAX_PLAYERS

    def named(self, name: str) -> Player | None:
        return _named(self.here, name)

    def holding(self, key: str) -> Player | None:
        theirs = (each for each in self.everyone.values() if each.key == key)
        return next((each for each in theirs if each.role is not Role.GONE), None)

    def free_faces(self, but_for: str = "") -> list[Face]:
        """Those that nobody has, not counting the player with that id."""
        taken = {each.face for each in self.here if each.id != but_for}
        return [face for face in Face if face not in taken]

    def free_name(self, name: str, but_for: Player | None = None) -> str:
        """The name itself or, if another has it, the name with a number after it."""
        others = self._names_in_use(but_for)
        names = (f"{name[: MAX_NAME - len(f' {n}')].rstrip()} {n}" for n in count(2))
        return next(each for each in chain([name], names) if not _named(others, each))

    def returning(self, name: str, key: str) -> Player | None:
        """One who left, and gives the same name on the same device or at the host's screen."""
        gone = (each for each in self.everyone.values() if each.role is Role.GONE and each.name)
        return _named((each for each in gone if key in ("", each.key)), name)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def check_room(self) -> None:
        """For a watcher, at least."""
        if len(self.here) >= MAX_PEOPLE:
            raise ValueError(
                NN_(
                    "There is only room for {count} person.",
                    "There is only room for {count} people.",
                    MAX_PEOPLE,
                )
            )

    def join(
        self,
        text: str = "",
        face: Face | None = None,
        device: Device = Device.SCREEN,
        key: str = "",
    ) -> Player:
        """As a new player, unless they are `returning`."""
        if self.is_full and device is Device.SCREEN:
            raise ValueError(NO_ROOM)
        self.check_room()
        earlier = self.returning(clean_name(text), key)
        name, number = self._read_name(text, earlier)
        id_ = self.everyone.pop(earlier.id).id if earlier else os.urandom(4).hex()
        face = free_face(face or self.face_of(name), {each.face for each in self.here})
        role = Role.WATCHING if self.is_full else Role.PLAYING
        return self._tell(Joined(Player(id_, name, face, number, role, device, key, self._rank)))

    def leave(self, id_: str) -> None:
        """The first watcher takes a place that comes free."""
        self._tell(Left(replace(self[id_], role=Role.GONE, sight=None)))
        watcher = next((each for each in self.here if each.role is Role.WATCHING), None)
        if watcher and not self.is_full:
            self._tell(Joined(replace(watcher, role=Role.PLAYING)))

    def rename(self, id_: str, text: str) -> None:
        """A name that is remembered with a face brings it, unless that is somebody's own."""
        player = self[id_]
        name, number = self._read_name(text, player)
        known = self.face_of(name) if name != player.name else None
        holder = next((each for each in self.here if each.face is known and each != player), None)
        face = known if known and not (holder and (holder.name or holder.key)) else player.face
        if holder and face is known:
            self._tell(Changed(replace(holder, face=player.face)))
        self._tell(Changed(replace(player, name=name, number=number, face=face)))

    def change_face(self, id_: str, face: Face) -> None:
        if face not in self.free_faces(but_for=id_):
            raise ValueError(N_("Someone else has that face."))
        self._tell(Changed(replace(self[id_], face=face)))

    def set_sight(self, id_: str, sight: int | None) -> None:
        """Gives them the helper, or with None takes it away."""
        self._tell(Changed(replace(self[id_], sight=sight)))

    def hand_over(self, id_: str, device: Device = Device.SCREEN, key: str = "") -> None:
        self._tell(HandedOver(replace(self[id_], device=device, key=key, rank=self._rank)))

    @property
    def _rank(self) -> int:
        return 1 + max((each.rank for each in self.here), default=0)

    def _names_in_use(self, but_for: Player | None) -> list[Player]:
        others = (each for each in self.everyone.values() if each != but_for)
        return [each for each in others if each.role is not Role.GONE or each.id in self.reserved]

    def _read_name(self, text: str, player: Player | None = None) -> tuple[str, int]:
        """The name, and the number to go by. A typed "Player 3" is no name, and that number."""
        typed, others = clean_name(text), self._names_in_use(player)
        if _named(others, typed):
            raise ValueError(N_("{name} is playing already.", name=typed))
        if typed and not chosen(typed):
            return "", int(typed.split()[-1])
        numbers = count(player.number if player else len(others) + 1)
        return typed, next(n for n in numbers if not _named(others, numbered_name(n)))

    def _tell(self, event: RosterEvent) -> Player:
        self.everyone[event.player.id] = event.player
        for listener in self._listeners:
            listener(event)
        return event.player


def _named(players: Iterable[Player], name: str) -> Player | None:
    return next((p for p in players if name_key(p.recorded_name) == name_key(name)), None)
