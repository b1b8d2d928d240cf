"""This copy of the game at another's table: it finds the host, asks to join, and keeps in step."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.i18n import N_
from game.match.events import Listener
from game.match.match import MAX_KEPT_ROUNDS
from game.match.modes.mode import CommandId, Request
from game.match.names import clean_name
from game.match.party.state import BoardState, Step, Update
from game.match.roster import Player
from game.net.address import Target
from game.net.events import Connected, Failed, Failure, LinkLost, LinkRestored, OpponentLeft
from game.net.options import Options
from game.net.protocol import messages as m
from game.net.protocol.link import Closed, Link, Opened, Received
from game.net.transport.worker import GOODBYE_SECONDS, NOTICES_A_POLL, Notice, Worker
from game.table.commands import cost_of_leaving
from game.table.mirror import OWN, Mirror, check_state

ANSWER_SECONDS = 5.0  # for which a host may keep hanging up, as it does while it claims its ID
LAST_WORD_SECONDS = 0.5  # for which leaving waits for the result that it brings about
MAX_UNHEARD = 32  # orders

_DENIALS = {
    m.Denial.NO_SUCH_GAME: Failed(
        Failure.NOT_FOUND, N_("The game at that address has another ID. Check the ID and the port.")
    ),
    m.Denial.TOO_MANY_TRIES: Failed(
        Failure.TOO_MANY_TRIES,
        N_("Too many IDs were tried from here. Wait a minute and try again."),
    ),
    m.Denial.FULL: Failed(
        Failure.FULL, N_("This game is full. Check the ID, or create a new game.")
    ),
    m.Denial.DECLINED: Failed(Failure.DECLINED, N_("You were not let in.")),
    m.Denial.REMOVED: Failed(Failure.DECLINED, N_("You were removed from this game.")),
    m.Denial.SEAT_LOST: Failed(
        Failure.SEAT_LOST, N_("While you were away, the game went on without you. Join again.")
    ),
}
_NO_ANSWER = Failed(
    Failure.UNREACHABLE,
    N_("The connection closed before a game answered. Check the ID and address."),
)
_CLOSED = Failed(Failure.UNREACHABLE, N_("The host has closed the game."))
_NONSENSE = Failed(
    Failure.PROTOCOL,
    N_("The host sent a match that breaks the rules. Ask them to create a new game."),
)


def dial(target: Target, options: Options) -> Worker:
    """Keeps a link to the host, on a thread of its own."""

    async def job(notices: deque[Notice]) -> None:
        from game.net.transport.joining import find_and_join  # loads on the network's thread

        await find_and_join(target, options, notices)

    return Worker(job)


class Guest:
    """For use from one thread, which calls `update` at every frame."""

    url = None  # the page for phones is on the host's network

    def __init__(self, hello: m.Hello, connect: Callable[[], Worker], announce: Listener) -> None:
        self.table = Mirror(self._order)
        self.game_id = hello.game
        self._hello = hello
        self._connect = connect
        self._announce = announce
        self.retry()

    def retry(self) -> None:
        """Begins to look for the game, at first or after a failure."""
        self.failure: Failed | None = None
        self.waiting: m.Wait | None = None  # to be let in
        self.is_seated = False
        self.is_linked = False  # the present link has brought a state
        self.goodbye: m.Bye | None = None  # the host's
        self.table.hosts_step = None
        self._network = self._connect()
        self._link: Link | None = None
        self._unanswered_for: float | None = None
        self._moves = ""
        self._past: list[tuple[BoardState, tuple[Player, Player]]] = []
        self._unheard: deque[m.Order] = deque(maxlen=MAX_UNHEARD)
        self._orders = 0
        self._answered: Step | None = None
        self._is_closed = self._was_cut = False

    @property
    def has_mail(self) -> bool:
        return bool(self._network.notices)

    @property
    def is_over(self) -> bool:
        """The host has closed the table for good."""
        return self.goodbye is not None and not self.goodbye.may_return

    @property
    def trouble(self) -> str:
        if self.is_linked or not self.is_seated:
            return ""
        if self.goodbye is None:
            return N_("The connection is lost. The game goes on when it is back.")
        if self.goodbye.may_return:
            return N_("The host has stopped the game. You rejoin when they continue it.")
        return _CLOSED.message

    def join_as_another(self) -> None:
        """Instead of waiting to take a player over."""
        self._send(m.Order((0, 0), press=CommandId.JOIN.value))

    def update(self, seconds: float, is_covered: bool = False) -> list[Request]:
        notices = self._network.notices
        for _ in range(min(len(notices), NOTICES_A_POLL)):
            if not (self.failure or self.is_over):
                self._take(notices.popleft())
        self.table.update(seconds, self.is_linked)
        if self.is_linked and (step := self.table.hosts_step) and step != self._answered:
            self._answered = step
            self._send(m.Order(step))
        if self._unanswered_for is not None and not (self._link or self.failure):
            self._unanswered_for += seconds
            if self._unanswered_for >= ANSWER_SECONDS:
                self.fail(_NO_ANSWER)
        return []

    def fail(self, failure: Failed) -> None:
        self.failure = failure
        self._network.stop()
        self._announce(failure)

    def close(self) -> None:
        """Leaves. If that loses a round or a match, it waits a moment for the result."""
        if self._is_closed:
            return
        self._is_closed, own = True, self.table.viewer(OWN)
        try:
            self._send(m.Bye())
            if own and cost_of_leaving(self.table, own, is_you=True):
                deadline = time.monotonic() + LAST_WORD_SECONDS
                while self.is_linked and not self.failure and time.monotonic() < deadline:
                    time.sleep(0.002)
                    self.update(0)
        finally:
            self._network.stop()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return self._network.join(timeout)

    def _order(self, step: Step, **wish: Any) -> None:
        """It is sent again on each new link, until the host has heard it."""
        self._orders += 1
        self._unheard.append(m.Order(step, self._orders, **wish))
        if self.is_linked:
            self._send(self._unheard[-1])

    def _send(self, *messages: m.Message) -> None:
        if self._link:
            self._network.send(self._link, *messages)

    def _take(self, notice: Notice) -> None:
        match notice:
            case Opened(link):
                self._lose_link()
                self._link, self._moves, self._past, self._answered = link, "", [], None
                self._send(replace(self._hello, returning=self.is_seated))
            case Closed(link) if link is self._link:
                self._lose_link()
            case Received(link, message) if link is self._link:
                try:
                    self._hear(message)
                except ValueError:
                    self.fail(_NONSENSE)
            case Failed():
                self.fail(notice)

    def _lose_link(self) -> None:
        was_linked, self.is_linked, self._link = self.is_linked, False, None
        if self._unanswered_for is None and not self.is_seated:
            self._unanswered_for = 0.0
        if was_linked and not self._is_closed:
            self._was_cut = True
            self._announce(LinkLost())

    def _hear(self, message: m.Message) -> None:
        """Raises `ValueError` if the host describes a table that cannot be."""
        match message:
            case m.Moves(ply, cells):
                if ply > min(len(self._moves), m.MAX_ROUND_CELLS):
                    raise ValueError("moves are missing, or there are too many")
                self._moves = self._moves[:ply] + cells
            case m.Past(board, players):
                self._past.append((self._in_full(board), players))
                del self._past[:-MAX_KEPT_ROUNDS]
            case m.State():
                self._adopt(message)
            case m.Wait(name):
                self.waiting, self._unanswered_for = m.Wait(clean_name(name)), None
            case m.Bye() if not self.is_seated:
                self.fail(_CLOSED if self.waiting else _NO_ANSWER)
            case m.Bye():
                self.goodbye = message
                if self.is_over:
                    self.is_linked = False
                    self._network.stop()
                    if not self._is_closed:
                        self._announce(OpponentLeft())
            case m.Deny(m.Denial.VERSION, version):
                self.fail(_other_version(version))
            # Another game has the host's port for now, and ours may yet be continued.
            case m.Deny(denial) if not (self.is_seated and denial is m.Denial.NO_SUCH_GAME):
                self.fail(_DENIALS[denial])

    def _in_full(self, board: BoardState) -> BoardState:
        return replace(board, moves=self._moves + board.moves)

    def _adopt(self, state: m.State) -> None:
        table, latest = self.table, self.table.hosts_step
        if state.missed and latest and state.table.step <= latest:
            return
        check_state(state.table, state.you)
        if not self.is_seated:
            self._announce(Connected(state.table.side_in_duel(state.you)))
        elif self._was_cut:
            self._announce(LinkRestored())
        self._was_cut = False
        self.is_seated, self.waiting, self._unanswered_for = True, None, None
        if not (self.is_linked or state.missed):
            self.is_linked, self.goodbye = True, None
            self._send(*self._unheard)
        while self._unheard and self._unheard[0].id <= state.heard:
            self._unheard.popleft()
        update = Update(state.table, self._in_full(state.board))
        table.adopt(update, state.you, any(order.cell for order in self._unheard), state.missed)
        table.adopt_presence(state.presence, state.clock)
        if self._past:
            table.adopt_rounds(self._past)
            self._past = []


def _other_version(theirs: int) -> Failed:
    if theirs > m.VERSION:
        message = N_("The host has a newer version of the game. You should update.")
    else:
        message = N_("The host has an older version of the game. They should update.")
    return Failed(Failure.VERSION, message)
