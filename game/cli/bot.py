"""The `bot` command: a computer player for online games, with no window."""

import argparse
import secrets
import time
from contextlib import suppress
from functools import partial
from random import Random

from game.ai.deals import Dealer
from game.ai.opponent import Opponent
from game.ai.rating import Ratings
from game.cli.failure import CommandFailed
from game.cli.stream import print_event
from game.i18n import N_
from game.match.events import Event, Lifted, MatchOver, RoundOver, TableChanged
from game.match.match import Refused
from game.match.modes.mode import Command, CommandId, Context
from game.match.names import MIN_PLAYERS
from game.match.party.state import TableState
from game.match.roster import Roster
from game.net.events import Failed, Failure, OpponentLeft
from game.net.guest import Guest, dial
from game.net.host import Host
from game.net.options import Options
from game.net.protocol.messages import VERSION, Hello
from game.storage.recorder import Recorder
from game.storage.settings import Settings
from game.table.attendance import PATIENCE
from game.table.commands import commands
from game.table.hosted import HostedTable
from game.table.mode import TableMode

TICK_SECONDS = 0.005  # one act a tick keeps even a bot with no delay under the flood limit
LONGEST_TICK = 1.0  # any more is a sleep, which costs nobody their time
SKIP_SECONDS = 60.0  # for which a bot that hosts waits for someone
GIVE_UP_SECONDS = 100.0  # after which it stops waiting for its one opponent
PODIUM_SECONDS = 10.0  # before it starts another party
HOST_SECONDS = 600.0  # for which it waits for its own host to come back

_NO_HOST = Failed(Failure.UNREACHABLE, N_("The host has not come back."))


class Bot:
    """Plays at a table through the same calls as a person's clicks."""

    def __init__(self, mode: TableMode, brain: Opponent, delay: float, rounds: int | None) -> None:
        self.is_done = False
        self._mode, self._table = mode, mode.table
        self._brain = brain
        self._ratings = Ratings()  # the other players', for the adaptive level
        self._delay = delay
        self._rounds = rounds
        self._played = 0
        self._thought = 0.0  # seconds, in this turn
        self._waited = 0.0  # at this step
        self._overdue_for = 0.0  # since it could first have skipped someone
        self._cut_off_for = 0.0
        self._step = self._table.state.step
        self._pressed: set[str] = set()  # at this step
        mode.match.listen(self._hear)

    def _hear(self, event: Event) -> None:
        own = self._mode.player
        if not isinstance(event, Lifted | TableChanged):
            self._thought = 0.0
        if isinstance(event, RoundOver) and own:
            self._played += 1
            self.is_done |= self._played == self._rounds
            if event.winner:
                self._ratings = self._ratings.after(won=event.winner is not own)
                self._brain.rating = self._ratings.now

    def hear_announced(self, event: Event) -> None:
        print_event(event)
        is_guest_at_party = self._table.state.party and isinstance(self._mode.connection, Guest)
        if isinstance(event, OpponentLeft) or (isinstance(event, MatchOver) and is_guest_at_party):
            self.is_done = True

    def step(self, seconds: float) -> None:
        mode, table = self._mode, self._table
        mode.update(seconds)
        self._thought += seconds
        self._waited += seconds
        self._overdue_for = self._overdue_for + seconds if table.presence.overdue else 0.0
        if self._step != table.state.step:
            self._step, self._pressed = table.state.step, set()
            self._waited = self._overdue_for = 0.0
        if isinstance(guest := mode.connection, Guest) and guest.trouble:
            self._cut_off_for += seconds
            if self._cut_off_for >= HOST_SECONDS and not guest.failure:
                guest.fail(_NO_HOST)
            return
        self._cut_off_for = 0.0
        self.is_done |= table.state.is_party and len(table.roster.here) == 1  # all have left
        if self.is_done:
            return
        if table.mover and table.mover == table.viewer(mode.key):
            with suppress(Refused):  # the game is paused, say
                self._take_turn()
        offered = commands(table, mode.key)
        self._pressed &= {each.key for each in offered}  # a press that crossed a pause was lost
        for command in offered:
            if command.key not in self._pressed and not command.is_done and self._wants(command):
                self._pressed.add(command.key)
                command.run()
                return

    def _take_turn(self) -> None:
        match = self._mode.match
        if match.must_pick:
            if self._thought >= self._delay / 2 and match.position.oldest:
                self._mode.choose(match.position.oldest)
        elif self._thought >= self._delay and not match.position.is_over:
            self._mode.choose(self._brain.choose(match.position))

    def _wants(self, command: Command) -> bool:
        """It is always ready, and as a host lets everyone in and keeps the game going."""
        table = self._table
        if command.id is CommandId.REMATCH:
            is_plain = len(table.roster.players) == MIN_PLAYERS and not table.state.is_party
            is_due = isinstance(table, HostedTable) and self._waited >= PODIUM_SECONDS
            return is_plain or is_due
        if isinstance(table, HostedTable) and command.id in (CommandId.SKIP, CommandId.PASS):
            is_due = PATIENCE + self._overdue_for >= SKIP_SECONDS
            return is_due and command.target in table.presence.overdue
        if isinstance(table, HostedTable) and command.id is CommandId.REMOVE:
            away_for = table.timekeeper.attendance.away_for(table.roster[command.target])
            return away_for >= GIVE_UP_SECONDS and command.target in table.state.two
        return command.id in (CommandId.READY, CommandId.ADMIT, CommandId.START)


def run(args: argparse.Namespace) -> int:
    name, options = f"{args.level.value.title()} Bot", Options(args.interface, args.brokers)
    context = Context(Settings, Random(args.seed), Dealer(Random(args.seed)))

    def announce(event: Event) -> None:
        bot.hear_announced(event)

    connection: Host | Guest
    if args.join:
        hello = Hello(VERSION, args.join.game_id, secrets.token_hex(16), name, may_watch=False)
        connection = Guest(hello, partial(dial, args.join, options), announce)
    else:
        own = Roster.of([name]).players[0]
        table = HostedTable(TableState((own,), args.terms, None, host=own.id), context)
        connection = Host(table, options, announce, args.host or None)
    mode = TableMode(connection.table, context)
    mode.connection = connection
    Recorder(mode, None, announce)
    bot = Bot(mode, Opponent(args.level, Random(args.seed)), args.delay, args.rounds)
    try:
        last = time.monotonic()
        while not (bot.is_done or connection.failure):
            time.sleep(TICK_SECONDS)
            before, last = last, time.monotonic()
            bot.step(min(last - before, LONGEST_TICK))
    finally:
        if isinstance(connection, Host):
            connection.close(may_return=False)  # it has saved nothing to continue
        else:
            connection.close()
        connection.wait_closed()
    if connection.failure:
        raise CommandFailed(connection.failure.message)
    return 0
