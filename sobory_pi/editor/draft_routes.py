"""The routes that work on a draft, and change nothing on the table."""

from dataclasses import replace
from typing import Annotated, Literal, get_args

from aiohttp import web
from msgspec import Meta, Struct

from sobory_pi.editor.balance_view import verdict
from sobory_pi.editor.common import Errands
from sobory_pi.editor.draft import Draft, draft_data
from sobory_pi.editor.parts import Daemon
from sobory_pi.editor.preview import face, sheets
from sobory_pi.editor.review import finished, review
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.editor.trial import Trial
from sobory_pi.editor.workbooks import read_upload, write_download
from sobory_pi.errors import StaleError
from sobory_pi.languages import Language
from sobory_pi.text.icons import printable
from sobory_pi.web.guards import read_body
from sobory_pi.web.threads import in_thread, on_the_loop


class _Review(Struct):
    draft: Draft
    card: Annotated[int, Meta(ge=0)] | None = None
    """The one to preview."""


class _Import(Struct):
    name: Annotated[str, Meta(max_length=300)]
    data: bytes


class _Export(Struct):
    draft: Draft
    suffix: Literal[".json", ".xlsx", ".csv", ".toml"]


class _Try(Struct):
    draft: Draft
    players: Literal[2, 3, 4]


class Drafting:
    def __init__(self, daemon: Daemon, errands: Errands) -> None:
        self._daemon, self._stock, self._errands = daemon, daemon.editions, errands
        self._trial: Trial | None = None

    async def review(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        asked = await read_body(request, _Review)
        return await self._errands.run(lambda: self._review(asked, speech))

    async def read_file(
        self, request: web.BaseRequest, speech: EditorTranslator
    ) -> dict[str, object]:
        file = await read_body(request, _Import)
        name = printable(file.name) or "The file"
        return await self._errands.run(lambda: draft_data(read_upload(file.data, name)))

    async def write_file(
        self, request: web.BaseRequest, speech: EditorTranslator
    ) -> dict[str, object]:
        asked = await read_body(request, _Export)
        data = await self._errands.run(
            lambda: write_download(asked.suffix, finished(asked.draft, speech))
        )
        return {"data": data}

    async def start_trial(
        self, request: web.BaseRequest, speech: EditorTranslator
    ) -> dict[str, object]:
        asked = await read_body(request, _Try)
        rules = await on_the_loop(self._daemon, lambda table: table.sitting.settings.rules)

        def start() -> None:
            if self._trial and self._trial.state == "running":
                raise StaleError(speech.say("The table is already trying an edition."))
            self._trial = Trial(finished(asked.draft, speech), asked.players, rules)

        await self._errands.run(start)
        return await self.trial(request, speech)

    async def trial(self, request: web.BaseRequest, speech: EditorTranslator) -> dict[str, object]:
        if (trial := self._trial) is None:
            return {"state": "none"}
        state, report = trial.state, trial.report
        return {
            "id": trial.id,
            "state": state,
            "played": trial.played,
            "games": trial.games,
            "verdict": report and await in_thread(lambda: verdict(report, speech)),
        }

    async def cancel_trial(
        self, request: web.BaseRequest, speech: EditorTranslator
    ) -> dict[str, object]:
        self.close()
        return await self.trial(request, speech)

    def close(self) -> None:
        if self._trial:
            self._trial.cancel()

    def _review(self, asked: _Review, speech: EditorTranslator) -> dict[str, object]:
        found, standard = review(asked.draft, speech), self._stock.default
        total = sum(card.count for card in asked.draft.cards)
        shown = next((card for at, card in enumerate(found.cards) if at == asked.card), None)
        return {
            "faults": found.faults,
            "unfit": found.board and self._stock.refusal(replace(standard, board=found.board)),
            "faces": [card and face(card, speech.tr) for card in found.cards],
            "preview": shown
            and {each: sheets(shown, total, standard.board, each) for each in get_args(Language)},
        }
