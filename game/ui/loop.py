"""The fixed-timestep loop: input, then as many updates as are due, then at most one frame."""

import gc
import time

from pygame.event import Event

from game.ui.app import App
from game.ui.input.events import read_events
from game.ui.theme import STEP

MAX_CATCH_UP = 5  # updates after a stall. The rest of the lost time is dropped.


class Timestep:
    """Turns uneven wall-clock time into whole updates."""

    def __init__(self, now: float) -> None:
        self.next_due = now + STEP

    def due(self, now: float, most: int = MAX_CATCH_UP) -> int:
        count = max(0, int((now - self.next_due) // STEP) + 1)
        self.next_due += count * STEP
        return min(count, most)


def run(app: App) -> None:
    app.finish_starting()
    gc.freeze()  # the modules stay, and looking them over for garbage would cost whole frames
    timestep = Timestep(time.perf_counter())
    while app.router.running:
        if seconds := app.painter.idle_for:
            _idle(app, timestep, seconds)
        else:
            time.sleep(max(0.0, timestep.next_due - time.perf_counter()))
        frame(app, timestep.due(time.perf_counter()))


def _idle(app: App, timestep: Timestep, seconds: float) -> None:
    """Only reads input at each step, until some comes or the time is up. Then it catches up."""
    end = time.perf_counter() + seconds
    events: list[Event] = []
    while app.router.running and not (events or app.has_mail) and time.perf_counter() < end:
        time.sleep(STEP)
        events = read_events()
    steps = timestep.due(time.perf_counter(), round(seconds / STEP) + MAX_CATCH_UP)
    app.update(steps * STEP)  # nothing but time has passed, so one long step does for them all
    for event in events:
        app.handle(event)


def frame(app: App, updates: int = 1) -> None:
    for event in read_events():
        app.handle(event)
    for _ in range(updates):
        app.update(STEP)
    app.painter.refresh()
