"""The network's own thread, and the two queues that are all it shares with the caller's.

Every socket lives on that thread, so nothing here waits for the network, and pings go on however
long the caller is busy.
"""

import threading
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial

from game.i18n import N_
from game.net.events import BrokerStatus, Failed, Failure, Hosting, OwnAddresses, PageStatus
from game.net.protocol.link import Link, Traffic
from game.net.protocol.messages import Message

GOODBYE_SECONDS = 2.0  # for which quitting waits, so that the last messages get out
NOTICES_A_POLL = 100

Notice = Traffic | Hosting | OwnAddresses | PageStatus | BrokerStatus | Failed


class NetworkError(Exception):
    """Ends the network's job, with a message for the player."""

    def __init__(self, reason: Failure, message: str) -> None:
        super().__init__(message)
        self.failed = Failed(reason, message)


class Worker:
    """Runs one job on an event loop until `stop`."""

    def __init__(self, job: Callable[[deque[Notice]], Coroutine[None, None, None]]) -> None:
        self.notices: deque[Notice] = deque()
        self._job = job
        self._orders: deque[Callable[[], object]] = deque()
        self._wake: Callable[[], object] = lambda: None  # until there is a loop to wake
        self._cancel: Callable[[], object] = lambda: None
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def call(self, order: Callable[[], object]) -> None:
        """Has the network's thread call `order`, after all earlier ones."""
        self._orders.append(order)
        with suppress(RuntimeError):  # the job is over, and its loop closed
            self._wake()

    def send(self, link: Link, *messages: Message) -> None:
        self.call(partial(link.send, *messages))

    def drop(self, link: Link) -> None:
        self.call(link.close)

    def stop(self) -> None:
        if not self._stopping:
            self._stopping = True
            self.call(lambda: self._cancel())

    def join(self, timeout: float) -> bool:
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _run(self) -> None:
        import asyncio  # it takes longer to load than a frame lasts

        loop = asyncio.SelectorEventLoop()  # Windows' default loop cannot watch paho's socket
        try:
            task = loop.create_task(self._job(self.notices))
            self._cancel = task.cancel
            self._wake = partial(loop.call_soon_threadsafe, self._carry_out_orders)
            self._wake()
            loop.run_until_complete(task)
        except asyncio.CancelledError:
            pass
        except NetworkError as error:
            self.notices.append(error.failed)
        except Exception as error:  # nobody else would hear of it, and the screen would hang
            message = N_(
                "The network could not be used ({error}). Check it, and try again.", error=error
            )
            self.notices.append(Failed(Failure.NETWORK, message))
        finally:
            if stragglers := asyncio.all_tasks(loop):  # cancelled, and still saying goodbye
                loop.run_until_complete(asyncio.wait(stragglers, timeout=2))
            loop.close()

    def _carry_out_orders(self) -> None:
        while self._orders:
            self._orders.popleft()()
