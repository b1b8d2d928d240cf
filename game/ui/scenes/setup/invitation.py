"""How others reach a game: its ID, the code for phones, and Over the internet."""

from functools import partial

from game.i18n import _, translated
from game.match.options import Option
from game.net.address import PUBLIC_BROKERS, AddressError
from game.net.host import Host
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate, stepper_tile
from game.ui.widgets.qr import ADDRESS_PITCH, address_lines, draw_address, draw_code

INTERNET = "internet"


def draw_id(canvas: Canvas, box: Box, game_id: str) -> None:
    style = theme.GIANT._replace(size=round(0.84 * box.height), glow=round(box.height / 9))
    for digit, place in zip(game_id, box.columns(len(game_id), 10), strict=True):
        canvas.frame(place, theme.DIALOG._replace(radius=14, fill=Ink.PANEL_LIT))
        canvas.text(digit, place.x, place.y, style, Ink.X)


def draw_page_code(canvas: Canvas, box: Box, host: Host, width: float) -> None:
    """With its address below, in that width. If there are several, that is a button."""
    urls = host.urls
    if not urls:
        canvas.frame(box)
        inside = box._replace(width=box.width - 24, height=box.height - 16)
        canvas.paragraph(translated(host.why_no_code), inside, theme.SMALL, Ink.ALERT)
        return
    has_others = len(urls) > 1
    line = Box(box.x - 10 * has_others, 0, width - 36 * has_others, 0)
    more = (len(address_lines(canvas, urls[0], line.width)) - 1) * ADDRESS_PITCH
    code = Box(box.x, box.y - more / 2, box.width - more, box.height - more)
    draw_code(canvas, code, urls[0])
    line, ink = line._replace(y=code.bottom + 24), Ink.QUIET
    if has_others:
        place = Box(box.x, line.y + more / 2, width, 36 + more)
        ink = plate(canvas, Control("address", place, host.next_address))
        canvas.icon("right", place.right - 14, place.y, 14, ink)
    draw_address(canvas, line, urls[0], ink)


def draw_internet_tile(canvas: Canvas, box: Box, ui: Services, host: Host | None = None) -> None:
    values = {False: _("Off"), True: _("On")}
    option = Option(INTERNET, _("Over the internet"), values, _is_on(ui, host))
    stepper_tile(canvas, box, INTERNET, option, partial(ui.tables.switch_internet, host=host))


def about_server(canvas: Canvas, ui: Services, host: Host | None = None) -> str:
    """Names the server, while Over the internet is on or has the focus."""
    if not (_is_on(ui, host) or INTERNET in (canvas.focus, canvas.hover)):
        return ""
    try:
        brokers = ui.tables.brokers
    except AddressError as error:
        return _("The server in Settings is wrong. {problem}", problem=str(error))
    if brokers == PUBLIC_BROKERS:
        return _(
            "Games go through {first} and {second}, public servers with no guarantee.",
            first=brokers[0].host,
            second=brokers[1].host,
        )
    return _("Games go through {server}.", server=", ".join(b.host for b in brokers))


def _is_on(ui: Services, host: Host | None) -> bool:
    return host.address.internet if host and not host.table.is_online else ui.tables.internet
