"""Time that can be stopped while the link is down."""

from game.net.protocol.link import Clock


class Stopwatch:
    """It begins stopped, at zero."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._banked = 0.0
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self._banked + (0.0 if since is None else self._clock() - since)

    def set(self, seconds: float) -> None:
        """Changes the reading, and neither starts nor stops it."""
        self._banked = seconds
        if self._running_since is not None:
            self._running_since = self._clock()

    def run(self) -> None:
        self._banked, self._running_since = self.seconds, self._clock()

    def stop(self) -> None:
        self._banked, self._running_since = self.seconds, None
