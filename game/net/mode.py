"""One end of an online match, as a mode."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.engine import Side
from game.i18n import N_, NP_, _, ngettext, translated
from game.match import wording
from game.match.events import Event, Moved, Reason, RoundStarted
from game.match.faces import Face, face_from_name, free_face
from game.match.match import Refusal, Refused
from game.match.modes.mode import Alert, Command, CommandId, Mode, News, Place, Question, Request
from game.match.modes.requests import CopyText, Leave, ReviewRound, ShowCode
from game.match.modes.standard import Seats, greeted, standard_view
from game.match.modes.view import Tone, View
from game.match.names import chosen
from game.match.recap import Recap
from game.match.recording import Seating, WhoLeads
from game.match.roster import FaceOf, Player
from game.net.events import Connected, Failed, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.messages import DEALS, SLIP_LIMIT, Offer
from game.net.protocol.phases import Phase
from game.net.protocol.session import Session

_RESIGN = Question(N_("Give up?"), N_("Your opponent wins this round."))


def online_seats(host: str, guest: str, own: Side = Side.X, own_face: Face | None = None) -> Seats:
    """A face comes from the name, unless it is the viewer's own and they have chosen one."""
    names = {Side.X: chosen(host), Side.O: chosen(guest)}
    x = own_face if own_face and own is Side.X else face_from_name(names[Side.X])
    o = own_face if own_face and own is Side.O else face_from_name(names[Side.O])
    return {
        # Translators: this and Guest are the names of players who gave none. About 12 letters.
        Side.X: Player(Side.X.value, names[Side.X] or NP_("player", "Host"), x),
        Side.O: Player(Side.O.value, names[Side.O] or NP_("player", "Guest"), free_face(o, {x})),
    }


@dataclass(frozen=True)
class WaitOnline(Request):
    """For a game that has no board to show: before it begins, or when it has failed."""

    mode: OnlineMode


