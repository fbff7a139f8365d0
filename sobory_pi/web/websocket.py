"""One page's WebSocket: its requests come in, and replies and the table's changes go out."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Meta, Raw, Struct

from sobory_pi.errors import RequestError, SoboryError
from sobory_pi.parsing import convert, parse_json
from sobory_pi.web import limits
from sobory_pi.web.guards import status_of
from sobory_pi.web.hub import Client, Hub
from sobory_pi.web.limits import Allowance, RefusalError
from sobory_pi.web.messages import carry_out
from sobory_pi.web.seats import admitted

# The line closes with this plus an HTTP status.
CLOSE_CODES = 4000
CLOSE_S = 2.0


class Hello(Struct):
    phone: Annotated[str, Meta(min_length=16, max_length=64)]
    """Random, and kept by the browser, so that a seat survives a reload."""
    secret: str | None = None


async def open_line(hub: Hub, request: web.BaseRequest) -> web.StreamResponse:
    line = web.WebSocketResponse(
        heartbeat=limits.HEARTBEAT_S, max_msg_size=limits.BODY_BYTES, compress=False
    )
    plain = request.method == "GET" and "Sec-WebSocket-Protocol" not in request.headers
    if not (plain and request.headers.get("Sec-WebSocket-Key", "").isascii()):
        raise RequestError("This route takes a WebSocket with no subprotocol.")
    if not line.can_prepare(request):
        raise RequestError("This route takes a WebSocket.")
    wire, status = request.transport, 400
    with suppress(ConnectionError):
        await line.prepare(request)
        try:
            await _converse(hub, line, await _greet(hub, line))
        except SoboryError as error:
            status = status_of(error)
    with suppress(TimeoutError, ConnectionError, RuntimeError):
        async with asyncio.timeout(CLOSE_S):
            await line.close(code=CLOSE_CODES + status, drain=False)
    if wire:
        # A stalled phone never takes the last bytes, and would keep its connection for ever.
        asyncio.get_running_loop().call_later(CLOSE_S, wire.abort)
    return line


async def _greet(hub: Hub, line: web.WebSocketResponse) -> Client:
    try:
        async with asyncio.timeout(limits.HELLO_S):
            hello = convert(await _receive(line), Hello, "The greeting", RequestError)
    except TimeoutError:
        raise RefusalError(408, "No greeting came.") from None
    if hello.secret is not None or not hub.simulator:
        secret = hello.secret or ""
        await admitted(hub.daemon, secret, lambda _: None)
        hub.seats_for(secret)
    return Client(hello.secret, hello.phone)


async def _converse(hub: Hub, line: web.WebSocketResponse, page: Client) -> None:
    tasks = [asyncio.create_task(_listen(hub, line, page)), asyncio.create_task(_tell(line, page))]
    hub.join(page)
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        errors = [error for task in done if (error := task.exception())]
        raise errors[0]
    finally:
        for task in tasks:
            task.cancel()
        hub.leave(page)
        if hub.simulator:
            hub.simulator.let_go(page)


async def _listen(hub: Hub, line: web.WebSocketResponse, page: Client) -> None:
    allowance = Allowance(limits.MESSAGES, time.monotonic())
    while True:
        message = await _receive(line)
        allowance.spend(time.monotonic())
        reply = {"reply": message.pop("id", None)}
        try:
            reply["answer"] = await carry_out(hub, page, message)
        except SoboryError as error:
            reply |= {"error": str(error), "status": status_of(error)}
        try:
            async with asyncio.timeout(limits.HEARTBEAT_S):
                await line.send_json(reply)
        except TimeoutError:
            raise RefusalError(408, "The page has stopped reading.") from None


async def _tell(line: web.WebSocketResponse, page: Client) -> None:
    """Sends only the sections that differ from what this page was last sent."""
    sent: dict[str, bytes] = {}
    while True:
        await page.changed.wait()
        page.changed.clear()
        if page.turned_out:
            raise RefusalError(401, "The secret was renewed, or phones were switched off.")
        if news := {name: part for name, part in page.sections.items() if sent.get(name) != part}:
            sent |= news
            message = msgspec.json.encode({name: Raw(part) for name, part in news.items()})
            await line.send_frame(message, WSMsgType.TEXT)


async def _receive(line: web.WebSocketResponse) -> dict[str, Any]:
    message = await line.receive()
    if message.type is not WSMsgType.TEXT:
        raise RequestError("The line takes only text.")
    return parse_json(message.data, "The message", RequestError)
