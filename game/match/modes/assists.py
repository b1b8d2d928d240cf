"""Undo, hints and labels, for the modes that allow them. Each marks the round as assisted."""

from game.ai import coach
from game.engine import Outcome, evaluate_moves
from game.i18n import N_, _
from game.match.events import Event, Moved, Restored, RoundOver, RoundStarted, Undone
from game.match.match import Refusal, Refused
from game.match.modes.mode import Command, CommandId, Place, Question
from game.match.modes.standard import Advice
from game.match.modes.view import Tag, Tone
from game.match.referee import Referee

_TONES = {Outcome.WIN: Tone.GOOD, Outcome.DRAW: Tone.QUIET, Outcome.LOSS: Tone.ALERT}
_REOPEN = Question(N_("Undo?"), N_("The match is over. This takes its last move back."))


class Assists:
    def __init__(self, referee: Referee, given_plies: int = 0) -> None:
        """The round's first `given_plies` moves are not the players' to undo."""
        self._referee = referee
        self._match = referee.match
        self._given_plies = given_plies
        self._hint: coach.Hint | None = None
        self._labels_on = False
        self._match.listen(self._hear)

    @property
    def can_undo(self) -> bool:
        at_the_start = 0 < len(self._match.round.moves) == self._given_plies
        return self._referee.can_undo and not at_the_start

    def commands(self) -> list[Command]:
        """Undo comes first."""
        question = _REOPEN if self._match.champion else None
        place = Place.KEY if self._match.champion else Place.STRIP
        undo = Command(CommandId.UNDO, _("Undo"), self._undo, place, question)
        if self._match.result:
            return [undo]
        # Translators: a short button. It writes on each cell whether that move wins or loses.
        labels = _("Hide Labels") if self._labels_on else _("Labels")
        return [
            undo,
            Command(CommandId.HINT, _("Hint"), self._give_hint, Place.STRIP),
            Command(CommandId.LABELS, labels, self._toggle_labels, Place.STRIP),
        ]

    def update(self) -> None:
        """Labels that are left on help in each new round too."""
        if self._shows_labels:
            self._match.assist()

    def advice(self) -> Advice:
        match, hint, tags = self._match, self._hint, []
        if hint and hint.oldest and match.must_pick:
            # Translators: a label on the oldest mark, inside its cell: about 10 letters.
            tags.append(Tag(hint.oldest, _("Oldest"), Tone.GOOD))
        if self._shows_labels:
            verdicts = evaluate_moves(match.position).items()
            tags += [Tag(cell, coach.label(each), _TONES[each.outcome]) for cell, each in verdicts]
        return Advice(_(hint.reason) if hint else "", hint.cell if hint else None, tuple(tags))

    @property
    def _shows_labels(self) -> bool:
        return self._labels_on and self._referee.person_to_move

    def _undo(self) -> None:
        if not self.can_undo:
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
        if isinstance(event, RoundStarted | Moved | RoundOver | Undone | Restored):
            self._hint = None
