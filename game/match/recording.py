"""What a mode tells the recorder: who is playing, and what Continue would resume."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from game.ai.opponent import Level
from game.engine import Side
from game.match.events import RoundOver, Standing
from game.match.match import Count, Match, ModeName, Snapshot
from game.match.names import chosen, number_in
from game.match.party.state import TableState
from game.match.roster import Player

STARTING_LIVES, MAX_LIVES = 3, 4
LAST_STAGE = 10


@dataclass(frozen=True)
class RunState:
    """With the match's snapshot, all that it takes to resume an arcade run."""

    stage: Annotated[int, Meta(ge=1, le=LAST_STAGE)] = 1
    lives: Annotated[int, Meta(ge=0, le=MAX_LIVES)] = STARTING_LIVES
    score: Count = 0
    settled: bool = False  # the finished round's points and lives have been counted
    turn_ms: Count = 0  # spent on the player's turn, so that quitting doesn't wind the clock back
    id: str = field(default="", compare=False)
    won: bool = False  # the last stage has been cleared

    @property
    def hearts(self) -> tuple[int, int]:
        """How many to show full, and how many in all."""
        return self.lives, max(self.lives, STARTING_LIVES)


class PartyStanding(NamedTuple):
    player: Player
    wins: int
    place: int | None = None  # once the party is over. 0 for one who never played


class Seating(NamedTuple):
    """Who plays a round. Storage knows a player by their id or, if that is empty, by their name."""

    mode: ModeName
    players: tuple[Player, Player]  # X and O
    side: Side | None = None  # the one that this game's own player has, if it has one
    level: Level | None = None
    party: tuple[PartyStanding, ...] | None = None  # everyone in it, best first
    winner: Side | None = None  # of a match for two, which may have ended short of its length
    waiting: Player | None = None  # online: this game's own player, while two others play
    is_watched: bool = False  # two others play at another's table, so the round is not recorded
    round_id: str = ""  # at another's table, whose host may send a result twice

    @classmethod
    def solo(
        cls, mode: ModeName, name: str, level: Level, side: Side = Side.X, alias: str = "Computer"
    ) -> "Seating":
        """One person against the computer, which the history calls `alias`."""
        pair = Player("", chosen(name), number=number_in(name) or 1), Player("", alias)
        return cls(mode, pair if side is Side.X else pair[::-1], side, level)

    @property
    def names(self) -> tuple[str, str]:
        return self.players[0].recorded_name, self.players[1].recorded_name

    @property
    def you(self) -> Player | None:
        return self.players[self.side is Side.O] if self.side else self.waiting

    def final_standings(self, match: Match) -> tuple[Standing, ...]:
        """Best first. Empty until the match, or the whole party, has a winner."""
        names, winner = dict(zip(Side, self.names, strict=True)), self.winner or match.champion
        if self.party is not None or not winner:
            placed = (each for each in self.party or () if each.place is not None)
            return tuple(Standing(each.player.recorded_name, each.wins) for each in placed)
        return tuple(Standing(names[side], match.score[side]) for side in (winner, winner.other))


WhoLeads = Callable[[Seating], str]  # a sentence on their rivalry, or "" if they have none


class FinishedRound(NamedTuple):
    """Pairs are (X, O)."""

    id: str  # a round that is recorded again under the same id still counts once
    match_id: str
    result: RoundOver
    seating: Seating
    score: tuple[int, int]  # after this round
    first_to: int | None = None
    slips: tuple[int, int] = (0, 0)
    assisted: bool = False
    run: RunState | None = None

    @classmethod
    def of(cls, match: Match, seating: Seating, id_: str) -> "FinishedRound":
        assert match.result
        now = match.snapshot()
        return cls(
            id_, now.id, match.result, seating, now.score, now.first_to, now.slips, now.assisted
        )

    @property
    def champion(self) -> Side | None:
        """If this round decided a match for two."""
        by_score = (
            side for side, wins in zip(Side, self.score, strict=True) if wins == self.first_to
        )
        return (self.seating.winner or next(by_score, None)) if self.seating.party is None else None


class SavedGame(Struct, frozen=True):
    """It is stored as JSON, so a new field needs a default."""

    mode: ModeName
    snapshot: Snapshot
    level: Level | None = None
    arcade: RunState | None = None
    opening_ceded: bool = False  # the computer opened in the player's place, which undo reverses
    table: TableState | None = None  # for every game between people
    owner: str = ""  # the name of the one who plays against the computer
    rating_before: int | None = None  # the owner's, if a round of this match has changed it
    # The recorder sets these two.
    round_id: str = ""  # if the round has had a result, even one that was undone since
    revision: str = ""  # changes at every save

    @property
    def is_party(self) -> bool:
        return self.table is not None and self.table.is_party


class Recordable(Protocol):
    match: Match

    @property
    def seating(self) -> Seating | None: ...

    def saved(self) -> SavedGame | None:
        """What Continue would resume now. None if the match is over, empty or never saved."""
