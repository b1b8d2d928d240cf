"""X's end of a match: who gets O's seat, and when rounds end and begin."""

from dataclasses import replace
from secrets import compare_digest
from typing import NamedTuple

from game.engine import Side
from game.i18n import N_
from game.match.events import Reason
from game.match.match import TIE_SECONDS, Match
from game.net.events import Connected, Failed, Failure, LinkRestored
from game.net.protocol import messages as m
from game.net.protocol.link import SILENCE_SECONDS, Clock, Closed, Link, Received
from game.net.protocol.local import is_local
from game.net.protocol.notices import BrokerStatus, Claimed, Network, Notice, Reachable
from game.net.protocol.phases import Phase, Trigger
from game.net.protocol.reconcile import last_round
from game.net.protocol.resend import ResendBuffer
from game.net.protocol.seat import describe, write_cells
from game.net.protocol.session import Session
from game.net.rate_limits import IdRateLimit

# A guest times their own turns, so that lag costs them nothing. The host steps in only after
# long enough to have noticed a dead link, which stops the clock.
CLOCK_GRACE_SECONDS = SILENCE_SECONDS + 1
RETURN_SECONDS = 3.0  # the least that is on the turn clock after a reconnect


class _Caller(NamedTuple):
    link: Link
    hello: m.Hello

    @property
    def traits(self) -> set[object]:
        """A running game keeps the start of its tokens. An earlier release keeps only its name."""
        game = self.hello.token[: m.GAME_DIGITS]
        source, name = self.link.source, self.hello.name
        is_known = (source or name) and not is_local(self.link)
        return {game, (source, name)} if is_known else {game}


class _FormerGuest(NamedTuple):
    token: str
    acts: ResendBuffer
    last: m.LastRound | None


