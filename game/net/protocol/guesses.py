"""A limit on how many different Game IDs one address may try."""

import threading

from game.net.protocol.link import Clock

MAX_IDS = 30
WINDOW_SECONDS = 60.0
MAX_SOURCES = 1024


class GuessLimit:
    """Searches and greetings share one, each from its own thread, so it has a lock."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._tried: dict[str, dict[str, float]] = {}  # the source heard longest ago comes first

    def allows(self, source: str, game_id: str) -> bool:
        """Counts a try. Asking again for an ID that was allowed costs nothing."""
        now = self._clock()
        with self._lock:
            earlier = self._tried.pop(source, {})
            recent = {tried: at for tried, at in earlier.items() if now - at < WINDOW_SECONDS}
            if len(recent) < MAX_IDS:
                recent.setdefault(game_id, now)
            self._tried[source] = recent
            if len(self._tried) > MAX_SOURCES:
                del self._tried[next(iter(self._tried))]
            return game_id in recent
