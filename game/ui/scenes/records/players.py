"""Everyone who has played, and how one of them stands against each rival."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from game.i18n import _, ngettext, number, translated
from game.match.faces import Mood
from game.match.records import YOU, Competitor, ScoreCard, who_leads
from game.storage.records import Records
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.records.faces import face_for
from game.ui.scenes.records.sheet import PagedSheet, body_of
from game.ui.theme import Ink
from game.ui.widgets.buttons import button_row, heading, plate
from game.ui.widgets.chart import draw_figures
from game.ui.widgets.people import draw_face


class PlayersSheet(PagedSheet[tuple[Competitor, ScoreCard]]):
    fits = (6, 8)

    def __init__(
        self, records: Records, open_player: Callable[[Competitor, ScoreCard], object]
    ) -> None:
        super().__init__(records.count_people(), records.people)
        self._is_you = cache(records.is_you)
        self._open = open_player

    def draw(self, canvas: Canvas) -> None:
        body, columns = body_of(canvas), 2 if canvas.tall else 3
        pitch = body.height * columns / self.fits[canvas.tall]
        first = Box(0, body.top + pitch / 2, body.width, pitch - 12)
        shown = self._page(canvas, first, 12, columns)
        for spot, ((player, tally), box) in enumerate(shown):
            self._draw_card(canvas, box, f"player {spot}", player, tally)
        if not shown:
            canvas.text(_("There are no players here yet."), 0, body.y, ink=Ink.QUIET)

    def _draw_card(
        self, canvas: Canvas, box: Box, id_: str, player: Competitor, tally: ScoreCard
    ) -> None:
        ink = plate(canvas, Control(id_, box, partial(self._open, player, tally)))
        draw_face(canvas, face_for(player), box.x, box.top + 48, 76)
        name = translated(YOU if self._is_you(player) else player.label)
        canvas.text(name, box.x, box.top + 106, theme.MENU, ink, room=box.width - 24)
        bar = Box(box.x, box.bottom - 64, box.width - 48, 8)
        _draw_bar(canvas, bar, tally.rounds_won, tally.ties, tally.rounds_lost)
        # Translators: rounds, on a player's card. "Won: 3, lost: 2" is fine, and needs no plural.
        rounds = _("{won:,} won, {lost:,} lost", won=tally.rounds_won, lost=tally.rounds_lost)
        y = box.bottom - 32
        canvas.paragraph(rounds, Box(box.x - 36, y, box.width - 104, 53), theme.SMALL, Ink.QUIET)
        cups = canvas.text(number(tally.matches_won), box.right - 24, y, ink=Ink.O, align=RIGHT)
        canvas.icon("trophy", cups.left - 18, y, 22, Ink.O)


class PlayerSheet(PagedSheet[tuple[Competitor, ScoreCard]]):
    fits, arrows_below = (4, 8), -36

    def __init__(
        self, records: Records, player: Competitor, tally: ScoreCard, choices: Sequence[Choice]
    ) -> None:
        super().__init__(records.count_rivals(player), partial(records.rivals, player))
        self._player, self._tally, self._choices = player, tally, choices
        self._is_you = records.is_you(player)

    def draw(self, canvas: Canvas) -> None:
        body, tally = body_of(canvas), self._tally
        heading(canvas, translated(YOU if self._is_you else self._player.label), body.top - 106)
        figures = {
            _("Matches won"): _("{won:,} of {all:,}", won=tally.matches_won, all=tally.matches),
            _("Rounds won"): _("{won:,} of {all:,}", won=tally.rounds_won, all=tally.rounds),
        }
        draw_figures(canvas, Box(50, body.top - 24, body.width - 100, 84), figures)
        draw_face(canvas, face_for(self._player), body.left + 44, body.top - 24, 88)
        choices = [each._replace(label=_(each.label)) for each in self._choices]
        button_row(canvas, Box(0, body.bottom + 24, body.width, 50), choices)
        for (rival, results), box in self._page(canvas, Box(0, body.top + 72, body.width, 84), 7):
            self._draw_rivalry(canvas, box, rival, results)

    def _draw_rivalry(self, canvas: Canvas, box: Box, rival: Competitor, tally: ScoreCard) -> None:
        canvas.frame(box)
        lead = who_leads(tally, self._player, rival, self._is_you)
        canvas.paragraph(lead, Box(box.x - 36, box.y - 13, box.width - 96, 53))
        bar = Box(box.x - 36, box.bottom - 19, box.width * 0.45, 8)
        won, lost = tally.lead
        mood = Mood.SMUG if lost > won else Mood.WORRIED if lost < won else Mood.CALM
        draw_face(canvas, face_for(rival), box.right - 46, box.y, 64, mood)
        _draw_bar(canvas, bar, won, 0 if tally.matches else tally.ties, lost)
        wins = ngettext("{count:,} won", "{count:,} won", won)
        losses = ngettext("{count:,} lost", "{count:,} lost", lost)
        canvas.text(wins, bar.left - 14, bar.y, theme.SMALL, Ink.X, align=RIGHT)
        canvas.text(losses, bar.right + 14, bar.y, theme.SMALL, Ink.O, align=LEFT)


def _draw_bar(canvas: Canvas, box: Box, won: int, tied: int, lost: int) -> None:
    left = box.left
    for count, ink in ((won, Ink.X), (tied, Ink.EDGE), (lost, Ink.O)):
        if width := round(box.width * count / max(1, won + tied + lost)):
            canvas.block(Box(left + width / 2, box.y, width, box.height), ink)
            left += width
