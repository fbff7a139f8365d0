"""The real libasound, over devices that write to files, and the kernel's list of cards."""

import errno
import os
import threading
from array import array

import pytest

from sobory_pi.devices.sound import alsa, output
from sobory_pi.devices.sound.alsa import Alsa, AlsaPcm
from sobory_pi.devices.sound.cards import pick_pcm, sound_cards
from sobory_pi.devices.sound.checks import wav_of
from sobory_pi.devices.sound.samples import silence
from tests.devices.sound.helpers import (
    fake_synthesisers,
    need_alsa,
    need_rhvoice,
    open_speaker,
    say_to_the_end,
    words,
)
from tests.waiting import eventually

HDMI = "vc4hdmi0", "vc4-hdmi - vc4-hdmi-0", "pcm0p"
OLD_HDMI = "b1", "bcm2835_hdmi - bcm2835 HDMI 1", "pcm0p"
SOCKET = "Headphones", "bcm2835_headpho - bcm2835 Headphones", "pcm0p"
I2S = "MAX98357A", "simple-card - MAX98357A", "pcm0p"
DAC = "sndrpihifiberry", "RPi-simple - snd_rpi_hifiberry_dac", "pcm0p"
USB = "Device", "USB-Audio - USB2.0 - Device", "pcm0p"
MICROPHONE = "Mic", "USB-Audio - USB PnP Sound Device", "pcm0c"


def list_cards(proc, *cards):
    for number, (_, _, pcm) in enumerate(cards):
        (proc / f"card{number}" / pcm).mkdir(parents=True, exist_ok=True)
    lines = [f"{n:2} [{card[0]:15}]: {card[1]}\n{'':22}long name\n" for n, card in enumerate(cards)]
    (proc / "cards").write_text("".join(lines) or "--- no soundcards ---\n")


@pytest.fixture
def system(tmp_path):
    need_alsa()
    for folder in "proc", "dev":
        (tmp_path / folder).mkdir()
    return Alsa(tmp_path / "proc", tmp_path / "dev/snd")


@pytest.mark.parametrize(
    ("device", "cards", "picked"),
    [
        ("auto", [], None),
        ("auto", [HDMI, OLD_HDMI, SOCKET, MICROPHONE], None),
        ("auto", [HDMI, I2S, MICROPHONE, USB], "plughw:CARD=Device,DEV=0"),
        ("auto", [SOCKET, I2S], "plughw:CARD=MAX98357A,DEV=0"),
        ("auto", [DAC], "plughw:CARD=sndrpihifiberry,DEV=0"),
        ("headphones", [OLD_HDMI, USB, SOCKET], "plughw:CARD=Headphones,DEV=0"),
        ("headphones", [HDMI, USB], None),
        ("none", [USB], None),
        ("default", [], "default"),
    ],
)
def test_the_configuration_picks_a_card(tmp_path, device, cards, picked):
    list_cards(tmp_path, *cards)
    assert pick_pcm(device, sound_cards(tmp_path)) == picked


def test_real_speech_reaches_alsa_sample_for_sample(system, tmp_path):
    need_rhvoice()
    file, utterance = tmp_path / "out.raw", words("Твій хід.")
    with open_speaker(system, device=f"file:{file},raw") as speaker:
        eventually(lambda: speaker.audible)
        say_to_the_end(speaker, utterance)
    # A busy computer may leave gaps of silence.
    sent, expected = file.read_bytes(), wav_of(utterance)[44:]
    assert len(expected) > 20_000
    assert list(filter(None, array("h", sent))) == list(filter(None, array("h", expected)))


def test_a_card_that_takes_only_stereo_at_48_khz_is_given_that(tmp_path):
    need_alsa()
    file = tmp_path / "out.raw"
    slave = f'pcm {{type file file "{file}" slave.pcm null}} rate 48000 channels 2'
    pcm = AlsaPcm(f"plug:{{SLAVE {{type plug slave {{{slave}}}}}}}")
    pcm.write(array("h", [1000] * 2400).tobytes())
    pcm.close()
    assert array("h", file.read_bytes()).count(1000) == pytest.approx(4 * 2400, rel=0.1)


def test_a_usb_speaker_is_noticed_when_it_comes_and_goes(system, tmp_path, monkeypatch):
    fake_synthesisers(monkeypatch, tmp_path, "rhvoice")
    opened, looked = [], threading.Event()
    monkeypatch.setattr(system, "open", lambda name: opened.append(name) or AlsaPcm("null"))
    node = tmp_path / "dev/snd/pcmC0D0p"
    with open_speaker(system, looked.set) as speaker:
        eventually(looked.is_set)
        assert not speaker.audible
        for _ in range(2):
            list_cards(tmp_path / "proc", USB)
            node.parent.mkdir()
            node.touch()
            eventually(lambda: speaker.audible)
            speaker.say(words("slow 1000 600"))
            list_cards(tmp_path / "proc")
            node.unlink()
            node.parent.rmdir()
            eventually(lambda: not (speaker.audible or speaker.speaking))
    assert set(opened) == {"plughw:CARD=Device,DEV=0"}


def test_a_device_that_does_not_exist_is_named_once(system, monkeypatch, caplog):
    monkeypatch.setattr(output, "RETRIES_S", (0.01, 0.01))
    tries = []
    monkeypatch.setattr(system, "open", lambda name: tries.append(name) or AlsaPcm(name))
    with open_speaker(system, device="no-such-speaker") as speaker:
        eventually(lambda: len(tries) == 3)
        say_to_the_end(speaker, words("Привіт"))
    assert (len(tries), speaker.audible) == (3, False)
    assert caplog.text.count("The speaker no-such-speaker does not work") == 1


def test_a_busy_card_is_taken_once_it_is_free(system, monkeypatch):
    monkeypatch.setattr(output, "RETRIES_S", (0.01,))
    refusals = [OSError(errno.EBUSY, os.strerror(errno.EBUSY))] * 5

    def open_when_free(name):
        if refusals:
            raise refusals.pop()
        return AlsaPcm(name)

    monkeypatch.setattr(system, "open", open_when_free)
    with open_speaker(system, device="null") as speaker:
        eventually(lambda: speaker.has_device)
    assert not refusals


@pytest.mark.parametrize(
    ("faults", "error"),
    [
        ([errno.EPIPE, errno.EAGAIN], None),
        ([errno.ENODEV], errno.ENODEV),
        ([errno.EAGAIN] * 1000, errno.ETIMEDOUT),
    ],
    ids=["ran dry", "pulled", "stuck"],
)
def test_only_a_card_that_has_gone_or_is_stuck_is_given_up(faults, error, tmp_path, monkeypatch):
    need_alsa()
    monkeypatch.setattr(alsa, "STUCK_S", 0.5)
    pcm, left = AlsaPcm(f"file:{tmp_path / 'out.raw'},raw"), list(faults)
    write = pcm._alsa.snd_pcm_writei
    monkeypatch.setattr(pcm._alsa, "snd_pcm_writei", lambda *a: -left.pop() if left else write(*a))
    raised = None
    try:
        pcm.write(silence(0.02))
    except OSError as cause:
        raised = cause.errno
    pcm.close()
    assert (raised, (tmp_path / "out.raw").stat().st_size) == (error, 0 if error else 960)
