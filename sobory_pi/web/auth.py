"""Who is behind a request to the editor, and getting the table's leave for what a phone asks."""

import asyncio
import time
from dataclasses import dataclass

from aiohttp import web

from sobory_pi.table import remote
from sobory_pi.web import limits
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.seats import admitted

LOOK_S = 0.1


@dataclass(frozen=True)
class _Admission:
    daemon: Daemon
    secret: str | None


_KEY = web.RequestKey("admission", _Admission)


def secret_in(request: web.BaseRequest) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def admit(request: web.BaseRequest, daemon: Daemon, simulated: bool) -> None:
    """In the simulator, whoever offers no secret is at the table."""
    secret = None if simulated and "Authorization" not in request.headers else secret_in(request)
    await admitted(daemon, secret, lambda _: None)
    request[_KEY] = _Admission(daemon, secret)


async def confirm(request: web.BaseRequest, label: str) -> bool:
    """Whether somebody at the table agrees. For a phone, that takes a real button."""
    daemon, secret = request[_KEY].daemon, request[_KEY].secret
    if secret is None:
        return True
    plea = await admitted(daemon, secret, lambda table: remote.plead(table, label))
    gives_up_at = time.monotonic() + limits.CONFIRM_S
    try:
        while request.transport and time.monotonic() < gives_up_at and plea.is_open:
            await asyncio.sleep(LOOK_S)
    finally:
        withdrawn = daemon.call(lambda _: plea.withdraw())
    await asyncio.wrap_future(withdrawn)
    return await admitted(daemon, secret, lambda _: plea.granted)
