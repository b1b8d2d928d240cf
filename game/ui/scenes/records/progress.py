"""How one player is coming on: streaks, ratings, and the quality of their moves."""

from game.ai.rating import RATED_RULES
from game.i18n import _, number
from game.match import wording
from game.match.records import Competitor, ScoreCard
from game.storage.store import Store
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.scenes.records.sheet import Sheet, body_of
from game.ui.theme import Ink
from game.ui.widgets.chart import draw_figures, draw_ratings, draw_shares


class ProgressSheet(Sheet):
    def __init__(self, store: Store, player: Competitor) -> None:
        progress = store.progress(player.recorded_name)
        self._ratings = {rules: progress.ratings(rules) for rules in RATED_RULES}
        self._form = store.records.form(player)
        self._rounds = (store.records.card_of(player) or ScoreCard()).rounds

    def draw(self, canvas: Canvas) -> None:
        body, form = body_of(canvas), self._form
        figures = {
            _("Rounds"): number(self._rounds),
            _("Winning streak"): number(form.streak),
            _("Best streak"): number(form.best_streak),
        }
        draw_figures(canvas, Box(0, body.top + 44, body.width, 84), figures)
        boxes = Box(0, body.top + 194, body.width, 196).grid(4, 1 if canvas.tall else 2, 12)
        for (rules, ratings), box in zip(self._ratings.items(), boxes, strict=False):
            title = _("{rules} rating", rules=wording.rules_name(rules))
            draw_ratings(canvas, box, title, ratings)
        best, slips = form.best_moves, form.slips
        # Translators: a chart of how many of your moves were the best ones.
        draw_shares(canvas, boxes[2], _("Best moves"), best.overall, best.trend, Ink.X)
        draw_shares(canvas, boxes[3], _("Slips in Memory"), slips.overall, slips.trend, Ink.O)
