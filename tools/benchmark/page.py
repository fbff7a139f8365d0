"""A page's WebSocket, so that the daemon does all the work of having a browser open."""

import asyncio
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp


@contextmanager
def open_page(port: int) -> Iterator[None]:
    heard, done = threading.Event(), threading.Event()

    async def listen() -> None:
        address = f"http://127.0.0.1:{port}/private/socket"
        async with aiohttp.ClientSession() as session, session.ws_connect(address) as line:
            await line.send_json({"phone": secrets.token_hex(16), "secret": None})
            async for _ in line:
                heard.set()
                if done.is_set():
                    return

    listener = threading.Thread(target=lambda: asyncio.run(listen()), daemon=True)
    listener.start()
    if not heard.wait(30):
        raise RuntimeError("The simulator pushed nothing to its page.")
    yield
    if not listener.is_alive():
        raise RuntimeError("The page was dropped, so the trial was too easy.")
    done.set()
