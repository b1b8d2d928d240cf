"""Every match, newest first, and one of them with its rounds."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from msgspec.structs import replace

from game.engine import Side
from game.i18n import N_, NP_, _, full_date, language, ngettext, number, pgettext
from game.match import wording
from game.match.characters import Mood
from game.match.events import RoundOver, places_by
from game.match.match import ModeName
from game.match.modes.requests import ReviewRound
from game.match.modes.view import Placing, Result
from game.match.records.stored_match import StoredMatch
from game.match.records.stored_round import Competitor
from game.match.records.wording import shown_names
from game.match.roster import FaceOf
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.records.faces import as_players
from game.ui.scenes.records.sheet import Sheet, body_of
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.people import draw_face
from game.ui.widgets.rounds import RoundTiles
from game.ui.widgets.summary import draw_summary

_FACE = 52
_KINDS = {
    ModeName.LOCAL: NP_("kind of match", "Couch"),
    ModeName.COMPUTER: NP_("kind of match", "Computer"),
    ModeName.ONLINE: NP_("kind of match", "Online"),
    ModeName.ARCADE: N_("Arcade"),
    ModeName.RETRY: NP_("kind of match", "Practice"),
}


class MatchesSheet(Sheet):
    fits = (6, 11)

    def __init__(
        self,
        matches: Sequence[StoredMatch],
        face_of: FaceOf,
        open_match: Callable[[StoredMatch], object],
    ) -> None:
        self._matches = list(matches)
        super().__init__(len(matches))
        self._summary = _cached_summary(face_of)
        self._open = open_match

    def draw(self, canvas: Canvas) -> None:
        body = body_of(canvas)
        box = Box(0, body.top + 40, body.width, 68)
        for row, index in enumerate(self._page(canvas, body.bottom + 24)):
            match = self._matches[-1 - index]
            plate(canvas, Control(f"match {row}", box, partial(self._open, match)))
            result, about = self._summary(match, language())
            caption = f"{full_date(match.last.when)} · {about}"
            canvas.text(caption, 0, box.y + 19, theme.SMALL, Ink.QUIET, room=box.width - 150)
            (_draw_sides if result.sides else _draw_party)(canvas, box, result)
            box = box.below(8)


class MatchSheet(Sheet):
    def __init__(
        self, match: StoredMatch, face_of: FaceOf, review: Callable[[ReviewRound], object]
    ) -> None:
        super().__init__()
        self._rounds, self._review = list(match.rounds), review
        winners = [
            shown_names(each)[each.winner is Side.O] if each.winner else ""
            for each in (match.rounds if match.is_party else ())
        ]
        self._tiles = RoundTiles(self._rounds, self._review_round, winners)
        self._match, self._summary = match, _cached_summary(face_of)

    def draw(self, canvas: Canvas) -> None:
        (result, about), when = self._summary(self._match, language()), self._match.last.when
        draw_summary(canvas, result, f"{full_date(when)} {when:%H:%M} · {about}")
        self._tiles.draw(canvas)

    def _review_round(self, index: int, result: RoundOver) -> None:
        stored = self._rounds[index]
        x, o = shown_names(stored)
        self._review(ReviewRound(result, stored.side, stored.level, (x, o)))


def _draw_party(canvas: Canvas, box: Box, result: Result) -> None:
    first, size, y = result.standings[0].player, len(result.standings), box.y - 12
    # Translators: had the most wins in an unfinished party. Avoid a verb that needs a gender.
    title = ngettext(
        "{name} led a party of {count}", "{name} led a party of {count}", size, name=first.label
    )
    if result.is_decided:
        title = ngettext(
            "{name} won a party of {count}", "{name} won a party of {count}", size, name=first.label
        )
    text = canvas.text(title, 0, y, theme.LABEL, room=box.width - 220)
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


def _cached_summary(face_of: FaceOf) -> Callable[[StoredMatch, str], tuple[Result, str]]:
    """By match and language, since a match can be very long."""
    return cache(lambda match, _language: _summary(match, face_of))


def _summary(match: StoredMatch, face_of: FaceOf) -> tuple[Result, str]:
    """As its result screen had it, and what kind of match it was."""
    last = match.last
    if match.is_party:
        table = match.standings
        players = as_players([Competitor(name) for name, _wins in table], face_of)
        scores, places = [wins for _name, wins in table], last.places
        if len(places) != len(table):
            places = places_by([-wins for wins in scores])
    else:
        players, scores = as_players(last.players, face_of), list(match.score)
        players = [replace(p, name=n) for p, n in zip(players, shown_names(last), strict=True)]
        places = tuple(1 + (last.match_winner is side.other) for side in Side)
    rows = tuple(map(Placing, players, scores, places))
    standings = tuple(sorted(rows, key=lambda row: row.place))
    kind = pgettext("kind of match", "Party") if match.is_party else _(_KINDS[last.mode])
    headline = _("{name} won", name=standings[0].player.label) if last.decides else kind
    result = Result(headline, standings, () if match.is_party else rows, is_decided=last.decides)
    about = [kind]
    if last.mode is not ModeName.ARCADE:  # whose rules change from stage to stage
        about.append(wording.rules_name(last.rules))
    if match.assisted:
        # Translators: a hint, the labels or Undo was used in this match.
        about.append(_("assisted"))
    return result, " · ".join(about)
