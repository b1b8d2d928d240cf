"""The row that Play Online and the waiting room both end with: a name, and Over the internet."""

from game.i18n import N_, _
from game.match.names import MAX_NAME, chosen
from game.net.address import PUBLIC_BROKERS, AddressError
from game.ui import theme
from game.ui.connector import Connector
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate, stepper_tile

NAME, INTERNET = "name", "internet"


def draw_player_row(canvas: Canvas, row: Box, ui: Services, connector: Connector) -> None:
    left, right = row.columns(2, 14)
    name = chosen(ui.settings.x_name)
    ask = EnterText(N_("Your name"), name, MAX_NAME, connector.rename)
    plate(canvas, Control(NAME, left, lambda: ui.nav.open(ask)))
    canvas.text(_("Your name"), left.x, left.y - 14, theme.SMALL, Ink.QUIET)
    ink, room = Ink.X if name else Ink.TEXT, left.width - 30
    canvas.text(name or _("Add a name"), left.x, left.y + 14, theme.LABEL, ink, room=room)
    options, is_on = {False: _("Off"), True: _("On")}, connector.internet
    stepper_tile(
        canvas, right, INTERNET, _("Over the internet"), options, is_on, connector.switch_internet
    )


def about_server(canvas: Canvas, connector: Connector) -> str:
    """Names the server, while Over the internet is on or has the focus."""
    if not (connector.internet or INTERNET in (canvas.focus, canvas.hover)):
        return ""
    try:
        brokers = connector.brokers
    except AddressError as error:
        return _("The internet server in Settings is wrong. {problem}", problem=str(error))
    if brokers == PUBLIC_BROKERS:
        return _(
            "Games go through {first} and {second}, public servers with no guarantee.",
            first=brokers[0].label,
            second=brokers[1].label,
        )
    return _("Internet games go through {server}.", server=", ".join(b.label for b in brokers))
