"""Waiting that always cleans up after itself, on every Python from 3.10."""

import asyncio
import concurrent.futures
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

T = TypeVar("T")


@asynccontextmanager
async def running(work: Coroutine[Any, Any, T]) -> AsyncIterator[asyncio.Task[T]]:
    """Runs `work` beside the block, and no longer."""
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def any_of(*futures: asyncio.Future[Any], seconds: float | None = None) -> None:
    """Waits until one is done or the time is up, and cancels none."""
    await asyncio.wait(futures, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)


async def within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """Raises `TimeoutError`. Before Python 3.12, `asyncio.wait_for` can swallow a cancellation."""
    async with running(work) as task:
        await any_of(task, seconds=seconds)
        if not task.done():
            raise TimeoutError
        return task.result()


def settle(future: asyncio.Future[T], result: T) -> None:
    """The first result counts."""
    if not future.done():
        future.set_result(result)


async def in_thread(work: Callable[[], T], if_abandoned: Callable[[], object] = lambda: None) -> T:
    """Makes a blocking call. Unlike with an executor, one that hangs cannot delay the exit."""
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="network call", daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    except asyncio.CancelledError:
        outcome.add_done_callback(lambda _: if_abandoned())
        raise
