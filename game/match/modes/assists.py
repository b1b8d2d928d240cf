"""Undo, hints and labels, for the modes that allow them. Each marks the round as assisted."""

from dataclasses import replace

from game.ai import coach
from game.engine import Outcome, evaluate_moves
from game.match.events import Assisted, Event, Lifted, Slipped
from game.match.match import Refusal, Refused
from game.match.modes.mode import Command, Place, Question
from game.match.modes.view import Tag, Tone, View
from game.match.referee import Referee

_TONES = {Outcome.WIN: Tone.GOOD, Outcome.DRAW: Tone.QUIET, Outcome.LOSS: Tone.ALERT}
_REOPEN = Question("Undo?", "The match is over. This takes its last move back.")


class Assists:
    def __init__(self, referee: Referee, given_plies: int = 0) -> None:
        """The round's first `given_plies` moves are not the players' to undo."""
        self._referee = referee
        self._match = referee.match
        self._given_plies = given_plies
        self._hint: coach.Hint | None = None
        self._labels_on = False
        self._match.listen(self._hear)

    def commands(self) -> list[Command]:
        question = _REOPEN if self._match.champion else None
        undo = Command("undo", "Undo", self._undo, Place.STRIP, question)
        if self._match.result:
            return [undo]
        labels = "Hide Labels" if self._labels_on else "Labels"
        return [
            undo,
            Command("hint", "Hint", self._give_hint, Place.STRIP),
            Command("labels", labels, self._toggle_labels, Place.STRIP),
        ]

    def update(self) -> None:
        """Labels that are left on help in each new round too."""
        if self._shows_labels:
            self._match.assist()

    def add_to(self, view: View) -> View:
        match, tags = self._match, []
        if hint := self._hint:
            view = replace(view, note=hint.reason, star=hint.cell)
            if hint.oldest and match.must_pick:
                tags.append(Tag(hint.oldest, "Oldest", Tone.GOOD))
        if self._shows_labels:
            verdicts = evaluate_moves(match.position).items()
            tags += [Tag(cell, coach.label(each), _TONES[each.outcome]) for cell, each in verdicts]
        rules, length = view.captions
        captions = f"{rules} · assisted" if match.assisted else rules, length
        return replace(view, tags=tuple(tags), captions=captions)

    @property
    def _shows_labels(self) -> bool:
        return self._labels_on and self._referee.person_to_move

    def _undo(self) -> None:
        at_the_start = 0 < len(self._match.round.moves) == self._given_plies
        if at_the_start or not self._referee.can_undo:
            raise Refused(Refusal.NOTHING_TO_UNDO)
        self._referee.undo()

    def _give_hint(self) -> None:
        if not self._referee.person_to_move:
            raise Refused(Refusal.NOT_YOUR_TURN)
        self._hint = coach.hint(self._match.position)
        self._match.assist()

    def _toggle_labels(self) -> None:
        self._labels_on = not self._labels_on
        self.update()

    def _hear(self, event: Event) -> None:
        if not isinstance(event, Lifted | Slipped | Assisted):
            self._hint = None
