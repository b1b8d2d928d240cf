"""What the two ends of an online match have in common.

Each end plays its own moves at once and tells the other, which checks them with its own engine.
So that a round has one result, an end that gives up asks the other to end the round whenever a
move could be on its way, and an end that parts says how the round stood.
"""

from game.engine import Side
from game.match.events import Event, Lifted, Listener, Moved, Reason, Slipped
from game.match.match import RECAP_SECONDS, Match, Refusal, Refused
from game.match.names import clean_name
from game.match.recording import Seating
from game.match.referee import DEAL_SECONDS
from game.net.events import Failed, LinkLost, OpponentLeft
from game.net.protocol import messages as m
from game.net.protocol.hold import Hold
from game.net.protocol.link import Clock, Link
from game.net.protocol.notices import GOODBYE_SECONDS, BrokerStatus, Network, Notice
from game.net.protocol.phases import TRANSITIONS, Phase, Trigger
from game.net.protocol.reconcile import FORFEITS, adopt, finish_deal, last_round
from game.net.protocol.resend import ResendBuffer
from game.net.protocol.seat import online_seating
from game.net.protocol.stopwatch import Stopwatch

NOTICES_A_POLL = 100


class IllegalMessage(Exception):
    """An act from the other end that is against the rules, or too late."""


