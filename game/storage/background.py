"""Reads files on a thread, without holding up the frames."""

import time
from collections.abc import Callable
from threading import Thread

# A busy thread keeps the interpreter for 5 ms each time that the main thread lets go of it, as it
# does at every blit, which stalls a frame for over 100 ms. So this one often sleeps a moment.
_WORK_SECONDS = 0.0005
_SLEEP_SECONDS = 0.00005


class Background(Thread):
    """Starts at once, and runs its jobs in turn. Each is given a function to call as it works."""

    def __init__(self, *jobs: Callable[[Callable[[], None]], object]) -> None:
        super().__init__(name="reader", daemon=True)  # so that quitting never waits for it
        self._jobs = jobs
        self._pause_at = 0.0
        self.start()

    def run(self) -> None:
        for job in self._jobs:
            job(self._pause)

    def _pause(self) -> None:
        if time.perf_counter() > self._pause_at:
            time.sleep(_SLEEP_SECONDS)
            self._pause_at = time.perf_counter() + _WORK_SECONDS
