"""Online play as the screens and the bot use it: `host` or `join`, then `poll` every frame."""

import secrets
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

from game.ai.deals import Deal, Dealer
from game.match.terms import Terms
from game.net.address import Broker, Target
from game.net.host import Host
from game.net.options import BrokerChoice, Options, draw_game_id
from game.net.phones.room import Room
from game.net.protocol.guest import GuestSession
from game.net.protocol.messages import GAME_DIGITS, MAX_TURN_SECONDS, Offer
from game.net.protocol.notices import Notice
from game.net.protocol.phases import Phase
from game.net.protocol.session import Session
from game.net.rate_limits import IdRateLimit
from game.net.transport.worker import Worker

__all__ = ["Host", "Offer", "Options", "Phase", "Session", "host", "join"]

DRAWS = 10
_THIS_GAME = secrets.token_hex(GAME_DIGITS // 2)


def host(
    terms: Terms,
    turn_seconds: int | None,
    options: Options,
    game_id: str | None = None,
    dealer: Callable[[], Deal] | None = None,
) -> Host:
    """Begins to host, under `game_id` or else any free ID."""
    if turn_seconds is not None and not 1 <= turn_seconds <= MAX_TURN_SECONDS:
        raise ValueError(f"a turn clock runs for 1 to {MAX_TURN_SECONDS} seconds")
    candidates = [game_id] if game_id else [draw_game_id() for _ in range(DRAWS)]
    guesses, choice = IdRateLimit(options.clock), BrokerChoice(options.brokers)

    async def job(notices: deque[Notice]) -> None:
        from game.net.transport.hosting import serve  # loads on the network's thread

        await serve(
            candidates, guesses, options, choice, notices, port=None, secret=secrets.token_bytes(32)
        )

    def use_broker(brokers: tuple[Broker, ...]) -> None:
        worker.call(partial(choice.change, brokers))

    worker, room = Worker(job), Room(options.interface, guesses, options.clock)
    dealer = dealer or Dealer(Random())
    session = Host(terms, dealer, turn_seconds, options, guesses, worker, room, use_broker)
    session.game_id = candidates[0]  # to be shown at once: it is all but sure to be free
    return session


def join(target: Target, options: Options) -> Session:
    """Begins to look for a game."""

    async def job(notices: deque[Notice]) -> None:
        from game.net.transport.joining import find_and_join  # loads on the network's thread

        await find_and_join(target, options, notices)

    token = _THIS_GAME + secrets.token_hex(16)[GAME_DIGITS:]
    return GuestSession(target.game_id, options.name, token, Worker(job), options.clock)