class OnlineMode(Mode):
    player: Side
    realtime = True

    def __init__(
        self,
        connect: Callable[[], Session],
        face_of: FaceOf = lambda name: None,
        who_leads: WhoLeads = lambda seating: "",
    ) -> None:
        self.online = connect()
        self.match = self.online.match
        self.player = self.online.side
        self._connect = connect
        self._face_of = face_of
        self._who_leads = who_leads
        self._recap = Recap(self.match)
        self._has_taken_over = False  # a match at some score, and has yet to move in it
        self._has_removed_guest = False
        self._news: list[News | Request] = []
        self.online.listen(self._hear)
        self.match.listen(self._hear)

    @property
    def seating(self) -> Seating:
        return self.online.seating

    @property
    def has_board(self) -> bool:
        return self.online.phase.is_seated or self.online.phase is Phase.ALONE

    def again(self) -> OnlineMode:
        """A fresh attempt at the same game."""
        return OnlineMode(self._connect, self._face_of, self._who_leads)

    def copy_id(self) -> CopyText:
        return CopyText(self.online.game_id or "", N_("The Game ID is copied."))

    def choose(self, cell: int) -> None:
        if self._recap.running:
            raise Refused(Refusal.RECAP)
        self.online.choose(cell)

    def update(self, seconds: float) -> list[News | Request]:
        online = self.online
        phase, offer, seat_request = online.phase, online.their_offer, online.seat_request
        problem, watchers = online.broker_problem, online.watchers
        self._recap.update(seconds)
        online.poll()
        news, self._news = self._news, []
        if online.their_offer not in (None, offer):
            news.append(News(self._offers, Alert.OFFER))
        if (online.phase, online.seat_request) != (phase, seat_request):
            news.append(News(urgent=online.seat_request is not None))
        if online.watchers != watchers:
            news.append(News())
        if self.has_board and online.broker_problem not in (None, problem):
            news.append(News(online.broker_problem or "", on_board=True))
        return news if self.has_board else [*news, WaitOnline(self)]

    def close(self) -> None:
        self.online.close()

    def view(self) -> View:
        online, match = self.online, self.match
        clocks = {match.to_move: online.clock_left}
        view = standard_view(match, self._seats, self.player, clocks, recap=self._recap)
        in_reach = online.phase in (Phase.PLAYING, Phase.RECONNECTING)
        in_play = view.in_play and in_reach and online.seat_request is None
        at_stake = view.in_play and in_reach
        headline, tone = self._headline() or (view.headline, view.tone)
        news, result = self._link_news(), view.result
        if not (news or self._recap.running):
            news = translated(self._offers) or self._taking_over
        view = view.saying(news or ("" if view.note else left_out(online)))
        return replace(
            greeted(view, match, self.seating, self._who_leads),
            headline=headline,
            tone=tone,
            captions=(" · ".join(view.captions), self._caption),
            in_play=in_play,
            my_turn=in_play and view.my_turn,
            result=result._replace(news=news) if result and news else result,
            pausable=online.phase.is_seated or bool(online.watchers),
            awaited=(in_play and view.my_turn)
            or (online.their_offer, online.seat_request) != (None, None),
            leave_warning=N_("Leaving loses this round.") if at_stake else "",
        )

    def commands(self) -> list[Command]:
        commands = self._match_commands()
        if url := self.online.page_url:
            place = Place.BUTTON if self.online.phase is Phase.ALONE else Place.MENU
            commands.append(Command(CommandId.CODE, _("QR Code"), partial(ShowCode, url), place))
        return commands + self._removals()

    def _removals(self) -> list[Command]:
        online = self.online
        people = {"": self._rival} if self.player is Side.X and online.phase.is_seated else {}
        for number, (key, name) in enumerate(online.watchers.items(), start=1):
            # Translators: the name of a spectator who gave none.
            people[key] = name or _("Watcher {number}", number=number)
        return [
            Command(
                CommandId.REMOVE,
                _("Remove {name}", name=name),
                partial(self._remove, key),
                Place.PEOPLE,
                Question(
                    N_("Remove {name}?", name=name),
                    N_("{name} can't join this game again.", name=name),
                ),
                key,
            )
            for key, name in people.items()
        ]

    def _remove(self, watcher: str) -> None:
        self._has_removed_guest |= not watcher
        self.online.remove(watcher)

    def _match_commands(self) -> list[Command]:
        online, result, review = self.online, self.match.result, []
        if result:
            x, o = (player.lazy_label for player in self._seats.values())
            request = partial(ReviewRound, result, self.player, names=(x, o))
            review = [Command(CommandId.REVIEW, _("Review"), request)]
        if online.seat_request is not None:
            return [
                Command(
                    CommandId.ADMIT,
                    # Translators: a button. The seat is the second player's place in the game.
                    _("Give the Seat"),
                    partial(online.answer_seat_request, True),
                ),
                Command(CommandId.REFUSE, _("Refuse"), partial(online.answer_seat_request, False)),
            ]
        if online.phase is Phase.OVERDUE:
            # Translators: a button: win the round, because the opponent has not come back.
            label = _("Stop Waiting") if result else _("Claim the Round")
            return [
                Command(CommandId.WAIT, _("Keep Waiting"), online.keep_waiting),
                Command(CommandId.CLAIM, label, online.claim),
            ]
        place = Place.STRIP if self.match.champion else Place.BUTTON
        if online.phase is Phase.ALONE:
            if self.player is Side.O:
                return [Command(CommandId.DONE, _("Back"), Leave), *review]
            reset = Command(CommandId.RESET, _("Reset Game"), online.reset, place)
            return [Command(CommandId.COPY, _("Copy ID"), self.copy_id), *review, reset]
        if result is None:
            place = Place.STRIP | Place.MENU
            resign = Command(CommandId.RESIGN, _("Give Up"), online.resign, place, _RESIGN)
            return [resign] if online.phase is Phase.PLAYING else []
        label = _("Rematch") if self.match.champion else _("Next Round")
        onward = Command(CommandId.NEXT, label, partial(online.offer, Offer.NEXT_ROUND))
        reset = Command(CommandId.RESET, _("Reset Game"), partial(online.offer, Offer.RESET), place)
        return [onward, *review, reset] if result.winner else [*review, reset]

    @property
    def _seats(self) -> Seats:
        own, theirs = self.online.name, self.online.opponent_name
        names = (own, theirs) if self.player is Side.X else (theirs, own)
        return online_seats(*names, self.player, self._face_of(own))

    @property
    def _rival(self) -> str:
        return self._seats[self.player.other].lazy_label

    @property
    def _caption(self) -> str:
        game_id, count = self.online.game_id, len(self.online.watchers)
        if not count:
            return _("Game ID {game_id}", game_id=game_id)
        # Translators: above a card: about 24 letters. The count is of spectators.
        return ngettext(
            "ID {game_id} · {count} watching",
            "ID {game_id} · {count} watching",
            count,
            game_id=game_id,
        )

    def _headline(self) -> tuple[str, Tone] | None:
        if self.online.seat_request is not None:
            return _("Someone asks to play"), Tone.TEXT
        if self.online.phase in (Phase.RECONNECTING, Phase.OVERDUE) and not self.match.result:
            return _("Reconnecting…"), Tone.ALERT
        return None

    def _link_news(self) -> str:
        online, name = self.online, self._rival
        if online.seat_request is not None:
            newcomer = online_seats("", online.seat_request)[Side.O].label
            return _("{newcomer} asks to take over {name}'s seat.", newcomer=newcomer, name=name)
        if online.phase is Phase.RECONNECTING:
            seconds = math.ceil(online.hold_left or 0)
            # Translators: "s" is seconds.
            return _("The connection is lost. The seat is held for {seconds} s.", seconds=seconds)
        if online.phase is Phase.OVERDUE:
            return _("{name} has not come back.", name=name)
        return f"{self._who_left} {self._what_next}" if online.phase is Phase.ALONE else ""

    @property
    def _who_left(self) -> str:
        result = self.match.result
        if self._has_removed_guest:
            return _("You removed {name}.", name=self._rival)
        if result is None or result.reason is not Reason.LEFT:
            return _("{name} has left.", name=self._rival)
        if result.winner is self.player:
            return _("{name} has left, so the round is yours.", name=self._rival)
        return _("You were away too long.")

    @property
    def _what_next(self) -> str:
        if self.player is Side.O:
            return _("The game is closed.")
        return (
            _("Someone else can join.") if self.match.champion else _("Someone else can take over.")
        )

    @property
    def _taking_over(self) -> str:
        score, is_due = self.match.score, self._has_taken_over and self.match.result is None
        is_busy = self.match.must_pick or self.match.next_dealt
        return wording.taking_over(score[Side.O], score[Side.X]) if is_due and not is_busy else ""

    @property
    def _offers(self) -> str:
        mine, theirs, name = self.online.my_offer, self.online.their_offer, self._rival
        if self.match.champion and (mine or theirs):
            return (
                N_("{name} wants a rematch.", name=name)
                if theirs
                else N_("Waiting for {name} to agree.", name=name)
            )
        match mine, theirs:
            case None, None:
                return ""
            case _, None:
                return N_("Waiting for {name} to agree.", name=name)
            case None, Offer.NEXT_ROUND:
                return N_("{name} wants the next round.", name=name)
            case None, _:
                return N_("{name} wants to reset the game.", name=name)
            case _, Offer.NEXT_ROUND:
                return N_("{name} wants the next round, and you want to reset the game.", name=name)
        return N_("{name} wants to reset the game, and you want the next round.", name=name)

    def _hear(self, event: Event) -> None:
        match event:
            case Moved(side) if side is self.player and self.match.is_begun:
                self._has_taken_over = False
            case Connected() | LinkRestored():
                self._has_removed_guest = False
                if isinstance(event, Connected) and self.player is Side.O:
                    self._has_taken_over = any(self.match.score.values())
                self._news.append(News(alert=Alert.CONNECTED))
            case OpponentLeft():
                self._news.append(
                    News(N_("{name} has left.", name=self._rival), Alert.DISCONNECTED)
                )
            case Failed() if not self.online.failure:  # only the broker, while a host waits
                self._news.append(News())
            case LinkLost() | Failed():
                self._news.append(News(N_("The online connection is lost."), Alert.DISCONNECTED))
            case RoundStarted():
                on_the_clock = self.online.turn_seconds is not None
                self._news.append(News(N_("The next online round has begun."), urgent=on_the_clock))


def left_out(online: Session) -> str:
    """Says which of the host's options the match goes on without, if any."""
    if DEALS in online.left_out and SLIP_LIMIT in online.left_out:
        return _("No dealt starts or slip limit: your opponent's game is an older version.")
    if DEALS in online.left_out:
        return _("No dealt starts: your opponent's game is an older version.")
    return _("No slip limit: your opponent's game is an older version.") if online.left_out else ""
