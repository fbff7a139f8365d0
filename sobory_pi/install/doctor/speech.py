"""Checks of speech: the speaker, its mixer, the synthesiser and its voices. None makes a sound."""

import re
from collections.abc import Iterator

from sobory_pi.config import I2S_PINS, pin_users
from sobory_pi.devices.sound.cards import PROC, SoundCard, pick_pcm, sound_cards
from sobory_pi.devices.sound.checks import SynthesisError, Synthesisers
from sobory_pi.devices.sound.utterance import Gender
from sobory_pi.install import paths
from sobory_pi.install.boot import AMPLIFIER_OVERLAY, BOOT_CONFIG, WITH_HEADPHONE_SOCKET
from sobory_pi.install.doctor.context import TIMEOUT_S, CheckContext
from sobory_pi.install.doctor.findings import (
    REBOOT,
    REINSTALL_AND_REBOOT,
    USE_SUDO,
    Finding,
    failed,
    ok,
    unknown,
)
from sobory_pi.install.speech import RHVOICE
from sobory_pi.languages import LANGUAGES

_GENDERS: tuple[Gender, ...] = ("female", "male")
_ADD_SPEECH = 'With the Pi online, run "sudo sobory install --speech".'
_REPAIR = f'Run "sudo apt reinstall {" ".join(RHVOICE.packages)}".'
_NAMED_CARD = re.compile(r"(?:plug)?hw:(?:CARD=)?(\w+)")
# Those that sobory-mixer@.service sets. Another, such as a headset's "Mic", is rightly muted.
_OUTPUT_CONTROL = re.compile(r"'(Master|PCM|Speaker|Headphone|Headset)',0")
_QUIET_DB = -15


def check_speech(context: CheckContext) -> Iterator[Finding]:
    device = context.config.speech.device
    if device == "none":
        yield ok("Speaker", "The configuration has none.")
        return
    cards = sound_cards(context.machine.path(PROC))
    yield from _amplifier(context, cards)
    card = _card_in_use(context, cards)
    if card is None:
        yield _no_card(context, cards)
    else:
        number = _number(context, card)
        yield ok("Speaker", f"{card.name}, as {pick_pcm(device, cards)}")
        node = f"/dev/snd/pcmC{number}D{card.device}p"
        yield context.device_access("Speaker access", node, "char-alsa")
        yield _mixer(context, number)
    yield from _synthesiser(context, is_needed=card is not None or device != "auto")


def _card_in_use(context: CheckContext, cards: list[SoundCard]) -> SoundCard | None:
    named = _NAMED_CARD.match(pick_pcm(context.config.speech.device, cards) or "")
    found = (card for card in cards if named and named[1] in (card.id, _number(context, card)))
    return next(found, None)


def _number(context: CheckContext, card: SoundCard) -> str:
    return context.machine.path(PROC / card.id).resolve().name.removeprefix("card")


def _no_card(context: CheckContext, cards: list[SoundCard]) -> Finding:
    device = context.config.speech.device
    if device == "auto":
        advice = "To hear it, plug a USB speaker in."
        if any(card.kind == "headphones" for card in cards):
            advice += ' For the headphone socket, set "speech.device" to "headphones".'
        return unknown("Speaker", "None is found, so the table plays without speaking.", advice)
    if device == "headphones":
        if context.model and context.model.family not in WITH_HEADPHONE_SOCKET:
            cure = 'Use a USB speaker, and set "speech.device" to "auto".'
            return failed("Speaker", "This Pi has no headphone socket.", cure)
        cure = REBOOT if context.boot.get("audio") == "on" else REINSTALL_AND_REBOOT
        return failed("Speaker", "The headphone socket is off.", cure)
    if _NAMED_CARD.match(device):
        others = ", ".join(f'"{name}"' for name in ["auto", *(card.pcm for card in cards)])
        cure = f'Plug it in, or set "speech.device" to one of these: {others}.'
        return failed("Speaker", f'There is no card for "{device}".', cure)
    seen = f'"{device}" names no card, so only ALSA knows where it leads.'
    return unknown("Speaker", seen, 'Try "sobory selftest". The service can\'t reach PipeWire.')


