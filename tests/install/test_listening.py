"""The boot check's judgement of a recording."""

import math
import random
import subprocess
import wave

import pytest

from sobory_pi.render.tunes import TUNES
from tests.programs import need
from tools.boot_check.listening import RATE, samples_of, seconds_of_speech
from tools.boot_check.vm import CheckError


def tunes(waveform, transposed):
    notes = [note for tune in TUNES.values() for note in tune]
    return [
        round(8000 * waveform(math.sin(math.tau * hertz * transposed * at / RATE)))
        for hertz, seconds in notes
        for at in range(int(seconds * RATE))
    ]


def noise(smoothing):
    """Noise that swells four times a second, as syllables do."""
    chance, level, samples = random.Random(1), 0, []
    for at in range(2 * RATE):
        level = smoothing * level + chance.gauss(0, 1000)
        samples.append(round(level * math.sin(math.tau * 2 * at / RATE)))
    return samples


@pytest.mark.parametrize(
    ("make", "verdict"),
    [
        (lambda: [0] * 3 * RATE, "silent"),
        (lambda: [0] * RATE + [30_000] * 50 + [0] * RATE, "silent"),
        (lambda: [5000] * 2 * RATE, "noise"),
        (lambda: noise(0), "noise"),
        (lambda: noise(0.95), "noise"),
        (lambda: tunes(float, 1), "tune"),
        (lambda: tunes(float, 1 / 8), "tune"),
        (lambda: tunes(lambda height: (height > 0) - (height < 0), 1), "tune"),
    ],
)
def test_what_is_no_voice_fails(make, verdict):
    with pytest.raises(CheckError, match=verdict):
        seconds_of_speech(make())


def test_a_sentence_by_rhvoice_passes(tmp_path):
    file = tmp_path / "speech.wav"
    command = [need("RHVoice-test"), "--profile", "natalia", "--output", file]
    subprocess.run(command, input="Займіть місця і натисніть середню кнопку.".encode(), check=True)
    with wave.open(str(file)) as recording:
        assert recording.getframerate() == RATE
        samples = samples_of(recording.readframes(recording.getnframes()))
    assert 1.5 < seconds_of_speech(samples) < 4
