"""Boxes in layout units, measured from the centre of the window, with y pointing down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Spot = tuple[float, float]


class Box(NamedTuple):
    x: float  # of the centre
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def overlaps(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def below(self, gap: float) -> Box:
        """The next box of a column."""
        return self._replace(y=self.y + self.height + gap)

    def columns(self, count: int, gap: float) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        return self.packed([width] * count, gap)

    def grid(self, count: int, across: int, gap: float) -> list[Box]:
        """Boxes in reading order, from this row down. A last row that is not full is centred."""
        boxes, row, pitch = [], self, (self.width + gap) / across
        for first in range(0, count, across):
            in_row = min(across, count - first)
            boxes += row._replace(width=in_row * pitch - gap).columns(in_row, gap)
            row = row.below(gap)
        return boxes

    def packed(self, widths: Sequence[float], gap: float = 0) -> list[Box]:
        """Columns of just these widths, around the middle."""
        left, boxes = self.x - (sum(widths) + gap * (len(widths) - 1)) / 2, []
        for width in widths:
            boxes.append(self._replace(x=left + width / 2, width=width))
            left += width + gap
        return boxes

    def shared(self, needs: Sequence[float], gap: float) -> list[Box]:
        """Columns: equal if each then has the width that it needs, or else in proportion."""
        room = self.width - gap * (len(needs) - 1)
        shares = [1.0] * len(needs) if max(needs, default=0) * len(needs) <= room else needs
        return self.packed([room * share / sum(shares) for share in shares], gap)