class Session:
    """One end of an online match, for use from one thread, which polls at least once a second.

    The match changes, and listeners are called, only inside `poll` and the other methods. None
    of them waits for the network, and one that does not fit the phase does nothing. A listener
    may call `close`, but should leave moves and offers until the call that it interrupts is over.
    """

    side: Side
    phase: Phase

    def __init__(self, match: Match, name: str, network: Network, clock: Clock) -> None:
        self.match = match
        self.game_id: str | None = None
        self.addresses: list[str] = []  # a host's, as ADDRESS:PORT, the likeliest to work first
        self.page_url: str | None = None  # a host's, for phones
        self.watchers: dict[str, str] = {}  # a host's: their names, each under a key
        self.broker_ready = False
        self.broker_problem: str | None = None  # direct play goes on regardless
        self.opponent_name = ""
        self.left_out: tuple[str, ...] = ()  # a host's options that the guest's game lacks
        self.turn_seconds: int | None = None
        self.my_offer: m.Offer | None = None
        self.their_offer: m.Offer | None = None
        self.failure: Failed | None = None
        self.name = clean_name(name)
        self._network = network
        self.is_closed = False
        self._listeners: list[Listener] = []
        self._link: Link | None = None
        self._peer_can: tuple[str, ...] = ()
        self._acts = ResendBuffer()
        self._round = 0
        self._conceded: Reason | None = None  # in this round
        self._hold = Hold(clock)
        self._turn = Stopwatch(self._hold.awake_time)  # since the turn began, or the round ended
        match.listen(self._hear_match)

    @property
    def seat_request(self) -> str | None:
        """The name, which may be empty, of someone who asks the host for the held seat."""
        return None

    @property
    def seating(self) -> Seating:
        return online_seating(self.side, self.name, self.opponent_name)

    @property
    def result_is_final(self) -> bool:
        """False while a resignation that crossed the round's last move may still arrive."""
        return True

    @property
    def hold_left(self) -> float | None:
        """Seconds for which a missing opponent's seat is still held."""
        if self.phase is Phase.RECONNECTING:
            return self._hold.seconds_left
        return 0.0 if self.phase is Phase.OVERDUE else None

    @property
    def clock_left(self) -> float | None:
        """Seconds until the side to move loses on time."""
        if self.turn_seconds and self._round_is_live and not self.match.next_dealt:
            return max(0.0, self.turn_seconds - max(0.0, self._turn.seconds))
        return None

    @property
    def _round_is_live(self) -> bool:
        return self.phase.is_seated and self.match.result is None

    def listen(self, listener: Listener) -> None:
        """Hears the events of `game.net.events`. The match has its own `listen`."""
        self._listeners.append(listener)

    def poll(self) -> None:
        """Takes in what the network has brought, and lets time pass."""
        self._hold.awake_time()
        notices = self._network.notices
        for _ in range(min(len(notices), NOTICES_A_POLL)):
            if not self.is_closed:  # a listener may have closed us
                self._take(notices.popleft())
        if not notices:  # so that a move which came in time counts
            self._run_timers()
        if self.phase is Phase.FAILED or (self.phase is Phase.ALONE and self.side is Side.O):
            self.close()

    def choose(self, cell: int) -> None:
        """A move or, in Memory, a pick. Raises `Refused`."""
        if self.phase is not Phase.PLAYING or self._hold.just_woke:
            raise Refused(Refusal.NO_OPPONENT)
        if self._conceded:
            raise Refused(Refusal.ROUND_OVER)
        self.match.choose(self.side, cell)

    def offer(self, offer: m.Offer) -> None:
        """After a round. The next begins when both have made the same offer."""
        if self.phase.is_seated and self.match.result and offer is not self.my_offer:
            self.my_offer = offer
            self._act(m.Propose(self._round, offer))

    def resign(self) -> None:
        """The round may end only once the other end has heard of it."""
        if self._round_is_live:
            finish_deal(self.match)
            self._give_up(Reason.RESIGNED)

    def claim(self) -> None:
        """When the opponent is overdue: takes the round, and gives up on them."""
        if self.phase is Phase.OVERDUE:
            self._give_up_on_opponent(loser=self.side.other)

    def keep_waiting(self) -> None:
        """When the opponent is overdue: holds their seat for as long again."""
        if self._advance(Trigger.HOLD_RENEWED):
            self._hold.forget_absence()
            self._hold.begin()

    def answer_seat_request(self, accept: bool) -> None:
        """For a host, while there is a `seat_request`."""

    def remove(self, watcher: str = "") -> None:
        """For a host: sends away the watcher with that key, or else the guest, for good."""

    def reset(self) -> None:
        """For a host with nobody in reach: clears the board and the score, and frees O's seat."""

    def close(self) -> None:
        """Leaves, which loses a live round that could not have been claimed.

        The goodbye is sent, and ports and threads are freed, in the background.
        """
        if not self.is_closed:
            self.is_closed, self.broker_ready = True, False
            try:
                self.claim()
                self._leave(loser=self.side)
            finally:
                self._network.stop()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        """Waits for the background's part of `close`, and says whether it is done."""
        return self._network.join(timeout)

    def _advance(self, trigger: Trigger) -> bool:
        """The only place where the phase changes. False if the trigger does not apply."""
        following = TRANSITIONS[trigger].get(self.phase)
        self.phase = following or self.phase
        return following is not None

    def _take(self, notice: Notice) -> None:
        if isinstance(notice, BrokerStatus):
            self.broker_ready, self.broker_problem = notice.ready, notice.problem
        elif isinstance(notice, Failed):
            self._fail(notice)

    def _run_timers(self) -> None:
        if self.phase is Phase.PLAYING:
            self._hold.link_is_up()
            if self.match.next_dealt and self._turn.seconds >= DEAL_SECONDS:
                self.match.play(self.match.to_move, self.match.next_dealt)
            elif self.clock_left == 0 and self.match.to_move is self.side:
                self._give_up(Reason.TIME)
        elif self.phase is Phase.RECONNECTING and self.hold_left == 0:
            if self._hold.overslept:
                self._give_up_on_opponent(loser=self.side)
            else:
                self._advance(Trigger.HOLD_EXPIRED)

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    # Playing

    def _hear_opponent(self, message: m.Message) -> None:
        if isinstance(message, m.Bye):
            self._hear_goodbye(message.last)
            self._emit(OpponentLeft())
        elif isinstance(message, m.Act):
            self._acts.seen += 1
            try:
                self._apply(message)
            except (IllegalMessage, Refused) as error:
                self._send(m.Reject(str(error)))

    def _apply(self, act: m.Act) -> None:
        """Carries out an act of the other end's. Raises `IllegalMessage` or `Refused`."""
        match act:
            case m.Pick() | m.Move():
                self._check_round(act.round)
                if act.ply != len(self.match.round.moves):
                    raise IllegalMessage("wrong move number")
                if isinstance(act, m.Pick) != self.match.must_pick:
                    raise IllegalMessage(
                        "a pick is due" if self.match.must_pick else "no pick is due"
                    )
                self.match.choose(self.side.other, act.cell)
            case m.Propose():
                self._check_round(act.round)
                if self.match.result is None:
                    raise IllegalMessage("the round is not over")
                self.their_offer = act.offer
            case _:
                raise IllegalMessage("not yours to send")

    def _check_round(self, number: int) -> None:
        if number != self._round:
            raise IllegalMessage("wrong round number")
        finish_deal(self.match)

    def _hear_match(self, event: Event) -> None:
        """This is the match's first listener, so acts go out in the order in which they happen."""
        plies = len(self.match.round.moves)
        if isinstance(event, Lifted | Slipped):
            if event.side is self.side:
                self._act(m.Pick(self._round, plies, event.cell))
            return
        self._turn.set(0)
        if isinstance(event, Moved) and event.side is self.side and self.match.is_begun:
            self._act(m.Move(self._round, plies - 1, event.cell))

    def _give_up(self, cause: Reason) -> None:
        if not self._conceded:
            self._conceded = cause
            self._act(m.Concede(self._round, cause))

    def _end_round(self, loser: Side, cause: Reason) -> None:
        if self.match.result is None:
            self._act(m.End(self._round, len(self.match.round.moves), loser, cause))
            self.match.forfeit(loser, cause)

    def _begin_round(self, offer: m.Offer) -> None:
        self._round += 1
        self.my_offer = self.their_offer = self._conceded = None
        if offer is m.Offer.RESET:
            self.match.reset()
        else:
            self.match.next_round()

    def _allow_for_recap(self) -> None:
        """A seat has been taken over. The clock waits while Memory shows the last moves."""
        if self.match.needs_recap:
            self._turn.set(-RECAP_SECONDS)

    # The link

    def _act(self, act: m.Act) -> None:
        self._acts.add(act)
        self._send(act)

    def _send(self, message: m.Message) -> None:
        if self._link:
            self._network.send(self._link, message)

    def _attach(self, link: Link, missed: list[m.Act]) -> None:
        """Carries on over a new link, beginning with what the other end has missed."""
        self._detach()
        self._link = link
        self._hold.link_is_up(new=True)
        for act in missed:
            self._send(act)
        if any(isinstance(act, m.Move | m.Start) for act in missed):
            self._turn.set(0)  # the other end is only now learning that this turn has begun
        self._turn.run()

    def _detach(self) -> None:
        if self._link:
            self._network.drop(self._link)
        self._link = None
        self._turn.stop()

    def _lose_link(self) -> None:
        self._detach()
        if self._advance(Trigger.LINK_LOST) and self.phase.is_seated:
            self._hold.begin()
            self._emit(LinkLost())

    # Parting

    def _leave(self, loser: Side) -> None:
        """Ends the match from this end. Whoever has conceded a round cannot win it this way."""
        loser, reason = (self.side, self._conceded) if self._conceded else (loser, Reason.LEFT)
        was_live = self._round_is_live
        last = last_round(self.match, self._round, (loser.other, reason) if was_live else None)
        self._send(m.Bye(last))
        self._part(last)
        if was_live:
            self.match.forfeit(loser, reason)

    def _give_up_on_opponent(self, loser: Side) -> None:
        self._leave(loser)
        self._emit(OpponentLeft())

    def _fail(self, failure: Failed) -> None:
        if self.phase.is_seated:
            self._leave(loser=self.side)
        self.failure = failure
        self._detach()
        self._advance(Trigger.FAILED)
        self._emit(failure)

    def _hear_goodbye(self, last: m.LastRound | None) -> None:
        """The leaver loses a live round, unless this end had conceded it or was away too long."""
        self._part(last)
        finish_deal(self.match)
        may_lose = not self.match.result and (self._conceded or self._hold.may_be_claimed)
        if last and (may_lose or last.winner is self.side or last.reason not in FORFEITS):
            self._adopt(last)
        self.match.forfeit(self.side.other, Reason.LEFT)

    def _adopt(self, last: m.LastRound) -> None:
        if last.round == self._round:
            adopt(self.match, last, self.side.other)

    def _part(self, last: m.LastRound | None) -> None:
        """Ends all dealings with the opponent. A host keeps `last`, in case they call again."""
        self._detach()
        self._advance(Trigger.PARTED)
        self.my_offer = self.their_offer = None
