"""A match against the computer. The player is X."""

from dataclasses import replace
from functools import partial

from game.ai.opponent import FIXED_LEVELS, LEVEL_RATINGS, Level, Opponent
from game.ai.rating import RATED_RULES, Ratings
from game.engine import Side
from game.i18n import N_, _
from game.match import wording
from game.match.events import Event, Restored, RoundOver, RoundStarted
from game.match.faces import LEVEL_FACES, free_face
from game.match.match import ModeName
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, CommandId, Context, Mode, Place, Question
from game.match.modes.requests import Play, review_command
from game.match.modes.standard import Seats, card, greeted, match_result, standard_view
from game.match.modes.view import View
from game.match.recording import SavedGame, Seating
from game.match.referee import COUNTDOWN_SECONDS, FIRST_COUNTDOWN_SECONDS, Referee
from game.match.roster import Player
from game.match.terms import Terms

_CLEAR_STEP = 100  # a level must be rated this far above the player to be a step up
_WIPE = Question(N_("Reset Game?"), N_("The board and the score are cleared."))


def against(level: Level, side: Side, owner: Player) -> Seats:
    """The player on `side`, and the computer with its level's face."""
    face = LEVEL_FACES[level]
    owner = Player(owner.id, owner.name, free_face(owner.face, {face}))
    computer = Player(side.other.value, wording.LEVEL_NAMES[level], face)
    return {each: owner if each is side else computer for each in Side}


class ComputerMode(Mode):
    player: Side

    def __init__(
        self,
        terms: Terms,
        level: Level,
        context: Context,
        resumed: SavedGame | None = None,
        is_first_ever: bool = False,
    ) -> None:
        self.match = match = terms.match(context.dealer)
        self.player = Side.X
        self.resumed = resumed
        self._level = level
        self._context = context
        self._name = resumed.owner if resumed else context.preferences().x_name
        self._seats = against(level, Side.X, context.owner(Side.X, self._name))
        self._computer = Opponent(level, context.random)
        self._ratings = Ratings()  # the player's
        self._rating_before = resumed.rating_before if resumed else None  # as the match began
        self._referee = Referee(match, {Side.O: self._computer})
        if is_first_ever:
            self._referee.countdown_seconds = FIRST_COUNTDOWN_SECONDS
        self._assists = Assists(self._referee)
        match.listen(self._hear)

    @property
    def seating(self) -> Seating:
        return Seating.solo(ModeName.COMPUTER, self._name, self._level)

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
            ModeName.COMPUTER,
            snapshot,
            self._level,
            opening_ceded=ceded,
            owner=self._name,
            rating_before=self._rating_before,
        )

    def view(self) -> View:
        match, referee = self.match, self._referee
        seats, countdown = self._seats, referee.countdown_left
        clocks, advice = {Side.X: referee.clock_left}, self._assists.advice()
        view = standard_view(match, seats, Side.X, clocks, recap=referee.recap, advice=advice)
        computer = card(match, Side.O, seats[Side.O], countdown)
        computer = computer._replace(footer=_("Computer"), slips=None)  # it never slips
        view = replace(view, panels=(view.panels[0], computer))
        news = self._rating_news
        if match.champion:
            result = match_result(match, seats, match.champion, Side.X)
            return replace(view, result=result._replace(news=news))
        if match.result and news:
            return replace(view, captions=(news, view.captions[1]))
        if countdown is not None and not advice.note:
            note = _("Make the first move, or the computer will.")
            # Translators: above the computer's card: it moves first if you wait. About 20 letters.
            return replace(view, note=note, captions=(view.captions[0], _("Starts if you wait")))
        return greeted(view, match, self.seating, self._context.who_leads)

    def commands(self) -> list[Command]:
        match, commands = self.match, self._assists.commands()
        place = Place.BUTTON if match.result else Place.MENU
        if match.champion:
            commands.append(Command(CommandId.NEXT, _("Rematch"), match.rematch))
            won = match.champion is self.player
            ratings = self._ratings.now, self._rating_before or self._ratings.now
            level = _next_level(self._level, won, max(ratings) if won else min(ratings))
            # Translators: a button. {level} is the name of a level, such as Expert.
            label = _("Try {level}", level=wording.level_name(level))
            commands.append(Command(CommandId.LEVEL, label, partial(self._play_level, level)))
        elif match.result:
            commands.append(Command(CommandId.NEXT, _("Next Round"), match.next_round))
        elif self._referee.can_cede_opening:
            commands.append(
                # Translators: a button that lets the computer make the first move.
                Command(CommandId.CEDE, _("Computer Starts"), self._referee.cede_opening)
            )
        if match.result or match.rounds:
            commands.append(review_command(match, self._seats.values(), self.player, self._level))
        place = (Place.STRIP if match.champion else place) | Place.MENU
        question = _WIPE if self._is_under_way else None
        return [*commands, Command(CommandId.RESET, _("Reset Game"), match.reset, place, question)]

    def _play_level(self, level: Level) -> Play:
        return Play(ComputerMode(Terms.of(self.match.snapshot()), level, self._context))

    @property
    def _is_under_way(self) -> bool:
        match = self.match
        return (match.is_begun or any(match.score.values())) and not match.champion

    def _follow_preferences(self) -> None:
        preferences = self._context.preferences()
        self._referee.set_timers(preferences.countdown, preferences.turn_clock or None)

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundOver):
            self._referee.countdown_seconds = COUNTDOWN_SECONDS
        if self._level is Level.ADAPTIVE:
            self._follow_rating(event)

    def _follow_rating(self, event: Event) -> None:
        """Sets the computer's strength, and keeps up with the rating, which the recorder stores."""
        match = self.match
        if isinstance(event, RoundStarted | Restored):
            self._ratings = self._context.ratings(self._name, match.rules)
            self._computer.rating = self._ratings.now
            if isinstance(event, RoundStarted) and not (match.first_to and match.rounds):
                self._rating_before = None
        elif isinstance(event, RoundOver) and match.rules in RATED_RULES and not match.assisted:
            self._rating_before = self._rating_before or self._ratings.now
            self._ratings = self._ratings.after(won=event.winner is self.player)

    @property
    def _rating_news(self) -> str:
        """Told once, when the match is over. An endless match tells it after each round."""
        match, now = self.match, self._ratings.now
        is_rated = self._level is Level.ADAPTIVE and match.rules in RATED_RULES
        if not (is_rated and match.result and (match.champion or not match.first_to)):
            return ""
        if self._rating_before is None or (match.assisted and not match.first_to):
            # Translators: the player used a hint or Undo. Above a card: about 24 letters.
            return _("Not rated: help used")
        # Translators: {change} is a number with its sign, such as +12.
        return _("Rating {rating} ({change})", rating=now, change=f"{now - self._rating_before:+}")


def _next_level(level: Level, won: bool, rating: int) -> Level:
    """A step up after a win, and down after a loss. Past either end is the adaptive level."""
    if level is Level.ADAPTIVE:
        below = sum(each <= rating + won * _CLEAR_STEP for each in LEVEL_RATINGS.values())
        return FIXED_LEVELS[below if won else max(0, below - 1)]
    step = FIXED_LEVELS.index(level) + (1 if won else -1)
    return FIXED_LEVELS[step] if 0 <= step < len(FIXED_LEVELS) else Level.ADAPTIVE
