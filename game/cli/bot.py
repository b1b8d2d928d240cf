"""The `bot` command: a computer player for online matches, with no window."""

import argparse
import sys
import time
from contextlib import suppress
from functools import partial
from random import Random

from game.ai.deals import Dealer
from game.ai.opponent import Opponent
from game.ai.rating import Ratings
from game.cli.failure import CommandFailed
from game.cli.stream import print_event
from game.match.events import Event, Lifted, Listener, RoundOver
from game.match.match import Refused
from game.match.recording import Seating
from game.net.events import Connected, LinkRestored
from game.net.mode import left_out
from game.net.online import Offer, Options, Phase, Session, host, join
from game.storage.recorder import Recorder

TICK_SECONDS = 0.005  # one act a tick keeps even a bot with no delay under the flood limit


class Bot:
    """Plays one end of a match through the same calls as a person's clicks."""

    def __init__(
        self, online: Session, brain: Opponent, delay: float, rounds: int | None, announce: Listener
    ) -> None:
        self.match = online.match
        self._online = online
        self.recorder = Recorder(self, None, announce)
        self._brain = brain
        self._ratings = Ratings()  # the other player's, for the adaptive level
        self._delay = delay
        self._rounds = rounds
        self._turn_began = time.monotonic()
        online.listen(announce)
        online.match.listen(self._hear)

    @property
    def seating(self) -> Seating:
        return self._online.seating

    @property
    def is_done(self) -> bool:
        online = self._online
        is_over = online.phase in (Phase.ALONE, Phase.FAILED)
        return is_over or (self._has_played_enough and online.result_is_final)

    @property
    def _has_played_enough(self) -> bool:
        return self._rounds is not None and self.recorder.finished_rounds >= self._rounds

    def saved(self) -> None:
        """An online match cannot be continued."""

    def step(self) -> None:
        online = self._online
        online.poll()
        if self._has_played_enough:
            return
        if online.seat_request is not None:
            online.answer_seat_request(True)
        elif online.phase is Phase.OVERDUE:
            online.claim()
        elif online.phase is not Phase.PLAYING:
            return
        elif result := online.match.result:
            if offer := online.their_offer or (Offer.NEXT_ROUND if result.winner else None):
                online.offer(offer)
        elif online.match.to_move is online.side and not online.match.next_dealt:
            with suppress(Refused):  # our time has run out, and the other end is about to say so
                self._take_turn()

    def _take_turn(self) -> None:
        match = self._online.match
        waited = time.monotonic() - self._turn_began
        if match.must_pick:
            if waited >= self._delay / 2 and match.position.oldest:
                self._online.choose(match.position.oldest)
        elif waited >= self._delay:
            self._online.choose(self._brain.choose(match.position))

    def _hear(self, event: Event) -> None:
        if not isinstance(event, Lifted):
            self._turn_began = time.monotonic()
        if isinstance(event, RoundOver) and event.winner:
            self._ratings = self._ratings.after(won=event.winner is not self._online.side)
            self._brain.rating = self._ratings.now


def _mention_left_out(online: Session, event: Event) -> None:
    if isinstance(event, Connected | LinkRestored) and online.left_out:
        print(left_out(online), file=sys.stderr)


def run(args: argparse.Namespace) -> int:
    options = Options(f"{args.level.value.title()} Bot", args.interface, args.brokers)
    if args.join:
        online = join(args.join, options)
    else:
        online = host(args.terms, None, options, args.host or None, Dealer(Random(args.seed)))
        online.listen(partial(_mention_left_out, online))
    try:
        brain = Opponent(args.level, Random(args.seed))
        bot = Bot(online, brain, args.delay, args.rounds, print_event)
        while not bot.is_done:
            time.sleep(TICK_SECONDS)
            bot.step()
    finally:
        online.close()
        online.wait_closed()
    if online.failure:
        raise CommandFailed(online.failure.message)
    return 0
