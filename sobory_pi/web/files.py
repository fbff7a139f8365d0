"""The page's files, fonts and words. None of them says anything about a game."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

import fontpkg_pt_sans
from aiohttp import web

from sobory_pi.text.catalogue import page_words
from sobory_pi.web.responses import answer, content
from sobory_pi.web.threads import in_thread

PAGE = Path(__file__).parent / "page"
_FONTS = fontpkg_pt_sans.ROOT / "files"
_KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def page_routes() -> Iterator[tuple[str, Callable[[web.BaseRequest], Awaitable[web.Response]]]]:
    """A fixed list, so that no request can name a file."""
    yield "/", partial(static, PAGE / "index.html")
    yield "/private/words.json", _words
    for weight in "Regular", "Bold":
        font = _FONTS / f"PT_Sans-Web-{weight}.ttf"
        yield f"/private/fonts/{weight.lower()}.ttf", partial(static, font)
    for file in PAGE.rglob("*"):
        if file.suffix in _KINDS:
            yield f"/private/{file.relative_to(PAGE).as_posix()}", partial(static, file)


async def static(file: Path, request: web.BaseRequest) -> web.Response:
    status = file.stat()
    tag = f'"{status.st_mtime_ns:x}-{status.st_size:x}"'
    known = request.headers.get("If-None-Match") == tag
    response = content(
        b"" if known else file.read_bytes(), _KINDS[file.suffix], 304 if known else 200
    )
    response.headers.update({"ETag": tag, "Cache-Control": "no-cache"})
    return response


async def _words(_: web.BaseRequest) -> web.Response:
    return answer(await in_thread(partial(page_words, "page")))
