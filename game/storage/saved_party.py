"""Checks the players in a saved game, which may have been edited by hand."""

from game.engine import Side
from game.match.match import Snapshot
from game.match.names import MAX_PLAYERS, MIN_PLAYERS, clean_name
from game.match.party import Party
from game.match.party.bracket import Pairing, entrants, height, walk
from game.match.party.knockout import STAGES, Knockout
from game.match.party.stays_on import StaysOn
from game.storage.fields import MAX_COUNT


def check_names(names: tuple[str, ...]) -> None:
    if not all(name and name == clean_name(name) for name in names):
        raise ValueError('bad "names"')


def check_party(
    party: Party, names: tuple[str, str] | None, snapshot: Snapshot, is_settled: bool
) -> None:
    """Raises `ValueError` unless the party can go on from the round on the board."""
    everyone = party.players if isinstance(party, StaysOn) else tuple(entrants(party.bracket))
    check_names(everyone)
    winner = snapshot.ended and snapshot.ended[0]
    if not (
        MIN_PLAYERS <= len(set(map(str.casefold, everyone))) == len(everyone) <= MAX_PLAYERS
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


def _is_a_queue(party: StaysOn) -> bool:
    check_names(tuple(party.wins))
    return all(0 <= wins < (party.first_to or MAX_COUNT) for wins in party.wins.values())


def _is_a_bracket(party: Knockout) -> bool:
    scores = [each.score for each, _ in walk(party.bracket) if isinstance(each, Pairing)]
    return height(party.bracket) <= len(STAGES) and all(
        0 <= min(score) < party.first_to >= max(score) for score in scores
    )
