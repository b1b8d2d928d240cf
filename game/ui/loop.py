"""The fixed-timestep loop: input, then as many updates as are due, then at most one frame."""

import gc
import sys
import time

from game.ui.app import App
from game.ui.input.events import read_events
from game.ui.theme import STEP

MAX_CATCH_UP = 5  # updates after a stall. The rest of the lost time is dropped.


class Timestep:
    """Turns uneven wall-clock time into whole updates."""

    def __init__(self, now: float) -> None:
        self.next_due = now + STEP

    def due(self, now: float) -> int:
        count = max(0, int((now - self.next_due) // STEP) + 1)
        self.next_due += count * STEP
        return min(count, MAX_CATCH_UP)

    def wait(self) -> int:
        """Sleeps until an update is due, and returns how many are."""
        time.sleep(max(0.0, self.next_due - time.perf_counter()))
        return self.due(time.perf_counter())


def run(app: App) -> None:
    app.finish_starting()
    sys.setswitchinterval(0.0005)  # or the network's thread would wait 5 ms for each socket
    gc.freeze()  # the modules stay, and looking them over for garbage would cost whole frames
    timestep = Timestep(time.perf_counter())
    while app.router.running:
        if seconds := app.painter.idle_for:
            _idle(app, timestep, seconds)
            frame(app, 0)
        else:
            frame(app, timestep.wait())


def _idle(app: App, timestep: Timestep, seconds: float) -> None:
    """Only reads input and shows fades, until input comes or the time is up. Then it catches up."""
    waited = 0.0
    while True:
        waited += timestep.wait() * STEP
        events = read_events()
        if events or app.has_mail or waited >= seconds or not app.router.running:
            break
        app.painter.show_fades(waited)
    app.update(waited)  # nothing but time has passed, so one long step does for them all
    for event in events:
        app.handle(event)


def frame(app: App, updates: int = 1) -> None:
    for event in read_events():
        app.handle(event)
    for _ in range(updates):
        app.update(STEP)
    app.painter.refresh()
