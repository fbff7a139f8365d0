"""Turns a request into an actor, and sends its commands to the table from the web thread."""

import asyncio
import time
from dataclasses import replace

from aiohttp import web

from sobory_pi.table import commands
from sobory_pi.table.commands import Actor, Approval, Command, Source
from sobory_pi.table.snapshot import TableSnapshot
from sobory_pi.web import limits
from sobory_pi.web.protocols import Daemon

APPROVAL_POLL_S = 0.1

SERVER = Actor(Source.EDITOR)
"""The server itself, for what it reads or tidies on nobody's behalf."""
_ACTOR = web.RequestKey("actor", Actor)


def bearer_secret(request: web.BaseRequest) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def submit(
    daemon: Daemon, actor: Actor, command: Command, revision: int | None = None
) -> TableSnapshot:
    """Has the table carry a command out, and returns the table as it then is."""
    return await asyncio.wrap_future(daemon.submit(actor, command, lambda table: table, revision))


async def look(daemon: Daemon, actor: Actor = SERVER) -> TableSnapshot:
    """Returns the table as it is, or refuses a phone whose secret is wrong."""
    return await submit(daemon, actor, commands.Look())


async def authenticate(daemon: Daemon, request: web.BaseRequest, simulated: bool) -> None:
    """Checks the secret of a request to the editor, and keeps its actor for `get_approval`.

    In the simulator, a request that offers no secret counts as made at the table.
    """
    at_table = simulated and "Authorization" not in request.headers
    request[_ACTOR] = Actor(Source.EDITOR, secret=None if at_table else bearer_secret(request))
    await look(daemon, request[_ACTOR])


async def get_approval(daemon: Daemon, request: web.BaseRequest, label: str) -> Actor | None:
    """Asks the table to agree to a change, and returns the actor who may then make it, if any."""
    actor, approval = request[_ACTOR], Approval(label)
    await submit(daemon, actor, commands.RequestApproval(approval))
    deadline = time.monotonic() + limits.APPROVAL_S
    try:
        while request.transport and time.monotonic() < deadline:
            if approval not in daemon.snapshot.approvals:
                break
            await asyncio.sleep(APPROVAL_POLL_S)
    finally:
        # It is queued at once, so that it is sent even if this request is being cancelled.
        daemon.submit(SERVER, commands.WithdrawApproval(approval), lambda _: None)
    await look(daemon, actor)
    return replace(actor, approval=approval) if approval.granted else None
