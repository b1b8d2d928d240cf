"""Checks the players in a saved game, which may have been edited by hand."""

from game.i18n import NP_
from game.match.match import MAX_COUNT, Snapshot
from game.match.names import MAX_PLAYERS, MIN_PLAYERS, clean_name
from game.match.party import Party
from game.match.party.bracket import Pairing, height, walk
from game.match.party.knockout import MAX_DEPTH
from game.match.party.state import CouchState
from game.match.party.stays_on import StaysOn


def check_couch(state: CouchState, snapshot: Snapshot) -> None:
    """Raises `ValueError` unless the match can go on from the round on the board."""
    ids, party = {each.id for each in state.everyone}, state.tally.party
    named = {*state.seated, *(id_ for each in snapshot.rounds for id_ in each.players)}
    for tally in filter(None, (state.tally, state.before)):
        check_party(tally.party)
        guesses = tally.guesses
        named |= {*tally.party.everyone, *guesses.open, *guesses.last, *guesses.right}
    are_clean = all(each.name == clean_name(each.name) for each in state.everyone)
    if not (named <= ids and are_clean and len(state.players) <= MAX_PLAYERS):
        raise ValueError(NP_("cause", "the players don't fit the party"))
    is_seated = (party.pair, party.score) == (state.seated, snapshot.score)
    if party.first_to != snapshot.first_to or not (snapshot.ended or is_seated):
        raise ValueError(NP_("cause", "the party doesn't fit the round"))


def check_party(party: Party) -> None:
    if isinstance(party, StaysOn):
        ids, most = party.players, party.first_to or MAX_COUNT
        is_sound = all(0 <= wins < most for wins in party.wins.values())
    else:
        ids, bracket = party.everyone, party.bracket
        scores = [each.score for each, _ in walk(bracket) if isinstance(each, Pairing)]
        is_sound = height(bracket) <= MAX_DEPTH and all(
            0 <= min(score) < party.first_to >= max(score) for score in scores
        )
    if not (is_sound and MIN_PLAYERS <= len(set(ids)) == len(ids) <= MAX_PLAYERS) or party.winner:
        raise ValueError(NP_("cause", "the party can't go on"))
