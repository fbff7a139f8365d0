"""The connected browsers: the seats that they have claimed, and the state to send to each."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from sobory_pi.errors import NotAllowedError
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import Actor, Source
from sobory_pi.table.snapshot import TableSnapshot
from sobory_pi.web.auth import look
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.simulator import Simulator
from sobory_pi.web.views.replay import Replays
from sobory_pi.web.views.table import SectionBuilder, own_section

# Long enough for a press to reach the LEDs before any work is done for browsers.
PUBLISH_DELAY_S = 0.015
CLAIM_KEPT_S = 60.0

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Client:
    """A connected browser, and the newest state for it. The simulator's own has no secret."""

    secret: str | None
    phone: str
    sections: dict[str, bytes] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    revoked: bool = False


@dataclass
class _Claim:
    phone: str
    gone_since: float | None = None


class SeatClaims:
    """Which phone has claimed which seat.

    A phone that has gone keeps its seat until another takes it, which it may after CLAIM_KEPT_S.
    """

    def __init__(self) -> None:
        self._claims: dict[Colour, _Claim] = {}

    def seat_of(self, phone: str) -> Colour | None:
        return next((seat for seat, claim in self._claims.items() if claim.phone == phone), None)

    def claimed(self, now: float) -> list[Colour]:
        return [
            seat
            for seat, claim in self._claims.items()
            if claim.gone_since is None or now < claim.gone_since + CLAIM_KEPT_S
        ]

    def claim(self, phone: str, seat: Colour, now: float) -> None:
        own = self.seat_of(phone)
        if own not in (None, seat):
            raise NotAllowedError(f"This phone has the {own} seat. Give that up first.")
        if own is None and seat in self.claimed(now):
            raise NotAllowedError(f"Another phone has the {seat} seat.")
        self._claims[seat] = _Claim(phone)

    def release(self, phone: str) -> None:
        if seat := self.seat_of(phone):
            del self._claims[seat]

    def mark_present(self, present: Iterable[str], now: float) -> None:
        phones = set(present)
        for claim in self._claims.values():
            if claim.phone in phones:
                claim.gone_since = None
            elif claim.gone_since is None:
                claim.gone_since = now


class Hub:
    """Gives every client the newest state, which each sends on when it is able to.

    Other threads may call only `table_changed` and `electronics_changed`.
    """

    def __init__(self, daemon: Daemon, simulator: Simulator | None) -> None:
        self.daemon, self.simulator = daemon, simulator
        self.replays = Replays(daemon.saves)
        self._claims = SeatClaims()
        self._secret = ""
        self._clients: set[Client] = set()
        self._builder = SectionBuilder()
        self._table_stale = True
        self._changed = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def table_changed(self) -> None:
        self._table_stale = True
        self.electronics_changed()

    def electronics_changed(self) -> None:
        if self._loop and self._clients and not self._changed.is_set():
            with suppress(RuntimeError):  # The server has just closed.
                self._loop.call_soon_threadsafe(self._changed.set)

    def claims_for(self, secret: str) -> SeatClaims:
        """Returns the claims under the secret now in force, and forgets those under another."""
        if secret != self._secret:
            self._secret, self._claims = secret, SeatClaims()
        return self._claims

    def actor_for(self, client: Client) -> Actor:
        seat = None if client.secret is None else self._claims.seat_of(client.phone)
        return Actor(Source.PAGE, seat, client.secret)

    def join(self, client: Client) -> None:
        self._clients.add(client)
        self._update_presence()

    def leave(self, client: Client) -> None:
        self._clients.discard(client)
        self._update_presence()
        if self._loop and self.actor_for(client).seat:
            self._loop.call_later(CLAIM_KEPT_S, self.table_changed)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            await self._changed.wait()
            await asyncio.sleep(PUBLISH_DELAY_S)
            self._changed.clear()
            try:
                await self._publish()
            except Exception:
                log.exception("The browsers could not be shown the table.")

    def _update_presence(self) -> None:
        phones = (client.phone for client in self._clients if client.secret == self._secret)
        self._claims.mark_present(phones, time.monotonic())
        self.table_changed()

    async def _publish(self) -> None:
        if self._table_stale:
            self._table_stale = False
            # A client that joins meanwhile may know a newer secret than this snapshot does.
            clients = list(self._clients)
            self._publish_table(await look(self.daemon), clients)
        own = [client for client in self._clients if client.secret is None]
        if self.simulator and own:
            sections = _encoded(self.simulator.sections())
            for client in own:
                client.sections |= sections
                client.changed.set()

    def _publish_table(self, snapshot: TableSnapshot, clients: list[Client]) -> None:
        secret = snapshot.settings.phone_secret
        claimed = self.claims_for(secret).claimed(time.monotonic())
        sections = _encoded(self._builder.sections(snapshot))
        for client in clients:
            if client.secret in (None, secret):
                own = own_section(snapshot, self.actor_for(client), claimed)
                client.sections |= sections | _encoded({"me": own})
            else:
                client.revoked = True
            client.changed.set()


def _encoded(sections: dict[str, object]) -> dict[str, bytes]:
    return {name: msgspec.json.encode(section) for name, section in sections.items()}
