"""Phones: the secret that lets one in, and the seat that each holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from secrets import compare_digest

from sobory_pi.errors import NotAllowedError
from sobory_pi.game.things import Colour
from sobory_pi.table.settings import Settings
from sobory_pi.table.table import Table
from sobory_pi.web.limits import RefusalError
from sobory_pi.web.protocols import Answer, Daemon
from sobory_pi.web.threads import on_the_loop

KEPT_S = 60.0


def secret_of(settings: Settings) -> str:
    """Empty while no phone may come in."""
    return settings.secret if settings.phones else ""


def _check_secret(settings: Settings, offered: str) -> None:
    secret = secret_of(settings)
    if not (secret and offered.isascii() and compare_digest(secret.encode(), offered.encode())):
        raise RefusalError(401, "The secret is missing or old. Scan the code in the table's menu.")


async def admitted(daemon: Daemon, secret: str | None, deed: Callable[[Table], Answer]) -> Answer:
    """A phone's secret is checked in the same instant, as it may be renewed at any time."""

    def checked(table: Table) -> Answer:
        if secret is not None:
            _check_secret(table.sitting.settings, secret)
        return deed(table)

    return await on_the_loop(daemon, checked)


@dataclass
class _Claim:
    phone: str
    gone_since: float | None = None


class Seats:
    """A phone that has gone keeps its seat until another takes it, which it may after KEPT_S."""

    def __init__(self) -> None:
        self._claims: dict[Colour, _Claim] = {}

    def seat_of(self, phone: str) -> Colour | None:
        return next((seat for seat, claim in self._claims.items() if claim.phone == phone), None)

    def held(self, now: float) -> list[Colour]:
        return [
            seat
            for seat, claim in self._claims.items()
            if claim.gone_since is None or now < claim.gone_since + KEPT_S
        ]

    def claim(self, phone: str, seat: Colour, now: float) -> None:
        own = self.seat_of(phone)
        if own not in (None, seat):
            raise NotAllowedError(f"This phone has the {own} seat. Give that up first.")
        if own is None and seat in self.held(now):
            raise NotAllowedError(f"Another phone has the {seat} seat.")
        self._claims[seat] = _Claim(phone)

    def release(self, phone: str) -> None:
        if seat := self.seat_of(phone):
            del self._claims[seat]

    def take_register(self, present: Iterable[str], now: float) -> None:
        phones = set(present)
        for claim in self._claims.values():
            if claim.phone in phones:
                claim.gone_since = None
            elif claim.gone_since is None:
                claim.gone_since = now
