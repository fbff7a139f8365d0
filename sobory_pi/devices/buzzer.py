"""Short tunes on a buzzer, if the table has one."""

import logging
import threading
from collections import deque
from collections.abc import Sequence
from typing import Any

from sobory_pi.config import BuzzerConfig
from sobory_pi.devices.pins import Factory, claiming

Note = tuple[float, float]
"""Hertz, or 0 for a rest, and seconds."""

HIGHEST_HZ = 10_000  # lgpio refuses more.
# An active buzzer has one pitch, so only a gap can tell one note from the next.
GAP = 0.2
# lgpio begins a tone up to 20 ms late, and an active buzzer takes a few more to ring.
SHORTEST_S = 0.06

log = logging.getLogger(__name__)


class Buzzer:
    """Plays tunes in a thread. With no pin configured it is silent, and leaves `factory` alone."""

    def __init__(self, config: BuzzerConfig, factory: Factory) -> None:
        self._active = config.kind == "active"
        self._changed = threading.Condition()
        self._tune: deque[Note] = deque()
        self._closing = False
        self._thread: threading.Thread | None = None
        if config.pin is not None:
            from gpiozero import PWMOutputDevice

            with claiming(factory, config.pin, "the buzzer"):
                self._output: Any = PWMOutputDevice(config.pin, frequency=None, pin_factory=factory)
            self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
            self._thread.start()

    def play(self, notes: Sequence[Note]) -> None:
        """Starts a tune, and cuts short whatever is playing."""
        if self._active:
            notes = [part for hz, s in notes for part in ((hz, s * (1 - GAP)), (0, s * GAP))]
        notes = [(hz, max(s, SHORTEST_S) if hz else s) for hz, s in notes]
        with self._changed:
            self._tune = deque(notes)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        try:
            with self._output:
                while not self._closing:
                    self._next_note()
                self._sound(0)
        except Exception:
            log.exception("The buzzer failed, and stays silent from now on.")

    def _next_note(self) -> None:
        with self._changed:
            tune = self._tune
            hertz, seconds = tune.popleft() if tune else (0, None)
        self._sound(hertz)
        with self._changed:
            self._changed.wait_for(lambda: self._closing or self._tune is not tune, seconds)

    def _sound(self, hertz: float) -> None:
        if hertz > 0 and not self._active:
            self._output.frequency = min(hertz, HIGHEST_HZ)
            self._output.value = 0.5
        else:
            # lgpio times its pulses in software, and keeps at it even when they have no width.
            self._output.frequency = None
            self._output.value = hertz > 0
