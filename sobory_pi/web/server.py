"""aiohttp, on a thread of its own."""

import asyncio
import socket
import threading
from collections import Counter
from contextlib import suppress
from typing import cast

import msgspec
from aiohttp import web

from sobory_pi.web import limits
from sobory_pi.web.guards import refusal
from sobory_pi.web.site import Site

LINGER_S = 1.0


class Server:
    """Serves a site on a socket that is already listening, until it is closed."""

    def __init__(self, site: Site, sock: socket.socket) -> None:
        self._site, self._door = site, sock
        self._open: dict[asyncio.Transport, str] = {}
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(5)
        self._site.close()

    def admit(self, transport: asyncio.Transport) -> bool:
        address = (transport.get_extra_info("peername") or ("",))[0]
        share = limits.CONNECTIONS if self._site.simulator else limits.CONNECTIONS_A_PHONE
        if len(self._open) >= limits.CONNECTIONS or Counter(self._open.values())[address] >= share:
            return False
        self._open[transport] = address
        return True

    def forget(self, transport: asyncio.Transport) -> None:
        self._open.pop(transport, None)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        manager = web.Server(self._site.handle)
        listener = await self._loop.create_server(
            lambda: _Connection(self, manager), sock=self._door, backlog=2 * limits.CONNECTIONS
        )
        pushing = asyncio.create_task(self._site.hub.run())
        await self._closing.wait()
        listener.close()
        pushing.cancel()
        for transport in list(self._open):
            transport.abort()


class _Connection(web.RequestHandler):
    """Refuses in JSON even what never reaches a route."""

    def __init__(self, server: Server, manager: web.Server) -> None:
        super().__init__(
            manager,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            auto_decompress=False,
            keepalive_timeout=limits.IDLE_S,
            lingering_time=LINGER_S,
        )
        self._server = server
        self._refused = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = cast(asyncio.Transport, transport)
        if not self._server.admit(self._wire):
            self._refuse(429, "Too many connections are open. Close some, and try again.")

    def connection_lost(self, exc: BaseException | None) -> None:
        self._server.forget(self._wire)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._refused:
            super().data_received(data)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        if status >= 500:
            super().handle_error(request, status, exc, message)
            response = refusal(status, "The table failed at this. Its log says why.")
        else:
            response = refusal(status, "This is not HTTP that the table can read.")
        response.force_close()
        return response

    def _refuse(self, status: int, message: str) -> None:
        """Closing at once, with the request unread, would reset the connection and lose this."""
        self._refused = True
        body = msgspec.json.encode({"error": message})
        head = (
            f"HTTP/1.1 {status} Refused\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        self._wire.write(head.encode() + body)
        asyncio.get_running_loop().call_later(LINGER_S, self._wire.abort)
