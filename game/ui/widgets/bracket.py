"""A knockout's bracket, in two halves that close in on the board from either side."""

from collections.abc import Mapping

from game.match.faces import Mood
from game.match.party.bracket import Bracket, Pairing, entrants
from game.match.party.knockout import Knockout
from game.match.roster import Player
from game.ui import theme
from game.ui.geometry import Box, Spot
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.people import draw_face, draw_name, face_ink

_CLIMBED = Frame(Ink.GOOD, stroke=3.5, radius=0, fill=None, glow=6)
_NEXT = Frame(Ink.O, stroke=3.5, radius=0, fill=None, glow=6)
_AHEAD = Frame(Ink.EDGE, stroke=3, radius=0, fill=None)
_NAME_WIDTH = 124  # the least: a long name takes two lines


def draw_bracket(canvas: Canvas, party: Knockout, players: Mapping[str, Player]) -> None:
    """The two finalists' tubes meet at the trophy, above the board."""
    assert isinstance(party.bracket, Pairing)
    width = 330 if canvas.tall else min(400, 0.47 * canvas.width - 220)
    top, final = -490 if canvas.tall else -228, _NEXT if party.depth == 0 else _AHEAD
    for half, outward in ((party.bracket.x, -1), (party.bracket.o, 1)):
        area = Box(outward * (220 + width / 2), -30, width, 380)
        if canvas.tall:
            area = Box(outward * 173, -376, width, 250)
        x, y = _Half(canvas, area, outward, party, players, half).draw()
        canvas.frame(Box(x, (y + top) / 2, 0, round(y - top)), final)
        if not canvas.tall:
            canvas.frame(Box((x + outward * 28) / 2, top, round(abs(x) - 28), 0), final)
    canvas.icon("trophy", 0, top - 18 * canvas.tall, 40, Ink.O, glow=8)


class _Half:
    """The players stand at the outer edge, and each stage is a step towards the board."""

    def __init__(
        self,
        canvas: Canvas,
        area: Box,
        outward: int,
        party: Knockout,
        players: Mapping[str, Player],
        half: Bracket,
    ) -> None:
        self._canvas, self._area, self._outward = canvas, area, outward
        self._party, self._players, self._half = party, players, half
        self._size = min(72, round(area.width / 5.4), round(area.height / 4.6))
        inner = area.x - outward * (area.width - self._size) / 2
        span = min(0.45 * area.width, area.width - _NAME_WIDTH - self._size)
        self._columns = [inner, inner + outward * span / 2]
        self._outer = inner + outward * span
        rows = entrants(half)
        pitch = min(140, area.height / len(rows))
        self._rows = {id_: area.y + (n - (len(rows) - 1) / 2) * pitch for n, id_ in enumerate(rows)}

    def draw(self) -> Spot:
        """Returns where the finalist's tube goes on from."""
        (x, y), inner = self._spot(self._half, 0), self._columns[0]
        final = _NEXT if self._party.depth == 0 else _AHEAD
        end = inner - self._outward * (self._size / 2 + 4)
        self._tube(self._half, (x, y), end, final)
        self._draw_node(self._half, 0)
        return end, y

    def _spot(self, node: Bracket, depth: int) -> Spot:
        if isinstance(node, str):
            return self._outer, self._rows[node]
        (_, top), (_, bottom) = self._spot(node.x, depth + 1), self._spot(node.o, depth + 1)
        return self._columns[depth], (top + bottom) / 2

    def _draw_node(self, node: Bracket, depth: int) -> None:
        party, (x, y) = self._party, self._spot(node, depth)
        winner = party.winner_of(node)
        for source in (node.x, node.o) if isinstance(node, Pairing) else ():
            has_climbed = winner is not None and party.winner_of(source) == winner
            frame = _CLIMBED if has_climbed else _NEXT if node == party.current else _AHEAD
            start = self._spot(source, depth + 1)
            self._tube(source, start, x, frame)
            gap = self._size_of(node) / 2
            if (length := abs(y - start[1]) - gap) > 0:
                middle = start[1] + (length if y > start[1] else -length) / 2
                self._canvas.frame(Box(x, middle, 0, round(length)), frame)
            self._draw_node(source, depth + 1)
        if winner is None:
            self._canvas.icon("dot", x, y, 15, Ink.O if node == party.current else Ink.EDGE)
        else:
            self._draw_player(winner, node, x, y)

    def _size_of(self, node: Bracket) -> int:
        """Of its face. One that has moved on is smaller, and an open place has none."""
        if isinstance(node, str):
            return self._size
        return round(0.72 * self._size) if self._party.winner_of(node) else 0

    def _tube(self, node: Bracket, start: Spot, end: float, frame: Frame) -> None:
        """Level, from beside the node's face."""
        x = start[0] - self._outward * self._size_of(node) / 2
        self._canvas.frame(Box((x + end) / 2, start[1], round(abs(end - x)), 0), frame)

    def _draw_player(self, id_: str, node: Bracket, x: float, y: float) -> None:
        player, is_in = self._players[id_], id_ in self._party.contenders
        mood = Mood.SMUG if id_ in self._party.pair else Mood.CALM if is_in else Mood.BEATEN
        size, alpha = self._size_of(node), 1 if is_in else 0.4
        draw_face(self._canvas, player.face, x, y, size, mood, alpha=alpha)
        if isinstance(node, str):
            near = x + self._outward * self._size / 2
            far = self._area.x + self._outward * self._area.width / 2
            room = Box((near + far) / 2, y, abs(far - near), 0)
            ink = face_ink(player.face) if is_in else Ink.QUIET
            draw_name(self._canvas, player.label, room, theme.MENU, ink)
