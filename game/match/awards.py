"""The awards at the end of a match or a party. Assisted rounds and dealt moves earn none."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from game.engine import Outcome, Position, Side, evaluate
from game.match.events import RoundOver

MAX_AWARDS = 3


class AwardKind(Enum):
    """In order of precedence."""

    BEST_TRAP = auto()  # the longest forced win that was played out against the longest defence
    GREAT_ESCAPE = auto()  # a round won after the opponent could win in one or two moves
    BEST_DEFENCE = auto()  # the most moves that were the only one not to lose
    IRON_MEMORY = auto()  # the most picks by a player who never slipped
    BEST_GUESSER = auto()


_LEAST_COUNT = {
    AwardKind.BEST_TRAP: 3,
    AwardKind.BEST_DEFENCE: 3,
    AwardKind.IRON_MEMORY: 10,
    AwardKind.BEST_GUESSER: 2,
}


class Award(NamedTuple):
    kind: AwardKind
    players: tuple[str, ...]  # more than one if they are level
    count: int  # type: ignore[assignment]  # of moves, picks or guesses
    round_index: int | None = None  # with `ply`, the first player's moment, to open in Review
    ply: int = 0  # how many of that round's moves had been played


class Played(NamedTuple):
    """A finished round. Pairs are (X, O)."""

    result: RoundOver
    players: tuple[str, str]
    slips: tuple[int, int]
    assisted: bool

    def player(self, side: Side) -> str:
        return self.players[side is Side.O]


class _Move(NamedTuple):
    player: str
    round_index: int
    ply: int
    before: Position
    cell: int


def awards(
    rounds: Sequence[Played], right_guesses: Mapping[str, int], eligible: Collection[str]
) -> tuple[Award, ...]:
    """As many as can go to different players, up to three. A runner-up inherits nothing."""
    feats = [
        *(feat for index, each in enumerate(rounds) for feat in _winners_feats(each, index)),
        *_defences(rounds),
        *_clean_memories(rounds),
        *(Award(AwardKind.BEST_GUESSER, (each,), count) for each, count in right_guesses.items()),
    ]
    feats = [feat for feat in feats if feat.players[0] in eligible]
    earned = {kind: _earned(kind, feats) for kind in AwardKind}
    # Three candidates are enough to choose from: the other two awards can only take two of them.
    choices = product(*([*each[:MAX_AWARDS], None] for each in earned.values()))
    line_ups = (tuple(filter(None, choice))[:MAX_AWARDS] for choice in choices)
    line_up = min(
        (each for each in line_ups if len({award.players for award in each}) == len(each)),
        key=lambda each: (-len(each), [award.kind.value for award in each]),
    )
    return tuple(_shared(line_up, earned))


def _earned(kind: AwardKind, feats: list[Award]) -> list[Award]:
    """One for each player who has earned this kind. Every escape does, the narrowest first."""
    feats = [feat for feat in feats if feat.kind is kind]
    if kind is AwardKind.GREAT_ESCAPE:
        feats.sort(key=lambda feat: feat.count)
    else:
        most = max([_LEAST_COUNT[kind], *(feat.count for feat in feats)])
        feats = [feat for feat in feats if feat.count == most]
    firsts: dict[tuple[str, ...], Award] = {}
    for feat in feats:
        firsts.setdefault(feat.players, feat)
    return list(firsts.values())


def _shared(line_up: Sequence[Award], earned: Mapping[AwardKind, list[Award]]) -> Iterator[Award]:
    """Each award also goes to everyone else who has earned it, unless they have another."""
    holders = {award.players[0] for award in line_up}
    for award in line_up:
        level = [each.players[0] for each in earned[award.kind] if each.players[0] not in holders]
        holders.update(level)
        yield award._replace(players=(*award.players, *level))


def _winners_feats(played: Played, index: int) -> Iterator[Award]:
    """The traps and escapes of one round, found by walking back from its end."""
    result, winner = played.result, played.result.winner
    if played.assisted or winner is None:
        return
    players, end = (played.player(winner),), len(result.round.moves)
    is_forced = True  # from here to the line, both sides have made only best moves
    is_safe = False  # at some later point the loser had no forced win
    for ply, position in reversed(list(enumerate(result.round.positions()))[result.dealt :]):
        verdict, is_winners_turn = evaluate(position), position.to_move is winner
        worth = verdict.outcome.worth if is_winners_turn else -verdict.outcome.worth
        is_forced, is_safe = is_forced and verdict.plies == end - ply, is_safe or worth >= 0
        if verdict.outcome is not Outcome.WIN or verdict.own_moves is None:
            continue
        if is_forced:
            yield Award(AwardKind.BEST_TRAP, players, verdict.own_moves, index, ply)
        elif is_safe and not is_winners_turn and verdict.own_moves <= 2:
            yield Award(AwardKind.GREAT_ESCAPE, players, verdict.own_moves, index, ply)


def _defences(rounds: Sequence[Played]) -> Iterator[Award]:
    saves = (move for move in _own_moves(rounds) if _is_only_safe(move.before, move.cell))
    return _totals(AwardKind.BEST_DEFENCE, saves)


def _is_only_safe(position: Position, cell: int) -> bool:
    def loses(move: int) -> bool:
        return evaluate(position.play(move)).outcome is Outcome.WIN

    others = set(position.legal_moves) - {cell}
    return bool(others) and not loses(cell) and all(map(loses, others))


def _clean_memories(rounds: Sequence[Played]) -> Iterator[Award]:
    slipped = {
        player
        for played in rounds
        for player, slips in zip(played.players, played.slips, strict=True)
        if slips
    }
    picks = (
        move
        for move in _own_moves(rounds)
        if move.before.rules.must_pick and move.before.oldest and move.player not in slipped
    )
    return _totals(AwardKind.IRON_MEMORY, picks)


def _own_moves(rounds: Sequence[Played]) -> Iterator[_Move]:
    """Those that can earn an award."""
    for index, played in enumerate(rounds):
        round_ = played.result.round
        for ply, (before, cell) in enumerate(zip(round_.positions(), round_.moves, strict=False)):
            if ply >= played.result.dealt and not played.assisted:
                yield _Move(played.player(before.to_move), index, ply, before, cell)


def _totals(kind: AwardKind, moves: Iterable[_Move]) -> Iterator[Award]:
    """Each player's count of these moves. Its moment is the first in the round that had most."""
    by_player: dict[str, list[_Move]] = {}
    for move in moves:
        by_player.setdefault(move.player, []).append(move)
    for player, own in by_player.items():
        index = Counter(move.round_index for move in own).most_common(1)[0][0]
        ply = next(move.ply for move in own if move.round_index == index)
        yield Award(kind, (player,), len(own), index, ply)
