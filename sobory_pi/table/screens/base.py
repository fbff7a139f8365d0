"""A screen is a ring of options under a cursor, and what to show meanwhile."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sobory_pi.game.things import Colour
from sobory_pi.table.jobs import Job
from sobory_pi.table.keys import STEPS, Key, Press
from sobory_pi.table.scene import Calibration, Lights, Panel
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.translator import Translator


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    take: Callable[[], object]
    detail: tuple[str, ...] = ()
    picture: str = ""


class Screen(ABC):
    name: str

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.cursor = ""

    @abstractmethod
    def options(self) -> Sequence[Option]:
        """Never empty."""

    @abstractmethod
    def panel(self) -> Panel: ...

    def lights(self) -> Lights | None:
        """None leaves the lights to the screen beneath."""
        return None

    def calibration(self) -> Calibration | None:
        """One on trial, in place of the one that is kept."""
        return None

    @property
    def job(self) -> Job | None:
        """What this screen is waiting to have thought out."""
        return None

    def due(self) -> float | None:
        """When this screen will next change with no press."""
        return None

    def tick(self) -> None:  # noqa: B027 (Most screens do nothing as time passes.)
        """Called when time has passed."""

    @property
    def tr(self) -> Translator:
        return self.sitting.tr

    @property
    def position(self) -> int:
        return next((at for at, option in enumerate(self.options()) if option.id == self.cursor), 0)

    @property
    def chosen(self) -> Option:
        return self.options()[self.position]

    def press(self, press: Press) -> None:
        if press.key in STEPS:
            self.turn(STEPS[press.key])
        elif press.key is Key.OK and not press.hasty:
            self.choose(self.chosen, press.seat)

    def turn(self, step: int) -> None:
        options = self.options()
        self.cursor = options[(self.position + step) % len(options)].id

    def choose(self, option: Option, seat: Colour | None) -> None:
        """`seat` is None where the table can't tell who chose."""
        self.sitting.question += 1
        self.sitting.chooser = seat
        option.take()

    def back(self) -> None:
        """The menu button, on a screen that lies over another."""
        self.sitting.close()

    def asking(self, title: str, corner: str = "") -> Panel:
        """A panel that explains the option under the cursor."""
        chosen = self.chosen
        return Panel(title, corner, chosen.picture, chosen.detail, choice=chosen.label)
