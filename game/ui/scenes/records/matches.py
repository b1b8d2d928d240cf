"""Every match, newest first, and one of them with its rounds."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine import Side
from game.match.events import RoundOver, Standing, places_by
from game.match.faces import face_from_name
from game.match.match import ModeName
from game.match.modes.requests import ReviewRound
from game.match.modes.view import Placing, Result
from game.match.records.stored_match import StoredMatch
from game.match.records.wording import NAMELESS
from game.match.roster import Player
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.records.sheet import Sheet, body_of
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.rounds import RoundTiles
from game.ui.widgets.summary import draw_summary

_KINDS = {
    ModeName.LOCAL: "Couch",
    ModeName.COMPUTER: "Computer",
    ModeName.ONLINE: "Online",
    ModeName.ARCADE: "Arcade",
    ModeName.RETRY: "Practice",
}


class MatchesSheet(Sheet):
    fits = (6, 11)

    def __init__(
        self, matches: Sequence[StoredMatch], open_match: Callable[[StoredMatch], object]
    ) -> None:
        super().__init__(len(matches))
        self._matches = matches
        self._open = open_match

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        box = Box(0, body.top + 40, body.width, 68)
        for row, index in enumerate(self._page(canvas, body.bottom + 24)):
            match = self._matches[-1 - index]
            plate(canvas, Control(f"match {row}", box, partial(self._open, match)))
            _draw_row(canvas, box, match)
            box = box.below(8)


class MatchSheet(Sheet):
    def __init__(self, match: StoredMatch, review: Callable[[ReviewRound], object]) -> None:
        super().__init__()
        self._match, self._review = match, review
        names, podium = _names(match), _podium(match)
        winners = [
            (each.names[each.winner is Side.O] or NAMELESS) if each.winner else ""
            for each in (match.rounds if podium else ())
        ]
        self._tiles = RoundTiles(match.rounds, self._review_round, winners)
        winner = match.decider.winner if match.decider else None
        headline = _kind(match)
        if winner:
            headline = f"{podium[0].name if podium else names[winner is Side.O]} won"
        self._remark = f"{match.last.when:%Y-%m-%d %H:%M} · {_about(match)}"
        places = match.decider.places if match.decider else ()
        table = podium or list(map(Standing, names, match.score))
        if not podium:
            places = tuple(1 + (winner is side.other) for side in Side)
        elif len(places) != len(podium):
            places = places_by([-wins for _, wins in podium])
        rows = tuple(
            Placing(Player(name, name, face_from_name(name)), wins, place)
            for (name, wins), place in zip(table, places, strict=True)
        )
        self._result = Result(headline, rows, () if podium else rows)

    def draw(self, canvas: Canvas) -> None:
        draw_summary(canvas, self._result, self._remark)
        self._tiles.draw(canvas)

    def _review_round(self, index: int, result: RoundOver) -> None:
        stored = self._match.rounds[index]
        self._review(ReviewRound(result, stored.side, stored.level))


def _draw_row(canvas: Canvas, box: Box, match: StoredMatch) -> None:
    y, below = box.y - 12, box.y + 19
    winner = match.decider.winner if match.decider else None
    canvas.text(f"{match.last.when:%Y-%m-%d} · {_about(match)}", 0, below, theme.SMALL, Ink.QUIET)
    if podium := _podium(match):
        verb = "won" if winner else "led"
        title = f"{podium[0].name} {verb} a party of {len(podium)}"
        text = canvas.text(title, 0, y, theme.LABEL, room=box.width - 100)
        if winner:
            canvas.icon("trophy", text.left - 24, y, 24, Ink.O)
        return
    canvas.block(Box(0, y, 12, 3), Ink.QUIET)
    for side, name, score in zip(Side, _names(match), match.score, strict=True):
        out, ink = RIGHT if side is Side.X else LEFT, SIDE_INK[side]
        start = 34 + canvas.text(f"{score:,}", out * 16, y, theme.LABEL, ink, align=out).width
        room = box.width / 2 - start - 44
        text = canvas.text(name, out * start, y, theme.LABEL, align=out, room=room)
        if side is winner:
            canvas.icon("trophy", out * (start + text.width + 22), y, 24, ink)


def _kind(match: StoredMatch) -> str:
    return _KINDS[match.last.mode] if match.last.party is None else "Party"


def _about(match: StoredMatch) -> str:
    parts = [_kind(match)]
    if match.last.mode is not ModeName.ARCADE:  # whose rules change from stage to stage
        parts.append(match.last.rules.value.title())
    return " · ".join([*parts, "assisted"] if match.assisted else parts)


def _names(match: StoredMatch) -> tuple[str, str]:
    x, o = match.last.players
    return x.name or NAMELESS, o.name or NAMELESS


def _podium(match: StoredMatch) -> list[Standing]:
    standings = () if match.last.party is None else match.standings
    return [Standing(name or NAMELESS, wins) for name, wins in standings]
