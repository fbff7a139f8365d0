"""What the players have set from the menu, and how it is kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from sobory_pi.game.record import HouseRules, PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.languages import DEFAULT_LANGUAGE, Language
from sobory_pi.table.scene import Calibration

LONGEST_NAME = 12
BRIGHTNESS = {1: 0.15, 2: 0.3, 3: 0.5, 4: 0.75, 5: 1.0}


@dataclass(frozen=True)
class Settings:
    language: Language = DEFAULT_LANGUAGE
    brightness: Literal[1, 2, 3, 4, 5] = 4
    sound: bool = True
    picture: Literal["upright", "turned", "follows"] = "upright"
    """`follows` turns it over while the player on turn sits at the far side."""
    rules: HouseRules = field(default_factory=HouseRules)
    """For the next game. One under way keeps its own."""
    names: dict[Colour, str] = field(default_factory=dict)
    phones: bool = False
    secret: str = ""
    way: PlayMode = PlayMode.FULL
    """Whose die and cards the next full game uses."""
    edition: str = ""
    ignored: tuple[str, ...] = ()
    """The cells whose sensors are not to be believed."""
    calibration: Calibration | None = None


def read_settings(stored: Mapping[str, Any], defaults: Settings) -> Settings:
    """A value that makes no sense costs only itself."""
    settings = defaults
    for key, value in stored.items():
        with suppress(msgspec.ValidationError):
            settings = msgspec.convert({**write_settings(settings), key: value}, Settings)
    return settings


def write_settings(settings: Settings) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(settings)
    return stored
