"""A match on this machine: two people, or one against the computer, with undo and the coach."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.ai import coach
from game.ai.opponent import Level, Opponent
from game.engine import Outcome, Round, Rules, Side, evaluate, evaluate_moves
from game.match.events import Event, Lifted, Moved, RoundOver, Slipped
from game.match.match import Match, Mode, Snapshot
from game.match.table import Table
from game.storage.progress import SavedGame
from game.ui.audio.cues import Cue
from game.ui.canvas import Canvas
from game.ui.controls import Prompt
from game.ui.geometry import Box
from game.ui.input.intents import DIRECTIONS, Action, Intent, Press
from game.ui.scenes.dialog import Dialog, nothing
from game.ui.scenes.pause import open_pause
from game.ui.scenes.play import PlayScene, is_final_move
from game.ui.scenes.review import open_review
from game.ui.scenes.tutorial import TutorialScene
from game.ui.theme import Ink
from game.ui.widgets.board import draw_star, draw_tag
from game.ui.widgets.buttons import Choice
from game.ui.widgets.card import Card

if TYPE_CHECKING:
    from game.ui.app import App

_OUTCOME_INK = {Outcome.WIN: Ink.GOOD, Outcome.DRAW: Ink.QUIET, Outcome.LOSS: Ink.ALERT}
_PLAYING = {*DIRECTIONS, Action.CHOOSE, Action.NEXT, Action.PREVIOUS}


class OfflineScene(PlayScene):
    def __init__(
        self, app: App, rules: Rules, first_to: int | None, level: Level | None, side: Side = Side.X
    ) -> None:
        """With a `level`, a person on `side` plays the computer."""
        super().__init__(app, Match(rules, first_to), side if level else None)
        self.level = level
        self.mode = Mode.COMPUTER if level else Mode.LOCAL
        self.table = Table(self.match, {side.other: Opponent(level, app.random)} if level else {})
        self._hint: coach.Hint | None = None
        self._last_result: RoundOver | None = None
        self._overlay = False
        self._owns_slot = False

    def begin(self) -> OfflineScene:
        self.match.start()
        return self

    def resume(self, snapshot: Snapshot) -> OfflineScene:
        self._owns_slot = True
        self.match.restore(snapshot)
        return self

    @property
    def is_idle(self) -> bool:
        return self.app.scene is not self or (self.table.person_to_move and not self.recap.running)

    def enter(self) -> None:
        self.table.set_timers(self.app.settings.countdown, self.app.settings.turn_clock or None)

    def choose(self, cell: int) -> None:
        self.table.choose(cell)

    def advance(self, seconds: float) -> None:
        self.table.update(seconds)
        if self._shows_overlay and not self.match.assisted:
            self._assist()

    def hear(self, event: Event) -> None:
        super().hear(event)
        if not isinstance(event, Lifted | Slipped):
            self._hint = None
        if isinstance(event, RoundOver):
            self._last_result = event
            self.app.store.history.record(self.match, self.mode, self.player, self.level)
        if isinstance(event, Moved) and self.player in (None, event.side):
            self._owns_slot = True
        if not is_final_move(event, self.match):
            self.keep()
        self.app.launch.listener(event)

    def keep(self) -> None:
        """Saves the match for Continue. Another's save stays until a person moves in this."""
        match, progress = self.match, self.app.store.progress
        if not self._owns_slot:
            return
        if (match.round.moves or any(match.score.values())) and not match.champion:
            progress.save_game(SavedGame(self.mode, match.snapshot(), self.level))
        else:
            progress.clear_match()

    def handle(self, intent: Intent) -> None:
        if self._is_waiting_pad(intent):
            self.refuse(f"It's {self.name(self.match.to_move)}'s turn, on the other gamepad.")
        else:
            super().handle(intent)

    def interrupt(self, why: str) -> None:
        if self.takes_moves:
            self._pause(why)

    def prompts(self) -> list[Prompt]:
        prompts = [self.board_prompt()]
        prompts += [Prompt(Action.UNDO, "Undo", self._undo), Prompt(Action.HELP, "", self._teach)]
        if self.takes_moves:
            labels = "Hide Labels" if self._overlay else "Labels"
            prompts += [
                Prompt(Action.HINT, "Hint", self._show_hint),
                Prompt(Action.OVERLAY, labels, self._toggle_overlay),
                Prompt(Action.CONCEDE, "", self.table.cede_opening),
            ]
        else:
            prompts += [
                Prompt(Action.REVIEW, "Review", self._review),
                Prompt(Action.RESET, "Reset Game", self.guarded(self._confirm_reset)),
            ]
        return [*prompts, self.change_mode_prompt(), Prompt(Action.PAUSE, "Pause", self._pause)]

    def buttons(self) -> list[Choice]:
        if self.table.can_cede_opening:
            return [("Computer Opens", self.table.cede_opening)]
        if self.takes_moves:
            return []
        onward = "Play Again" if self.match.champion else "Next Round"
        return [
            (onward, self.match.next_round),
            ("Review", self._review),
            ("Reset Game", self.reset),
        ]

    def reset(self) -> None:
        self.match.reset()

    def note(self) -> str:
        if self._hint:
            return self._hint.reason
        if self.table.countdown_left is not None:
            return "Make the first move, or the computer will."
        return super().note()

    def captions(self) -> tuple[str, str]:
        rules, length = super().captions()
        return (f"{rules} · assisted" if self.match.assisted else rules), length

    def card(self, side: Side) -> Card:
        card = super().card(side)
        if self.level and side is not self.player:
            return card._replace(footer=self.level.value.title())
        if self._has_pad_each:
            pad = f"Pad {1 if side is Side.X else 2}"
            return card._replace(footer=f"{pad} · {card.footer}" if card.footer else pad)
        return card

    def clock(self, side: Side) -> float | None:
        return self.table.clock_left if side is self.match.to_move else self.table.countdown_left

    def decorate(self, canvas: Canvas, board: Box) -> None:
        if self._hint:
            draw_star(canvas, board, self._hint.cell)
            if self._hint.oldest and self.match.must_pick:
                draw_tag(canvas, board, self._hint.oldest, "Oldest", Ink.GOOD)
        if self._shows_overlay:
            for cell, verdict in evaluate_moves(self.match.position).items():
                draw_tag(canvas, board, cell, coach.label(verdict), _OUTCOME_INK[verdict.outcome])

    @property
    def can_undo(self) -> bool:
        return self.table.can_undo

    @property
    def _shows_overlay(self) -> bool:
        return self._overlay and self.my_turn

    @property
    def _has_pad_each(self) -> bool:
        return self.player is None and self.app.devices.pads.count > 1

    def _is_waiting_pad(self, intent: Intent) -> bool:
        return (
            isinstance(intent, Press)
            and intent.pad is not None
            and self._has_pad_each
            and self.takes_moves
            and list(Side)[intent.pad % 2] is not self.match.to_move
            and not _PLAYING.isdisjoint(intent.actions)
        )

    def _assist(self) -> None:
        self.match.assist()
        self.keep()

    def _undo(self) -> None:
        if self.can_undo:
            self.table.undo()
        else:
            self.refuse("There is nothing to undo.")

    def _show_hint(self) -> None:
        if self.my_turn:
            self.app.sound(Cue.HINT)
            self._hint = coach.hint(self.match.position)
            self.remark("")
            self._assist()
        else:
            self.refuse("Hints come on your own turn.")

    def _toggle_overlay(self) -> None:
        self.app.sound(Cue.HINT)
        self._overlay = not self._overlay
        if self._shows_overlay:
            self._assist()

    def _review(self) -> None:
        open_review(self.app, self.match.result or self._last_result, self.player, self.level)

    def _pause(self, why: str = "") -> None:
        extras: list[Choice] = [("Reset Game", self._confirm_reset), ("How to Play", self._teach)]
        if self._last_result:
            extras.insert(0, ("Review Last Round", self._review))
        open_pause(self.app, why, *extras)

    def _teach(self) -> None:
        self.app.push(TutorialScene(self.app))

    def _confirm_reset(self) -> None:
        choices = [("Keep Playing", nothing), ("Reset Game", self.reset)]
        self.app.push(
            Dialog(self.app, "Reset Game?", "The board and the score are cleared.", choices)
        )


