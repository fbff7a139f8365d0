"""Every route under /editor/. They serve the editor's own page alone, and may change."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from aiohttp import web

from sobory_pi.editor.common import Errands, speech_of
from sobory_pi.editor.draft_routes import Drafting
from sobory_pi.editor.edition_routes import Shelving
from sobory_pi.editor.menus import menus
from sobory_pi.editor.parts import Daemon
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import quoted
from sobory_pi.web.files import static
from sobory_pi.web.guards import EDITOR, wrong_method
from sobory_pi.web.limits import RefusalError
from sobory_pi.web.responses import answer
from sobory_pi.web.threads import in_thread

PAGE = Path(__file__).parent / "page"

Handler = Callable[[web.BaseRequest], Awaitable[web.Response]]
Deed = Callable[[web.BaseRequest, EditorTranslator], Awaitable[object]]


class Editor:
    """The site has checked the sender, and for `api/` the secret, before `handle` is called."""

    def __init__(self, daemon: Daemon) -> None:
        errands = Errands()
        shelving, drafting = Shelving(daemon, errands), Drafting(daemon, errands)
        self._drafting = drafting
        deeds: dict[str, tuple[str, Deed]] = {
            "shelf": ("GET", shelving.listing),
            "open": ("POST", shelving.open),
            "save": ("POST", shelving.save),
            "pick": ("POST", shelving.pick),
            "delete": ("POST", shelving.delete),
            "review": ("POST", drafting.review),
            "import": ("POST", drafting.read_file),
            "export": ("POST", drafting.write_file),
            "try": ("POST", drafting.start_trial),
            "trial": ("GET", drafting.trial),
            "cancel": ("POST", drafting.cancel_trial),
        }
        self._routes: dict[str, tuple[str, Handler]] = {
            "": ("GET", partial(static, PAGE / "index.html")),
            "menus.json": ("GET", _menus),
        }
        for name, (method, deed) in deeds.items():
            self._routes[f"api/{name}"] = method, partial(_do, deed)
        for file in PAGE.rglob("*"):
            if file.suffix in (".js", ".css", ".svg"):
                self._routes[file.relative_to(PAGE).as_posix()] = "GET", partial(static, file)

    async def handle(self, request: web.BaseRequest) -> web.Response:
        path = request.path.removeprefix(EDITOR)
        if path not in self._routes:
            raise RefusalError(404, f"The editor has no {quoted(path)}. Open {EDITOR}.")
        method, handler = self._routes[path]
        refused = wrong_method(request, method)
        return await handler(request) if refused is None else refused

    def close(self) -> None:
        self._drafting.close()


async def _menus(_: web.BaseRequest) -> web.Response:
    return answer(await in_thread(menus))


async def _do(deed: Deed, request: web.BaseRequest) -> web.Response:
    return answer(await deed(request, await speech_of(request)))
