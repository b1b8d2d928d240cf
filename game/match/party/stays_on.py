"""Winner stays on: the loser goes to the back of the queue, and the challenger takes their side."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.match.events import places_by
from game.match.match import Count, WinsNeeded
from game.match.names import MAX_PLAYERS, MIN_PLAYERS


class StaysOn(Struct, frozen=True, tag="stays-on", dict=True):
    players: tuple[str, ...]  # X, O, and then the queue
    first_to: WinsNeeded | None
    wins: dict[str, Count] = {}  # of all who have played, leavers too. The latest winner is last
    challenger: Side = Side.X  # the side of the last to come to the board
    is_finished: bool = False  # an endless party was ended by its players

    @property
    def pair(self) -> tuple[str, str]:
        return self.players[0], self.players[1]

    @property
    def queue(self) -> tuple[str, ...]:
        return self.players[2:]

    @property
    def everyone(self) -> tuple[str, ...]:
        """With those who have left, and whose wins are kept."""
        return tuple(dict.fromkeys([*self.wins, *self.players]))

    @property
    def score(self) -> tuple[int, int]:
        x, o = (self.wins.get(id_, 0) for id_ in self.pair)
        return x, o

    @cached_property
    def winner(self) -> str | None:
        best, wins = self.standings[0]
        is_over = wins == self.first_to or self.is_finished or len(self.players) < MIN_PLAYERS
        return best if is_over else None

    @cached_property
    def standings(self) -> tuple[tuple[str, int], ...]:
        """Each player with their wins. Of two with as many, whoever got there first is ahead."""
        ids = [id_ for id_ in self.everyone if id_ in self.players]
        return tuple(sorted(((id_, self.wins.get(id_, 0)) for id_ in ids), key=lambda row: -row[1]))

    @property
    def places(self) -> tuple[int, ...]:
        """Of the standings, with 0 for one who never played.

        Those with as many wins share a place, but nobody shares the winner's.
        """
        winner = self.winner
        ranked = [(id_, wins) for id_, wins in self.standings if id_ in self.wins or id_ == winner]
        places = places_by([-wins - (id_ == winner) for id_, wins in ranked])
        return places + (0,) * (len(self.players) - len(places))

    def opener(self, last: Side) -> Side:
        return self.challenger

    def call_up(self) -> StaysOn:
        return self

    def after(self, winner: Side) -> StaysOn:
        """The party once this side has won a round."""
        id_, loser, wins = self._on(winner), self._on(winner.other), dict(self.wins)
        wins.setdefault(loser, 0)
        wins[id_] = wins.pop(id_, 0) + 1
        party = replace(self, wins=wins).pass_over(loser)
        yet_to_play = [each for each in self.queue if each not in wins]
        if wins[id_] + 1 == self.first_to and len(yet_to_play) >= MIN_PLAYERS:
            return replace(party.pass_over(id_), challenger=Side.X)  # so that everyone plays
        return party

    def pass_over(self, id_: str) -> StaysOn:
        """One of the next two goes to the back of the queue."""
        return replace(self, players=(*self.players, id_))._challenge(id_)

    def join(self, id_: str) -> StaysOn:
        return replace(self, players=(*self.players, id_))

    def leave(self, id_: str) -> StaysOn:
        """The wins of the last few to leave are kept, in case they come back."""
        leavers = [each for each in self.wins if each not in self.players]
        forgotten = leavers[:-MAX_PLAYERS]
        party = replace(self, wins={k: n for k, n in self.wins.items() if k not in forgotten})
        if id_ in self.pair and self.queue:
            return party._challenge(id_)
        return replace(party, players=tuple(each for each in self.players if each != id_))

    def finish(self) -> StaysOn:
        return replace(self, is_finished=True)

    def rematch_order(self, players: Sequence[str], random: Random) -> list[str]:
        """Newcomers begin, and then those with the fewest wins, in the order that they queued."""
        queued = [id_ for id_ in self.players if id_ in players]
        queued.sort(key=lambda id_: self.wins.get(id_, 0))
        return [*(id_ for id_ in players if id_ not in queued), *queued]

    def _on(self, side: Side) -> str:
        return self.pair[side is Side.O]

    def _challenge(self, id_: str) -> StaysOn:
        """The head of the queue takes this player's side, and opens."""
        x, o, challenger, *queue = self.players
        if id_ == x:
            return replace(self, players=(challenger, o, *queue), challenger=Side.X)
        return replace(self, players=(x, challenger, *queue), challenger=Side.O)
