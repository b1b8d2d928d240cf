"""Who's playing: the code and the Game ID, beside the people as they arrive.

One lobby serves + Phones, Create New Game and a guest's wait. During a game, the same screen is the
list of players. A host who waits for one friend has the ID in place of the list.
"""

from functools import partial
from typing import Any

from game.i18n import N_, _, pgettext, translated
from game.match.modes.mode import CommandId
from game.match.modes.requests import ChangeTerms
from game.match.party.state import Stage
from game.match.recording import SavedGame
from game.match.roster import Role
from game.net.host import Host
from game.table import sentences
from game.table.commands import table_options
from game.table.mode import Showing, TableMode, copy_id
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas, Drawing
from game.ui.requests import Continue, Page, confirm
from game.ui.scenes.owner import NAME, draw_name_tile
from game.ui.scenes.setup import invitation
from game.ui.scenes.setup.people import People
from game.ui.scenes.setup.table_scene import TableScene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.arena import arena
from game.ui.widgets.board import draw_every_animation
from game.ui.widgets.buttons import button, button_row, heading
from game.ui.widgets.options import OptionTiles
from game.ui.widgets.qr import ADDRESS

ADVICE = N_(
    "A phone can't connect? It must be on the same Wi-Fi, and your firewall must allow this app."
)
ADVICE_SECONDS = 20.0  # with nobody come


