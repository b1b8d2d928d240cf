"""The screen before a match: who plays, and on what terms. Each choice is remembered."""

from collections.abc import Sequence
from functools import partial

from game.ai.opponent import Level
from game.engine import Rules
from game.match import wording
from game.match.match import ModeName
from game.match.modes.mode import Play
from game.match.modes.offline import OfflineMode
from game.match.modes.resume import couch, resume
from game.match.names import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, name_key, unused_name
from game.match.party import PartyFormat
from game.match.recording import SavedGame
from game.match.terms import Start, Terms
from game.storage.names import Names
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText, Page, confirm
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup import pictures
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading
from game.ui.widgets.options import draw_options, match_options, turn_clock

_HEADINGS = {
    ModeName.LOCAL: "Play Locally",
    ModeName.COMPUTER: "Play Computer",
}
_GAP = 12


class SetupScene(Scene):
    def __init__(
        self,
        ui: Services,
        mode: ModeName,
        saved: Sequence[SavedGame],
        names: Names,
    ) -> None:
        super().__init__(ui, focus="start")
        self._mode = mode
        self._saved = saved
        self._names = names
        self._roster = ui.roster
        self._rules_setting = f"{mode.value}_rules"

    @property
    def rules(self) -> Rules:
        return Rules(getattr(self.ui.settings, self._rules_setting))

    @property
    def _terms(self) -> Terms:
        return self.ui.settings.terms(self.rules)

    @property
    def _party(self) -> PartyFormat | None:
        is_party = self._mode is ModeName.LOCAL and len(self._roster.players) > MIN_PLAYERS
        return self.ui.settings.party if is_party else None

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, width, tiles_y, start_y = -520.0, float(theme.COLUMN), 170, 450
        else:
            top, width, tiles_y, start_y = -314, min(1040, canvas.width - 58), 134, 252
        heading(canvas, _HEADINGS[self._mode], top)
        top = self._draw_players(canvas, Box(0, top + 64, width, 56))
        shown = [*match_options(self._terms, self._party), turn_clock(self.ui.settings.turn_clock)]
        tiles = Box(0, tiles_y, width, 68)
        bottom = tiles.top - _GAP
        height = min(bottom - top, 420)
        cards = Box(0, bottom - height / 2, width, height)
        for rules, box in zip(Rules, cards.columns(len(Rules), _GAP), strict=True):
            pictures.draw_rules(canvas, box, rules, rules is self.rules, self._pick_rules)
        bottom = draw_options(canvas, tiles, shown, self.ui.change)
        about = next((each.about for each in shown if each.id == canvas.focus), "")
        room = Box(0, (bottom + start_y - 29) / 2, width, start_y - 29 - bottom)
        if self._cannot_be_won:
            canvas.paragraph(wording.DEALT_AGAINST_PERFECT, room, theme.SMALL, Ink.O)
        else:
            canvas.paragraph(about or self._about_level(canvas), room, theme.SMALL, Ink.QUIET)
        choices = [Choice("start", "Start", self._ask_or_start)]
        for saved in self._saved:
            id_ = "continue party" if saved.party else "continue"
            label = "Party" if saved.party else "{} to {}".format(*saved.snapshot.score)
            choices.append(Choice(id_, f"Continue {label}", partial(self._continue, saved)))
        row = Box(0, start_y, min(width, 330 * len(choices)), 58)
        for choice, place in zip(choices, row.columns(len(choices), _GAP), strict=True):
            button(canvas, place, choice, theme.MENU)

    def _draw_players(self, canvas: Canvas, row: Box) -> float:
        """Returns the top of the room that is left below."""
        if self._mode is ModeName.COMPUTER:
            row = row._replace(y=row.y + 11, height=78)
            boxes = pictures.grid(row, len(Level), 3 if canvas.tall else len(Level))
            for level, box in zip(Level, boxes, strict=True):
                is_chosen = level is self.ui.settings.level
                pictures.draw_level(canvas, box, level, is_chosen, self._pick_level)
            return boxes[-1].bottom + _GAP
        players = self._roster.players
        extras = [Choice("add", "+ Player", self._add)] * (len(players) < MAX_PLAYERS)
        extras.append(Choice("phones", "+ Phones", self._invite))
        boxes = pictures.grid(row, len(players) + len(extras), 3 if canvas.tall else 5)
        for place, name in enumerate(players):
            edit = Choice(f"player {place + 1}", name, partial(self._edit, name))
            pictures.draw_player(
                canvas, boxes[place], edit, place, self.ui.phones.presence.get(name)
            )
        for choice, box in zip(extras, boxes[len(players) :], strict=True):
            button(canvas, box, choice, theme.BODY)
        return boxes[-1].bottom + _GAP

    @property
    def _cannot_be_won(self) -> bool:
        is_dealt = self._terms.start is Start.DEALT and self.rules.marks_leave
        is_perfect = self._mode is ModeName.COMPUTER and self.ui.settings.level is Level.PERFECT
        return is_dealt and is_perfect

    def _about_level(self, canvas: Canvas) -> str:
        if self._mode is not ModeName.COMPUTER:
            return ""
        chosen = self.ui.settings.level
        return wording.LEVELS[next((each for each in Level if each.value == canvas.focus), chosen)]

    def _pick_rules(self, rules: Rules) -> None:
        if rules is self.rules:  # a second press confirms
            self.set_focus("start")
        self.ui.change(**{self._rules_setting: rules})

    def _pick_level(self, level: Level) -> None:
        if level is self.ui.settings.level:
            self.set_focus("start")
        self.ui.change(level=level)

    def _add(self) -> None:
        name, known = unused_name(self._roster.players), self._others()
        self.ui.nav.open(EnterText("Who joins?", name, MAX_NAME, self._roster.add, str, known))

    def _invite(self) -> None:
        self.set_focus("start")
        self.ui.nav.open(Page.PHONES)

    def _edit(self, name: str) -> None:
        roster = self._roster
        remove = partial(roster.remove, name) if len(roster.players) > MIN_PLAYERS else None
        rename, known = partial(roster.rename, name), self._others()
        self.ui.nav.open(EnterText("Who plays?", name, MAX_NAME, rename, str, known, remove))

    def _others(self) -> list[str]:
        taken = set(map(name_key, self._roster.players))
        return [name for name in self._names.recent() if name_key(name) not in taken]

    def _ask_or_start(self) -> None:
        """A new match takes the place of the saved one of its kind."""
        is_party = self._party is not None
        saved = next((each for each in self._saved if bool(each.party) == is_party), None)
        if saved and (stake := _at_stake(saved)):
            start = Choice("yes", "Start", self._start)
            self.ui.nav.open(
                confirm("Start afresh?", f"{stake} will be replaced.", start, "Keep It")
            )
        else:
            self._start()

    def _start(self) -> None:
        ui, terms = self.ui, self._terms
        if self._mode is ModeName.COMPUTER:
            ui.nav.replace(Play(OfflineMode(terms, ui.settings.level, ui.context)))
        else:
            self._names.remember(*ui.settings.players)
            ui.nav.replace(Play(couch(terms, ui.settings.players, ui.settings.party, ui.context)))

    def _continue(self, saved: SavedGame) -> None:
        self.ui.nav.replace(Play(resume(saved, self.ui.context)))


def _at_stake(saved: SavedGame) -> str:
    """Empty for an endless match of two: it is never finished, and Records has its rounds."""
    snapshot = saved.snapshot
    if saved.party:
        return f"The unfinished party of {len(saved.party.players)}"
    if snapshot.first_to and any(snapshot.score):
        return "The unfinished match, at {} to {},".format(*snapshot.score)
    return ""
