"""Which phone is whose. A phone only ever adds a way to move: the game's own controls still work.

A phone joins by a name. If a player has that name and no phone, it becomes theirs. Otherwise the
name is put on the set-up's list or, at the next break, into the party.
"""

from contextlib import suppress
from dataclasses import dataclass

from game.match import wording
from game.match.match import Refused
from game.match.names import DEFAULT_NAMES, MAX_PLAYERS, is_numbered, name_key, unused_name
from game.match.roster import Roster
from game.net.couch.match import CouchMatch, CouchMode
from game.net.web.pages import Door, Page, Screen
from game.net.web.room import Join, Phone, Press, Quit, Room, Tap

MAX_PHONES = 2 * MAX_PLAYERS  # with those who watch


@dataclass
class _Owner:
    name: str
    is_placed: bool = False  # among the players of the match, or of the list if there is none
    excuse: str = ""  # why not
    is_missed: bool = False  # the room has been told that the phone is away


class Controllers:
    def __init__(self, room: Room, roster: Roster) -> None:
        self.room = room
        self._roster = roster
        self._match: CouchMatch | None = None
        self._owners: dict[Phone, _Owner] = {}
        self._leaving: list[str] = []  # the party, at its next break
        self._news: list[str] = []

    @property
    def players(self) -> tuple[str, ...]:
        return self._match.players if self._match else self._roster.players

    @property
    def presence(self) -> dict[str, bool]:
        """Everyone who has a phone, and whether it is connected."""
        return {owner.name: phone.is_present for phone, owner in self._owners.items()}

    def update(self, seconds: float, mode: CouchMode | None, is_attended: bool) -> list[str]:
        """Acts on what the phones have done. Returns what the room should be told."""
        if mode is not (self._match.mode if self._match else None):
            self._match = CouchMatch(mode) if mode else None
            self._leaving.clear()
            for owner in self._owners.values():
                owner.is_placed = False
        if self._match:
            away = [name for name, is_present in self.presence.items() if not is_present]
            self._match.update(seconds, is_attended, away)
        for act in self.room.poll():
            self._act(act)
        self._follow_players()
        self.room.show(self._page)
        news, self._news = self._news, []
        return news

    @property
    def _present(self) -> list[str]:
        return [name for name, is_present in self.presence.items() if is_present]

    def _act(self, act: Join | Tap | Press | Quit) -> None:
        phone, match = act.phone, self._match
        owner = self._owners.get(phone)
        if isinstance(act, Join) and owner is None:
            try:
                self._join(phone, act.name)
            except ValueError as error:
                phone.tell(str(error))
        elif isinstance(act, Quit) and owner:
            self._quit(phone, owner)
        elif isinstance(act, Tap) and owner and match:
            try:
                match.choose(owner.name, act.cell)
            except Refused as refusal:
                phone.tell(wording.REFUSALS.get(refusal.why, ""), act.cell)
        elif isinstance(act, Press) and owner and match:
            for command in match.commands(owner.name, self._present):
                if command.id == act.command:
                    command.run()

    def _join(self, phone: Phone, name: str) -> None:
        players, presence = self.players, self.presence
        nameless = (each for each in players if is_numbered(each) and not presence.get(each))
        name = name or next(nameless, "") or unused_name([*dict.fromkeys([*players, *presence])])
        name = next((each for each in (*players, *presence) if _same(each, name)), name)
        if presence.get(name):
            raise ValueError(f"{name} is playing already.")
        if len(self._present) >= MAX_PHONES:
            raise ValueError(f"There is room for {MAX_PHONES} phones.")
        for other, owner in list(self._owners.items()):
            is_spare = len(self._owners) >= MAX_PHONES and not (owner.is_placed or other.is_present)
            if owner.name == name or is_spare:
                self._forget(other)
        phone.is_member, self._owners[phone] = True, _Owner(name)
        self._leaving = [each for each in self._leaving if each != name]
        if self._match:  # in the set-up, the list shows it
            self._news.append(f"{name} has joined by phone.")

    def _quit(self, phone: Phone, owner: _Owner) -> None:
        self._forget(phone)
        if owner.is_placed:
            self._leaving.append(owner.name)
        self._news.append(f"{owner.name} has left.")
        if owner.name in self._roster.players:
            self._roster.remove(owner.name)

    def _forget(self, phone: Phone) -> None:
        phone.is_member = False
        del self._owners[phone]

    def _follow_players(self) -> None:
        """Places those who wait, and lets go of those whom the game's own screen has removed."""
        party = self._match and self._match.party
        for phone, owner in list(self._owners.items()):
            if listed := next((each for each in self.players if _same(each, owner.name)), None):
                owner.name, owner.is_placed = listed, True
            elif owner.is_placed:
                self._forget(phone)
            else:
                owner.excuse = self._place(owner)
            self._notice_absence(phone, owner)
        if party and party.is_between_rounds:
            while self._leaving:
                with suppress(ValueError):  # the last two stay, and can play without a phone
                    party.leave(self._leaving.pop(0))

    def _place(self, owner: _Owner) -> str:
        """Returns why that can't be done yet."""
        match, roster = self._match, self._roster
        try:
            if match is None:
                free = [n for n in roster.players if n in DEFAULT_NAMES and n not in self.presence]
                if free:
                    roster.rename(free[0], owner.name)
                else:
                    roster.add(owner.name)
            elif match.party is None:
                return "You are watching. This match is for two."
            elif match.party.is_between_rounds:
                match.party.join(owner.name)
            else:
                match.party.party.join(owner.name)  # only to see whether there will be a place
                return "You join after this round."
        except ValueError as error:
            return f"You are watching. {error}"
        owner.is_placed = True
        return ""

    def _notice_absence(self, phone: Phone, owner: _Owner) -> None:
        if phone.is_present:
            owner.is_missed = False
        elif self._match and self._match.mover == owner.name and not owner.is_missed:
            owner.is_missed = True
            self._news.append(f"{owner.name}'s phone is away. The move can be made here.")

    def _page(self, phone: Phone) -> Page:
        owner, match = self._owners.get(phone), self._match
        if owner is None:
            has_room = len(self.players) < MAX_PLAYERS and not (match and match.party is None)
            if has_room or not set(self.players) <= set(self._present):
                return Door("Join the game", "Your phone becomes your controller.")
            return Door("Every seat is taken", button="Watch")
        if match:
            return match.screen(owner.name, self._present, owner.excuse)
        if not owner.is_placed:
            return Screen("No seat yet", note=owner.excuse)
        return Screen(f"You're in, {owner.name}", "good", "The match starts on the big screen.")


def _same(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
