"""Who plays alone at this screen: beside a heading, or as the tile "Your name"."""

from functools import partial

from game.i18n import N_, _
from game.match.names import MAX_NAME
from game.match.roster import Player
from game.ui import theme
from game.ui.controls import Control
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import Accept, EnterText
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate, tile
from game.ui.widgets.people import draw_face, draw_name, face_ink, fits

NAME = "x_name"  # the id of the tile

_TILE = Box(0, 0, 224, 56)
_FACE = 44


def draw_name_tile(canvas: Canvas, box: Box, ui: Services, name: str, rename: Accept) -> None:
    ask = EnterText(N_("Your name"), name, MAX_NAME, rename)
    control = Control(NAME, box, partial(ui.nav.open, ask))
    tile(canvas, control, _("Your name"), name or _("Add a name"), margin=4)


def draw_heading(canvas: Canvas, title: str, y: float, owner: Player, ui: Services) -> None:
    """The player's tile is a button that changes who plays."""
    box = _TILE._replace(x=(min(canvas.width - 58, 1040) - _TILE.width) / 2, y=y - 6)
    if canvas.tall:
        box = _TILE._replace(y=y - 58)
    beside = canvas.width if canvas.tall else 2 * (box.left - 8)
    canvas.text(title.upper(), 0, y, theme.HEADLINE, Ink.X, room=beside)
    plate(canvas, Control("who", box, lambda: ui.nav.open(ui.who_plays())))
    draw_face(canvas, owner.face, box.left + 6 + _FACE / 2, box.y, _FACE)
    room = Box(box.x + _FACE / 2 + 1, box.y, box.width - _FACE - 14, box.height)
    if fits(canvas, owner.label, theme.LABEL, room.width):  # or else it needs both lines
        # Translators: stands above the name of the one who is playing. About 16 letters.
        canvas.text(_("Who's playing"), room.x, box.y - 14, theme.SMALL, Ink.QUIET, room=room.width)
        room = room._replace(y=box.y + 11)
    draw_name(canvas, owner.label, room, theme.LABEL, face_ink(owner.face))
