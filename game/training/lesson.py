"""How to Play: a round of Infinite and a round of Memory, which the player wins."""

from dataclasses import replace
from typing import NamedTuple

from game.ai.review import Threat
from game.engine import Position, Round, Rules, Side
from game.i18n import N_, NP_, _
from game.match import wording
from game.match.match import Match, Refusal, Refused, Snapshot
from game.match.modes.mode import Command, CommandId, Mode, Place, Request
from game.match.modes.requests import Leave, Play
from game.match.modes.standard import MARKS, standard_view
from game.match.modes.view import Checklist, Tag, Tone, View
from game.match.referee import Referee


class Topic(NamedTuple):
    title: str
    idea: str


class Step(NamedTuple):
    """What is shown before one of the player's moves."""

    topic: Topic
    text: str
    threat: Threat | None = None  # a line that holds O's oldest mark


class Lesson(NamedTuple):
    rules: Rules
    moves: tuple[int, ...]  # the whole round
    steps: tuple[Step, ...]  # for X's last moves, which the player makes
    moral: str


# Translators: each title is an item in the contents of How to Play: about 10 letters.
_VANISHING = Topic(N_("Vanishing"), wording.RULES[Rules.INFINITE])
_FALSE_THREATS = Topic(N_("Threats"), N_("A threat is false if its oldest mark leaves first."))
_WEAK_BLOCKS = Topic(N_("Blockers"), N_("A blocker that must leave is no blocker."))
_MEMORY = Topic(NP_("rules", "Memory"), wording.RULES[Rules.MEMORY])
TOPICS = (_VANISHING, _FALSE_THREATS, _WEAK_BLOCKS, _MEMORY)

LESSONS = (
    Lesson(
        Rules.INFINITE,
        (2, 1, 8, 5, 9, 7, 3, 6, 1, 2, 4, 9, 7),
        (
            Step(
                _VANISHING, N_("You are X. Block O on the star, and watch your oldest mark vanish.")
            ),
            Step(
                _FALSE_THREATS,
                N_("No need to block this row: O's oldest mark vanishes first. Play on the star."),
                Threat(Side.O, 4, (4, 5, 6)),
            ),
            Step(
                _WEAK_BLOCKS,
                N_("O blocks this line, but that mark is about to vanish. Play on the star."),
                Threat(Side.X, 7, (1, 4, 7)),
            ),
            Step(_WEAK_BLOCKS, N_("O's blocker had to leave. Now make three in a row!")),
        ),
        N_("Three in a row wins. Always watch which mark is the oldest."),
    ),
    Lesson(
        Rules.MEMORY,
        (2, 1, 5, 8, 4, 6, 7, 2, 1),
        (
            Step(
                _MEMORY,
                N_("Here nothing blinks. Play on the star, and remember that this mark was first."),
            ),
            Step(_MEMORY, N_("Now place your second mark.")),
            Step(_MEMORY, N_("Now place your third mark.")),
            # Translators: the player has picked the right mark.
            Step(_MEMORY, N_("That's the one. Move it to the star.")),
            Step(_MEMORY, N_("O's blocker had to leave. Now make three in a row!")),
        ),
        N_("If you pick the wrong mark, that's a slip. Just pick again."),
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
        """O is slow, so that a newcomer sees one thing at a time, and slowest for a new idea."""
        self._referee.update(seconds / (4 if self._step.threat else 2))

    def view(self) -> View:
        match, (topic, _text, threat) = self.match, self._step
        view = standard_view(match, MARKS, Side.X)
        if view.in_play:
            view = replace(view, headline=_(topic.title), tone=Side.X)
        titles, current = tuple(_(each.title) for each in TOPICS), TOPICS.index(topic)
        oldest = (Tag(match.position.cells(Side.O)[0], _("Oldest"), Tone.ALERT),) if threat else ()
        return replace(
            view,
            note=self._note(),
            panels=(Checklist(titles, current, done=current + (not view.in_play)), _(topic.idea)),
            captions=("", ""),
            board=view.board._replace(star=self._star, threat=threat, tags=oldest),
            tip=None,
            pausable=False,
        )

    def commands(self) -> list[Command]:
        if self.match.result is None:
            return [Command(CommandId.SKIP, _("Skip"), self._go_on, Place.STRIP)]
        rest = LESSONS[self._number + 1 :]
        if not rest:
            return [Command(CommandId.DONE, _("Done"), Leave)]
        # Translators: a button. {rules} is Memory.
        label = _("Next: {rules}", rules=wording.rules_name(rest[0].rules))
        return [Command(CommandId.SKIP, label, self._go_on)]

    @property
    def _step(self) -> Step:
        """It lasts until O has replied."""
        return self._lesson.steps[(len(self.match.round.moves) - self._given_plies) // 2]

    @property
    def _star(self) -> int | None:
        if self._referee.person_to_move and not self.match.must_pick:
            return self._script.choose(self.match.position)
        return None

    def _note(self) -> str:
        if self.match.result:
            return _(self._lesson.moral)
        if not self._referee.person_to_move:
            return _("Watch O's oldest mark.") if self._step.threat else _("It's O's turn.")
        if self.match.must_pick:
            return _("You have three marks. Pick the one that has been there longest.")
        return _(self._step.text)

    def _go_on(self) -> Request:
        return Play(LessonMode(self._number + 1)) if self._number + 1 < len(LESSONS) else Leave()
