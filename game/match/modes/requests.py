"""What a command can ask of whoever shows the mode. Only the router knows which screen answers."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from game.ai.opponent import Level
from game.engine import Side
from game.i18n import _
from game.match.events import RoundOver
from game.match.match import Match
from game.match.modes.mode import Command, CommandId, Mode, Place, Request
from game.match.roster import Player


class Play(Request, Struct, frozen=True):
    mode: Mode


class ReviewRound(Request, Struct, frozen=True):
    result: RoundOver
    player: Side | None
    level: Level | None = None
    names: tuple[str, str] | None = None  # X's and O's, as shown
    ply: int | None = None  # open after this many moves


def review_command(
    match: Match, players: Iterable[Player], you: Side | None, level: Level | None = None
) -> Command:
    """Opens the round that has just ended or, from the menu, the one before. `players` had it."""
    x, o = (each.lazy_label for each in players)
    run = partial(ReviewRound, match.result or match.rounds[-1].result, you, level, (x, o))
    if match.result:
        # Translators: a button that opens the round, to go through it move by move.
        return Command(CommandId.REVIEW, _("Review"), run)
    return Command(CommandId.REVIEW, _("Review Last Round"), run, Place.MENU)


class CopyText(Request, Struct, frozen=True):
    text: str
    confirmation: str  # such as "The round is copied."


class ShowPlayers(Request, Struct, frozen=True):
    """Who is at a table, to add, rename, skip or remove them."""

    mode: Mode


class ChangeTerms(Request, Struct, frozen=True):
    """All the options of a table's lobby."""

    mode: Mode


class Resume(Request):
    """Back to the party, from whatever covers it."""


class Leave(Request):
    """Back to the screen from which the mode was started."""
