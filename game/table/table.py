"""What any screen can read of a table. The host's table and another copy's both build on this."""

from abc import ABC, abstractmethod
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from game.ai import helper
from game.engine import Side
from game.match.events import Reason
from game.match.faces import Face
from game.match.match import Count, Match, Refusal, Refused
from game.match.modes.mode import CommandId, Request
from game.match.names import MIN_PLAYERS
from game.match.party import Format
from game.match.party.guesses import MOVES_TO_GUESS
from game.match.party.state import Stage, TableState
from game.match.recap import Recap
from game.match.roster import Device, Player, Role, Roster

SCREEN = ""  # the key of the host's own screen


class Presence(Struct, frozen=True, omit_defaults=True):
    """What only holds for the moment, and so is sent but never saved. Players are given by id."""

    leader: str = ""
    away: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()  # the turn or the deal is slow to reach their device
    overdue: tuple[str, ...] = ()  # any other player may skip them
    is_open: bool = False  # other devices can join
    is_paused: bool = False
    is_recapping: bool = False
    turn_seconds: Count = 0
    is_ticking: bool = False


class Applicant(Struct, frozen=True):
    """A device that waits to be let in."""

    device: Device
    name: str
    face: Face | None
    is_far: bool  # it came through a broker
    wants: str = ""  # the id of the player that it asks to take over, if any


