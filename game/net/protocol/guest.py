"""O's end of a match: asking for the seat, and checking what the host decides."""

from game.engine import Rules, Side
from game.i18n import N_
from game.match.events import Reason
from game.match.match import Match
from game.net.events import Connected, Failed, Failure, LinkRestored, OpponentLeft
from game.net.protocol import messages as m
from game.net.protocol.link import Clock, Closed, Link, Opened, Received
from game.net.protocol.notices import Network, Notice
from game.net.protocol.phases import Phase, Trigger
from game.net.protocol.reconcile import forfeit_at
from game.net.protocol.seat import checked_deal, checked_state
from game.net.protocol.session import IllegalMessage, Session

ANSWER_SECONDS = 3.0  # for how long links may open and close again without a word from a host
CROSSING_SECONDS = 1.0  # longer than a message takes to reach the host and another to come back
MAX_ROUND_CELLS = 25 * m.MAX_CELLS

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
    m.Denial.DECLINED: Failed(Failure.DECLINED, N_("The host did not give you the seat.")),
    m.Denial.SEAT_LOST: Failed(
        Failure.SEAT_LOST, N_("The host stopped waiting, and won any unfinished round. Join again.")
    ),
}
_REMOVED = Failed(Failure.DECLINED, N_("The host removed you from this game."))
_NO_ANSWER = Failed(
    Failure.UNREACHABLE,
    N_("The connection closed before a game answered. Check the ID and address."),
)
_NONSENSE = Failed(
    Failure.PROTOCOL,
    N_("The host sent a match that breaks the rules. Ask them to create a new game."),
)


