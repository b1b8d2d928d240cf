"""Limits on how fast others may send to us, and on how many Game IDs they may try."""

import threading
from collections.abc import Callable
from functools import lru_cache

MAX_IDS = 30
WINDOW_SECONDS = 60.0
MAX_SOURCES = 1024  # that are remembered: the one heard longest ago is forgotten first


class TokenBucket:
    """Allows `burst` at once, and `rate` a second after that."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._burst = self._tokens = burst
        self._clock = clock
        self._filled_at = clock()

    def take(self) -> bool:
        now = self._clock()
        self._tokens = min(self._tokens + (now - self._filled_at) * self._rate, self._burst)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class IdRateLimit:
    """Searches, greetings and the phones' page share one, each from its own thread."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._tried_by: Callable[[str], dict[str, float]] = lru_cache(MAX_SOURCES)(lambda _: {})

    def allows(self, source: str, game_id: str) -> bool:
        """Counts a try. Asking again for an ID that was allowed costs nothing."""
        now = self._clock()
        with self._lock:
            tried = self._tried_by(source)
            for old in [each for each, at in tried.items() if now - at >= WINDOW_SECONDS]:
                del tried[old]
            if len(tried) < MAX_IDS:
                tried.setdefault(game_id, now)
            return game_id in tried
