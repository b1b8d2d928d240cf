"""Try Again From Here: one round against the computer, from the middle of a reviewed one."""

from dataclasses import replace

from game.ai.opponent import Level, Opponent
from game.engine import Outcome, Round, Side, evaluate
from game.i18n import _
from game.match.match import Match, ModeName, Snapshot
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, CommandId, Context, Mode, Place
from game.match.modes.requests import Leave, review_command
from game.match.modes.standard import standard_view
from game.match.modes.view import Ending, View
from game.match.recording import Seating
from game.match.referee import Referee
from game.training.computer import against


class RetryMode(Mode):
    player: Side

    def __init__(
        self, given: Round, side: Side, level: Level, context: Context, dealt: int = 0
    ) -> None:
        """The first `dealt` of the given moves were nobody's own, and stay so."""
        self._name = context.preferences().x_name
        rating = context.ratings(self._name, given.rules).now
        self.match = Match(given.rules)
        self.player = side
        self._given, self._deal = given, given.moves[:dealt]
        self._seats = against(level, side, context.owner(side))
        self._level = level
        self._referee = Referee(self.match, {side.other: Opponent(level, context.random, rating)})
        self._assists = Assists(self._referee, len(given.moves))

    @property
    def seating(self) -> Seating:
        return Seating.solo(ModeName.RETRY, self._name, self._level, self.player)

    def start(self) -> None:
        self.match.restore(Snapshot(self._given, assisted=True, deal=self._deal))

    def choose(self, cell: int) -> None:
        self._referee.choose(cell)

    def update(self, seconds: float) -> None:
        if self.match.result is None:  # a tie stays on the board
            self._referee.update(seconds)

    def view(self) -> View:
        match, advice, recap = self.match, self._assists.advice(), self._referee.recap
        view = standard_view(match, self._seats, self.player, recap=recap, advice=advice)
        at_the_start = view.my_turn and match.round == self._given and not advice.note
        if view.ending is Ending.TIE:
            view = view.saying(_("The board is full."))
        elif at_the_start and evaluate(match.position).outcome is Outcome.LOSS:
            view = view.saying(_("You can only win from here if the computer makes a mistake."))
        return replace(
            view,
            captions=(view.captions[0], _("From move {move:,}", move=len(self._given.moves) + 1)),
        )

    def commands(self) -> list[Command]:
        result, commands = self.match.result, self._assists.commands()
        commands.append(
            Command(
                CommandId.RESET, _("Try Again"), self.start, Place.BUTTON if result else Place.MENU
            )
        )
        if result:
            review = review_command(self.match, self._seats.values(), self.player, self._level)
            commands.append(review._replace(place=Place.STRIP))
        return [*commands, Command(CommandId.DONE, _("Back to Review"), Leave)]
