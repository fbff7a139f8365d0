"""The sound cards that the kernel lists, and the one that a configuration picks."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

PROC = Path("/proc/asound")
NODES = Path("/dev/snd")

CardKind = Literal["usb", "i2s", "headphones", "hdmi", "other"]

_CARD = re.compile(r"^ *(\d+) \[(.*?) *\]: (.*?) - (.*)$", re.MULTILINE)
# The drivers of the overlays for plain I²S amplifiers.
_I2S = re.compile(r"rpi-simple|simple-card|hifiberry|iqaudio|max98357|i2s", re.IGNORECASE)
_PICKS: dict[str, tuple[CardKind, ...]] = {
    "auto": ("usb", "i2s"),
    "headphones": ("headphones",),
    "none": (),
}


class SoundCard(NamedTuple):
    """A sound card that can play."""

    id: str
    name: str
    kind: CardKind
    device: int = 0

    @property
    def pcm(self) -> str:
        """Its ALSA name. "plughw" converts our one channel and our rate to what the card takes."""
        return f"plughw:CARD={self.id},DEV={self.device}"


def sound_cards(proc: Path = PROC) -> list[SoundCard]:
    """Lists the cards that can play, which a USB microphone, say, cannot."""
    try:
        listing = (proc / "cards").read_text(errors="replace")
    except OSError:
        return []
    cards = []
    for number, card_id, driver, name in _CARD.findall(listing):
        outputs = [int(path.name[3:-1]) for path in proc.glob(f"card{number}/pcm[0-9]*p")]
        if outputs:
            cards.append(SoundCard(card_id, name, _kind(card_id, driver, name), min(outputs)))
    return cards


def pick_pcm(device: str, cards: Sequence[SoundCard]) -> str | None:
    """Returns the ALSA name that `speech.device` stands for, or None if no such card is there."""
    if device not in _PICKS:
        return device
    return next((card.pcm for kind in _PICKS[device] for card in cards if card.kind == kind), None)


def _kind(card_id: str, driver: str, name: str) -> CardKind:
    described = f"{card_id} {driver} {name}"
    if driver == "USB-Audio":
        return "usb"
    if "hdmi" in described.lower():
        return "hdmi"
    if "bcm2835" in described and "Headphones" in described:
        return "headphones"
    return "i2s" if _I2S.search(described) else "other"
