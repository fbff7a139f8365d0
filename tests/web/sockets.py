"""A client that uses the page's WebSocket without a browser."""

import asyncio
import secrets
from contextlib import asynccontextmanager

import aiohttp

from tests.waiting import TIMEOUT_S


class SocketClient:
    """Sends messages, and gathers the sections that the table sends in `state`."""

    def __init__(self, socket):
        self.socket, self.state = socket, {}

    async def receive(self):
        message = await self.socket.receive_json(timeout=TIMEOUT_S)
        if "reply" not in message:
            self.state |= message
        return message

    async def until(self, check):
        while not (self.state.get("table") and check(self.state)):
            await self.receive()

    async def send(self, kind, **fields):
        await self.socket.send_json({"do": kind, **fields})
        while "reply" not in (message := await self.receive()):
            pass
        return message

    async def status(self, kind, **fields):
        return (await self.send(kind, **fields)).get("status", 200)

    async def closing_code(self):
        while (message := await self.socket.receive(TIMEOUT_S)).type is aiohttp.WSMsgType.TEXT:
            self.state |= message.json()
        return self.socket.close_code


@asynccontextmanager
async def connect_client(sim, secret=None, phone=None, **options):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"http://127.0.0.1:{sim.port}/private/socket", **options) as socket,
    ):
        await socket.send_json({"phone": phone or secrets.token_hex(16), "secret": secret})
        yield SocketClient(socket)


def run_now(function):
    """Runs the decorated coroutine function at once."""
    asyncio.run(function())
