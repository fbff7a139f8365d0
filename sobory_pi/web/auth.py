"""The web thread's calls to the table: checking a phone's secret, and asking for approval."""

import asyncio
import time
from collections.abc import Callable
from secrets import compare_digest
from typing import TypeVar

from aiohttp import web

from sobory_pi.table import remote
from sobory_pi.table.settings import Settings
from sobory_pi.table.table import Table
from sobory_pi.web import limits
from sobory_pi.web.limits import RefusalError
from sobory_pi.web.protocols import Daemon

T = TypeVar("T")

APPROVAL_POLL_S = 0.1

_SECRET = web.RequestKey[str | None]("secret")


def active_secret(settings: Settings) -> str:
    """Returns the secret that a phone must offer. It is empty while phones are switched off."""
    return settings.secret if settings.phones else ""


def bearer_secret(request: web.BaseRequest) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def call_table(daemon: Daemon, task: Callable[[Table], T], secret: str | None = None) -> T:
    """Runs a task on the daemon's loop, after checking a phone's secret if one is given.

    The check and the task are one step of the loop, as the secret may be renewed at any time.
    """

    def checked(table: Table) -> T:
        if secret is not None:
            _check_secret(table.sitting.settings, secret)
        return task(table)

    return await asyncio.wrap_future(daemon.call(checked))


async def require_secret(daemon: Daemon, secret: str | None) -> None:
    """Refuses a wrong secret. None stands for the simulator's own page, which needs none."""
    await call_table(daemon, lambda _: None, secret)


async def authenticate(daemon: Daemon, request: web.BaseRequest, simulated: bool) -> None:
    """Checks the secret of a request to the editor, and keeps it for `ask_approval`.

    In the simulator, a request that offers no secret counts as made at the table.
    """
    at_table = simulated and "Authorization" not in request.headers
    secret = None if at_table else bearer_secret(request)
    await require_secret(daemon, secret)
    request[_SECRET] = secret


async def ask_approval(daemon: Daemon, request: web.BaseRequest, label: str) -> bool:
    """Returns whether somebody at the table agrees. For a phone, that takes a real button."""
    if (secret := request[_SECRET]) is None:
        return True
    approval = await call_table(daemon, lambda table: remote.plead(table, label), secret)
    deadline = time.monotonic() + limits.APPROVAL_S
    try:
        while request.transport and time.monotonic() < deadline and approval.is_open:
            await asyncio.sleep(APPROVAL_POLL_S)
    finally:
        withdrawn = daemon.call(lambda _: approval.withdraw())
    await asyncio.wrap_future(withdrawn)
    return await call_table(daemon, lambda _: approval.granted, secret)


def _check_secret(settings: Settings, offered: str) -> None:
    secret = active_secret(settings)
    if not (secret and offered.isascii() and compare_digest(secret.encode(), offered.encode())):
        raise RefusalError(401, "The secret is missing or old. Scan the code in the table's menu.")
