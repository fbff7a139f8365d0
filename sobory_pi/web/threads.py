"""Waiting for the daemon or the disk without holding up any other visitor."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future

from sobory_pi.table.table import Table
from sobory_pi.web.protocols import Answer, Daemon


async def on_the_loop(daemon: Daemon, deed: Callable[[Table], Answer]) -> Answer:
    return await asyncio.wrap_future(daemon.call(deed))


async def in_thread(work: Callable[[], Answer]) -> Answer:
    """Not `asyncio.to_thread`, whose threads would keep the program from ending."""
    future: Future[Answer] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="web errand", daemon=True).start()
    return await asyncio.wrap_future(future)
