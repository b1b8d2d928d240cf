"""The search for another's game, the wait to be let in, or why there is no game."""

from game.i18n import N_, _, translated
from game.net.events import Failed, Failure
from game.net.guest import Guest
from game.net.host import Host
from game.table.mode import Showing
from game.ui import theme
from game.ui.controls import Choice, Kind, Prompt
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.scenes.setup.invitation import draw_id
from game.ui.scenes.setup.table_scene import TableScene
from game.ui.theme import Ink
from game.ui.widgets.buttons import button_row, heading

_FAILURES = {
    Failure.NOT_FOUND: N_("Game not found"),
    Failure.FULL: N_("This game is full"),
    Failure.ID_TAKEN: N_("That ID is taken"),
    Failure.VERSION: N_("Versions differ"),
    Failure.DECLINED: N_("No seat for you"),
    Failure.SEAT_LOST: N_("Away too long"),
    Failure.BROKER: N_("Server problem"),
}
_BUTTONS = Box(0, 170, theme.COLUMN, 56)


class ConnectingScene(TableScene):
    showing = Showing.CONNECTING

    @property
    def _connection(self) -> Host | Guest:
        assert isinstance(self.mode.connection, Host | Guest)
        return self.mode.connection

    def prompts(self) -> list[Prompt]:
        back = self.back_prompt() if self._connection.failure else self.back_prompt("")
        return [self.change_mode_prompt(), back]

    def draw(self, canvas: Canvas) -> None:
        connection = self._connection
        if connection.failure:
            self._draw_failure(canvas, connection.failure)
        elif connection.trouble:
            title = N_("Game closed") if connection.is_over else N_("Waiting for the host")
            _draw_problem(canvas, title, connection.trouble, Choice("leave", _("Leave"), self.back))
        elif isinstance(connection, Guest):
            self._draw_search(canvas, connection)

    def _draw_search(self, canvas: Canvas, guest: Guest) -> None:
        wait, choices = guest.waiting, [Choice("cancel", _("Cancel"), self.back)]
        heading(canvas, _("Waiting to be let in") if wait else _("Looking for the game"), -170)
        draw_id(canvas, Box(0, -20, 520, 148), guest.game_id)
        if wait and wait.taking_over:
            name = self.ui.settings.x_name
            canvas.text(_("The host can let you play as {name}.", name=name), 0, 104)
            choices.append(Choice("another", _("I'm Someone Else"), guest.join_as_another))
        button_row(canvas, _BUTTONS, choices, Kind.BOARD_BUTTON)

    def _draw_failure(self, canvas: Canvas, failure: Failed) -> None:
        title = _FAILURES.get(failure.reason, N_("Can't connect"))
        again = Choice("again", _("Try Again"), self._connection.retry)
        _draw_problem(canvas, title, failure.message, again)
        if failure.reason is Failure.NOT_FOUND and not self.ui.tables.internet:
            far_away = _("In different homes? Both switch on “Over the internet”.")
            canvas.text(far_away, 0, 240, theme.SMALL, Ink.QUIET)


def _draw_problem(canvas: Canvas, title: str, text: str, way_on: Choice) -> None:
    canvas.text(translated(title).upper(), 0, -170, theme.HEADLINE, Ink.ALERT)
    canvas.frame(Box(0, -10, theme.COLUMN, 240))
    canvas.paragraph(translated(text), Box(0, -10, theme.COLUMN - 60, 220))
    button_row(canvas, _BUTTONS, [way_on], Kind.BOARD_BUTTON)
