"""What the routes have in common."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE
from sobory_pi.web.protocols import Answer
from sobory_pi.web.threads import in_thread


class Errands:
    """Work for the disk or the processor, one piece at a time, as memory is short."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], Answer]) -> Answer:
        async with self._turn:
            return await in_thread(work)


async def speech_of(request: web.BaseRequest) -> EditorTranslator:
    language = request.query.get("language", SOURCE_LANGUAGE)
    if language not in LANGUAGES:
        raise RequestError(
            f"There is no language {quoted(language)}. {suggest(language, LANGUAGES)}"
        )
    return await in_thread(lambda: EditorTranslator(language))  # The first one reads its catalogue.
