"""The awards at the end of a match or a party. Assisted rounds and dealt moves earn none."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from game.engine import Outcome, Side, evaluate
from game.engine.position import MARKS_KEPT
from game.match.events import RoundOver

MAX_AWARDS = 3
_FIRST_PICK = 2 * MARKS_KEPT  # the ply at which a mark first has to leave


class AwardKind(Enum):
    """In order of precedence."""

    BEST_TRAP = auto()  # the longest forced win that was played out without letting it go
    GREAT_ESCAPE = auto()  # a round won after the opponent could win in one or two moves
    IRON_MEMORY = auto()  # the most picks by a player who never slipped
    BEST_GUESSER = auto()


_LEAST_COUNT = {AwardKind.BEST_TRAP: 3, AwardKind.IRON_MEMORY: 10, AwardKind.BEST_GUESSER: 2}


class Award(NamedTuple):
    kind: AwardKind
    player: str
    count: int  # type: ignore[assignment]  # moves of the trap or from defeat, picks, or guesses
    round_index: int | None = None  # with `ply`, the moment to open in Review
    ply: int = 0  # how many of that round's moves had been played


class Played(NamedTuple):
    """A finished round. Pairs are (X, O)."""

    result: RoundOver
    players: tuple[str, str]
    slips: tuple[int, int]
    assisted: bool

    def player(self, side: Side) -> str:
        return self.players[side is Side.O]


def awards(
    rounds: Sequence[Played], right_guesses: Mapping[str, int], eligible: Collection[str]
) -> tuple[Award, ...]:
    """As many as can go to different players, up to three. A runner-up inherits nothing."""
    feats = [
        *(feat for index, each in enumerate(rounds) for feat in _winners_feats(each, index)),
        *_clean_memories(rounds),
        *(Award(AwardKind.BEST_GUESSER, *each) for each in right_guesses.items()),
    ]
    feats = [feat for feat in feats if feat.player in eligible]
    choices = product(*([*_earned(kind, feats), None] for kind in AwardKind))
    line_ups = (tuple(filter(None, choice))[:MAX_AWARDS] for choice in choices)
    return min(
        (each for each in line_ups if len({award.player for award in each}) == len(each)),
        key=lambda each: (-len(each), [award.kind.value for award in each]),
    )


def _earned(kind: AwardKind, feats: list[Award]) -> list[Award]:
    """One for each player who has earned this kind. Every escape does, the narrowest first."""
    feats = [feat for feat in feats if feat.kind is kind]
    if kind is AwardKind.GREAT_ESCAPE:
        feats.sort(key=lambda feat: feat.count)
    else:
        most = max([_LEAST_COUNT[kind], *(feat.count for feat in feats)])
        feats = [feat for feat in feats if feat.count == most]
    firsts: dict[str, Award] = {}
    for feat in feats:
        firsts.setdefault(feat.player, feat)
    return list(firsts.values())


def _winners_feats(played: Played, index: int) -> Iterator[Award]:
    """The traps and escapes of one round, found by walking back from its end."""
    result, winner = played.result, played.result.winner
    if played.assisted or winner is None:
        return
    player, end = played.player(winner), len(result.round.moves)
    is_held = result.round.position.is_over  # the win has been forced from here to the line
    is_safe = False  # at some later point the loser had no forced win
    for ply, position in reversed(list(enumerate(result.round.positions()))[result.dealt :]):
        verdict, is_winners_turn = evaluate(position), position.to_move is winner
        worth = verdict.outcome.worth if is_winners_turn else -verdict.outcome.worth
        is_held, is_safe = is_held and worth > 0, is_safe or worth >= 0
        if verdict.outcome is not Outcome.WIN or verdict.own_moves is None:
            continue
        if is_held:  # a defence that collapses early makes the trap shorter
            moves = min(verdict.own_moves, (end - ply + 1) // 2)
            yield Award(AwardKind.BEST_TRAP, player, moves, index, ply)
        elif is_safe and not is_winners_turn and verdict.own_moves <= 2:
            yield Award(AwardKind.GREAT_ESCAPE, player, verdict.own_moves, index, ply)


def _clean_memories(rounds: Sequence[Played]) -> Iterator[Award]:
    """The picks of each player who never slipped, with the round that had most of them."""
    picks: dict[str, Counter[int]] = {}
    slipped = set()
    for index, played in enumerate(rounds):
        round_ = played.result.round
        slipped |= {each for each, slips in zip(played.players, played.slips, strict=True) if slips}
        if round_.rules.must_pick and not played.assisted:
            for ply in range(max(_FIRST_PICK, played.result.dealt), len(round_.moves)):
                mover = round_.starter.other if ply % 2 else round_.starter
                picks.setdefault(played.player(mover), Counter())[index] += 1
    for player, by_round in picks.items():
        if player not in slipped:
            longest = by_round.most_common(1)[0][0]
            yield Award(AwardKind.IRON_MEMORY, player, by_round.total(), longest, _FIRST_PICK)
