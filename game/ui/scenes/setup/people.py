"""Who is at a table, as tiles. Choosing one offers all that this screen can do to that person."""

from functools import partial

from msgspec.structs import replace

from game.i18n import N_, _
from game.match.faces import Face
from game.match.modes.mode import Command, CommandId
from game.match.modes.view import Entrant
from game.match.names import MAX_PLAYERS
from game.match.roster import Player, Role
from game.table.commands import commands
from game.table.mode import TableMode
from game.table.table import SCREEN
from game.table.view import entrants
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, Canvas
from game.ui.requests import run_command
from game.ui.scenes.setup.asking import ask_about, ask_who_joins, next_face
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import plate
from game.ui.widgets.people import draw_device, draw_face, draw_name, face_ink

_ACROSS = 4
_EMPTY = theme.PANEL._replace(fill=None)


class People:
    def __init__(self, ui: Services, mode: TableMode) -> None:
        self._ui, self._mode, self._table = ui, mode, mode.table

    def commands(self) -> list[Command]:
        return commands(self._table, self._mode.key)

    def choices(self, *ids: CommandId) -> list[Choice]:
        """The first command of each of these kinds that is on offer."""
        offered = {each.id: each for each in reversed(self.commands())}
        return [self._choice(offered[id_]) for id_ in ids if id_ in offered]

    def rename(self, id_: str, text: str, face: Face | None = None) -> None:
        """One's own name online is also "Your name" from then on."""
        self._table.rename(id_, text, face)
        if (own := self._table.viewer(self._mode.key)) and own.id == id_:
            self._ui.change(x_name=text)

    def draw(self, canvas: Canvas, grid: Box) -> None:
        """The players in two rows, and under them any watchers."""
        people = entrants(self._table)
        players = [each for each in people if each.player.role is Role.PLAYING]
        if watchers := people[len(players) :]:
            self._draw_watchers(canvas, Box(grid.x, grid.bottom - 18, grid.width, 36), watchers)
            grid = grid._replace(y=grid.y - 22, height=grid.height - 44)
        row = grid._replace(y=grid.top + grid.height / 4 - 3, height=grid.height / 2 - 6)
        for number, box in enumerate(row.grid(MAX_PLAYERS, _ACROSS, 12), start=1):
            if number <= len(players):
                self._draw_tile(canvas, box, f"player {number}", players[number - 1])
            elif number == len(players) + 1 and self._mode.key == SCREEN:
                self._draw_add(canvas, box)
            else:
                canvas.frame(box, _EMPTY, alpha=0.5)

    def _draw_add(self, canvas: Canvas, box: Box) -> None:
        add = partial(ask_who_joins, self._ui, self._table.roster)
        ink = plate(canvas, Control("add", box, add))
        canvas.text("+", box.x, box.y - 20, theme.SCORE._replace(glow=0), Ink.QUIET)
        # Translators: under a large +, on the tile that adds a player who uses the big screen.
        canvas.paragraph(_("Play here"), Box(box.x, box.bottom - 34, box.width - 12, 54), ink=ink)

    def _draw_tile(self, canvas: Canvas, box: Box, id_: str, entrant: Entrant) -> None:
        player = entrant.player
        self._plate(canvas, id_, box, player)
        if player == self._table.viewer(self._mode.key):
            canvas.text(_("You"), box.x, box.top + 15, theme.SMALL, room=box.width - 68)
        size = min(120, round(0.68 * box.width), round(box.height - 76))
        draw_face(canvas, player, box.x, box.y - 12, size)
        name = Box(box.x, box.bottom - 30, box.width - 12, 0)
        draw_name(canvas, player.label, name, theme.NAME, face_ink(player.face))
        draw_device(canvas, entrant, box.right - 18, box.top + 22)
        if entrant.is_leader:
            canvas.icon("star", box.left + 20, box.top + 21, 24, Ink.O, glow=5)
        if entrant.wins:
            canvas.text(str(entrant.wins), box.left + 20, box.bottom - 74, theme.LABEL)

    def _draw_watchers(self, canvas: Canvas, row: Box, watchers: tuple[Entrant, ...]) -> None:
        # Translators: before the faces of those who only watch. About 9 letters.
        canvas.text(_("Watching"), row.left, row.y, theme.SMALL, Ink.QUIET, align=LEFT, room=100)
        width = min(row.width - 104, 48 * len(watchers))
        row = row._replace(x=row.left + 104 + width / 2, width=width)
        for index, box in enumerate(row.columns(len(watchers), 2)):
            each = watchers[index]
            self._plate(canvas, f"watcher {index + 1}", box, each.player)
            draw_face(canvas, each.player.face, box.x, box.y, 30, alpha=0.5 if each.is_away else 1)

    def _plate(self, canvas: Canvas, id_: str, box: Box, player: Player) -> None:
        if self._may_edit(player):
            plate(canvas, Control(id_, box, partial(self._open, player)))
        else:
            canvas.frame(box)

    def _may_edit(self, player: Player) -> bool:
        return self._mode.key == SCREEN or player == self._table.viewer(self._mode.key)

    def _open(self, player: Player) -> None:
        def theirs() -> list[Command]:
            return [each for each in self.commands() if each.target == player.id]

        def labels() -> dict[str, str]:
            return {each.id.value: each.label for each in theirs()}

        roster, offered = self._table.roster, list(labels())
        face = Choice("face", N_("Another Face"), partial(self._change_face, player))
        choices = [face, *map(self._choice, theirs())]

        def holds() -> bool:
            return list(labels()) == offered and player in roster.here

        ask = ask_about(self._ui, roster, player, partial(self.rename, player.id), choices)
        self._ui.nav.open(replace(ask, labels=labels, holds=holds))

    def _change_face(self, player: Player) -> None:
        self.rename(player.id, player.name, next_face(self._table.roster, player))

    def _choice(self, command: Command) -> Choice:
        press = partial(run_command, self._ui.nav, command, self.commands, command.run)
        return Choice(command.id.value, command.label, press)
