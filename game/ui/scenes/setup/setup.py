"""The screens before a match: who plays, the rules and the length. The rest is behind More."""

from functools import partial
from typing import Any

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.i18n import N_, _
from game.match import options, wording
from game.match.match import ModeName
from game.match.modes.requests import Play
from game.match.names import MIN_PLAYERS
from game.match.party import PartyFormat
from game.match.party.state import Stage
from game.match.recording import SavedGame
from game.match.records import Competitor
from game.match.roster import Player
from game.match.terms import Opening, Terms
from game.storage.settings import length_setting
from game.table.hosted import HostedTable
from game.training.computer import ComputerMode
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import Ask, Continue
from game.ui.scenes.owner import draw_heading
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup import pictures
from game.ui.scenes.setup.asking import ask_about, ask_who_joins, next_face
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading
from game.ui.widgets.options import OptionTiles

_GAP = 12


class _TermsScene(Scene):
    """The rules as pictures and the options as tiles, under whatever is particular to a screen."""

    _rules_setting: str  # each way to play remembers its own rules

    def __init__(self, ui: Services) -> None:
        super().__init__(ui, focus="start")
        self._saved: list[SavedGame | None] = []  # the last unfinished game of each kind
        self._tiles = OptionTiles(self._change)

    @property
    def _terms(self) -> Terms:
        return self.ui.settings.terms(getattr(self.ui.settings, self._rules_setting), self._party)

    @property
    def _party(self) -> PartyFormat | None:
        return None

    def _change(self, **changes: Any) -> None:
        settings = {"rules": self._rules_setting, "first_to": length_setting(self._party)}
        self.ui.change(**{settings.get(name, name): value for name, value in changes.items()})

    def _draw_top(self, canvas: Canvas, y: float, width: float) -> float:
        """Returns the top of the room that is left below."""
        raise NotImplementedError

    def _start(self) -> None:
        raise NotImplementedError

    def _about(self, canvas: Canvas) -> tuple[str, Ink]:
        return self._tiles.about(canvas), Ink.QUIET

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, width, tiles_y, start_y = -520.0, float(theme.COLUMN), 170, 450
        else:
            top, width, tiles_y, start_y = -314, min(1040, canvas.width - 58), 134, 252
        top, terms = self._draw_top(canvas, top, width), self._terms
        tiles = Box(0, tiles_y, width, 68)
        height = min(tiles.top - _GAP - top, 420)
        cards = Box(0, tiles.top - _GAP - height / 2, width, height)
        for rules, box in zip(Rules, cards.columns(len(Rules), _GAP), strict=True):
            pictures.draw_rules(canvas, box, rules, rules is terms.rules, self._pick_rules)
        more = [*options.more_options(terms), options.turn_clock(self.ui.settings.turn_clock)]
        main = [options.party_option(self._party)] if self._party else []
        bottom = self._tiles.draw(
            canvas, tiles, [*main, options.length_option(terms, self._party)], more
        )
        about, ink = self._about(canvas)
        room = Box(0, (bottom + start_y - 29) / 2, width, start_y - 29 - bottom)
        canvas.paragraph(about, room, theme.SMALL, ink)
        choices = [*self._choices(), self._tiles.choice]
        row = Box(0, start_y, min(width, 290 * len(choices)), 58)
        for choice, place in zip(choices, row.columns(len(choices), _GAP), strict=True):
            button(canvas, place, choice, theme.MENU)

    def _choices(self) -> list[Choice]:
        choices = [Choice("start", _("Start"), self._start)]
        for saved in filter(None, self._saved):
            id_, label = "continue", _("Continue")
            if saved.is_party:
                id_, label = "continue party", _("Continue Party")
            resume = partial(self.ui.nav.replace, Continue(saved.snapshot.id))
            choices.append(Choice(id_, label, resume))
        return choices

    def _pick_rules(self, rules: Rules) -> None:
        if rules is self._terms.rules:  # a second press confirms
            self.set_focus("start")
        self._change(rules=rules)


