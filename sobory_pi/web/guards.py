"""Keeps other websites from acting or reading, and turns every refusal into JSON."""

import asyncio
import socket
from typing import TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from sobory_pi.errors import NotAllowedError, RequestError, SoboryError, StaleError, quoted
from sobory_pi.parsing import convert, parse_json
from sobory_pi.web import limits
from sobory_pi.web.limits import RefusalError
from sobory_pi.web.responses import answer

Shape = TypeVar("Shape")

EDITOR = "/editor/"


def status_of(error: SoboryError) -> int:
    if isinstance(error, RefusalError):
        return error.status
    if isinstance(error, StaleError):
        return 409
    return 403 if isinstance(error, NotAllowedError) else 400


def refusal(status: int, message: str) -> web.Response:
    response = answer({"error": message}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 429:
        response.headers["Retry-After"] = "1"
    return response


def wrong_method(request: web.BaseRequest, method: str) -> web.Response | None:
    """The refusal, if one is due."""
    if request.method.replace("HEAD", "GET") == method:
        return None
    response = refusal(405, f"{request.path} takes {method}.")
    response.headers["Allow"] = method
    return response


def check_sender(request: web.BaseRequest) -> None:
    """A program sends no Origin. A browser always does when another site makes it act."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    # Any other name could be somebody's domain, pointed at this address.
    if name not in _own_names(request) or not (port or "80").isdecimal():
        raise NotAllowedError(f"The Host {quoted(host)} is not this table. Use its own address.")
    if any(origin != f"http://{host}" for origin in request.headers.getall("Origin", ())):
        raise NotAllowedError("The Origin is another website. Open the table's own page.")
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    link = request.path in ("/", EDITOR) and request.headers.get("Sec-Fetch-Dest") == "document"
    if foreign and not link:
        raise NotAllowedError("Another website asked for this. Open the table's own page.")


def check_kind(request: web.BaseRequest) -> None:
    if request.content_type != "application/json" or "Content-Encoding" in request.headers:
        raise RefusalError(415, "Send the body as application/json, uncompressed.")


async def read_body(request: web.BaseRequest, shape: type[Shape]) -> Shape:
    check_kind(request)
    most, seconds = limits.BODY_BYTES, limits.BODY_S
    if request.path.startswith(EDITOR):
        most, seconds = limits.UPLOAD_BYTES, limits.UPLOAD_S
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            while max(len(body), request.content_length or 0) <= most:
                if not (piece := await request.content.read(most)):
                    data = parse_json(bytes(body), "The body", RequestError)
                    return convert(data, shape, "The body", RequestError)
                body += piece
    except TimeoutError:
        raise RefusalError(408, f"The body took over {seconds:.0f} s to arrive.") from None
    except (HttpProcessingError, web.RequestPayloadError, OSError):
        raise RequestError("The body broke off. Send it again.") from None
    raise RefusalError(413, f"The body is over {most} bytes.")


def _own_names(request: web.BaseRequest) -> tuple[str, ...]:
    address = request.get_extra_info("sockname", ("127.0.0.1",))[0]
    if address.startswith("127."):
        return address, "localhost"
    return address, f"{socket.gethostname().lower().partition('.')[0]}.local"
