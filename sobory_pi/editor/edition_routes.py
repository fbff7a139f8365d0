"""The routes that work on the stored editions. A phone's change needs approval at the table."""

from collections.abc import Callable

from aiohttp import web
from msgspec import Struct

from sobory_pi.editions.edition_file import write_edition
from sobory_pi.editor.draft import Draft, draft_data, edition_of
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import EditionError, NotAllowedError, StaleError
from sobory_pi.game.record import Edition
from sobory_pi.table.commands import Actor, Look, PickEdition
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import printable
from sobory_pi.web.auth import get_approval, look, submit
from sobory_pi.web.guards import read_body
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.threads import SerialRunner, T, in_thread


class _NameBody(Struct):
    name: str
    """Empty for the standard edition."""


class _SaveBody(Struct):
    draft: Draft
    replace: bool = False
    pick: bool = False


class EditionRoutes:
    """Lists, opens, saves, picks and deletes editions."""

    def __init__(self, daemon: Daemon, runner: SerialRunner) -> None:
        self._daemon, self._editions, self._runner = daemon, daemon.editions, runner

    async def listing(self, request: web.BaseRequest, tr: EditorTranslator) -> object:
        def read() -> list[dict[str, object]]:
            return [
                {
                    "name": edition.name,
                    "cards": sum(card.count for card in edition.deck.values()),
                    "incompatible": bool(self._editions.refusal(edition)),
                }
                for edition in (self._editions.default, *self._editions.store.load_all()[0])
            ]

        editions, table = await self._runner.run(read), await look(self._daemon)
        return {
            "editions": editions,
            "picked": table.edition.name,
            "playing": bool(table.play and not table.play.finished),
            "language": table.settings.language,
        }

    async def open(self, request: web.BaseRequest, tr: EditorTranslator) -> object:
        name = (await read_body(request, _NameBody)).name
        return await self._run(tr, lambda: draft_data(self._load(name)))

    async def save(self, request: web.BaseRequest, tr: EditorTranslator) -> object:
        """Saves a draft. Without `replace`, a name in use gets `taken`, and nothing changes."""
        body = await read_body(request, _SaveBody)
        edition = await self._runner.run(lambda: edition_of(body.draft, tr))
        if not (name := edition.name):
            raise EditionError(tr.say("Give the edition a name."))
        if body.pick:
            await self._require_compatible(edition, tr)
        if not body.replace and await self._runner.run(lambda: self._would_replace(edition)):
            return {"name": name, "taken": True}
        label = phrase("Save “{name}”, and play it") if body.pick else phrase("Save “{name}”")
        actor = await self._require_approval(request, tr, label, name)
        await self._run(tr, lambda: self._editions.store.save(edition))
        await self._reload_editions(actor, picking=name if body.pick else None)
        return {"name": name, "taken": False}

    async def pick(self, request: web.BaseRequest, tr: EditorTranslator) -> object:
        name = (await read_body(request, _NameBody)).name
        edition = await self._run(tr, lambda: self._load(name))
        await self._require_compatible(edition, tr)
        label = phrase("Play “{name}” next")
        actor = await self._require_approval(request, tr, label, edition.name)
        await self._reload_editions(actor, picking=edition.name)
        return {}

    async def delete(self, request: web.BaseRequest, tr: EditorTranslator) -> object:
        body = await read_body(request, _NameBody)
        name = (await self._run(tr, lambda: self._editions.store.load(body.name))).name
        actor = await self._require_approval(request, tr, phrase("Delete “{name}”"), name)
        await self._run(tr, lambda: self._editions.store.delete(name))
        picked = (await look(self._daemon)).settings.edition
        await self._reload_editions(actor, picking="" if picked == name else None)
        return {}

    async def _run(self, tr: EditorTranslator, work: Callable[[], T]) -> T:
        try:
            return await self._runner.run(work)
        except EditionError as error:
            raise EditionError(tr.reword(error)) from None

    def _load(self, name: str) -> Edition:
        return self._editions.store.load(name) if name else self._editions.default

    def _would_replace(self, edition: Edition) -> bool:
        store = self._editions.store
        if edition.name not in store.names():
            return False
        return write_edition(store.load(edition.name)) != write_edition(edition)

    async def _require_compatible(self, edition: Edition, tr: EditorTranslator) -> None:
        if why := await in_thread(lambda: self._editions.refusal(edition)):
            cause = tr.say("This table's lights or sensors can't serve this board.")
            raise EditionError(f"{cause}\n{why}")

    async def _require_approval(
        self, request: web.BaseRequest, tr: EditorTranslator, label: str, name: str
    ) -> Actor:
        language = (await look(self._daemon)).settings.language
        table_tr = await in_thread(lambda: EditorTranslator(language))
        shown = printable(name) or table_tr.say("Standard edition")
        try:
            actor = await get_approval(self._daemon, request, table_tr.say(label, name=shown))
        except StaleError:
            raise StaleError(tr.say("The table is busy. Close its menu, and try again.")) from None
        if actor is None:
            raise NotAllowedError(tr.say("Nobody agreed on the table, so nothing has changed."))
        return actor

    async def _reload_editions(self, actor: Actor, picking: str | None) -> None:
        await self._runner.run(self._daemon.reload_editions)
        await submit(self._daemon, actor, Look() if picking is None else PickEdition(picking))
