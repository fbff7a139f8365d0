"""Turns buttons going down and up into presses, repeats and holds."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from sobory_pi.game.things import Colour

DOUBLE_PRESS_S = 0.2
REBOUND_S = 0.04
FIRST_REPEAT_S = 0.45
REPEAT_S = 0.22
STUCK_S = 8.0
SAY_AGAIN_S = 0.7
"""How long `menu` must be held to have the last thing said again."""
HOLD_COUNTS, COUNT_S = 3, 0.6


class Key(StrEnum):
    """What a button does, whichever seat it is at."""

    PREV = "prev"
    OK = "ok"
    NEXT = "next"
    MENU = "menu"


STEPS = {Key.PREV: -1, Key.NEXT: 1}


@dataclass(frozen=True)
class Press:
    """One press of a button, such as `red.ok`."""

    button: str
    hasty: bool = False
    """A bounce, or the second half of a double press. It may move the cursor but not answer."""
    repeat: bool = False

    @property
    def key(self) -> Key:
        return Key(self.button.rpartition(".")[2])

    @property
    def seat(self) -> Colour | None:
        """The seat that the button is at. None for one that all share."""
        return next((seat for seat in Colour if self.button.startswith(f"{seat}.")), None)


class Hold(NamedTuple):
    """An `ok` that is down on an option which a short press must not take."""

    press: Press
    option: str
    revision: int
    counted_at: float
    number: int = HOLD_COUNTS
    """The number to show. The option is taken at 0."""

    @property
    def due(self) -> float:
        return self.counted_at + COUNT_S

    def advanced(self, now: float) -> "Hold":
        """Counts one down if that is due. After a stall, the release may still be in the queue."""
        return (
            self._replace(counted_at=now, number=self.number - 1)
            if now + 1e-9 >= self.due
            else self
        )


class PressDetector:
    """Remembers which button is held, and which were pressed a moment ago."""

    def __init__(self, guarded: bool) -> None:
        self._guarded = guarded
        self._hasty_until: dict[str, float] = {}
        self._held: Press | None = None
        self._stuck_at = 0.0
        self.repeats_at: float | None = None

    def down(self, button: str, now: float) -> Press:
        hasty = self._guarded and now < self._hasty_until.get(button, now)
        if not hasty:
            self._hasty_until[button] = now + DOUBLE_PRESS_S
        press = Press(button, hasty)
        # Any new press ends the repeats of the last, so a stuck button can't fight the others.
        self.stop_repeating()
        if press.key in STEPS:
            self._held, self._stuck_at = press, now + STUCK_S
            self.repeats_at = now + FIRST_REPEAT_S
        return press

    def up(self, button: str, now: float) -> None:
        self._hasty_until[button] = max(self._hasty_until.get(button, now), now + REBOUND_S)
        if self._held and self._held.button == button:
            self.stop_repeating()

    def repeat(self, now: float) -> Press | None:
        if self._held is None or self.repeats_at is None or now < self.repeats_at:
            return None
        if now >= self._stuck_at:
            self.stop_repeating()
            return None
        self.repeats_at = now + REPEAT_S
        return replace(self._held, repeat=True)

    def stop_repeating(self) -> None:
        self._held = self.repeats_at = None
