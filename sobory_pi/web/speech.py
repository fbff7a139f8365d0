"""Browsers as the table's speaker: what each is told to sound, and the routes to that sound."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from aiohttp import web
from msgspec import Struct

from sobory_pi.devices.sound.samples import wav_file
from sobory_pi.devices.sound.synthesiser import Clip
from sobory_pi.devices.sound.tracks import TUNE_LEVEL, SpeechTrack
from sobory_pi.devices.sound.utterance import without_stress
from sobory_pi.errors import RequestError
from sobory_pi.table.commands import Actor, Source
from sobory_pi.web.auth import bearer_secret, look
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.responses import RefusalError, bytes_response, json_response
from sobory_pi.web.threads import in_thread

SYNTHESIS_S = 60.0
WAV = "audio/wav"


class SetSounding(Struct, tag_field="do", tag="sound"):
    """Says whether this page sounds what the table says."""

    on: bool


class EndUtterance(Struct, tag_field="do", tag="spoken"):
    """Says that this page has come to the end of an utterance."""

    number: int


SpeechRequest = SetSounding | EndUtterance


class BrowserSpeech:
    """The browsers that sound what the speaker is sent. Only the web thread uses it."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon, self._speaker = daemon, daemon.speaker
        self._sounding: set[object] = set()

    @contextmanager
    def watched(self, on_change: Callable[[], None]) -> Iterator[None]:
        """Calls back, in any thread, whenever a section may have changed."""
        self._speaker.watch(on_change)
        try:
            yield
        finally:
            self._speaker.unwatch(on_change)

    def answer(self, browser: object, request: SpeechRequest) -> None:
        if isinstance(request, EndUtterance):
            self._speaker.browser_ended(browser, request.number)
        elif request.on:
            self._sounding.add(browser)
            self._speaker.set_browsers(self._sounding)
        else:
            self.forget(browser)

    def forget(self, browser: object) -> None:
        if browser in self._sounding:
            self._sounding.remove(browser)
            self._speaker.set_browsers(self._sounding)

    def section(self, browser: object) -> dict[str, object]:
        """Returns a page's section. Its utterance goes when that is cut short, or has ended."""
        speaker = self._speaker
        utterance: dict[str, object] | None = None
        tune: dict[str, object] | None = None
        if (speech := speaker.speech) and speech.going and browser in speech.browsers:
            utterance = {
                "number": speech.number,
                "sentences": [without_stress(clip.sentence.text) for clip in speech.clips],
                "language": speech.utterance.language,
            }
        if (track := speaker.tune) and browser in track.browsers:
            tune = {"number": track.number, "notes": track.notes, "level": TUNE_LEVEL}
        return {
            "audible": speaker.audible,
            # None until the synthesis process has started.
            "synthesised": False if speaker.lacks_synthesiser else speaker.synthesiser and True,
            "gain": speaker.gain,
            "utterance": utterance,
            "tune": tune,
        }

    def simulator_routes(self) -> list[web.RouteDef]:
        return [web.get("/sim/speech", self._said), web.get("/sim/speech.wav", self._wav)]

    def phone_route(self) -> web.RouteDef:
        return web.get("/private/speech.wav", self._wav_for_a_phone)

    async def _said(self, _: web.BaseRequest) -> web.Response:
        return json_response({"said": list(self._speaker.said)})

    async def _wav_for_a_phone(self, request: web.BaseRequest) -> web.Response:
        await look(self._daemon, Actor(Source.PAGE, secret=bearer_secret(request)))
        return await self._wav(request)

    async def _wav(self, request: web.BaseRequest) -> web.Response:
        if "utterance" in request.query or "sentence" in request.query:
            return await self._one_sentence(request)
        while speech := self._speaker.speech:
            sounds = await _sounds_of(speech.clips)
            # A newer one leaves this unfinished.
            if speech is self._speaker.speech:
                return await self._whole_utterance(speech, sounds)
        raise RefusalError(404, "Nothing has been said. Start the simulator with --speech.")

    async def _whole_utterance(self, speech: SpeechTrack, sounds: list[bytes]) -> web.Response:
        if self._speaker.lacks_synthesiser:
            raise RefusalError(404, "No synthesiser is installed. Install RHVoice or espeak-ng.")
        return bytes_response(await in_thread(lambda: wav_file(sounds, speech.gain)), WAV)

    async def _one_sentence(self, request: web.BaseRequest) -> web.Response:
        """Lets a page begin before the rest is synthesised. The page sets the volume itself."""
        try:
            number, index = (int(request.query[key]) for key in ("utterance", "sentence"))
        except (KeyError, ValueError):
            raise RequestError('"utterance" and "sentence" must both be whole numbers.') from None
        speech = self._speaker.speech
        if not (speech and speech.number == number and 0 <= index < len(speech.clips)):
            return bytes_response(b"", WAV, 204)  # A press came first, which is no fault.
        return bytes_response(wav_file(await _sounds_of([speech.clips[index]])), WAV)


async def _sounds_of(clips: Sequence[Clip]) -> list[bytes]:
    if not await in_thread(lambda: all(clip.finished.wait(SYNTHESIS_S) for clip in clips)):
        raise RefusalError(503, "The synthesiser is not ready. Try again.")
    return [clip.sound for clip in clips]