def _amplifier(context: CheckContext, cards: list[SoundCard]) -> Iterator[Finding]:
    is_there = any(card.kind == "i2s" for card in cards)
    if context.config.speech.i2s_amplifier and is_there:
        seen = "Its overlay is loaded. It can't answer, so nothing shows whether it is wired."
        yield unknown("I²S amplifier", seen, 'Try "sobory selftest".')
    elif context.config.speech.i2s_amplifier:
        is_asked_for = AMPLIFIER_OVERLAY in context.machine.text(BOOT_CONFIG).splitlines()
        cure = REBOOT if is_asked_for else REINSTALL_AND_REBOOT
        yield failed("I²S amplifier", "Its overlay is not loaded.", cure)
    elif is_there:
        # The overlay is somebody's own, so the configuration's check knows nothing of it.
        taken = [
            f"GPIO{pin} from {user}" for pin, user in pin_users(context.config) if pin in I2S_PINS
        ]
        if taken:
            cure = "Move each to a free pin, or remove that overlay from config.txt."
            yield failed("I²S amplifier", f"Its overlay takes {' and '.join(taken)}.", cure)


def _mixer(context: CheckContext, number: str) -> Finding:
    listed = context.machine.run("amixer", "--card", number, "scontents", timeout=TIMEOUT_S)
    if not listed.ok:
        advice = _ADD_SPEECH if context.machine.is_administrator else USE_SUDO
        return unknown("Speaker volume", "It can't be read.", advice)
    controls = filter(_OUTPUT_CONTROL.match, listed.output.split("Simple mixer control "))
    levels = " ".join(re.findall(r"Playback((?: -?\d+| \[.*?\])+)", "".join(controls)))
    lowest = min(map(float, re.findall(r"\[(-?[\d.]+)dB\]", levels)), default=0)
    cure = f'"sudo systemctl start {paths.MIXER_SERVICE.format(number)}" turns it right up.'
    if "[off]" in levels:
        return failed("Speaker volume", "The card is muted.", cure)
    if lowest < _QUIET_DB:
        return unknown("Speaker volume", f"At {lowest:.0f} dB, the card may be too quiet.", cure)
    return ok("Speaker volume", "The card is neither muted nor turned down.")


def _synthesiser(context: CheckContext, is_needed: bool) -> Iterator[Finding]:
    try:
        installed = context.probes.synthesisers()
    except SynthesisError as error:
        yield failed("Synthesiser", str(error), _REPAIR)
        return
    if installed.rhvoice:
        yield ok("Synthesiser", "RHVoice")
        yield from _voices(context, installed)
        return
    seen = "There is none, so the table can't speak."
    if installed.espeak:
        seen = "RHVoice is missing, so the table uses espeak-ng, which is harder to understand."
    if is_needed:
        yield failed("Synthesiser", seen, _ADD_SPEECH)
    else:
        yield ok("Synthesiser", f"With no speaker, none is needed. {seen}")


def _voices(context: CheckContext, installed: Synthesisers) -> Iterator[Finding]:
    speech = context.config.speech
    wanted = [(language, gender) for language in LANGUAGES for gender in _GENDERS]
    faults = []
    for language, gender in wanted:
        name, key = speech.voice(language, gender), f"speech.{language}_{gender}"
        chosen = installed.choose(speech, language, gender)
        if chosen != "rhvoice":
            instead = "espeak-ng speaks in its place" if chosen else "the table is silent"
            seen = f'RHVoice has no voice "{name}" for "{key}", so {instead}.'
            others = sorted(voice for voice, its in installed.rhvoice.items() if its == language)
            cure = f"Set it to one of these: {', '.join(others)}." if others else _ADD_SPEECH
            faults.append(failed("Voices", seen, cure))
        elif not context.probes.voice_works(speech, language, gender):
            faults.append(failed("Voices", f'The voice "{name}" makes no sound.', _REPAIR))
    names = ", ".join(speech.voice(*each) for each in wanted)
    yield from faults or [ok("Voices", f"Each makes sound: {names}.")]
