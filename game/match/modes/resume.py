"""Continue: the mode that carries on with a saved game."""

from collections.abc import Callable
from random import Random

from game.match.match import Match
from game.match.modes.arcade import ArcadeMode
from game.match.modes.mode import Mode, Preferences
from game.match.modes.offline import OfflineMode
from game.match.recording import SavedGame


def resume(saved: SavedGame, preferences: Callable[[], Preferences], random: Random) -> Mode:
    if saved.arcade:
        return ArcadeMode(preferences().x_name, random, saved)
    return OfflineMode(Match(saved.snapshot.round.rules), saved.level, preferences, random, saved)
