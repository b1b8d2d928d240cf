"""An online game that has no board yet: the waiting room, the search, or what went wrong."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.i18n import N_, _, translated
from game.match import options
from game.match.modes.mode import News
from game.match.modes.requests import Play
from game.net.events import Failed, Failure
from game.net.mode import OnlineMode, WaitOnline
from game.net.online import Host, Phase
from game.net.phones.room import ADVICE
from game.ui import theme
from game.ui.audio.cues import ALERT_CUES
from game.ui.connector import Connector
from game.ui.controls import Choice, Control, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.scenes.online.tiles import INTERNET, NAME, about_server, draw_player_row
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.arena import arena
from game.ui.widgets.board import prebake_board
from game.ui.widgets.buttons import button, button_row, heading, plate
from game.ui.widgets.options import OptionTiles
from game.ui.widgets.qr import (
    ADDRESS,
    ADDRESS_PITCH,
    address_lines,
    draw_address,
    draw_code,
    draw_invitation,
)

_HEADINGS = {
    Phase.CLAIMING: N_("Creating a game"),
    Phase.WAITING: N_("Waiting for a friend"),
    Phase.SEARCHING: N_("Looking for the game"),
    Phase.AWAITING_CONSENT: N_("Asking the host"),
}
_FAILURES = {
    Failure.NOT_FOUND: N_("Game not found"),
    Failure.FULL: N_("This game is full"),
    Failure.ID_TAKEN: N_("That ID is taken"),
    Failure.VERSION: N_("Versions differ"),
    Failure.DECLINED: N_("No seat for you"),
    Failure.SEAT_LOST: N_("Away too long"),
    Failure.BROKER: N_("Internet server problem"),
}
_DIGIT = theme.GIANT._replace(size=124, glow=16)
_CODE_SIZE = 250
_ID_WIDTH = 520
ADVICE_SECONDS = 30.0


class WaitingScene(Scene):
    mode: OnlineMode

    def __init__(self, ui: Services, mode: OnlineMode, connector: Connector) -> None:
        super().__init__(ui, focus=NAME)
        self.mode = mode
        self._connector = connector
        self._tiles = OptionTiles(self._change)
        self._waited = 0.0
        self._was_found = False  # by a phone
        self._shown: object = None

    @property
    def _host(self) -> Host | None:
        online = self.mode.online
        return online if isinstance(online, Host) and not online.failure else None

    def prebake(self, canvas: Canvas) -> Iterator[None]:
        """Prepares the board during the wait, once the phones' server has started."""
        while self._host and self._host.room.is_starting:
            yield
        yield from prebake_board(canvas, arena(canvas).board)

    def update(self, seconds: float) -> None:
        self._poll(seconds)
        if self.mode.has_board:
            self.ui.nav.replace(Play(self.mode))

    def update_behind(self, seconds: float, in_sight: bool) -> bool:
        self._poll(seconds)
        return self.mode.has_board

    def _poll(self, seconds: float) -> None:
        for news in self.mode.update(seconds):
            if isinstance(news, News):
                self.ui.wake()
                if not self._host:
                    self.focus, self.last_focus = None, ""
                if news.alert:
                    self.ui.sound(ALERT_CUES[news.alert])
        if host := self._host:
            self._waited += seconds
            self._was_found = self._was_found or bool(host.room.phones)
            shown = (
                host.room.url,
                host.room.problem,
                host.broker_ready,
                self._was_found,
                self._needs_advice,
            )
            if shown != self._shown:
                self._shown = shown
                self.ui.wake()

    @property
    def _needs_advice(self) -> bool:
        return self._waited >= ADVICE_SECONDS and not self._was_found

    def prompts(self) -> list[Prompt]:
        prompts = []
        if self.mode.online.phase is Phase.WAITING:
            prompts += [
                Prompt(Action.COPY, _("Copy ID"), self._copy),
                Prompt(Action.RESET, _("Reset Game"), self._reset),
            ]
        cancel = self.back_prompt(_("Cancel") if self._host else "")  # a guest has a button for it
        leave = self.back_prompt() if self.mode.online.failure else cancel
        return [*prompts, self.change_mode_prompt(), leave]

    def draw(self, canvas: Canvas) -> None:
        online = self.mode.online
        if online.failure:
            self._draw_failure(canvas, online.failure)
        elif host := self._host:
            self._draw_room(canvas, host)
        else:
            heading(canvas, _(_HEADINGS[online.phase]), -170)
            _draw_id(canvas, online.game_id, 0, -20)
            if online.phase is Phase.AWAITING_CONSENT:
                canvas.text(_("This seat is being held. The host can give it to you."), 0, 104)
            cancel = Choice("cancel", _("Cancel"), self.back)
            button_row(canvas, Box(0, 170, theme.COLUMN, 56), [cancel], Kind.BOARD_BUTTON)

    def _draw_failure(self, canvas: Canvas, failure: Failed) -> None:
        title = _FAILURES.get(failure.reason, N_("Can't connect"))
        canvas.text(_(title).upper(), 0, -170, theme.HEADLINE, Ink.ALERT)
        canvas.frame(Box(0, -10, theme.COLUMN, 240))
        canvas.paragraph(translated(failure.message), Box(0, -10, theme.COLUMN - 60, 220))
        again = Choice("again", _("Try Again"), self._again)
        button_row(canvas, Box(0, 170, theme.COLUMN, 56), [again], Kind.BOARD_BUTTON)
        if failure.reason is Failure.NOT_FOUND and not self._connector.internet:
            far_away = _("In different homes? You both need Over the internet on.")
            canvas.text(far_away, 0, 240, theme.SMALL, Ink.QUIET)

    def _draw_room(self, canvas: Canvas, host: Host) -> None:
        if canvas.tall:
            top, in_game, on_phone, width = -545, (0, -480), (0, -72), theme.COLUMN
            between, row = (0, -108), Box(0, 324, width, 64)
        else:
            top, in_game, on_phone, width = -312, (-185, -250), (305, -250), 890
            between, row = (127, -124), Box(0, 186, width, 64)
        heading(canvas, _(_HEADINGS[host.phase]), top)
        self._draw_by_id(canvas, host, *in_game)
        # Translators: between "In the game" and "On a phone", with very little room.
        canvas.text(_("or"), *between, theme.LABEL, Ink.QUIET)
        self._draw_by_phone(canvas, host, *on_phone)
        main = [options.rules_option(host.terms.rules), *options.main_options(host.terms)]
        tiles = row._replace(x=-56, width=width - 112)
        bottom = self._tiles.draw(canvas, tiles, main, options.more_options(host.terms))
        button(canvas, Box(row.right - 50, row.y, 100, row.height), self._tiles.choice, theme.BODY)
        text, ink = self._status(canvas, host)
        height = 80 if canvas.tall else 54
        canvas.paragraph(text, Box(0, bottom + 8 + height / 2, width, height), theme.SMALL, ink)

    def _draw_by_id(self, canvas: Canvas, host: Host, x: float, y: float) -> None:
        canvas.text(_("In the game"), x, y, theme.LABEL)
        canvas.text(_("Play Online, then this ID"), x, y + 30, theme.SMALL, Ink.QUIET)
        _draw_id(canvas, host.game_id, x, y + 126)
        if host.addresses:
            text = _("Or type {address}", address=f"{host.game_id}@{host.addresses[0]}")
            canvas.paragraph(text, Box(x, y + 238, _ID_WIDTH, 80), ADDRESS, Ink.QUIET)
        draw_player_row(canvas, Box(x, y + 310, _ID_WIDTH, 64), self.ui, self._connector)

    def _draw_by_phone(self, canvas: Canvas, host: Host, x: float, y: float) -> None:
        canvas.text(_("On a phone"), x, y, theme.LABEL)
        code, urls = Box(x, y + 50 + _CODE_SIZE / 2, _CODE_SIZE, _CODE_SIZE), host.room.urls
        if self._was_found:
            canvas.text(_("A phone has found it"), x, y + 30, theme.SMALL, Ink.GOOD)
        elif not host.room.problem:
            canvas.text(_("Same Wi-Fi. Nothing to install"), x, y + 30, theme.SMALL, Ink.QUIET)
        if not urls:
            canvas.frame(code)
            if problem := host.room.why_no_code:
                inside = code._replace(width=code.width - 24, height=code.height - 16)
                if host.room.problem:
                    problem = _("{problem} The ID still works.", problem=problem)
                canvas.paragraph(translated(problem), inside, theme.SMALL, Ink.ALERT)
        elif len(urls) == 1:
            draw_invitation(canvas, code, urls[0])
        else:
            url, line = urls[0], Box(x - 10, code.bottom + 28, 600 if canvas.tall else 290, 0)
            more = (len(address_lines(canvas, url, line.width)) - 1) * ADDRESS_PITCH
            box = Box(x, line.y + more / 2, line.width + 36, 38 + more)
            draw_code(canvas, code, url)
            ink = plate(canvas, Control("address", box, host.next_address))
            draw_address(canvas, line, url, ink)
            canvas.icon("right", box.right - 14, box.y, 14, ink)

    def _status(self, canvas: Canvas, host: Host) -> tuple[str, Ink]:
        if host.broker_problem:
            return _("This network only for now. {problem}", problem=host.broker_problem), Ink.ALERT
        if self._needs_advice and host.room.urls and canvas.focus != INTERNET:
            return translated(ADVICE), Ink.QUIET
        if server := about_server(canvas, self._connector):
            return server, Ink.GOOD if host.broker_ready else Ink.QUIET
        seconds = host.turn_seconds
        return _("{seconds} s a turn", seconds=seconds) if seconds else "", Ink.QUIET

    def _change(self, **changes: Any) -> None:
        if host := self._host:
            host.change_terms(replace(host.terms, **changes))
            self.ui.change(**{"online_rules" if k == "rules" else k: v for k, v in changes.items()})

    def _copy(self) -> None:
        self.ui.copy(self.mode.copy_id())

    def _reset(self) -> None:
        self.ui.banners.answer(N_("The board and the score are clear. The ID stays the same."))
        self.mode.online.reset()

    def _again(self) -> None:
        self.ui.nav.replace(WaitOnline(self.mode.again()))


def _draw_id(canvas: Canvas, game_id: str | None, x: float, y: float) -> None:
    for digit, box in zip(game_id or "", Box(x, y, _ID_WIDTH, 148).columns(4, 10), strict=False):
        canvas.frame(box, theme.DIALOG._replace(radius=14, fill=Ink.PANEL_LIT))
        canvas.text(digit, box.x, box.y, _DIGIT, Ink.X)