class Table(ABC):
    """Read the attributes freely, and change them only through the methods."""

    state: TableState
    presence: Presence
    roster: Roster
    match: Match
    recap: Recap
    applicants: dict[str, Applicant]  # by key. Only the host knows of them

    @property
    @abstractmethod
    def clock_left(self) -> float | None: ...

    @abstractmethod
    def press(self, key: str, id_: CommandId, target: str = "") -> Request | None:
        """Carries out a command that is on offer to that device."""

    @abstractmethod
    def rename(self, id_: str, text: str, face: Face | None = None) -> None:
        """Raises `ValueError`, with a message for the player."""

    @property
    def format(self) -> Format:
        assert self.state.format, "the lobby has no format"
        return self.state.format

    @property
    def is_online(self) -> bool:
        return bool(self.state.host)

    @property
    def is_waiting(self) -> bool:
        """Whether the next guest would start a match for two at once."""
        is_alone = len(self.roster.players) < MIN_PLAYERS
        return is_alone and self.state.party is None and not self.state.is_running

    @property
    def has_seat(self) -> bool:
        """Whether a newcomer could play, and not only watch."""
        return not (self.roster.is_full or self.state.two)

    @property
    def has_begun(self) -> bool:
        """Whether anyone has moved in this match or party, or won a round of it."""
        has_wins = self.state.format and any(wins for _id, wins in self.format.standings)
        return bool(has_wins or self.match.is_begun or self.match.result or self.match.rounds)

    @property
    def can_be_continued(self) -> bool:
        """If the host quit now. Quitting an online match for two is leaving it, unless cut off."""
        rival = self.rival(SCREEN)
        has_no_rival = rival is None or (self.is_away(rival) and self.has_begun)
        return self.state.is_running and has_no_rival

    @property
    def seats(self) -> dict[Side, Player]:
        x, o = self.state.pair
        return {Side.X: self.roster[x], Side.O: self.roster[o]} if x else {}

    @property
    def leader(self) -> Player | None:
        return self.roster.everyone.get(self.presence.leader)

    @property
    def called(self) -> list[Player]:
        """The next X and O, until their round begins."""
        return [self.roster[id_] for id_ in self.state.called]

    @property
    def opener(self) -> Side:
        """Of the round that is called."""
        return self.state.restart or self.format.opener(self.match.round.starter)

    @property
    def is_in_play(self) -> bool:
        return self.state.stage is Stage.ROUND and self.match.result is None

    @property
    def mover(self) -> Player | None:
        is_due = self.is_in_play and not self.match.next_dealt
        return self.seats[self.match.to_move] if is_due else None

    @property
    def unready(self) -> list[Player]:
        """Those who are called up, and whose Ready the round waits for.

        In Play Locally, one who plays at the big screen is ready when their opponent is.
        """
        called = (each for each in self.called if each.id not in self.state.ready)
        return [each for each in called if self.is_online or each.device is not Device.SCREEN]

    @property
    def stop(self) -> helper.Stop | None:
        """Why the helper has stopped the mover's last choice, if it has."""
        if self.state.stopped and (mover := self.mover) and mover.sight is not None:
            return helper.stop(self.match.position, self.state.stopped[-1], mover.sight)
        return None

    @property
    def outmatched(self) -> Player | None:
        """At the podium, the one who lost most and won no round. They are offered the helper."""
        if self.state.stage is not Stage.PODIUM:
            return None
        lost = Counter(
            each.player(each.result.winner.other)
            for each in self.match.rounds
            if each.result.winner and each.result.reason is not Reason.LEFT
        )
        players = (
            self.roster[id_] for id_, wins in self.format.standings if not wins and lost[id_]
        )
        helpless = (each for each in players if each.role is Role.PLAYING and each.sight is None)
        return max(helpless, key=lambda player: lost[player.id], default=None)

    def viewer(self, key: str) -> Player | None:
        """The one person whose device that is. The big screen in Play Locally is everyone's."""
        return self.roster.holding(key) if key else self.roster.everyone.get(self.state.host)

    def rival(self, key: str) -> Player | None:
        """That device's opponent in a match for two."""
        viewer, two = self.viewer(key), self.state.two
        return self.roster[two[viewer.id == two[0]]] if viewer and viewer.id in two else None

    def side_of(self, player: Player | None) -> Side | None:
        return next((side for side, each in self.seats.items() if each == player), None)

    def is_away(self, player: Player) -> bool:
        return player.id in self.presence.away

    def is_in_charge(self, key: str) -> bool:
        return key == SCREEN or (self.leader is not None and self.leader == self.viewer(key))

    def acts_for(self, key: str, player: Player) -> bool:
        """In Play Locally, the big screen can stand in for a phone."""
        if key != SCREEN:
            return player.key == key and player.role is not Role.GONE
        stands_in = player.device is Device.PHONE and not self.is_online
        return player.device is Device.SCREEN or stands_in

    def is_awaited(self, key: str) -> bool:
        """Whether the table waits for that device's move, or for its Ready."""
        return any(self.acts_for(key, each) for each in filter(None, (self.mover, *self.unready)))

    def may_guess(self, player: Player) -> bool:
        own_moves = len(self.match.round.moves) - len(self.match.deal)
        is_open = self.state.stage is Stage.CALL_UP or (
            self.is_in_play and own_moves < MOVES_TO_GUESS
        )
        return is_open and player.id not in self.format.pair

    def choose(self, key: str, cell: int) -> None:
        """A device points at a cell. Raises `Refused`."""
        match = self.match
        if not any(self.acts_for(key, each) for each in self.seats.values()):
            raise Refused(Refusal.WATCHING)
        if self.presence.is_paused:
            raise Refused(Refusal.PAUSED)
        if not self.is_in_play or match.position.is_over:
            raise Refused(Refusal.ROUND_OVER)
        if self.recap.running or self.presence.is_recapping:
            raise Refused(Refusal.RECAP)
        if (mover := self.mover) is None:
            raise Refused(Refusal.DEALING)
        if not self.acts_for(key, mover):
            raise Refused(Refusal.NOT_YOUR_TURN)
        sight, stopped = None if match.must_pick else mover.sight, self.state.stopped
        if sight is not None and cell not in stopped and helper.stop(match.position, cell, sight):
            self._count_act(stopped=(*stopped, cell))
        else:
            match.choose(match.to_move, cell)

    def _count_act(self, stopped: tuple[int, ...] = ()) -> None:
        """A move, a pick or a stop."""
        turn, acts = self.state.step
        self.state = replace(self.state, step=(turn, acts + 1), stopped=stopped)
