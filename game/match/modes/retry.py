"""Try Again From Here: one round against the computer, from the middle of a reviewed one."""

from dataclasses import replace
from functools import partial

from game.ai.opponent import Level, Opponent
from game.engine import Outcome, Round, Side, evaluate
from game.match.match import Match, ModeName, Snapshot
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, Context, Leave, Mode, Place, ReviewRound
from game.match.modes.view import Ending, View, card, standard_view
from game.match.recording import Seating
from game.match.referee import Referee


class RetryMode(Mode):
    player: Side

    def __init__(
        self, given: Round, side: Side, level: Level, context: Context, dealt: int = 0
    ) -> None:
        """The first `dealt` of the given moves were nobody's own, and stay so."""
        name, rating = context.preferences().x_name, context.ratings(given.rules).now
        self.match = Match(given.rules)
        self.player = side
        self._given, self._deal = given, given.moves[:dealt]
        self._names = {side: name, side.other: "Computer"}
        names = self._names[Side.X], self._names[Side.O]
        self.seating = Seating(ModeName.RETRY, side, level, names=names)
        self._level = level
        self._referee = Referee(self.match, {side.other: Opponent(level, context.random, rating)})
        self._assists = Assists(self._referee, len(given.moves))

    def start(self) -> None:
        self.match.restore(Snapshot(self._given, assisted=True, deal=self._deal))

    def choose(self, cell: int) -> None:
        self._referee.choose(cell)

    def update(self, seconds: float) -> None:
        if self.match.result is None:  # a tie stays on the board
            self._referee.update(seconds)

    def saved(self) -> None:
        """Practice is not kept for Continue."""

    def view(self) -> View:
        match = self.match
        view = standard_view(match, self._names, self.player)
        note = "The board is full." if view.ending is Ending.TIE else view.note
        at_the_start = view.my_turn and match.round == self._given
        if at_the_start and evaluate(match.position).outcome is Outcome.LOSS:
            note = "You can only win from here if the computer makes a mistake."
        cards = {side: card(match, side, self._names[side]) for side in Side}
        computer = self.player.other
        cards[computer] = cards[computer]._replace(footer=self._level.value.title())
        captions = view.captions[0], f"From move {len(self._given.moves) + 1:,}"
        view = replace(view, note=note, panels=tuple(cards.values()), captions=captions)
        return self._assists.add_to(view)

    def commands(self) -> list[Command]:
        result, commands = self.match.result, self._assists.commands()
        commands.append(
            Command("reset", "Try Again", self.start, Place.BUTTON if result else Place.MENU)
        )
        if result:
            review = partial(ReviewRound, result, self.player, self._level, self.seating.names)
            commands.append(Command("review", "Review", review, Place.STRIP))
        return [*commands, Command("done", "Back to Review", Leave)]