class RetryScene(OfflineScene):
    """One round from the middle of a review. It leaves the match that is saved for Continue."""

    def __init__(self, app: App, start: Round, side: Side, level: Level) -> None:
        super().__init__(app, start.rules, None, level, side)
        self.mode = Mode.RETRY
        self._start = Snapshot(start, assisted=True)
        self.reset()

    def reset(self) -> None:
        self.match.restore(self._start)

    def enter(self) -> None:
        self.table.set_timers(countdown=False, turn_seconds=None)

    def advance(self, seconds: float) -> None:
        if self.takes_moves:  # a tie stays on the board
            super().advance(seconds)

    def keep(self) -> None:
        """Nothing to save."""

    def buttons(self) -> list[Choice]:
        onward = [] if self.takes_moves else [("Try Again", self.reset)]
        return [*onward, ("Back to Review", self.back)]

    def note(self) -> str:
        match = self.match
        if match.result and match.result.winner is None:
            return "The board is full."
        at_start = self.my_turn and match.round == self._start.round and not self._hint
        if at_start and evaluate(match.position).outcome is Outcome.LOSS:
            return "Best play beats you from here. Hold on, and hope for a mistake."
        return super().note()

    @property
    def can_undo(self) -> bool:
        """No further back than where the retry began."""
        return super().can_undo and len(self.match.round.moves) > len(self._start.round.moves)

    def captions(self) -> tuple[str, str]:
        return super().captions()[0], f"From move {len(self._start.round.moves) + 1:,}"
