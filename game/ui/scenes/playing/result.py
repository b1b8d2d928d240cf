"""The end of a match: the winning line is seen first, and then the result takes the board's place.

It is a state of the board's screen, so a mode's commands and an opponent's news work as before.
"""

import math
from collections.abc import Iterator

from game.engine import Side
from game.match.events import RoundOver, Standing
from game.match.modes.mode import Mode, ReviewRound
from game.match.modes.view import Card, Ending, Tone, View, standard_view
from game.match.recording import Recordable, Seating
from game.storage.history import History
from game.ui.render.canvas import Canvas
from game.ui.services import Services
from game.ui.widgets.rounds import RoundTiles
from game.ui.widgets.summary import Summary, draw_confetti, draw_summary, draw_trophy

LINE_SECONDS = 1.4


class Result:
    def __init__(self, ui: Services, mode: Mode, history: History) -> None:
        self._ui, self._mode, self._history = ui, mode, history
        self._decider: RoundOver | None = None
        self._age = 0.0
        self._is_recalled = False
        self._lead = ""
        self._prebaking: Iterator[None] = iter(())
        self._tiles = RoundTiles([], self._review)

    @property
    def is_due(self) -> bool:
        return bool(self._standings)

    @property
    def is_shown(self) -> bool:
        return self._age >= LINE_SECONDS and self._decider is self._mode.match.result is not None

    def update(self, seconds: float, in_front: bool) -> None:
        match = self._mode.match
        decider = match.result if match.result and self.is_due else None
        if decider is not self._decider:
            self._decider, self._age, self._lead = decider, 0.0, ""
            self._is_recalled = False
            self._tiles = RoundTiles(list(match.rounds), self._review)
            self._prebaking = self._prebake()
        if decider is None:
            return
        next(self._prebaking, None)
        was_shown = self.is_shown
        self._age += seconds
        if self.is_shown and not was_shown:
            self._ui.wake()
            if in_front and not self._ui.settings.reduced_motion:
                self._ui.screen.fade_in()
        if not self._is_recalled and self._history.records:
            self._recall()

    def draw(self, canvas: Canvas, view: View) -> None:
        summary = self._summary(view)
        draw_summary(canvas, summary)
        if view.ending is not Ending.LOST:
            still = self._ui.settings.reduced_motion
            draw_confetti(canvas, summary, math.inf if still else self._age - LINE_SECONDS)
        self._tiles.draw(canvas)

    def _prebake(self) -> Iterator[None]:
        """Bakes the screen a part at each step while the line is shown, the slowest part first."""
        canvas, summary = Canvas(self._ui.screen.art), self._summary(self._mode.view())
        draw_trophy(canvas, summary)
        yield
        draw_summary(canvas, summary)
        yield
        draw_confetti(canvas, summary, math.inf)
        yield
        self._tiles.draw(canvas)

    @property
    def _seating(self) -> Seating | None:
        mode = self._mode
        return mode.seating if mode.match.champion and isinstance(mode, Recordable) else None

    @property
    def _standings(self) -> tuple[Standing, ...]:
        return seating.final_standings(self._mode.match) if (seating := self._seating) else ()

    def _summary(self, view: View) -> Summary:
        match, seating, player = self._mode.match, self._seating, self._mode.player
        assert seating and match.champion
        names = {card.side: card.name for card in view.panels if isinstance(card, Card)}
        winner = seating.party[0].name if seating.party else names[match.champion]
        news = view.note
        if match.position.is_over:  # the small board shows how it ended
            news = news.removeprefix(standard_view(match, names, player).note).strip()
        if isinstance(view.tone, Tone):  # the headline is not about the round
            news = f"{view.headline}. {news}"
        return Summary(
            "You win" if match.champion is player else f"{winner} wins",
            match.champion,
            (names[Side.X], names[Side.O]),
            (match.score[Side.X], match.score[Side.O]),
            seating.party or (),
            self._lead,
            news,
            seating.places,
        )

    def _recall(self) -> None:
        """What only the history knows: who leads, and who won each round of a party."""
        self._is_recalled, stored = True, self._history.last_match()
        if stored and stored.is_party:
            self._tiles = RoundTiles(list(stored.rounds), self._review)
        elif seating := self._seating:
            self._lead = self._history.lead(seating)
        self._ui.wake()

    def _review(self, index: int, result: RoundOver) -> None:
        level = seating.level if (seating := self._seating) else None
        self._ui.nav.open(ReviewRound(result, self._mode.player, level))
