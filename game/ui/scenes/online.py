"""An online game, from the search or the wait to the last round."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.engine import Side
from game.match.events import Event, Reason, RoundOver, RoundStarted
from game.match.match import Mode
from game.net.events import Connected, Failed, LinkLost, LinkRestored, OpponentLeft
from game.net.online import Offer, Online, Phase
from game.storage.settings import Settings
from game.ui import theme, wording
from game.ui.audio.cues import Cue
from game.ui.canvas import Canvas
from game.ui.controls import Prompt
from game.ui.desktop import clipboard
from game.ui.input.intents import Action
from game.ui.scenes.dialog import Dialog, nothing
from game.ui.scenes.pause import open_pause
from game.ui.scenes.play import PlayScene
from game.ui.scenes.review import open_review
from game.ui.theme import Ink
from game.ui.widgets.buttons import Choice
from game.ui.widgets.waiting_room import draw_waiting_room

if TYPE_CHECKING:
    from game.ui.app import App

_GOODBYE_SECONDS = 2.0
_OFFERS = {Offer.NEXT_ROUND: "the next round", Offer.RESET: "to reset the game"}
_NO_BOARD = (Phase.CLAIMING, Phase.SEARCHING, Phase.WAITING, Phase.AWAITING_CONSENT, Phase.FAILED)


class OnlineScene(PlayScene):
    def __init__(self, app: App, connect: Callable[[], Online]) -> None:
        self.online = connect()
        super().__init__(app, self.online.match, self.online.side)
        self._connect = connect
        self._question: Dialog | None = None  # whether to leave
        self._recorded: RoundOver | None = None  # for this round
        self._state: object = None
        self._copied = False
        self.online.listen(self._hear_network)

    @property
    def takes_moves(self) -> bool:
        online = self.online
        in_play = online.phase in (Phase.PLAYING, Phase.RECONNECTING)
        return in_play and self.match.result is None and online.seat_request is None

    @property
    def awaits_player(self) -> bool:
        online = self.online
        return self.my_turn or online.their_offer is not None or online.seat_request is not None

    @property
    def _is_live(self) -> bool:
        return self.online.phase.is_seated and self.match.result is None

    @property
    def _can_resign(self) -> bool:
        return self._is_live and self.online.phase is Phase.PLAYING

    @property
    def _is_host(self) -> bool:
        return self.online.side is Side.X

    def choose(self, cell: int) -> None:
        self.online.choose(cell)

    def update(self, seconds: float) -> None:
        self._poll()
        super().update(seconds)

    def update_behind(self, seconds: float) -> None:
        """Pausing doesn't stop an online match."""
        self.update(seconds)

    def leave(self) -> None:
        self.online.close()
        self.app.at_exit = partial(self.online.wait_closed, _GOODBYE_SECONDS)

    def may_leave(self) -> bool:
        if (
            not self._is_live
            or self.online.phase is Phase.OVERDUE
            or self.app.scene is self._question
        ):
            return True
        home = partial(self.app.return_to, self.app.scenes[0])
        choices: list[Choice] = [("Keep Playing", nothing), ("Leave", home)]
        self._question = Dialog(self.app, "Leave the match?", "Leaving loses this round.", choices)
        self.app.push(self._question)
        return False

    def hear(self, event: Event) -> None:
        super().hear(event)
        if isinstance(event, RoundStarted):
            self._recorded = None
        elif isinstance(event, RoundOver):
            self._record(event)
        if isinstance(event, RoundStarted | RoundOver) and self.app.scene.is_dialog:
            self._come_to_front()
        elif isinstance(event, RoundStarted) and self.online.turn_seconds:
            self._come_to_front()  # the clock is running
        elif isinstance(event, RoundStarted):
            self._tell_if_covered("The next online round has begun.")
        self.app.launch.listener(event)

    def _record(self, result: RoundOver) -> None:
        """A winning move that crosses the host's resignation ends a round twice, for one win."""
        if not (self._recorded and self._recorded.winner is result.winner):
            self._recorded, opponent = result, self.online.opponent_name
            self.app.store.history.record(self.match, Mode.ONLINE, self.player, None, opponent)

    def _hear_network(self, event: Event) -> None:
        if isinstance(event, Connected | LinkRestored):
            self.app.sound(Cue.CONNECT)
        elif isinstance(event, LinkLost | OpponentLeft | Failed):
            self.app.sound(Cue.DISCONNECT)
            gone = isinstance(event, OpponentLeft)
            self._tell_if_covered(
                f"{self._rival} has left." if gone else "The online link is down."
            )
        self.app.launch.listener(event)

    def _poll(self) -> None:
        online = self.online
        offer, problem = online.their_offer, online.broker_problem
        online.poll()
        if online.broker_problem not in (None, problem) and online.phase not in _NO_BOARD:
            self.app.notices.answer(online.broker_problem)
        if online.their_offer and online.their_offer is not offer:
            self.app.sound(Cue.HINT)
            self._tell_if_covered(self._offers())
        state = online.phase, online.seat_request
        if state != self._state:
            self.hold_confirmations(0 if online.phase in _NO_BOARD else theme.RESULT_GUARD)
            if online.seat_request is not None:
                self._come_to_front()
            self._state, self._copied = state, False
            self.app.wake()

    def _tell_if_covered(self, news: str) -> None:
        if self in self.app.scenes[:-1]:
            self.app.notices.answer(news)

    def _come_to_front(self) -> None:
        if self in self.app.scenes:
            self.app.return_to(self)

    # What can be done

    def prompts(self) -> list[Prompt]:
        online = self.online
        prompts = [self.board_prompt()] if self.takes_moves or self.buttons() else []
        if self._can_resign:
            prompts.append(Prompt(Action.CONCEDE, "Resign", self._confirm_resign))
        elif self.match.result and online.phase not in _NO_BOARD:
            prompts.append(Prompt(Action.REVIEW, "Review", self._review))
        if self._is_host and online.phase in (Phase.WAITING, Phase.ALONE):
            prompts.append(Prompt(Action.COPY, "Copy ID", self._copy))
        if reset := dict(self.buttons()).get("Reset Game"):
            prompts.append(Prompt(Action.RESET, "Reset Game", self.guarded(reset)))
        prompts.append(self.change_mode_prompt())
        if online.phase.is_seated:
            return [*prompts, Prompt(Action.PAUSE, "Pause", self._pause)]
        return [*prompts, self.back_prompt("Cancel" if online.phase in _NO_BOARD else "Back")]

    def buttons(self) -> list[Choice]:
        online = self.online
        review: list[Choice] = [("Review", self._review)] if self.match.result else []
        copy = "Copied" if self._copied else "Copy"
        if online.seat_request is not None:
            answer = online.answer_seat_request
            return [("Give the Seat", partial(answer, True)), ("Refuse", partial(answer, False))]
        match online.phase:
            case Phase.CLAIMING | Phase.SEARCHING | Phase.AWAITING_CONSENT:
                return [("Cancel", self.back)]
            case Phase.FAILED:
                return [("Try Again", self._try_again), ("Back", self.back)]
            case Phase.WAITING:
                return [(copy, self._copy), ("Reset Game", self._reset), ("Cancel", self.back)]
            case Phase.ALONE if self._is_host:
                return [(f"{copy} ID", self._copy), *review, ("Reset Game", self._reset)]
            case Phase.ALONE:
                return [("Back", self.back), *review]
            case Phase.OVERDUE:
                claim = "Claim the Round" if self._is_live else "Stop Waiting"
                return [("Keep Waiting", online.keep_waiting), (claim, online.claim)]
        if self.match.result is None or self.match.result.winner is None:
            return [*review, ("Reset Game", partial(online.offer, Offer.RESET))] if review else []
        return [
            (
                "Play Again" if self.match.champion else "Next Round",
                partial(online.offer, Offer.NEXT_ROUND),
            ),
            *review,
            ("Reset Game", partial(online.offer, Offer.RESET)),
        ]

    def _copy(self) -> None:
        self._copied = clipboard.copy(self.online.game_id or "")
        if not self._copied:
            self.app.notices.answer("There is no clipboard to copy to.")

    def _reset(self) -> None:
        if self.online.phase is Phase.WAITING:
            self.app.notices.answer("The board and the score are clear. The ID stays the same.")
        self.online.reset()

    def _try_again(self) -> None:
        self.app.replace(OnlineScene(self.app, self._connect))

    def _review(self) -> None:
        open_review(self.app, self.match.result, self.player)

    def _pause(self) -> None:
        extras: list[Choice] = [("Resign", self._confirm_resign)] if self._can_resign else []
        open_pause(self.app, "The match goes on meanwhile.", *extras)

    def _confirm_resign(self) -> None:
        choices = [("Keep Playing", nothing), ("Resign", self.online.resign)]
        self.app.push(Dialog(self.app, "Resign?", "Your opponent wins this round.", choices))

    # What is shown

    def name(self, side: Side) -> str:
        """Both ends start out as Player 1."""
        mine = side is self.player
        name = self.app.settings.x_name if mine else self.online.opponent_name
        return name if name not in ("", Settings.x_name) else "You" if mine else "Opponent"

    def clock(self, side: Side) -> float | None:
        return self.online.clock_left if side is self.match.to_move else None

    def captions(self) -> tuple[str, str]:
        return " · ".join(super().captions()), f"Game ID {self.online.game_id}"

    def headline(self) -> tuple[str, Ink]:
        if self.online.seat_request is not None:
            return "Someone is at the door", Ink.TEXT
        if self.online.phase in (Phase.RECONNECTING, Phase.OVERDUE):
            return "Reconnecting…", Ink.ALERT
        if self._was_walked_out_on:
            return f"{self._rival} has left", Ink.TEXT
        return super().headline()

    def note(self) -> str:
        online = self.online
        if online.seat_request is not None:
            named = online.seat_request not in ("", Settings.x_name)
            return f"{online.seat_request if named else 'A player'} asks to take over O's seat."
        if online.phase is Phase.RECONNECTING:
            return f"The link is down. The seat is held for {math.ceil(online.hold_left or 0)} s."
        if online.phase is Phase.OVERDUE:
            return f"{self._rival} has not come back."
        if online.phase is Phase.ALONE:
            news = "The round is yours." if self._was_walked_out_on else f"{self._rival} has left."
            if not self._is_host:
                return f"{news} The game is closed."
            who = "Anyone" if online.broker_ready else "Anyone nearby"
            return f"{news} {who} can join {online.game_id}, at this score."
        result = self.match.result
        if result and result.reason in wording.FORFEITS:  # the board doesn't show why it ended
            return f"{super().note()} {self._offers()}"
        return self._offers() or super().note()

    @property
    def _was_walked_out_on(self) -> bool:
        return self.match.result is not None and self.match.result.reason is Reason.LEFT

    @property
    def _rival(self) -> str:
        return self.name(self.online.side.other)

    def _offers(self) -> str:
        mine, theirs = self.online.my_offer, self.online.their_offer
        sentences = [f"{self._rival} wants {_OFFERS[theirs]}."] if theirs else []
        if mine:
            wait = "" if theirs else f" Waiting for {self._rival}."
            sentences.append(f"You want {_OFFERS[mine]}.{wait}")
        return " ".join(sentences)

    def draw(self, canvas: Canvas) -> None:
        if self.online.phase in _NO_BOARD:
            choices = [(label, self.guarded(press)) for label, press in self.buttons()]
            draw_waiting_room(canvas, self.online, choices, self.app.internet)
        else:
            super().draw(canvas)
