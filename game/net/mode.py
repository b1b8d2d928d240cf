"""One end of an online match, as a mode."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.engine import Side
from game.match import wording
from game.match.events import Event, Reason, RoundStarted
from game.match.modes.mode import (
    Alert,
    Command,
    CopyText,
    Leave,
    Mode,
    News,
    Place,
    Question,
    Request,
    ReviewRound,
    ShowCode,
)
from game.match.modes.view import Tone, View, standard_view
from game.match.recording import Seating
from game.net.events import Connected, Failed, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.messages import DEALS, SLIP_LIMIT, Offer
from game.net.protocol.phases import Phase
from game.net.protocol.seat import chosen
from game.net.protocol.session import Session

_OFFERS = {Offer.NEXT_ROUND: "the next round", Offer.RESET: "to reset the game"}
_OPTIONS = {DEALS: "dealt starts", SLIP_LIMIT: "slip limit"}
_RESIGN = Question("Resign?", "Your opponent wins this round.")


@dataclass(frozen=True)
class WaitOnline(Request):
    """For a game that has no board to show: before it begins, or when it has failed."""

    mode: OnlineMode


class OnlineMode(Mode):
    player: Side
    realtime = True

    def __init__(self, connect: Callable[[], Session]) -> None:
        self.online = connect()
        self.match = self.online.match
        self.player = self.online.side
        self._connect = connect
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
        return OnlineMode(self._connect)

    def copy_id(self) -> CopyText:
        return CopyText(self.online.game_id or "", "The Game ID")

    def choose(self, cell: int) -> None:
        self.online.choose(cell)

    def update(self, seconds: float) -> list[News | Request]:
        online = self.online
        phase, offer, knock = online.phase, online.their_offer, online.seat_request
        problem, watchers = online.broker_problem, online.watchers
        online.poll()
        news, self._news = self._news, []
        if online.their_offer not in (None, offer):
            news.append(News(self._offers(), Alert.OFFER))
        if (online.phase, online.seat_request) != (phase, knock):
            news.append(News(urgent=online.seat_request is not None))
        if online.watchers != watchers:
            news.append(News())
        if self.has_board and online.broker_problem not in (None, problem):
            news.append(News(online.broker_problem or "", on_board=True))
        return news if self.has_board else [*news, WaitOnline(self)]

    def saved(self) -> None:
        """An online match can't be continued later."""

    def close(self) -> None:
        self.online.close()

    def view(self) -> View:
        online, match = self.online, self.match
        names = {self.player: chosen(online.name) or "You", self.player.other: self._rival}
        view = standard_view(match, names, self.player, {match.to_move: online.clock_left})
        in_reach = online.phase in (Phase.PLAYING, Phase.RECONNECTING)
        in_play = view.in_play and in_reach and online.seat_request is None
        at_stake = view.in_play and in_reach
        headline, tone = self._headline() or (view.headline, view.tone)
        return replace(
            view,
            headline=headline,
            tone=tone,
            note=self._note(view.note),
            captions=(" · ".join(view.captions), self._caption),
            in_play=in_play,
            my_turn=in_play and view.my_turn,
            pausable=online.phase.is_seated,
            awaited=(in_play and view.my_turn)
            or (online.their_offer, online.seat_request) != (None, None),
            leave_warning="Leaving loses this round." if at_stake else "",
        )

    def commands(self) -> list[Command]:
        commands = self._match_commands()
        if url := self.online.page_url:
            place = Place.BUTTON if self.online.phase is Phase.ALONE else Place.MENU
            commands.append(Command("code", "QR Code", partial(ShowCode, url), place))
        return commands

    def _match_commands(self) -> list[Command]:
        online, result = self.online, self.match.result
        review = []
        if result:
            review = [Command("review", "Review", partial(ReviewRound, result, self.player))]
        if online.seat_request is not None:
            return [
                Command("admit", "Give the Seat", partial(online.answer_seat_request, True)),
                Command("refuse", "Refuse", partial(online.answer_seat_request, False)),
            ]
        if online.phase is Phase.OVERDUE:
            return [
                Command("wait", "Keep Waiting", online.keep_waiting),
                Command("claim", "Stop Waiting" if result else "Claim the Round", online.claim),
            ]
        if online.phase is Phase.ALONE:
            if self.player is Side.O:
                return [Command("done", "Back", Leave), *review]
            reset = Command("reset", "Reset Game", online.reset)
            return [Command("copy", "Copy ID", self.copy_id), *review, reset]
        if result is None:
            resign = Command("resign", "Resign", online.resign, Place.STRIP | Place.MENU, _RESIGN)
            return [resign] if online.phase is Phase.PLAYING else []
        label = "Rematch" if self.match.champion else "Next Round"
        onward = Command("next", label, partial(online.offer, Offer.NEXT_ROUND))
        reset = Command("reset", "Reset Game", partial(online.offer, Offer.RESET))
        return [onward, *review, reset] if result.winner else [*review, reset]

    @property
    def _caption(self) -> str:
        game_id, watchers = self.online.game_id, self.online.watchers
        return f"ID {game_id} · {watchers} watching" if watchers else f"Game ID {game_id}"

    @property
    def _rival(self) -> str:
        return chosen(self.online.opponent_name) or "Opponent"

    @property
    def _was_walked_out_on(self) -> bool:
        result = self.match.result
        return result is not None and (result.winner, result.reason) == (self.player, Reason.LEFT)

    def _headline(self) -> tuple[str, Tone] | None:
        if self.online.seat_request is not None:
            return "Someone is at the door", Tone.TEXT
        if self.online.phase in (Phase.RECONNECTING, Phase.OVERDUE) and not self.match.result:
            return "Reconnecting…", Tone.ALERT
        return (f"{self._rival} has left", Tone.TEXT) if self._was_walked_out_on else None

    def _note(self, usual: str) -> str:
        online, result = self.online, self.match.result
        if online.seat_request is not None:
            return f"{chosen(online.seat_request) or 'A player'} asks to take over O's seat."
        if online.phase is Phase.RECONNECTING:
            return f"The link is down. The seat is held for {math.ceil(online.hold_left or 0)} s."
        if online.phase is Phase.OVERDUE:
            return f"{self._rival} has not come back."
        if online.phase is Phase.ALONE:
            news = "The round is yours." if self._was_walked_out_on else f"{self._rival} has left."
            if result and (result.winner, result.reason) == (self.player.other, Reason.LEFT):
                news = "You were away too long."
            if self.player is Side.O:
                return f"{news} The game is closed."
            who = "Anyone" if online.broker_ready else "Anyone nearby"
            score = "" if self.match.champion else ", at this score"
            return f"{news} {who} can join {online.game_id}{score}."
        if result and result.reason in wording.FORFEITS:  # the board doesn't show why it ended
            return f"{usual} {self._offers()}".strip()
        return self._offers() or usual or left_out(online)

    def _offers(self) -> str:
        mine, theirs = self.online.my_offer, self.online.their_offer
        wishes = _OFFERS | {Offer.NEXT_ROUND: "a rematch"} if self.match.champion else _OFFERS
        sentences = [f"{self._rival} wants {wishes[theirs]}."] if theirs else []
        if mine:
            wait = "" if theirs else f" Waiting for {self._rival}."
            sentences.append(f"You want {wishes[mine]}.{wait}")
        return " ".join(sentences)

    def _hear(self, event: Event) -> None:
        match event:
            case Connected() | LinkRestored():
                self._news.append(News(alert=Alert.CONNECTED))
            case OpponentLeft():
                self._news.append(News(f"{self._rival} has left.", Alert.DISCONNECTED))
            case Failed() if not self.online.failure:  # only the broker, while a host waits
                self._news.append(News())
            case LinkLost() | Failed():
                self._news.append(News("The online link is down.", Alert.DISCONNECTED))
            case RoundStarted():
                on_the_clock = self.online.turn_seconds is not None
                self._news.append(News("The next online round has begun.", urgent=on_the_clock))


def left_out(online: Session) -> str:
    """Says which of the host's options the match goes on without, if any."""
    options = " or ".join(_OPTIONS[name] for name in online.left_out)
    return options and f"No {options}: your opponent's game is an older version."
