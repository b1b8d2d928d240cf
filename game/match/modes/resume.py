"""Continue: the mode that carries on with a saved game."""

from game.match.modes.arcade import ArcadeMode
from game.match.modes.mode import Context, Mode
from game.match.modes.offline import OfflineMode
from game.match.recording import SavedGame
from game.match.terms import Terms


def resume(saved: SavedGame, context: Context) -> Mode:
    if saved.arcade:
        return ArcadeMode(context.preferences().x_name, context.random, saved)
    return OfflineMode(Terms.of(saved.snapshot), saved.level, context, saved)
