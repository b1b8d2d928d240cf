"""A table as it stands. This is what is saved, and what other copies are sent, less its secrets."""

from __future__ import annotations

from enum import Enum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.engine import Side
from game.match.events import Reason
from game.match.match import Count
from game.match.names import MIN_PLAYERS
from game.match.party import Duel, Format, Knockout, PartyFormat
from game.match.party.guesses import Guesses
from game.match.roster import Player, Role
from game.match.terms import Terms

# The first number rises at each call-up, start, result and undo. The second counts the moves,
# picks and stops since then. An order names the step that it answers.
Step = tuple[Count, Count]
Cell = Annotated[int, Meta(ge=1, le=9)]


class Stage(Enum):
    LOBBY = "lobby"
    CALL_UP = "call_up"  # the next two have yet to press Ready
    ROUND = "round"  # a tie too, after which the same two play on by themselves
    PODIUM = "podium"


class Ousted(Struct, frozen=True):
    """Who was last skipped or removed, so that every screen can say so."""

    player: str
    by: str  # empty for the big screen in Play Locally
    is_removal: bool


class Address(Struct, frozen=True):
    """Where devices look for the table, so that Continue can open it there again."""

    game_id: str
    page_port: int = 0
    port: int = 0
    secret: bytes = b""  # from which the host's key at the brokers is made
    internet: bool = False


class BeforeResult(Struct, frozen=True):
    """All that a round's result changes, and so all that an undo has to put back."""

    format: Format
    guesses: Guesses
    sights: dict[str, int] = {}


class BoardState(Struct, frozen=True):
    """A round in plain values. Pairs are (X, O)."""

    starter: Side
    moves: str = ""
    deal: str = ""
    slips: tuple[Count, Count] = (0, 0)
    lifted: bool = False
    assisted: bool = False
    winner: Side | None = None
    reason: Reason | None = None  # None while the round is in play
    score: tuple[Count, Count] = (0, 0)


class Update(Struct, frozen=True):
    """All that another copy needs to show the table at one moment."""

    table: TableState
    board: BoardState


class TableState(Struct, frozen=True, omit_defaults=True):
    everyone: tuple[Player, ...]
    terms: Terms
    party: PartyFormat | None  # for three or more. With None, the first guest starts a match
    host: str = ""  # the id of the host's own player in Play Online. Play Locally has none
    stage: Stage = Stage.LOBBY
    format: Format | None = None  # None in the lobby
    match: str = ""  # the match's id
    round: Count = 0  # how many rounds have begun at this table
    step: Step = (0, 0)
    seated: tuple[str, ...] = ()  # X and O, in the round on the board
    called: tuple[str, ...] = ()  # the next X and O, until their round begins
    ready: tuple[str, ...] = ()
    restart: Side | None = None  # one of two has asked for a new match, which this side opens
    guesses: Guesses = Guesses()
    stopped: tuple[Cell, ...] = ()  # the cells that the helper has stopped in this turn
    slipped: Cell = 1  # the cell of the last slip
    ousted: Ousted | None = None
    # Only the host has these.
    address: Address | None = None  # None while no other device can join
    is_guarded: bool = False  # someone has been removed, so newcomers have to be let in
    before: BeforeResult | None = None  # for as long as the result can be undone
    owed: dict[str, tuple[Update, ...]] = {}  # by player: results that their copy may have missed

    @property
    def is_party(self) -> bool:
        return self.format is not None and not isinstance(self.format, Duel)

    @property
    def is_running(self) -> bool:
        return self.stage in (Stage.CALL_UP, Stage.ROUND)

    @property
    def pair(self) -> tuple[str, str]:
        """The ids of X and O, which are empty in the lobby."""
        x, o = self.seated or ("", "")
        return x, o

    @property
    def players(self) -> list[Player]:
        return [each for each in self.everyone if each.role is Role.PLAYING]

    @property
    def seats(self) -> list[Player]:
        """X and O."""
        by_id = {each.id: each for each in self.everyone}
        return [by_id[id_] for id_ in self.seated]

    @property
    def named(self) -> set[str]:
        """The ids of all whom a screen may have to show, whether or not they have left."""
        ids = {*self.seated, *self.guesses.right, *(self.format.players if self.format else ())}
        if isinstance(self.format, Knockout):
            ids |= set(self.format.gone)
        if self.ousted:
            ids |= {self.ousted.player, self.ousted.by or self.ousted.player}
        return ids | {self.host} if self.host else ids

    @property
    def two(self) -> tuple[str, ...]:
        """The ids of X and O in a match for two, or of the two who are about to play one."""
        if self.format and self.is_running:
            return () if self.is_party else self.format.players
        here = tuple(each.id for each in self.players)
        if isinstance(self.format, Duel) and set(self.format.players) <= set(here):
            return self.format.players
        return here[:2] if self.party is None and len(here) >= MIN_PLAYERS else ()

    def side_in_duel(self, id_: str) -> Side | None:
        return dict(zip(self.two, Side, strict=False)).get(id_)

    def public(self) -> TableState:
        named = self.named
        shown = (each for each in self.everyone if each.role is not Role.GONE or each.id in named)
        everyone = tuple(replace(each, key="", rank=0) for each in shown)
        return replace(
            self, everyone=everyone, address=None, is_guarded=False, before=None, owed={}
        )
