"""espeak-ng, which stands in where RHVoice can't be had. It starts quickly, so it is not kept."""

import shutil
import subprocess
import wave
from collections.abc import Callable

from sobory_pi.devices.sound.utterance import without_stress

PROGRAM = "espeak-ng"
WORDS_A_MINUTE = 150
PIECE_SAMPLES = 4096
_VARIANTS = {"female": "+f3", "male": ""}


def installed() -> bool:
    return shutil.which(PROGRAM) is not None


def speak(text: str, language: str, gender: str, take: Callable[[bytes, int], bool]) -> None:
    """Gives `take` each piece of sound and its sample rate, until that returns False."""
    voice = language + _VARIANTS[gender]
    command = [PROGRAM, "--stdin", "--stdout", "-b", "1", "-s", str(WORDS_A_MINUTE), "-v", voice]
    # The text is never an argument, where it could be taken for an option.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(f"{without_stress(text)}\n".encode())
        process.stdin.close()
        try:
            with wave.open(process.stdout, "rb") as wav:
                while (piece := wav.readframes(PIECE_SAMPLES)) and take(piece, wav.getframerate()):
                    pass
        except (EOFError, wave.Error):
            raise OSError(f'espeak-ng could not speak with the voice "{voice}".') from None
        finally:
            process.kill()