class LocalSetupScene(_TermsScene):
    _rules_setting = "local_rules"

    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        saves = ui.store.saves
        self._saved = [saves.latest(ModeName.LOCAL, is_party=each) for each in (False, True)]
        self._roster = ui.tables.set_up()

    @property
    def _party(self) -> PartyFormat | None:
        return self.ui.settings.party if len(self._roster.players) > MIN_PLAYERS else None

    def _draw_top(self, canvas: Canvas, y: float, width: float) -> float:
        heading(canvas, _("Play Locally"), y)
        roster = self._roster
        add = Choice("add", _("+ Player"), partial(ask_who_joins, self.ui, roster))
        extras = [*[add] * (not roster.is_full), Choice("phones", _("+ Phones"), self._invite)]
        count = len(roster.players) + len(extras)
        boxes = pictures.grid(Box(0, y + 66, width, 64), count, 3 if canvas.tall else 5)
        for number, (player, box) in enumerate(zip(roster.players, boxes, strict=False), start=1):
            ask = self.opener(partial(self._ask_about, player))
            face = partial(roster.change_face, player.id, next_face(roster, player))
            pictures.draw_player_tile(canvas, box, player, number, ask, face)
        for choice, box in zip(extras, boxes[len(roster.players) :], strict=True):
            button(canvas, box, choice)
        return boxes[-1].bottom + _GAP

    def _about(self, canvas: Canvas) -> tuple[str, Ink]:
        if (canvas.focus or "").startswith("face "):
            return _("Choose a face to change it."), Ink.QUIET
        hint = _("Choose a name to change it, or to give that player the helper.")
        return self._tiles.about(canvas) or hint, Ink.QUIET

    def _ask_about(self, player: Player) -> Ask:
        roster, name, is_helped = self._roster, player.lazy_label, player.sight is not None

        def switch_helper(is_on: bool) -> None:
            sight = self.ui.context.sight_of(roster[player.id].recorded_name)
            roster.set_sight(player.id, sight if is_on else None)

        def rename(text: str) -> None:
            roster.rename(player.id, text)
            switch_helper(is_helped)

        label = N_("Helper for {name}", name=name)
        if is_helped:
            label = N_("No Helper for {name}", name=name)
        choices = [Choice("helper", label, partial(switch_helper, not is_helped))]
        if len(roster.players) > MIN_PLAYERS:
            choices.append(Choice("remove", N_("Remove"), partial(roster.leave, player.id)))
        return ask_about(self.ui, roster, player, rename, choices)

    def _invite(self) -> None:
        tables, settings = self.ui.tables, self.ui.settings
        terms = settings.terms(settings.local_rules, settings.party)
        self.ui.nav.replace(
            tables.open_lobby(tables.here_today(self._roster), terms, settings.party)
        )

    def _start(self) -> None:
        players = self._roster.players
        self.ui.store.players.remember(*(each.name for each in players))
        self.ui.nav.replace(
            self.ui.tables.play_locally(players, self._terms, self.ui.settings.party)
        )


class ComputerSetupScene(_TermsScene):
    _rules_setting = "computer_rules"

    def enter(self) -> None:
        self._owner, name = self.ui.context.owner(Side.X), self.ui.settings.x_name
        self._saved = [self.ui.store.saves.latest(ModeName.COMPUTER, name)]

    def _draw_top(self, canvas: Canvas, y: float, width: float) -> float:
        draw_heading(canvas, _("Play Computer"), y, self._owner, self.ui)
        boxes = pictures.grid(Box(0, y + 84, width, 100), len(Level), 3 if canvas.tall else 6)
        for level, box in zip(Level, boxes, strict=True):
            is_chosen = level is self.ui.settings.level
            pictures.draw_level(canvas, box, level, is_chosen, self._pick_level)
        return boxes[-1].bottom + _GAP

    def _about(self, canvas: Canvas) -> tuple[str, Ink]:
        terms, chosen = self._terms, self.ui.settings.level
        if terms.start is Opening.DEALT and terms.rules.marks_leave and chosen is Level.PERFECT:
            return _(wording.DEALT_AGAINST_PERFECT), Ink.O
        level = next((each for each in Level if each.value == canvas.focus), chosen)
        return self._tiles.about(canvas) or _(wording.LEVELS[level]), Ink.QUIET

    def _pick_level(self, level: Level) -> None:
        if level is self.ui.settings.level:
            self.set_focus("start")
        self.ui.change(level=level)

    def _start(self) -> None:
        ui, player = self.ui, Competitor.called(self.ui.settings.x_name)
        is_first_ever = not ui.store.records.has_faced_the_computer(player)
        mode = ComputerMode(self._terms, ui.settings.level, ui.context, None, is_first_ever)
        ui.nav.replace(Play(mode))


class LobbyTermsScene(_TermsScene):
    """The lobby's More."""

    def __init__(self, ui: Services, table: HostedTable) -> None:
        super().__init__(ui)
        self._table = table
        self._tiles.shows_all = True

    @property
    def _terms(self) -> Terms:
        return self._table.state.terms

    @property
    def _party(self) -> PartyFormat | None:
        return self._table.state.party

    def update(self, seconds: float) -> None:
        if self._table.state.stage is not Stage.LOBBY:  # the leader has started the game
            self.ui.nav.back()

    def _change(self, **changes: Any) -> None:
        if "turn_clock" in changes:
            self.ui.change(**changes)
        else:
            self.ui.tables.change_terms(self._table, **changes)

    def _draw_top(self, canvas: Canvas, y: float, width: float) -> float:
        heading(canvas, _("What are we playing?"), y)
        return y + 44

    def _choices(self) -> list[Choice]:
        return [Choice("start", _("Done"), self.ui.nav.back)]
