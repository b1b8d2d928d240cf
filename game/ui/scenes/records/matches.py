"""Every match, newest first, and one of them with its rounds."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.arcade.stages import STAGES
from game.engine import Side
from game.i18n import N_, NP_, _, full_date, ngettext, number, pgettext
from game.match import wording
from game.match.events import RoundOver
from game.match.faces import Mood
from game.match.match import ModeName
from game.match.modes.requests import ReviewRound
from game.match.modes.view import Placing, Result
from game.match.records import YOU, describe_run
from game.storage.records import Records, StoredMatch, StoredRound
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.records.faces import as_players
from game.ui.scenes.records.sheet import PagedSheet, Sheet, body_of
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.face import face_of
from game.ui.widgets.people import draw_face
from game.ui.widgets.rounds import RoundTiles
from game.ui.widgets.summary import draw_summary

_FACE = 52
_ONLINE = {Side.X: NP_("player", "Host"), Side.O: NP_("player", "Guest")}
_KINDS = {
    ModeName.LOCAL: NP_("kind of match", "Local"),
    ModeName.COMPUTER: NP_("kind of match", "Computer"),
    ModeName.ONLINE: NP_("kind of match", "Online"),
    ModeName.ARCADE: N_("Arcade"),
    ModeName.RETRY: NP_("kind of match", "Practice"),
}


class MatchesSheet(PagedSheet[StoredMatch]):
    fits = (6, 11)

    def __init__(self, records: Records, open_match: Callable[[StoredMatch], object]) -> None:
        super().__init__(records.count_matches(), records.matches)
        self._open = open_match

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        first = Box(0, body.top + 40, body.width, 68)
        for row, (match, box) in enumerate(self._page(canvas, first, 8)):
            plate(canvas, Control(f"match {row}", box, partial(self._open, match)))
            result, caption = _result(match), f"{full_date(match.last.when)} · {_about(match)}"
            canvas.text(caption, 0, box.y + 19, theme.SMALL, Ink.QUIET, room=box.width - 150)
            if match.party or match.stage:
                _draw_line(canvas, box, result)
            else:
                _draw_sides(canvas, box, result)


class MatchSheet(Sheet):
    def __init__(
        self, match: StoredMatch, rounds: list[StoredRound], review: Callable[[ReviewRound], object]
    ) -> None:
        self._match, self._rounds, self._review = match, rounds, review
        winners = [
            _names(each)[each.winner is Side.O] if each.winner else ""
            for each in (rounds if match.party else ())
        ]
        self._tiles = RoundTiles(rounds, self._review_round, winners)

    def draw(self, canvas: Canvas) -> None:
        when = self._match.last.when
        remark = f"{full_date(when)} {when:%H:%M} · {_about(self._match)}"
        draw_summary(canvas, _result(self._match), remark)
        self._tiles.draw(canvas)

    def _review_round(self, index: int, result: RoundOver) -> None:
        stored = self._rounds[index]
        x, o = _names(stored)
        self._review(ReviewRound(result, stored.side, stored.level, (x, o)))


def _title(result: Result) -> str:
    """Of an arcade run, which has two sides, or of a party."""
    name, size = result.standings[0].player.label, len(result.standings)
    if result.sides:
        return f"{name} · {result.headline}"
    if result.is_decided:
        return ngettext(
            "{name} won a party of {count}", "{name} won a party of {count}", size, name=name
        )
    # Translators: had the most wins in an unfinished party. Avoid a verb that needs a gender.
    return ngettext(
        "{name} led a party of {count}", "{name} led a party of {count}", size, name=name
    )


def _draw_line(canvas: Canvas, box: Box, result: Result) -> None:
    first, y = result.standings[0].player, box.y - 12
    text = canvas.text(_title(result), 0, y, theme.LABEL, room=box.width - 220)
    mood = Mood.GLEEFUL if result.is_decided else Mood.CALM
    draw_face(canvas, first.face, box.left + 40, box.y, _FACE, mood)
    if result.is_decided:
        canvas.icon("trophy", text.left - 24, y, 24, Ink.O)


def _draw_sides(canvas: Canvas, box: Box, result: Result) -> None:
    y = box.y - 12
    canvas.block(Box(0, y, 12, 3), Ink.QUIET)
    for side, (player, wins, place) in zip(Side, result.sides, strict=True):
        out, ink = RIGHT if side is Side.X else LEFT, SIDE_INK[side]
        start = 34 + canvas.text(number(wins), out * 16, y, theme.LABEL, ink, align=out).width
        room = box.width / 2 - start - 44
        text = canvas.text(player.label, out * start, y, theme.LABEL, align=out, room=room)
        mood = (Mood.GLEEFUL if place == 1 else Mood.BEATEN) if result.is_decided else Mood.CALM
        end = start + text.width
        if mood is Mood.GLEEFUL:
            canvas.icon("trophy", out * (end + 22), y, 24, ink)
        if end + 44 < box.width / 2 - 40 - _FACE / 2:  # the longest names need its room
            draw_face(canvas, player.face, out * (box.width / 2 - 40), box.y, _FACE, mood, ink)


def _names(stored: StoredRound) -> list[str]:
    """X's and O's, as the screen had them."""
    names = []
    for side, each in zip(Side, stored.players, strict=True):
        if each.name or each.level or not stored.side:
            names.append(each.label)
        elif side is stored.side:
            names.append(YOU if each.number == 1 else each.label)
        else:
            names.append(_ONLINE[side] if stored.mode is ModeName.ONLINE else stored.alias)
    return names


def _result(match: StoredMatch) -> Result:
    """As its result screen had it."""
    last = match.last
    if match.party:
        competitors, wins, places = zip(*match.party, strict=True)
        players = as_players(competitors)
    else:
        named = zip(as_players(last.players), _names(last), strict=True)
        players = [replace(player, name=name) for player, name in named]
        wins, places = last.score, tuple(1 + (last.champion is side.other) for side in Side)
    if match.stage:
        met = (each.character for each in STAGES if each.character.name == last.alias)
        players[1] = replace(players[1], face=face_of(next(met, STAGES[0].character)))
    rows = tuple(map(Placing, players, wins, places))
    standings = tuple(sorted(rows, key=lambda row: (not row.place, row.place)))
    winner, headline = standings[0].player, _kind(match)
    if match.stage:
        headline = describe_run(match.stage, match.points)
    elif match.is_decided:
        headline = _("You won") if winner.name is YOU else _("{name} won", name=winner.label)
    return Result(headline, standings, () if match.party else rows, is_decided=match.is_decided)


def _kind(match: StoredMatch) -> str:
    return pgettext("kind of match", "Party") if match.party else _(_KINDS[match.last.mode])


def _about(match: StoredMatch) -> str:
    last, about = match.last, [_kind(match)]
    if not match.stage:  # the arcade's rules change from stage to stage
        about.append(wording.rules_name(last.rules))
    if match.assisted:
        # Translators: a hint, the labels or Undo was used in this match.
        about.append(_("assisted"))
    if match.is_saved or not (match.is_decided or match.stage or last.mode is ModeName.RETRY):
        # Translators: said of a match that nobody has won.
        about.append(_("unfinished"))
    elif last.is_walkover:
        # Translators: the match was won because the other player left.
        about.append(_("walkover"))
    return " · ".join(about)
