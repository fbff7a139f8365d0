"""What is installed and plugged in, and speech as a file. Each of these calls waits."""

from contextlib import closing

from sobory_pi.config import SpeechConfig
from sobory_pi.devices.sound.cards import SoundCard, pick_pcm, sound_cards
from sobory_pi.devices.sound.process import SynthesisError, Synthesisers, SynthesisProcess
from sobory_pi.devices.sound.samples import wav_file
from sobory_pi.devices.sound.synthesiser import sentences_of
from sobory_pi.devices.sound.utterance import Utterance

__all__ = [
    "SoundCard",
    "SynthesisError",
    "Synthesisers",
    "installed_synthesisers",
    "pick_pcm",
    "sound_cards",
    "wav_of",
]


def installed_synthesisers() -> Synthesisers:
    with closing(SynthesisProcess()) as process:
        return process.read_installed()


def wav_of(utterance: Utterance, config: SpeechConfig | None = None) -> bytes:
    """Returns a WAV file of what the speaker would be sent at full volume."""
    config = config or SpeechConfig()
    speaker = utterance.language, utterance.voice
    with closing(SynthesisProcess()) as process:
        name = process.read_installed().choose(config, *speaker)
        if name is None:
            raise SynthesisError("Neither RHVoice with its voice nor espeak-ng is installed.")
        voice = config.voice(*speaker) if name == "rhvoice" else None
        return wav_file(b"".join(process.speak(each, voice)) for each in sentences_of(utterance))
