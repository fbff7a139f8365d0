"""Tells every open page what has changed. Each takes the newest state when it is able to."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from sobory_pi.table.remote import Visitor
from sobory_pi.web import seats
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.seats import Seats, secret_of
from sobory_pi.web.simulator import Simulator
from sobory_pi.web.threads import on_the_loop
from sobory_pi.web.views.glimpse import Glimpse, glimpse
from sobory_pi.web.views.replay import Replays
from sobory_pi.web.views.screens import Viewer, own_section

# Long enough for a press to reach the LEDs before any work is done for browsers.
GATHER_S = 0.015

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Client:
    """One open page. The simulator's own has no secret."""

    secret: str | None
    phone: str
    sections: dict[str, bytes] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    turned_out: bool = False


class Hub:
    """Only `table_changed` and `bench_changed` are for other threads."""

    def __init__(self, daemon: Daemon, simulator: Simulator | None) -> None:
        self.daemon, self.simulator = daemon, simulator
        self.replays = Replays(daemon.saves)
        self._seats = Seats()
        self._secret = ""
        self._pages: set[Client] = set()
        self._viewer = Viewer()
        self._table_stale = True
        self._stirred = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def table_changed(self) -> None:
        self._table_stale = True
        self.electronics_changed()

    def electronics_changed(self) -> None:
        if self._loop and self._pages and not self._stirred.is_set():
            with suppress(RuntimeError):  # The server has just closed.
                self._loop.call_soon_threadsafe(self._stirred.set)

    def seats_for(self, secret: str) -> Seats:
        """Given the secret now in force. Claims that were made under another are forgotten."""
        if secret != self._secret:
            self._secret, self._seats = secret, Seats()
        return self._seats

    def visitor(self, page: Client) -> Visitor:
        if page.secret is None:
            return Visitor(at_the_table=True)
        return Visitor(at_the_table=False, seat=self._seats.seat_of(page.phone))

    def join(self, page: Client) -> None:
        self._pages.add(page)
        self._take_register()

    def leave(self, page: Client) -> None:
        self._pages.discard(page)
        self._take_register()
        if self._loop and self.visitor(page).seat:
            self._loop.call_later(seats.KEPT_S, self.table_changed)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            await self._stirred.wait()
            await asyncio.sleep(GATHER_S)
            self._stirred.clear()
            try:
                await self._publish()
            except Exception:
                log.exception("The browsers could not be shown the table.")

    def _take_register(self) -> None:
        phones = (page.phone for page in self._pages if page.secret == self._secret)
        self._seats.take_register(phones, time.monotonic())
        self.table_changed()

    async def _publish(self) -> None:
        if self._table_stale:
            self._table_stale = False
            # A page that joins meanwhile may know a newer secret than this glimpse does.
            pages = list(self._pages)
            self._show_table(await on_the_loop(self.daemon, glimpse), pages)
        own = [page for page in self._pages if page.secret is None]
        if self.simulator and own:
            sections = _encoded(self.simulator.sections())
            for page in own:
                page.sections |= sections
                page.changed.set()

    def _show_table(self, seen: Glimpse, pages: list[Client]) -> None:
        secret = secret_of(seen.settings)
        held = self.seats_for(secret).held(time.monotonic())
        sections = _encoded(self._viewer.sections(seen))
        for page in pages:
            if page.secret in (None, secret):
                own = own_section(seen, self.visitor(page), held)
                page.sections |= sections | _encoded({"me": own})
            else:
                page.turned_out = True
            page.changed.set()


def _encoded(sections: dict[str, object]) -> dict[str, bytes]:
    return {name: msgspec.json.encode(section) for name, section in sections.items()}
