"""Every route under /editor/. They serve the editor's own page alone, and may change."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from sobory_pi.editor.draft_routes import DraftRoutes
from sobory_pi.editor.edition_routes import EditionRoutes
from sobory_pi.editor.menus import menus
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE
from sobory_pi.web.guards import EDITOR
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.responses import directory_routes, file_route, json_response
from sobory_pi.web.server import DISPLAY
from sobory_pi.web.threads import SerialRunner, in_thread

PAGE = Path(__file__).parent / "page"
API = f"{EDITOR}api/"


class Editor:
    """The edition editor's routes. The site checks the sender first, and for `api/` the secret."""

    def __init__(self, daemon: Daemon) -> None:
        runner = SerialRunner()
        self._editions, self._drafts = EditionRoutes(daemon, runner), DraftRoutes(daemon, runner)

    def routes(self) -> list[web.RouteDef]:
        editions, drafts = self._editions, self._drafts
        return [
            file_route(EDITOR, PAGE / "index.html"),
            *directory_routes(EDITOR, PAGE),
            web.get(f"{EDITOR}menus.json", _menus),
            web.get(f"{API}editions", _translated(editions.listing)),
            web.post(f"{API}open", _translated(editions.open)),
            web.post(f"{API}save", _translated(editions.save)),
            web.post(f"{API}pick", _translated(editions.pick)),
            web.post(f"{API}delete", _translated(editions.delete)),
            web.post(f"{API}review", _translated(drafts.review)),
            web.post(f"{API}import", _translated(drafts.read_file)),
            web.post(f"{API}export", _translated(drafts.write_file)),
            web.post(f"{API}try", _translated(drafts.start_trial)),
            web.get(f"{API}trial", _translated(drafts.trial)),
            web.post(f"{API}cancel", _translated(drafts.cancel_trial)),
        ]

    def close(self) -> None:
        self._drafts.close()


async def _menus(_: web.BaseRequest) -> web.Response:
    return json_response(await in_thread(menus) | {"display": DISPLAY})


def _translated(route: Callable[[web.BaseRequest, EditorTranslator], Awaitable[object]]) -> Handler:
    """Makes a handler that gives a route the request's language, and sends its result as JSON."""

    async def handle(request: web.BaseRequest) -> web.Response:
        language = request.query.get("language", SOURCE_LANGUAGE)
        if language not in LANGUAGES:
            cure = suggest(language, LANGUAGES)
            raise RequestError(f"There is no language {quoted(language)}. {cure}")
        # The first translator for a language reads its catalogue.
        tr = await in_thread(lambda: EditorTranslator(language))
        return json_response(await route(request, tr))

    return handle
