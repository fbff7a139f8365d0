"""Responses, each with the headers that keep it to the table's own page."""

import msgspec
from aiohttp import web

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def content(body: bytes, kind: str, status: int = 200) -> web.Response:
    return web.Response(body=body, status=status, headers={**_HEADERS, "Content-Type": kind})


def answer(data: object, status: int = 200) -> web.Response:
    return content(msgspec.json.encode(data), "application/json; charset=utf-8", status)