class HostSession(Session):
    side = Side.X
    phase = Phase.CLAIMING

    def __init__(
        self,
        match: Match,
        turn_seconds: int | None,
        name: str,
        guesses: IdRateLimit,
        network: Network,
        clock: Clock,
    ) -> None:
        super().__init__(match, name, network, clock)
        self.turn_seconds = turn_seconds
        self._guesses = guesses
        self._token = ""  # the seated guest's
        self._traits: set[object] = set()  # by which the seated guest would be known again
        self._removed: set[object] = set()
        self._former = _FormerGuest("", self._acts, None)
        self._applicant: _Caller | None = None
        self._before_round = match.snapshot()
        self._called_during_sleep = False  # the guest's present link was waiting when we woke
        self._reported_problem: str | None = None
        self._proposed = match.dealer, match.slip_limit  # for a guest who can play by them
        match.dealer = None

    @property
    def seat_request(self) -> str | None:
        return self._applicant.hello.name if self._applicant else None

    @property
    def seat_is_taken(self) -> bool:
        """Whether nobody else can have it or ask for it."""
        return self.phase is Phase.PLAYING or self._applicant is not None

    def holds(self, token: str) -> bool:
        """Whether it is the seated guest's."""
        return token == self._token

    def remembers(self, token: str) -> bool:
        """Whether it is the seated guest's, or the last one's."""
        return token in (self._token, self._former.token)

    def remove(self, watcher: str = "") -> None:
        """A goodbye would tell the guest that we had left. So it hears when it calls again."""
        if self.phase.is_seated and not watcher:
            self._removed |= self._traits
            self._detach()
            self._give_up_on_opponent(loser=Side.O)

    def offer(self, offer: m.Offer) -> None:
        super().offer(offer)
        self._start_if_agreed()

    def answer_seat_request(self, accept: bool) -> None:
        if accept and (caller := self._applicant):
            self._applicant = None
            if self._conceded:
                self._end_round(self.side, self._conceded)
            self._seat(caller)
            self._keep_slips_under_limit()
            self._describe_match()
            self._allow_for_recap()
            self._emit(LinkRestored())
        else:
            self._dismiss_applicant(m.Denial.DECLINED)

    def reset(self) -> None:
        if not self.is_closed and self._advance(Trigger.RESET):
            self._free_seat(self._last_round())
            self.opponent_name = ""
            self._begin_round(m.Offer.RESET)

    def _take(self, notice: Notice) -> None:
        match notice:
            case Received(link, message) if link is self._link:
                self._hear_opponent(message)
                self._start_if_agreed()
            case Closed(link) if link is self._link:
                self._lose_link()
            case Received(link) | Closed(link) if self._applicant and link is self._applicant.link:
                self._applicant = None  # all that an applicant has to say is goodbye
                self._network.drop(link)
            case Received(link, m.Hello() as hello):
                self._greet(_Caller(link, hello))
            case Reachable(addresses):
                self.addresses = addresses
            case Claimed(hosting):
                self.game_id = hosting.game_id
                self._advance(Trigger.ID_CLAIMED)
                self._emit(hosting)
            case BrokerStatus() | Failed():
                super()._take(notice)

    def _run_timers(self) -> None:
        super()._run_timers()
        if self.phase is Phase.WAITING and self.broker_problem != self._reported_problem:
            problem = self._reported_problem = self.broker_problem
            if problem:
                self._emit(
                    Failed(
                        Failure.BROKER,
                        # Translators: {problem} is a whole sentence. Direct play is on the same
                        # network.
                        N_("{problem} Direct play still works.", problem=problem),
                    )
                )
        elif self.phase is Phase.PLAYING:
            waited, limit = self._turn.seconds, self.turn_seconds
            if result := self.match.result:
                if result.winner is None and waited >= TIE_SECONDS:
                    self._start(m.Offer.NEXT_ROUND)
            elif limit and waited >= limit + CLOCK_GRACE_SECONDS and not self._conceded:
                self._end_round(self.match.to_move, Reason.TIME)

    # The seat

    def _propose(self, match: Match) -> None:
        """Puts a match that has not begun in place of the present one."""
        self._proposed = match.dealer, match.slip_limit
        self.match.restore(match.snapshot())

    def _agree_on_options(self) -> None:
        dealer, slip_limit = self._proposed
        wanted = {m.DEALS: dealer, m.SLIP_LIMIT: slip_limit}
        self.left_out = tuple(
            name for name in wanted if wanted[name] and name not in self._peer_can
        )
        self.match.dealer = None if m.DEALS in self.left_out else dealer
        self.match.slip_limit = None if m.SLIP_LIMIT in self.left_out else slip_limit

    def _keep_slips_under_limit(self) -> None:
        """The round may have been played so far with a guest who knew no limit."""
        match = self.match
        if match.slip_limit and not match.result and max(match.slips.values()) >= match.slip_limit:
            match.slips = dict.fromkeys(Side, 0)

    def _greet(self, caller: _Caller) -> None:
        link, hello = caller
        if hello.version != m.VERSION:
            self._deny(link, m.Denial.VERSION)
        elif self.phase is Phase.CLAIMING:
            self._network.drop(link)  # they will call again
        elif compare_digest(hello.token, self._token):
            self._take_back(caller)
        elif link.source and not self._guesses.allows(link.source, hello.game):
            self._deny(link, m.Denial.TOO_MANY_TRIES)
        elif hello.game != self.game_id:
            self._deny(link, m.Denial.NO_SUCH_GAME)
        elif compare_digest(hello.token, self._former.token):
            missed = self._former.acts.after(hello.seen) if m.CATCH_UP in hello.can else None
            for act in missed or ():
                self._network.send(link, act)
            removed = bool(caller.traits & self._removed)
            self._deny(link, m.Denial.SEAT_LOST, self._former.last, removed)
        elif hello.seen:  # they were playing some earlier game under this ID
            self._deny(link, m.Denial.NO_SUCH_GAME)
        elif caller.traits & self._removed:
            self._deny(link, m.Denial.DECLINED)
        elif not self.phase.is_seated:
            self._seat(caller)
            self._emit(Connected(self.side))
            self._begin_round(m.Offer.NEXT_ROUND if self.match.result else m.Offer.RESET)
            self._describe_match()
        elif self.phase is Phase.PLAYING or self._applicant:
            self._deny(link, m.Denial.FULL)
        else:
            self._applicant = caller
            self._network.send(link, m.Wait())

    def _seat(self, caller: _Caller) -> None:
        link, hello = caller
        self._free_seat(self._last_round())
        self._advance(Trigger.SEATED)
        if hello.name != self.opponent_name:
            self.match.renew_id()
        self._token, self.opponent_name, self._peer_can = hello.token, hello.name, hello.can
        self._traits = caller.traits
        self._agree_on_options()
        self._acts = ResendBuffer()
        self._hold.forget_absence()
        self._turn.set(0)
        self._welcome(link, [])

    def _take_back(self, caller: _Caller) -> None:
        missed = self._acts.after(caller.hello.seen)
        if missed is None:
            self._deny(caller.link, m.Denial.SEAT_LOST, self._last_round())
            return
        self._dismiss_applicant(m.Denial.FULL)
        was_away = self._advance(Trigger.LINK_RESTORED)
        if was_away and self.turn_seconds:
            self._turn.set(min(self._turn.seconds, max(0.0, self.turn_seconds - RETURN_SECONDS)))
        self._welcome(caller.link, missed)
        if was_away:
            self._emit(LinkRestored())

    def _welcome(self, link: Link, missed: list[m.Act]) -> None:
        left = self.clock_left
        clock_ms = None if left is None else round(left * 1000)
        self._called_during_sleep = self._hold.overslept
        self._network.send(link, m.Welcome(self._acts.seen, clock_ms, m.FEATURES))
        self._attach(link, missed)

    def _describe_match(self) -> None:
        state = self.match.snapshot()
        if m.DEALS not in self._peer_can:  # to a guest who takes over, they are moves like any
            state = replace(state, deal=())
        for act in describe(state, self.name, self.turn_seconds, self._round):
            self._act(act)

    def _last_round(self) -> m.LastRound:
        return last_round(self.match, self._round)

    def _hear_goodbye(self, last: m.LastRound | None) -> None:
        round_ = self.match.round
        played = len(round_.moves) - len(self.match.deal)
        guest_has_moved = played > (1 if round_.starter is self.side else 0)
        if last and last.round < self._round and not (guest_has_moved or self.match.result):
            self._part(last)  # they never saw this round begin, so it does not count
            self.match.restore(self._before_round)
            if self.match.result is None:
                self._advance(Trigger.RESET)
        elif last is None and self._called_during_sleep and self._hold.overslept:
            self._part(last)  # this is how a guest of the first release leaves after claiming
            self.match.forfeit(self.side, Reason.LEFT)
        else:
            super()._hear_goodbye(last)

    def _part(self, last: m.LastRound | None) -> None:
        super()._part(last)
        self._free_seat(last)

    def _free_seat(self, last: m.LastRound | None) -> None:
        self._dismiss_applicant(m.Denial.DECLINED)
        self.my_offer = self.their_offer = self.match.dealer = None
        self.left_out = ()
        if self._token:
            self._former, self._token = _FormerGuest(self._token, self._acts, last), ""

    def _dismiss_applicant(self, denial: m.Denial) -> None:
        if self._applicant:
            self._deny(self._applicant.link, denial)
            self._applicant = None

    def _deny(
        self, link: Link, denial: m.Denial, last: m.LastRound | None = None, removed: bool = False
    ) -> None:
        self._network.send(link, m.Deny(denial, last=last, removed=removed))
        self._network.drop(link)

    # Rounds

    def _apply(self, act: m.Act) -> None:
        if isinstance(act, m.Concede):
            self._check_round(act.round)
            self._end_round(Side.O, act.cause)
        elif self._conceded and act == m.End(
            self._round, len(self.match.round.moves), self.side, self._conceded
        ):
            self.match.forfeit(self.side, self._conceded)
        else:
            super()._apply(act)

    def _give_up(self, cause: Reason) -> None:
        move_may_cross = self.match.to_move is Side.O and m.HOST_CONCEDES in self._peer_can
        if move_may_cross or self._conceded:
            super()._give_up(cause)
        else:
            self._end_round(self.side, cause)

    def _start_if_agreed(self) -> None:
        """After a match, both offers mean a new one."""
        mine, theirs = self.my_offer, self.their_offer
        if mine and theirs and (mine is theirs or self.match.champion):
            self._start(theirs)

    def _start(self, offer: m.Offer) -> None:
        """The deal is drawn first, since the guest must hear of it before any listener acts."""
        dealer = self.match.dealer
        deal = dealer() if dealer else ()
        self._act(m.Start(self._round, offer, write_cells(deal)))
        self.match.dealer = lambda: deal
        self._begin_round(offer)
        self.match.dealer = dealer

    def _begin_round(self, offer: m.Offer) -> None:
        self._before_round = self.match.snapshot()
        super()._begin_round(offer)
