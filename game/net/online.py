"""Online play as the screens and the bot use it: `host` or `join`, then `poll` every frame."""

import secrets
from collections import deque

from game.engine import Rules
from game.match.match import Match
from game.net.address import Target
from game.net.options import Options
from game.net.protocol.guesses import GuessLimit
from game.net.protocol.guest import GuestSession
from game.net.protocol.host import HostSession
from game.net.protocol.messages import MAX_TURN_SECONDS, Offer
from game.net.protocol.notices import Notice
from game.net.protocol.phases import Phase
from game.net.protocol.session import Session as Online
from game.net.transport.worker import Worker

__all__ = ["Offer", "Online", "Options", "Phase", "host", "join"]


def host(
    rules: Rules,
    first_to: int | None,
    turn_seconds: int | None,
    options: Options,
    game_id: str | None = None,
) -> Online:
    """Begins to host, under `game_id` or else any free ID."""
    if turn_seconds is not None and not 1 <= turn_seconds <= MAX_TURN_SECONDS:
        raise ValueError(f"a turn clock runs for 1 to {MAX_TURN_SECONDS} seconds")
    guesses = GuessLimit(options.clock)

    async def job(notices: deque[Notice]) -> None:
        from game.net.transport.hosting import serve  # loads on the network's thread

        await serve(game_id, guesses, options, notices)

    match = Match(rules, first_to)
    return HostSession(match, turn_seconds, options.name, guesses, Worker(job), options.clock)


def join(target: Target, options: Options) -> Online:
    """Begins to look for a game."""

    async def job(notices: deque[Notice]) -> None:
        from game.net.transport.joining import find_and_join  # loads on the network's thread

        await find_and_join(target, options, notices)

    token = secrets.token_hex(16)
    return GuestSession(target.game_id, options.name, token, Worker(job), options.clock)
