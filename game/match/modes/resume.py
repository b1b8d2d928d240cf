"""Finds the mode for some players on a couch, or for a saved game."""

from collections.abc import Sequence

from game.match.modes.arcade import ArcadeMode
from game.match.modes.mode import Context, Mode
from game.match.modes.offline import OfflineMode
from game.match.modes.party import PartyMode
from game.match.names import MIN_PLAYERS
from game.match.party import PartyFormat, new_party
from game.match.recording import SavedGame
from game.match.terms import Terms


def couch(terms: Terms, players: Sequence[str], format_: PartyFormat, context: Context) -> Mode:
    """With no `players`, the two that the preferences name."""
    if len(players) > MIN_PLAYERS:
        return PartyMode(terms, new_party(format_, players, terms.first_to), context)
    return OfflineMode(terms, None, context, names=(players[0], players[1]) if players else None)


def resume(saved: SavedGame, context: Context) -> Mode:
    if saved.arcade:
        return ArcadeMode(context.preferences().x_name, context.random, saved)
    terms = Terms.of(saved.snapshot)
    if saved.party:
        return PartyMode(terms, saved.party, context, saved)
    return OfflineMode(terms, saved.level, context, saved, saved.names)
