"""Every route, and who may use it."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from sobory_pi.errors import SoboryError, quoted, suggest
from sobory_pi.web import limits
from sobory_pi.web.auth import admit, secret_in
from sobory_pi.web.files import page_routes
from sobory_pi.web.guards import EDITOR, check_kind, check_sender, refusal, status_of, wrong_method
from sobory_pi.web.hub import Hub
from sobory_pi.web.limits import Allowances, RefusalError
from sobory_pi.web.protocols import Daemon, Editor
from sobory_pi.web.responses import answer
from sobory_pi.web.seats import admitted
from sobory_pi.web.simulator import Simulator
from sobory_pi.web.views.published import published
from sobory_pi.web.websocket import open_line

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


class Site:
    """Without a simulator it serves only phones, which must know the secret."""

    def __init__(self, daemon: Daemon, editor: Editor, simulator: Simulator | None = None) -> None:
        self.simulator, self._editor = simulator, editor
        self.hub = Hub(daemon, simulator)
        self._daemon = daemon
        self._allowances = Allowances(limits.REQUESTS)
        self._published: dict[str, tuple[str, Handler]] = {"/api/state": ("GET", self._state)}
        if simulator:
            self._published |= {
                "/sim/press": ("POST", partial(self._act, simulator.press)),
                "/sim/figure": ("POST", partial(self._act, simulator.figure)),
                "/sim/plug": ("POST", partial(self._act, simulator.plug)),
                "/sim/oled.png": ("GET", simulator.oled),
                "/sim/leds": ("GET", simulator.leds),
            }
        self._routes = self._published | {path: ("GET", get) for path, get in page_routes()}
        self._routes["/private/line"] = "GET", partial(open_line, self.hub)

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            check_sender(request)
            # A program that drives the simulator may go as fast as the table answers.
            if not (self.simulator and request.path in self._published):
                self._allowances.spend(request.remote or "", time.monotonic())
            if request.path.startswith(EDITOR):
                return await self._edit(request)
            if request.path not in self._routes:
                cure = suggest(request.path, ["/", *self._published])
                raise RefusalError(404, f"There is no route {quoted(request.path)}. {cure}")
            method, handler = self._routes[request.path]
            refused = wrong_method(request, method)
            return await handler(request) if refused is None else refused
        except SoboryError as error:
            return refusal(status_of(error), str(error))

    def close(self) -> None:
        self._editor.close()

    async def _state(self, request: web.BaseRequest) -> web.Response:
        daemon, secret = self._daemon, None if self.simulator else secret_in(request)
        return answer(await admitted(daemon, secret, lambda table: published(table, daemon.text)))

    async def _edit(self, request: web.BaseRequest) -> web.Response:
        """The editor's own files are open to all, as a browser sends no secret for those."""
        reading = request.method in ("GET", "HEAD")
        if not reading or request.path.startswith(f"{EDITOR}api/"):
            await admit(request, self._daemon, simulated=self.simulator is not None)
        if not reading:
            check_kind(request)
        return await self._editor.handle(request)

    async def _act(
        self, deed: Callable[[web.BaseRequest], Awaitable[None]], request: web.BaseRequest
    ) -> web.Response:
        await deed(request)
        return await self._state(request)
