"""The settings and house rules that the menu can change, each with its values in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sobory_pi.languages import LANGUAGES
from sobory_pi.table.screens.base import Option
from sobory_pi.table.settings import BRIGHTNESS
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.catalogue import phrase

_SWITCH = {False: phrase("no"), True: phrase("yes")}


@dataclass(frozen=True)
class Preference:
    key: str
    label: str
    values: Mapping[Any, str]
    meaning: str = ""
    """Only house rules need explaining."""

    def value(self, sitting: Sitting) -> Any:
        return getattr(sitting.settings.rules if self.meaning else sitting.settings, self.key)

    def setter(self, sitting: Sitting, value: Any) -> Callable[[], None]:
        return partial(self._set, sitting, value)

    def reads(self, sitting: Sitting, value: Any) -> str:
        say = sitting.tr.say
        return f"{say(self.label)}: {say(self.values[value])}"

    def option(self, sitting: Sitting) -> Option:
        """Shows the present value, and moves on to the next when taken."""
        values, value = list(self.values), self.value(sitting)
        following = values[(values.index(value) + 1) % len(values)]
        detail = (sitting.tr.say(self.meaning),) if self.meaning else ()
        return Option(self.key, self.reads(sitting, value), self.setter(sitting, following), detail)

    def _set(self, sitting: Sitting, value: Any) -> None:
        if self.meaning:
            sitting.adjust(rules=replace(sitting.settings.rules, **{self.key: value}))
        else:
            sitting.adjust(**{self.key: value})


SETTINGS = (
    Preference("language", phrase("Language"), LANGUAGES),
    Preference(
        "brightness", phrase("Brightness"), {n: f"{n}/{len(BRIGHTNESS)}" for n in BRIGHTNESS}
    ),
    Preference("sound", phrase("Sound"), _SWITCH),
    Preference(
        "picture",
        phrase("Picture"),
        {
            "upright": phrase("upright"),
            "turned": phrase("upside down"),
            "follows": phrase("to the player"),
        },
    ),
)
HOUSE_RULES = (
    Preference(
        "goal",
        phrase("Play to"),
        {"temple": phrase("the temple"), "walls": phrase("the walls")},
        phrase("Which building ends the game? The walls make a short one."),
    ),
    Preference(
        "river",
        phrase("River roll"),
        {"cross": phrase("to cross"), "hold": phrase("to leave")},
        phrase("Do you roll on entering a river, or on the turn that you leave it?"),
    ),
    Preference(
        "martyrdom",
        phrase("Death"),
        {"choice": phrase("by choice"), "rolled": phrase("by the die")},
        phrase("May a player choose to perish rather than pay a ransom?"),
    ),
    Preference(
        "sell_wax", phrase("Sell wax"), _SWITCH, phrase("Do fairs give 1 silver for 2 wax?")
    ),
    Preference(
        "rumour_ransom",
        phrase("Pay in rumour"),
        _SWITCH,
        phrase("Can a ransom be paid with a rumour?"),
    ),
    Preference(
        "must_build",
        phrase("Must build"),
        _SWITCH,
        phrase("Must you build as soon as you can pay?"),
    ),
    Preference(
        "tie_break",
        phrase("A tie"),
        {"shared": phrase("is shared"), "buildings": phrase("by buildings")},
        phrase("On equal points, do all win, or whoever has built most?"),
    ),
)
