"""A match on this machine: two people on a couch, or one against the computer."""

from dataclasses import replace
from functools import partial

from game.ai.opponent import FIXED_LEVELS, LEVEL_RATINGS, Level, Opponent
from game.ai.rating import RATED_RULES, Ratings
from game.engine import Side
from game.match.events import Event, Restored, RoundOver, RoundStarted
from game.match.match import ModeName
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, Context, Mode, Place, Play, Question, ReviewRound
from game.match.modes.view import View, card, standard_view
from game.match.recording import SavedGame, Seating
from game.match.referee import Referee
from game.match.terms import Terms

_WIPE = Question("Reset Game?", "The board and the score are cleared.")


class OfflineMode(Mode):
    def __init__(
        self,
        terms: Terms,
        level: Level | None,
        context: Context,
        resumed: SavedGame | None = None,
        names: tuple[str, str] | None = None,
    ) -> None:
        """With a `level`, the computer is O. With no `names`, those of the preferences play."""
        self.match = match = terms.match(context.dealer)
        self.player = Side.X if level else None
        self.resumed = resumed
        self._level = level
        self._names = names
        self._context = context
        self._preferences = context.preferences
        self._computer = Opponent(level, context.random) if level else None
        self._read_ratings = context.ratings
        self._ratings = Ratings()  # the player's, as this round began
        self._rating_news = ""
        self._referee = Referee(match, {Side.O: self._computer} if self._computer else {})
        self._assists = Assists(self._referee)
        self._last_result: RoundOver | None = None
        match.listen(self._hear)

    @property
    def seating(self) -> Seating:
        preferences = self._preferences()
        if self._level:
            names = preferences.x_name, "Computer"
            return Seating(ModeName.COMPUTER, Side.X, self._level, names=names)
        return Seating(
            ModeName.LOCAL, names=self._names or (preferences.x_name, preferences.o_name)
        )

    def start(self) -> None:
        self._follow_preferences()
        if self.resumed:
            self._referee.opening_ceded = self.resumed.opening_ceded
            self.match.restore(self.resumed.snapshot)
        else:
            self.match.start()

    def choose(self, cell: int) -> None:
        self._referee.choose(cell)

    def update(self, seconds: float) -> None:
        self._follow_preferences()
        self._referee.update(seconds)
        self._assists.update()

    def saved(self) -> SavedGame | None:
        if not self._is_under_way:
            return None
        snapshot, ceded = self.match.snapshot(), self._referee.opening_ceded
        return SavedGame(
            self.seating.mode,
            snapshot,
            self._level,
            opening_ceded=ceded,
            names=None if self._level else self.seating.names,
        )

    def view(self) -> View:
        match, referee = self.match, self._referee
        names = dict(zip(Side, self.seating.names, strict=True))
        clocks = {match.to_move: referee.clock_left, match.to_move.other: referee.countdown_left}
        view = standard_view(match, names, self.player, clocks)
        if self._level:
            computer = card(match, Side.O, names[Side.O], clocks[Side.O])
            level = self._level.value.title()
            computer = computer._replace(footer=level, slips=None)  # it never slips
            view = replace(view, panels=(view.panels[0], computer))
        if match.result and self._rating_news:
            view = replace(view, note=f"{view.note} {self._rating_news}")
        if referee.countdown_left is not None:
            view = replace(view, note="Make the first move, or the computer will.")
        return self._assists.add_to(view)

    def commands(self) -> list[Command]:
        match, commands = self.match, self._assists.commands()
        place = Place.BUTTON if match.result else Place.MENU
        if match.champion:
            commands.append(Command("next", "Rematch", match.rematch))
            if self._level:
                level = _next_level(self._level, match.champion is self.player, self._ratings.now)
                label = f"Try {level.value.title()}"
                commands.append(Command("level", label, partial(self._play_level, level)))
        elif match.result:
            commands.append(Command("next", "Next Round", match.next_round))
        elif self._referee.can_cede_opening:
            commands.append(Command("cede", "Computer Opens", self._referee.cede_opening))
        if result := match.result or self._last_result:
            review = partial(ReviewRound, result, self.player, self._level)
            label = "Review" if match.result else "Review Last Round"
            commands.append(Command("review", label, review, place))
        question = _WIPE if self._is_under_way else None
        return [
            *commands,
            Command("reset", "Reset Game", match.reset, place | Place.MENU, question),
        ]

    def _play_level(self, level: Level) -> Play:
        return Play(OfflineMode(Terms.of(self.match.snapshot()), level, self._context))

    @property
    def _is_under_way(self) -> bool:
        match = self.match
        return (match.is_begun or any(match.score.values())) and not match.champion

    def _follow_preferences(self) -> None:
        preferences = self._preferences()
        self._referee.set_timers(preferences.countdown, preferences.turn_clock or None)

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundOver):
            self._last_result = event
        if self._computer and self._level is Level.ADAPTIVE:
            self._follow_rating(self._computer, event)

    def _follow_rating(self, computer: Opponent, event: Event) -> None:
        """The recorder stores the rating. Here it sets the next round's strength, and is told."""
        match = self.match
        if isinstance(event, RoundStarted | Restored):
            self._ratings, self._rating_news = self._read_ratings(match.rules), ""
            computer.rating = self._ratings.now
        elif isinstance(event, RoundOver) and match.rules in RATED_RULES:
            before = self._ratings.now
            after = self._ratings.after(won=event.winner is self.player).now
            moved = f"Your rating: {after} ({after - before:+})."
            self._rating_news = "An assisted round is not rated." if match.assisted else moved


def _next_level(level: Level, won: bool, rating: int) -> Level:
    """A step up after a win, and down after a loss. Past either end is the adaptive level."""
    if level is Level.ADAPTIVE:
        below = sum(each <= rating for each in LEVEL_RATINGS.values())
        return FIXED_LEVELS[below if won else max(0, below - 1)]
    step = FIXED_LEVELS.index(level) + (1 if won else -1)
    return FIXED_LEVELS[step] if 0 <= step < len(FIXED_LEVELS) else Level.ADAPTIVE
