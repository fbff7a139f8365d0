"""The routes of the shelf of editions. What a phone changes needs a press on the table."""

from collections.abc import Callable

from aiohttp import web
from msgspec import Struct

from sobory_pi.editions.edition_file import write_edition
from sobory_pi.editor.common import Errands
from sobory_pi.editor.draft import Draft, draft_data
from sobory_pi.editor.parts import Daemon
from sobory_pi.editor.review import finished
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import EditionError, NotAllowedError, StaleError
from sobory_pi.game.record import Edition
from sobory_pi.table.table import Table
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import printable
from sobory_pi.web.auth import confirm
from sobory_pi.web.guards import read_body
from sobory_pi.web.protocols import Answer
from sobory_pi.web.threads import in_thread, on_the_loop


class _Named(Struct):
    name: str
    """Empty for the standard edition."""


class _Save(Struct):
    draft: Draft
    replace: bool = False
    pick: bool = False


class Shelving:
    def __init__(self, daemon: Daemon, errands: Errands) -> None:
        self._daemon, self._stock, self._errands = daemon, daemon.editions, errands

    async def listing(
        self, request: web.BaseRequest, speech: EditorTranslator
    ) -> dict[str, object]:
        def read() -> list[dict[str, object]]:
            return [
                {
                    "name": edition.name,
                    "cards": sum(card.count for card in edition.deck.values()),
                    "unfit": bool(self._stock.refusal(edition)),
                }
                for edition in (self._stock.default, *self._stock.store.load_all()[0])
            ]

        def look(table: Table) -> dict[str, object]:
            sitting = table.sitting
            return {
                "picked": sitting.edition.name,
                "playing": bool(sitting.play and not sitting.play.finished),
                "language": sitting.settings.language,
            }

        return {"editions": await self._errands.run(read), **await on_the_loop(self._daemon, look)}

    async def open(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        name = (await read_body(request, _Named)).name
        return await self._run(speech, lambda: draft_data(self._load(name)))

    async def save(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        """Unless told to `replace`, it answers that the name is `taken`, and changes nothing."""
        asked = await read_body(request, _Save)
        edition = await self._errands.run(lambda: finished(asked.draft, speech))
        if not (name := edition.name):
            raise EditionError(speech.say("Give the edition a name."))
        if asked.pick:
            await self._require_fit(edition, speech)
        if not asked.replace and await self._errands.run(lambda: self._would_replace(edition)):
            return {"name": name, "taken": True}
        label = phrase("Save “{name}”, and play it") if asked.pick else phrase("Save “{name}”")
        await self._require_consent(request, speech, label, name)
        await self._run(speech, lambda: self._stock.store.save(edition))
        await self._restock(picking=name if asked.pick else None)
        return {"name": name, "taken": False}

    async def pick(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        name = (await read_body(request, _Named)).name
        edition = await self._run(speech, lambda: self._load(name))
        await self._require_fit(edition, speech)
        await self._require_consent(request, speech, phrase("Play “{name}” next"), edition.name)
        await self._restock(picking=edition.name)
        return {}

    async def delete(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        asked = await read_body(request, _Named)
        name = (await self._run(speech, lambda: self._stock.store.load(asked.name))).name
        await self._require_consent(request, speech, phrase("Delete “{name}”"), name)
        await self._run(speech, lambda: self._stock.store.delete(name))
        picked = await on_the_loop(self._daemon, lambda table: table.sitting.settings.edition)
        await self._restock(picking="" if picked == name else None)
        return {}

    async def _run(self, speech: EditorTranslator, work: Callable[[], Answer]) -> Answer:
        try:
            return await self._errands.run(work)
        except EditionError as error:
            raise EditionError(speech.reword(error)) from None

    def _load(self, name: str) -> Edition:
        return self._stock.store.load(name) if name else self._stock.default

    def _would_replace(self, edition: Edition) -> bool:
        store = self._stock.store
        if edition.name not in store.names():
            return False
        return write_edition(store.load(edition.name)) != write_edition(edition)

    async def _require_fit(self, edition: Edition, speech: EditorTranslator) -> None:
        if why := await in_thread(lambda: self._stock.refusal(edition)):
            cause = speech.say("This table's lights or sensors can't serve this board.")
            raise EditionError(f"{cause}\n{why}")

    async def _require_consent(
        self, request: web.BaseRequest, speech: EditorTranslator, label: str, name: str
    ) -> None:
        language = await on_the_loop(self._daemon, lambda table: table.sitting.settings.language)
        at_table = await in_thread(lambda: EditorTranslator(language))
        shown = printable(name) or at_table.say("Standard edition")
        try:
            agreed = await confirm(request, at_table.say(label, name=shown))
        except StaleError:
            raise StaleError(
                speech.say("The table is busy. Close its menu, and try again.")
            ) from None
        if not agreed:
            raise NotAllowedError(speech.say("Nobody agreed on the table, so nothing has changed."))

    async def _restock(self, picking: str | None) -> None:
        def pick(table: Table) -> None:
            if picking is not None:
                table.sitting.adjust(edition=picking)
                table.sitting.question += 1

        await self._errands.run(self._daemon.reload_editions)
        await on_the_loop(self._daemon, pick)
