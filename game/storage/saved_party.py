"""Checks the players in a saved game, which may have been edited by hand."""

from collections.abc import Iterable

from game.engine import Side
from game.match.match import Snapshot
from game.match.names import DEFAULT_NAMES, MAX_PLAYERS, MIN_PLAYERS, clean_name, name_key
from game.match.party import Party
from game.match.party.bracket import Pairing, height, walk
from game.match.party.knockout import STAGES, Knockout
from game.match.party.stays_on import StaysOn
from game.match.records.stored_round import MAX_COUNT


def read_names(names: tuple[str, str]) -> tuple[str, str]:
    x, o = (clean_name(name) or spare for name, spare in zip(names, DEFAULT_NAMES, strict=True))
    return x, o


def check_party(
    party: Party, names: tuple[str, str] | None, snapshot: Snapshot, is_settled: bool
) -> None:
    """Raises `ValueError` unless the party can go on from the round on the board."""
    everyone = party.players if isinstance(party, StaysOn) else party.everyone
    winner = snapshot.ended and snapshot.ended[0]
    if not (
        MIN_PLAYERS <= len(set(map(name_key, everyone))) == len(everyone) <= MAX_PLAYERS
        and _are_clean(everyone)
        and party.first_to == snapshot.first_to
        and (_is_a_queue(party) if isinstance(party, StaysOn) else _is_a_bracket(party))
        and party.winner is None
    ):
        raise ValueError('bad "party"')
    if is_settled:
        fits = bool(winner and names)
    else:
        x, o = party.score
        score = (x + (winner is Side.X), o + (winner is Side.O))
        fits = (party.pair, score) == (names, snapshot.score)
    if not fits:
        raise ValueError("the party doesn't fit the round")


def _are_clean(names: Iterable[str]) -> bool:
    return all(name and name == clean_name(name) for name in names)


def _is_a_queue(party: StaysOn) -> bool:
    most = party.first_to or MAX_COUNT
    return _are_clean(party.wins) and all(0 <= wins < most for wins in party.wins.values())


def _is_a_bracket(party: Knockout) -> bool:
    scores = [each.score for each, _ in walk(party.bracket) if isinstance(each, Pairing)]
    return height(party.bracket) <= len(STAGES) and all(
        0 <= min(score) < party.first_to >= max(score) for score in scores
    )
