"""The count of acts in each direction, by which a match carries on over a new link."""

from collections import deque

from game.net.protocol.messages import Act

KEPT = 256  # far more than anyone does in the seconds that it takes to notice a cut


class ResendBuffer:
    def __init__(self) -> None:
        self.seen = 0  # acts from the other end
        self._sent = 0
        self._latest: deque[Act] = deque(maxlen=KEPT)

    def add(self, act: Act) -> None:
        self._latest.append(act)
        self._sent += 1

    def after(self, seen: int) -> list[Act] | None:
        """What a peer who has had `seen` acts is missing, or None if that cannot be supplied."""
        kept = len(self._latest)
        missing = self._sent - seen
        return list(self._latest)[kept - missing :] if 0 <= missing <= kept else None
