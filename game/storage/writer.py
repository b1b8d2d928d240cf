"""The one thread that writes, so that no frame waits for the disk. Jobs run in the order given."""

import atexit
from collections.abc import Callable
from functools import cache
from queue import Queue
from threading import Thread
from traceback import print_exc

_jobs: Queue[Callable[[], object]] = Queue()


def submit(job: Callable[[], object]) -> None:
    _start()
    _jobs.put(job)


def wait() -> None:
    """Returns once every job is done."""
    _jobs.join()


def is_busy() -> bool:
    return _jobs.unfinished_tasks > 0


@cache
def _start() -> None:
    Thread(target=_run, name="writer", daemon=True).start()
    atexit.register(wait)


def _run() -> None:
    while True:
        try:
            _jobs.get()()
        except Exception:  # a bug in one job must not stop the game from saving
            print_exc()
        finally:
            _jobs.task_done()
