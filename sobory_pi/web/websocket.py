"""One client's WebSocket: its messages come in, and replies and the table's changes go out."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Raw, Struct

from sobory_pi.errors import RequestError, SoboryError
from sobory_pi.parsing import convert, parse_json
from sobory_pi.table.commands import Actor, Source
from sobory_pi.table.refusals import reason_of
from sobory_pi.web import limits
from sobory_pi.web.auth import PhoneId, digest_of, look
from sobory_pi.web.hub import Client, Hub
from sobory_pi.web.messages import answer_message
from sobory_pi.web.responses import RefusalError, status_of

# The socket closes with this plus an HTTP status.
CLOSE_CODE_BASE = 4000
CLOSE_S = 2.0
SWITCHED_OFF = 503
"""The status while phones are off. The secret may be good, and will then work again."""


class Greeting(Struct):
    """A client's first message."""

    phone: PhoneId
    secret: str | None = None


async def serve_websocket(hub: Hub, request: web.BaseRequest) -> web.StreamResponse:
    socket = web.WebSocketResponse(
        heartbeat=limits.HEARTBEAT_S, max_msg_size=limits.BODY_BYTES, compress=False
    )
    plain = request.method == "GET" and "Sec-WebSocket-Protocol" not in request.headers
    if not (plain and request.headers.get("Sec-WebSocket-Key", "").isascii()):
        raise RequestError("This route takes a WebSocket with no subprotocol.")
    if not socket.can_prepare(request):
        raise RequestError("This route takes a WebSocket.")
    transport, status = request.transport, 400
    with suppress(ConnectionError):
        await socket.prepare(request)
        try:
            await _serve_client(hub, socket, await _read_greeting(hub, socket))
        except SoboryError as error:
            status = status_of(error)
    if status == 401 and not hub.daemon.snapshot.settings.phones:
        status = SWITCHED_OFF
    with suppress(TimeoutError, ConnectionError, RuntimeError):
        async with asyncio.timeout(CLOSE_S):
            await socket.close(code=CLOSE_CODE_BASE + status, drain=False)
    if transport:
        # A stalled phone never takes the last bytes, and would keep its connection for ever.
        asyncio.get_running_loop().call_later(CLOSE_S, transport.abort)
    return socket


async def _read_greeting(hub: Hub, socket: web.WebSocketResponse) -> Client:
    try:
        async with asyncio.timeout(limits.GREETING_S):
            greeting = convert(await _receive(socket), Greeting, "The greeting", RequestError)
    except TimeoutError:
        raise RefusalError(408, "No greeting came.") from None
    if greeting.secret is not None or not hub.simulator:
        await look(hub.daemon, Actor(Source.PAGE, secret=greeting.secret or ""))
    return Client(greeting.secret, digest_of(greeting.phone))


async def _serve_client(hub: Hub, socket: web.WebSocketResponse, client: Client) -> None:
    tasks = [
        asyncio.create_task(_answer_messages(hub, socket, client)),
        asyncio.create_task(_send_changes(socket, client)),
    ]
    hub.join(client)
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        errors = [error for task in done if (error := task.exception())]
        raise errors[0]
    finally:
        for task in tasks:
            task.cancel()
        hub.leave(client)
        if hub.simulator:
            hub.simulator.release_all(client)


async def _answer_messages(hub: Hub, socket: web.WebSocketResponse, client: Client) -> None:
    bucket = limits.TokenBucket(limits.MESSAGES)
    while True:
        message = await _receive(socket)
        bucket.spend(time.monotonic())
        reply = {"reply": message.pop("id", None)}
        try:
            reply["answer"] = await answer_message(hub, client, message)
        except SoboryError as error:
            reply |= {"error": str(error), "status": status_of(error)}
            if reason := reason_of(error):
                reply["reason"] = hub.daemon.snapshot.tr.say(reason)
        try:
            async with asyncio.timeout(limits.HEARTBEAT_S):
                await socket.send_json(reply)
        except TimeoutError:
            raise RefusalError(408, "The page has stopped reading.") from None


async def _send_changes(socket: web.WebSocketResponse, client: Client) -> None:
    """Sends only the sections that differ from what this client was last sent."""
    sent: dict[str, bytes] = {}
    while True:
        await client.changed.wait()
        client.changed.clear()
        if client.revoked:
            raise RefusalError(401, "The secret was renewed, or phones were switched off.")
        changed = {name: part for name, part in client.sections.items() if sent.get(name) != part}
        if changed:
            sent |= changed
            message = msgspec.json.encode({name: Raw(part) for name, part in changed.items()})
            await socket.send_frame(message, WSMsgType.TEXT)


async def _receive(socket: web.WebSocketResponse) -> dict[str, Any]:
    message = await socket.receive()
    if message.type is not WSMsgType.TEXT:
        raise RequestError("The socket takes only text.")
    return parse_json(message.data, "The message", RequestError)