class GuestSession(Session):
    """`token` is 32 hexadecimal digits that nobody can guess."""

    side = Side.O
    phase = Phase.SEARCHING
    game_id: str

    def __init__(self, game_id: str, name: str, token: str, network: Network, clock: Clock) -> None:
        super().__init__(Match(Rules.INFINITE), name, network, clock)
        self.game_id = game_id
        self._token = token
        self._calling: Link | None = None  # greeted, but not yet welcomed on
        self._unanswered_since: float | None = None
        self._cells = ""
        self._offered: set[m.Offer] = set()  # in this round: a change of mind can come too late

    @property
    def result_is_final(self) -> bool:
        """A host of the first release resigns without waiting to hear of our move."""
        ended_by_our_move = self.match.position.is_over and self.match.to_move is Side.X
        host_has_heard = self.their_offer or self._turn.seconds >= CROSSING_SECONDS
        may_cross = self.phase is Phase.PLAYING and m.HOST_CONCEDES not in self._peer_can
        return not (may_cross and ended_by_our_move and not host_has_heard)

    def offer(self, offer: m.Offer) -> None:
        super().offer(offer)
        if self.my_offer:
            self._offered.add(self.my_offer)

    def _take(self, notice: Notice) -> None:
        if self.phase in (Phase.ALONE, Phase.FAILED):
            return
        match notice:
            case Opened(link):
                self._call(link)
            case Received(link, m.Bye()) if link is self._link and not self.phase.is_seated:
                self._fail(_NO_ANSWER)
            case Received(link, message) if link is self._link:
                self._hear_opponent(message)
            case Received(link, message) if link is self._calling:
                self._hear_answer(link, message)
            case Closed(link) if link in (self._link, self._calling):
                if self.phase is Phase.AWAITING_CONSENT:
                    self._unanswered_since = self._hold.awake_time()
                self._calling = None
                self._lose_link()
            case _:
                super()._take(notice)

    def _run_timers(self) -> None:
        super()._run_timers()
        if self.phase is Phase.SEARCHING and not (self._link or self._calling):
            since = self._unanswered_since
            if since is not None and self._hold.awake_time() - since >= ANSWER_SECONDS:
                self._fail(_NO_ANSWER)

    # The seat

    def _call(self, link: Link) -> None:
        self._calling = link
        if self._unanswered_since is None:
            self._unanswered_since = self._hold.awake_time()
        seen = self._acts.seen
        hello = m.Hello(m.VERSION, self.game_id, self.name, self._token, seen, m.FEATURES)
        self._network.send(link, hello)

    def _hear_answer(self, link: Link, message: m.Message) -> None:
        if isinstance(message, m.Welcome):
            self._resume(link, message)
        elif isinstance(message, m.Wait):
            self._advance(Trigger.TOLD_TO_WAIT)
        elif isinstance(message, m.Deny):
            self._calling = None
            self._hear_denial(message)
        elif isinstance(message, m.Act) and self.phase.is_seated:
            self._hear_opponent(message)  # what we missed before the seat was given up

    def _hear_denial(self, deny: m.Deny) -> None:
        was_live = self._round_is_live
        match deny.denial:
            case m.Denial.VERSION:
                self._fail(_other_version(deny.version))
            case m.Denial.NO_SUCH_GAME if self.phase.is_seated:
                self._give_up_on_opponent(loser=self.side if self._hold.overslept else Side.X)
            case m.Denial.SEAT_LOST if deny.last and self.phase.is_seated:
                self._part(deny.last)
                self._adopt(deny.last)
                if was_live and deny.last.winner is self.side:
                    self._emit(OpponentLeft())
                else:
                    self._fail(_REMOVED if deny.removed else _DENIALS[deny.denial])
            case denial:
                self._fail(_DENIALS[denial])

    def _resume(self, link: Link, welcome: m.Welcome) -> None:
        self._calling, self._peer_can = None, welcome.can
        missed = self._acts.after(welcome.seen)
        if missed is None:
            self._fail(_DENIALS[m.Denial.SEAT_LOST])
            return
        if self.turn_seconds and welcome.clock_ms is not None:
            self._turn.set(max(0.0, self.turn_seconds - welcome.clock_ms / 1000))
        self._attach(link, missed)
        if self._advance(Trigger.LINK_RESTORED):
            self._emit(LinkRestored())

    def _learn_match(self, act: m.Act) -> None:
        if isinstance(act, m.Moves) and len(self._cells) < MAX_ROUND_CELLS:
            self._cells += act.cells
        elif isinstance(act, m.Seat) and (state := checked_state(act, self._cells)):
            self.opponent_name, self.turn_seconds = act.name, act.turn_seconds
            self._round = act.round
            self._advance(Trigger.SEATED)
            self._hold.forget_absence()
            self.match.restore(state)
            self._allow_for_recap()
            self._emit(Connected(self.side))
            if not state.round.moves and not state.ended:
                self.match.dealer = lambda: state.deal
                self.match.start(act.starter)
        else:
            self._fail(_NONSENSE)

    def _leave(self, loser: Side) -> None:
        # The host may have seated us already, or may read this when it wakes.
        self._link, self._calling = self._link or self._calling, None
        super()._leave(loser)

    # Rounds

    def _apply(self, act: m.Act) -> None:
        if not self.phase.is_seated:
            self._learn_match(act)
        elif isinstance(act, m.End):
            self._hear_end(act)
        elif isinstance(act, m.Start):
            self._hear_start(act)
        elif isinstance(act, m.Concede) and m.HOST_CONCEDES in self._peer_can:
            self._check_round(act.round)
            if not self._conceded:  # if both concede, the host ends the round
                self._end_round(Side.X, act.cause)
        else:
            super()._apply(act)

    def _hear_end(self, end: m.End) -> None:
        self._check_round(end.round)
        match = self.match
        ahead = len(match.round.moves) - end.ply
        crossed = ahead == 1 and match.to_move is Side.X  # our move was still on its way
        result = match.result  # or our last slip was
        slipped_out = result and (result.winner, result.reason) == (Side.X, Reason.SLIPS)
        if not crossed and (ahead or (result and not slipped_out)):
            raise IllegalMessage("wrong move number")
        out_of_time = end.cause is Reason.TIME and self.turn_seconds is not None
        our_turn = crossed or match.to_move is self.side
        if end.loser is self.side and not (self._conceded or (out_of_time and our_turn)):
            raise IllegalMessage("the guest has not lost")
        forfeit_at(match, end.ply, end.loser, end.cause)

    def _hear_start(self, start: m.Start) -> None:
        self._check_round(start.round)
        result = self.match.result
        after_tie = result and result.winner is None and start.offer is m.Offer.NEXT_ROUND
        if not after_tie and start.offer not in self._offered:
            raise IllegalMessage("that was not agreed")
        deal = checked_deal(start.deal, self.match.rules)
        if deal is None:
            raise IllegalMessage("that cannot be dealt")
        self.match.dealer = lambda: deal
        self._offered.clear()
        self._begin_round(start.offer)


def _other_version(theirs: int) -> Failed:
    if theirs > m.VERSION:
        message = N_("The host has a newer version of the game. You should update.")
    else:
        message = N_("The host has an older version of the game. They should update.")
    return Failed(Failure.VERSION, message)
