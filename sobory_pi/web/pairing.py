"""The routes by which a browser with no camera gets the secret.

They use plain HTTP, as a browser with no secret is given no WebSocket.
"""

from functools import partial

from aiohttp import web
from msgspec import Struct

from sobory_pi.errors import RequestError
from sobory_pi.table.commands import Actor, LetIn, OfferCode, Source
from sobory_pi.table.refusals import reason_of
from sobory_pi.table.snapshot import Outcome, TableSnapshot
from sobory_pi.web.auth import PhoneId, digest_of, look, submit
from sobory_pi.web.guards import read_body
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.responses import json_response


class _PairingBody(Struct):
    phone: PhoneId
    code: str | None = None
    """None to learn the answer to a code that was sent before."""


def pairing_routes(daemon: Daemon) -> list[web.RouteDef]:
    return [web.post("/private/pair", partial(_pair, daemon))]


async def _pair(daemon: Daemon, request: web.BaseRequest) -> web.Response:
    body = await read_body(request, _PairingBody)
    actor = Actor(Source.PAIRING, phone=digest_of(body.phone))
    if body.code is None:
        return json_response(_progress(await look(daemon, actor), actor))
    try:
        table = await submit(daemon, actor, OfferCode(body.code, request.remote or ""))
    except RequestError as error:
        if (reason := reason_of(error)) is None:
            raise
        # A mistyped code is a normal answer, so the browser need not log it as a failure.
        return json_response({"reason": daemon.snapshot.tr.say(reason)})
    return json_response(_progress(table, actor))


def _progress(table: TableSnapshot, actor: Actor) -> dict[str, object]:
    """Returns how this browser's pairing stands. Only a granted one holds the secret."""
    request = table.request_from(actor)
    if not (request and isinstance(request.command, LetIn)):
        return {}
    secret = table.settings.phone_secret if request.outcome is Outcome.GRANTED else None
    return {"check": request.command.check, "outcome": request.outcome, "secret": secret}
