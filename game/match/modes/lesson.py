"""How to Play: one short round of each kind, with the player making the moves."""

from dataclasses import replace
from typing import NamedTuple

from game.engine import Position, Round, Rules, Side
from game.i18n import N_, _
from game.match import wording
from game.match.match import Match, Refusal, Refused, Snapshot
from game.match.modes.mode import Command, CommandId, Mode, Place, Request
from game.match.modes.requests import Leave, Play
from game.match.modes.standard import MARKS, standard_view
from game.match.modes.view import Checklist, View
from game.match.referee import Referee


class Lesson(NamedTuple):
    rules: Rules
    moves: tuple[int, ...]  # the whole round
    steps: tuple[str, ...]  # what to say before each of X's last moves, which the player makes
    moral: str


LESSONS = (
    Lesson(
        Rules.INFINITE,
        (2, 7, 5, 8, 9, 1, 3, 6, 7, 5, 4, 2, 1),
        (
            N_("You are X. Play on the star, and watch your oldest mark vanish."),
            N_("O's oldest mark vanished too. Now make three in a row!"),
        ),
        N_("Three in a row wins. A mark that vanishes doesn't count."),
    ),
    Lesson(
        Rules.MEMORY,
        (8, 2, 5, 1, 6, 9, 4),
        (
            N_("Play on the star, and remember that this mark was first."),
            N_("Now place your second mark."),
            N_("Now place your third mark."),
            # Translators: the player has picked the right mark.
            N_("That's the one. Move it to the star."),
        ),
        N_("If you pick the wrong mark, that's a slip. Just pick again."),
    ),
    Lesson(
        Rules.CLASSIC,
        (5, 1, 3, 7, 4, 6, 8, 2, 9),
        (
            N_("Here no mark ever vanishes. Play on the star."),
            N_("O blocked you. Take the last cell."),
        ),
        N_("The board is full and nobody has three in a row, so it's a tie."),
    ),
)


class _Script(NamedTuple):
    """An opponent who plays what the lesson says."""

    lesson: Lesson
    match: Match

    def choose(self, position: Position) -> int:
        return self.lesson.moves[len(self.match.round.moves)]


class LessonMode(Mode):
    player = Side.X

    def __init__(self, number: int = 0) -> None:
        self._number, self._lesson = number, LESSONS[number]
        rules, moves, steps, _moral = self._lesson
        self._given_plies = len(moves) - (2 * len(steps) - 1)
        self.match = Match(rules)
        self.match.restore(Snapshot(Round.of(rules, Side.X, moves[: self._given_plies])))
        self._script = _Script(self._lesson, self.match)
        self._referee = Referee(self.match, {Side.O: self._script})

    def choose(self, cell: int) -> None:
        if self._star not in (None, cell) and cell in self.match.position.legal_moves:
            raise Refused(Refusal.OFF_SCRIPT)
        self._referee.choose(cell)

    def update(self, seconds: float) -> None:
        if self.match.result is None:  # at half speed, so that a newcomer sees one thing at a time
            self._referee.update(seconds / 2)

    def view(self) -> View:
        match = self.match
        view = standard_view(match, MARKS, Side.X)
        if view.in_play:
            view = replace(view, headline=wording.rules_name(match.rules), tone=Side.X)
        titles = tuple(wording.rules_name(lesson.rules) for lesson in LESSONS)
        contents = Checklist(titles, self._number, done=self._number + (not view.in_play))
        return replace(
            view,
            note=self._note(),
            panels=(contents, _(wording.RULES[match.rules])),
            captions=("", ""),
            board=view.board._replace(star=self._star),
            tip=None,
            pausable=False,
        )

    def commands(self) -> list[Command]:
        if self.match.result is None:
            return [Command(CommandId.SKIP, _("Skip"), self._go_on, Place.STRIP)]
        rest = LESSONS[self._number + 1 :]
        if not rest:
            return [Command(CommandId.DONE, _("Done"), Leave)]
        # Translators: a button. {rules} is Memory or Classic.
        label = _("Next: {rules}", rules=wording.rules_name(rest[0].rules))
        return [Command(CommandId.SKIP, label, self._go_on)]

    @property
    def _star(self) -> int | None:
        if self._referee.person_to_move and not self.match.must_pick:
            return self._script.choose(self.match.position)
        return None

    def _note(self) -> str:
        if self.match.result:
            return _(self._lesson.moral)
        if not self._referee.person_to_move:
            return _("It's O's turn.")
        if self.match.must_pick:
            return _("You have three marks. Pick the one that you placed first.")
        return _(self._lesson.steps[(len(self.match.round.moves) - self._given_plies) // 2])

    def _go_on(self) -> Request:
        return Play(LessonMode(self._number + 1)) if self._number + 1 < len(LESSONS) else Leave()