class LobbyScene(TableScene):
    showing = Showing.LOBBY

    def __init__(self, ui: Services, mode: TableMode) -> None:
        super().__init__(ui, mode, NAME if mode.table.is_waiting else "start")
        self._table = mode.table
        self._people = People(ui, mode)
        self._tiles = OptionTiles(self._change)
        self._is_lobby = mode.showing is Showing.LOBBY
        self._saved: SavedGame | None = None
        if self._is_lobby and not mode.realtime:
            self._saved = ui.tables.saved_party
        self._alone_for = 0.0
        self._shown: object = None

    @property
    def _host(self) -> Host | None:
        return self.mode.connection if isinstance(self.mode.connection, Host) else None

    @property
    def _is_plain(self) -> bool:
        return self._is_lobby and self._table.is_waiting and not self._table.applicants

    def coming(self) -> list[Drawing]:
        is_party = not self._is_plain
        return [lambda canvas: draw_every_animation(canvas, arena(canvas, is_party=is_party).board)]

    def update(self, seconds: float) -> None:
        if host := self._host:
            is_alone = not (host.phone_count or any(each.key for each in self._table.roster.here))
            self._alone_for = self._alone_for + seconds if is_alone else 0.0
            shown = (
                host.urls,
                host.page.problem,
                host.broker,
                self._alone_for // ADVICE_SECONDS,
            )
            if (shown, host.phone_count) != self._shown:
                self._shown = shown, host.phone_count
                self.ui.wake()
        if self._is_lobby:
            super().update(seconds)
        elif self.mode.showing is not Showing.BOARD:
            self.ui.nav.back()

    def update_behind(self, seconds: float, in_sight: bool) -> bool:
        """As the list of players, it lies over the board, which keeps the table going."""
        return self._is_lobby and super().update_behind(seconds, in_sight)

    def back(self) -> None:
        """From the lobby of Play Locally, Back leads to the set-up without phones."""
        if self._is_lobby and not self.mode.realtime:
            self._ask_to_dismiss()
        else:
            super().back()

    def prompts(self) -> list[Prompt]:
        prompts = []
        if end := self.mode.connection:
            prompts.append(Prompt(Action.COPY, _("Copy ID"), lambda: self.ui.copy(copy_id(end))))
        if self._is_plain:
            prompts.append(Prompt(Action.RESET, _("Reset Game"), self._reset))
        label = _("Back")
        if self._is_lobby and self.mode.realtime:
            label = _("Cancel") if self._host else _("Leave")
        return [*prompts, self.change_mode_prompt(), Prompt(Action.BACK, label, self.back)]

    def draw(self, canvas: Canvas) -> None:
        if self._is_plain and (host := self._host):
            self._draw_waiting(canvas, host)
            return
        if canvas.tall:
            top, code, grid = -545, Box(-180, -370, 250, 250), Box(0, 20, 680, 400)
            game_id, tiles = Box(170, -420, 300, 84), Box(0, 268, 680, 64)
        else:
            width = min(1140, 0.94 * canvas.width)
            top, code = -314, Box(140 - width / 2, -162, 240, 240)
            grid, game_id = Box(160, -94, width - 320, 376), Box(code.x, 72, 280, 72)
            tiles = grid._replace(y=138, height=64)
        heading(canvas, _("Who's playing?"), top)
        self._people.draw(canvas, grid)
        self._draw_ways_in(canvas, code, game_id)
        if self._is_lobby and self.mode.hosted:
            self._tiles.draw(canvas, tiles, table_options(self._table), [])
        else:
            canvas.paragraph(sentences.terms(self._table), tiles, theme.LABEL, Ink.QUIET)
        buttons = tiles._replace(y=tiles.y + 72, height=56)
        button_row(canvas, buttons, self._choices())
        status = Box(0, buttons.bottom + 32, min(canvas.width - 60, 1000), 54)
        if answers := self._people.choices(CommandId.ADMIT, CommandId.REFUSE):
            button_row(canvas, status._replace(height=46), answers)
        else:
            text, ink = self._status(canvas)
            canvas.paragraph(text, status, theme.SMALL, ink)

    def _draw_ways_in(self, canvas: Canvas, code: Box, game_id: Box) -> None:
        connection, host = self.mode.connection, self._host
        if connection is None:
            invite = Choice("phones", _("+ Phones"), partial(self.ui.tables.invite, self.mode))
            button(canvas, code, invite, theme.MENU)
            return
        if host:
            invitation.draw_page_code(canvas, code, host, 300)
            tile = game_id._replace(y=game_id.bottom + 44, height=64)
            invitation.draw_internet_tile(canvas, tile, self.ui, host)
        else:
            game_id = game_id._replace(x=0 if canvas.tall else code.x, y=code.y + 70)
        canvas.text(_("Game ID"), game_id.x, game_id.top - 16, theme.SMALL, Ink.QUIET)
        invitation.draw_id(canvas, game_id, connection.game_id)

    def _draw_waiting(self, canvas: Canvas, host: Host) -> None:
        if canvas.tall:
            top, (x, y), phone, width = -545, (0, -480), (0, -72), theme.COLUMN
            between, row = (0, -108), Box(0, 324, width, 64)
        else:
            top, (x, y), phone, width = -312, (-185, -250), (305, -250), 890
            between, row = (127, -124), Box(0, 186, width, 64)
        heading(canvas, _("Waiting for a friend"), top)
        canvas.text(_("In the game"), x, y, theme.LABEL)
        canvas.text(_("Play Online, then this ID"), x, y + 30, theme.SMALL, Ink.QUIET)
        invitation.draw_id(canvas, Box(x, y + 126, 520, 148), host.game_id)
        if host.addresses:
            text = _("Or type {address}", address=f"{host.game_id}@{host.addresses[0]}")
            canvas.paragraph(text, Box(x, y + 238, 520, 80), ADDRESS, Ink.QUIET)
        name, internet = Box(x, y + 310, 520, 64).columns(2, 14)
        own = self._table.roster[self._table.state.host]
        draw_name_tile(canvas, name, self.ui, own.name, partial(self._people.rename, own.id))
        invitation.draw_internet_tile(canvas, internet, self.ui, host)
        # Translators: between "In the game" and "On a phone", with very little room.
        canvas.text(_("or"), *between, theme.LABEL, Ink.QUIET)
        self._draw_by_phone(canvas, host, *phone)
        tiles, more = row.packed([width - 112, 100], 12)
        if canvas.tall:
            tiles, more = row, Box(0, row.bottom + 40, 270, 56)
        self._tiles.draw(canvas, tiles, table_options(self._table), [])
        button(canvas, more, self._more, theme.BODY)
        text, ink = self._status(canvas)
        height = 80 if canvas.tall else 54
        status = Box(0, more.bottom + 8 + height / 2, width, height)
        canvas.paragraph(text, status, theme.SMALL, ink)

    def _draw_by_phone(self, canvas: Canvas, host: Host, x: float, y: float) -> None:
        canvas.text(_("On a phone"), x, y, theme.LABEL)
        if host.phone_count:
            canvas.text(_("A phone has found it"), x, y + 30, theme.SMALL, Ink.GOOD)
        elif not host.page.problem:
            canvas.text(_("Same Wi-Fi. Nothing to install"), x, y + 30, theme.SMALL, Ink.QUIET)
        invitation.draw_page_code(
            canvas, Box(x, y + 175, 250, 250), host, 636 if canvas.tall else 326
        )

    @property
    def _more(self) -> Choice:
        return Choice("more", pgettext("options", "More"), self.opener(ChangeTerms(self.mode)))

    def _choices(self) -> list[Choice]:
        if not self._is_lobby:
            choices = [Choice("start", _("Done"), self.ui.nav.back)]
            choices += self._people.choices(CommandId.PARTY)
            stop = Choice("stop", _("No Phones"), self._ask_to_dismiss)
            return [*choices, stop] if self._host and not self._table.is_online else choices
        if not self.mode.hosted:
            return []
        choices = [Choice("start", _("Start"), self._start), self._more]
        if saved := self._saved:
            resume = partial(self.ui.nav.replace, Continue(saved.snapshot.id))
            choices.insert(1, Choice("continue", _("Continue"), resume))
        return choices

    def _status(self, canvas: Canvas) -> tuple[str, Ink]:
        host, table, leader = self._host, self._table, self._table.leader
        if trouble := self.mode.connection and self.mode.connection.trouble:
            return translated(trouble), Ink.ALERT
        if self._saved and (canvas.focus == "continue" or not table.roster.players):
            return _describe(self._saved), Ink.O
        if host and (problem := host.broker.problem):
            return _("This network only for now. {problem}", problem=problem), Ink.ALERT
        is_at_switch = canvas.focus == invitation.INTERNET
        if host and host.url and self._alone_for >= ADVICE_SECONDS and not is_at_switch:
            return translated(ADVICE), Ink.O
        if host and (server := invitation.about_server(canvas, self.ui, host)):
            return server, Ink.GOOD if host.broker.ready else Ink.QUIET
        if not self._is_lobby:
            return "", Ink.QUIET
        if (own := table.viewer(self.mode.key)) and own.role is Role.WATCHING:
            return _(sentences.NO_PLACE), Ink.O
        if leader and not host:
            return _("{name} starts the game.", name=leader.label), Ink.O
        if self._saved and not self._tiles.about(canvas):
            return _describe(self._saved), Ink.O
        if unusual := sentences.unusual_terms(table):
            return " · ".join(unusual), Ink.QUIET
        if leader and not table.is_online:
            return _("{name}'s phone can start the game.", name=leader.label), Ink.O
        how = _("To join, scan the code with a phone, or type the Game ID in Play Online.")
        return self._tiles.about(canvas) or (
            how if self.mode.hosted and not self._is_plain else ""
        ), Ink.QUIET

    def _change(self, **changes: Any) -> None:
        if table := self.mode.hosted:
            self.ui.tables.change_terms(table, **changes)

    def _reset(self) -> None:
        self.ui.banners.answer(N_("The board and the score are clear. The ID stays the same."))

    def _start(self) -> None:
        for start in self._people.choices(CommandId.START):
            start.press()
        if self._table.state.stage is Stage.LOBBY:
            self.ui.sound(Cue.REFUSE)
            self.ui.banners.answer(N_("You need two players. Scan the code, or add a player."))

    def _ask_to_dismiss(self) -> None:
        if any(each.key for each in self._table.roster.here):
            text = N_("The phones and any other copies of the game are disconnected.")
            yes = Choice("yes", N_("No Phones"), self._dismiss)
            self.ui.nav.open(confirm(N_("No more phones?"), text, yes))
        else:
            self._dismiss()

    def _dismiss(self) -> None:
        if host := self._host:
            host.send_away()
        self.mode.connection = None
        if self._is_lobby:
            self.ui.nav.replace(Page.LOCAL)


def _describe(saved: SavedGame) -> str:
    names = ", ".join(each.label for each in saved.table.players) if saved.table else ""
    # Translators: Continue is the button. {names} is a list, such as "Ann, Bob, Cat".
    return _("Continue goes back to the unfinished game of {names}.", names=names)
