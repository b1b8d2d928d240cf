"""A knockout's bracket, in two halves that close in on the board from either side."""

from collections.abc import Mapping

from game.match.characters import Mood
from game.match.party.bracket import Bracket, Pairing, entrants, height
from game.match.party.knockout import Knockout
from game.match.roster import Player
from game.ui import theme
from game.ui.geometry import Box, Spot
from game.ui.render.canvas import Canvas
from game.ui.theme import Frame, Ink
from game.ui.widgets.people import draw_face, draw_name, face_ink

_CLIMBED = Frame(Ink.GOOD, stroke=3.5, radius=0, fill=None, glow=6)
_NEXT = Frame(Ink.O, stroke=3.5, radius=0, fill=None, glow=6)
_AHEAD = Frame(Ink.EDGE, stroke=2, radius=0, fill=None)
_NAME_WIDTH = 124  # the least: a long name takes two lines


def draw_bracket(canvas: Canvas, party: Knockout, players: Mapping[str, Player]) -> None:
    assert isinstance(party.bracket, Pairing)
    width = 330 if canvas.tall else min(400, 0.47 * canvas.width - 212)
    for half, outward in ((party.bracket.x, -1), (party.bracket.o, 1)):
        area = Box(outward * (212 + width / 2), -40, width, 400)
        if canvas.tall:
            area = Box(outward * 175, -385, width, 250)
        _Half(canvas, area, outward, party, players).draw(half)


class _Half:
    def __init__(
        self,
        canvas: Canvas,
        area: Box,
        outward: int,
        party: Knockout,
        players: Mapping[str, Player],
    ) -> None:
        self._canvas, self._area, self._outward = canvas, area, outward
        self._party, self._players = party, players
        self._size = min(64, round(area.width / 6), round(area.height / 4.6))

    def draw(self, half: Bracket) -> None:
        """From the players at the outer edge to the finalist's place, under a trophy."""
        area, rows = self._area, entrants(half)
        inner = area.x - self._outward * (area.width - self._size) / 2
        span = min(0.5 * area.width, area.width - _NAME_WIDTH - self._size)
        pitch = min(120, area.height / len(rows))
        self._columns = [inner + self._outward * span * n / max(1, height(half)) for n in range(3)]
        self._outer = inner + self._outward * span
        self._rows = {id_: area.y + (n - (len(rows) - 1) / 2) * pitch for n, id_ in enumerate(rows)}
        x, y = self._spot(half, 0)
        if isinstance(half, str):
            self._tube((x, y), inner, _NEXT if self._party.depth == 0 else _AHEAD)
        self._draw_node(half, 0)
        self._canvas.icon("trophy", inner, y - 0.5 * self._size - 22, 28, Ink.O, glow=6)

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
            self._tube(start, x, frame)
            gap = self._size / 2 if winner else 0
            if (length := abs(y - start[1]) - gap) > 0:
                middle = start[1] + (length if y > start[1] else -length) / 2
                self._canvas.frame(Box(x, middle, 0, round(length)), frame)
            self._draw_node(source, depth + 1)
        if winner is None:
            self._canvas.icon("dot", x, y, 15, Ink.O if node == party.current else Ink.EDGE)
        else:
            self._draw_player(winner, x, y, is_named=isinstance(node, str))

    def _tube(self, start: Spot, end: float, frame: Frame) -> None:
        """Level, from beside a face."""
        x = start[0] - self._outward * self._size / 2
        self._canvas.frame(Box((x + end) / 2, start[1], round(abs(end - x)), 0), frame)

    def _draw_player(self, id_: str, x: float, y: float, is_named: bool) -> None:
        player, is_in = self._players[id_], id_ in self._party.contenders
        mood = Mood.SMUG if id_ in self._party.pair else Mood.CALM if is_in else Mood.BEATEN
        draw_face(self._canvas, player.face, x, y, self._size, mood, alpha=1 if is_in else 0.4)
        if is_named:
            near = x + self._outward * self._size / 2
            far = self._area.x + self._outward * self._area.width / 2
            room = Box((near + far) / 2, y, abs(far - near), 0)
            ink = face_ink(player.face) if is_in else Ink.QUIET
            draw_name(self._canvas, player.label, room, theme.MENU, ink)
