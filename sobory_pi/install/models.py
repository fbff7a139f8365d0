"""The models of Pi that the table runs on, and what differs between them."""

from collections.abc import Mapping
from dataclasses import dataclass

from sobory_pi.install.machine import Machine


@dataclass(frozen=True)
class Family:
    section: str
    """Its filter in config.txt."""
    core_clock: Mapping[str, str]
    """The settings that hold the SPI clock still, and with it the strip's timing."""


ZERO_2 = Family("pi02", {"core_freq": "250"})
PI_3 = Family("pi3", {"core_freq": "250"})
PI_4 = Family("pi4", {"core_freq": "500", "core_freq_min": "500"})
PI_5 = Family("pi5", {})
FAMILIES = (ZERO_2, PI_3, PI_4, PI_5)

# By how the model's name goes on after "Raspberry Pi": its family, and the other filters it passes.
_BOARDS: dict[str, tuple[Family, tuple[str, ...]]] = {
    "Zero 2": (ZERO_2, ("pi0", "pi0w")),
    "3 Model A Plus": (PI_3, ("pi3+",)),
    "3 Model B Plus": (PI_3, ("pi3+",)),
    "3 Model": (PI_3, ()),
    "Compute Module 3": (PI_3, ("cm3",)),
    "4 Model": (PI_4, ()),
    "400": (PI_4, ("pi400",)),
    "Compute Module 4": (PI_4, ("cm4",)),
    "5 Model": (PI_5, ()),
    "500": (PI_5, ("pi500",)),
    "Compute Module 5": (PI_5, ("cm5",)),
}


@dataclass(frozen=True)
class Model:
    name: str
    family: Family | None = None
    """None for a Pi that is too old or too new for us."""
    sections: frozenset[str] = frozenset()


def find_model(machine: Machine) -> Model | None:
    name = machine.text("/proc/device-tree/model")
    for board, (family, others) in _BOARDS.items():
        if name.startswith(f"Raspberry Pi {board}"):
            return Model(name, family, frozenset([family.section, *others]))
    return Model(name) if name.startswith("Raspberry Pi") else None
