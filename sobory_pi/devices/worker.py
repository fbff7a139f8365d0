"""Keeps one device showing a frame, through pulled cables and lost power. It has no clock."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from sobory_pi.errors import DeviceError

RETRY_S = 1.0
FIRST_RETRY_S = 0.1  # It may have been only noise on the bus.

Frame = TypeVar("Frame")
Shown_contra = TypeVar("Shown_contra", contravariant=True)

log = logging.getLogger(__name__)


class Device(Protocol[Shown_contra]):
    """Opening or using one raises DeviceError if it is found to be missing."""

    @property
    def refresh_s(self) -> float:
        """How often it needs `refresh`."""

    def show(self, frame: Shown_contra) -> None: ...

    def refresh(self) -> None:
        """Bring the last frame back if power was lost, and change nothing to the eye if not."""

    def close(self) -> None:
        """Go dark and let go of the bus."""


class Reconnector(Generic[Frame]):
    def __init__(
        self,
        name: str,
        open_device: Callable[[], Device[Frame]],
        on_presence: Callable[[bool], None],
    ) -> None:
        self.present: bool | None = None
        self.due = float("-inf")
        """When to `tend` again, even with no new frame."""
        self._name = name
        self._open_device = open_device
        self._on_presence = on_presence
        self._device: Device[Frame] | None = None
        self._shown: Frame | None = None

    def tend(self, frame: Frame | None, now: float) -> None:
        if self._device is None and now < self.due:
            return
        try:
            if self._device is None:
                self._device = self._open_device()
                self.due = now + self._device.refresh_s
            if frame is not None and frame != self._shown:
                self._device.show(frame)
                self._shown = frame
            # New frames don't put this off: a panel that lost power takes them and stays dark.
            if now >= self.due:
                self._device.refresh()
                self.due = now + self._device.refresh_s
        except Exception as cause:  # No fault of a driver may stop the game.
            self.close()
            self.due = now + (FIRST_RETRY_S if self.present else RETRY_S)
            self._note(cause)
        else:
            self._note(None)

    def close(self) -> None:
        device, self._device, self._shown = self._device, None, None
        if device is not None:
            try:
                device.close()
            except Exception as cause:
                log.debug("%s could not be blanked: %s", self._name, cause)

    def _note(self, fault: Exception | None) -> None:
        present = fault is None
        if present == self.present:
            return
        if fault:
            trace = None if isinstance(fault, DeviceError) else fault
            log.warning("%s is missing: %s", self._name, fault, exc_info=trace)
        else:
            log.info("%s is %s.", self._name, "ready" if self.present is None else "back")
        self.present = present
        try:
            self._on_presence(present)
        except Exception:
            log.exception("The news of %s was lost.", self._name)


class LatestValue(Generic[Frame]):
    """The device's thread calls `take`, and then `settle` with the number that came with the frame.

    The first frame is unsettled too, so that `flush` waits for the first attempt to open.
    """

    def __init__(self, first: Frame) -> None:
        self.is_closed = False
        self._changed = threading.Condition()
        self._frame = first
        self._offered = 0
        self._settled = -1

    def offer(self, frame: Frame) -> bool:
        """Replaces any frame that is still waiting. False if there was nothing to do."""
        with self._changed:
            if frame == self._frame or self.is_closed:
                return False
            self._frame = frame
            self._offered += 1
            self._changed.notify_all()
            return True

    def flush(self, timeout: float) -> bool:
        """Wait until the last frame offered is settled. False if time ran out."""
        with self._changed:
            offered = self._offered
            return self._changed.wait_for(lambda: self._settled >= offered, timeout)

    def close(self) -> None:
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()

    def take(self, timeout: float = 0) -> tuple[Frame, int]:
        """The newest frame and its number. It waits only while that one is settled."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_closed or self._settled < self._offered, timeout)
            return self._frame, self._offered

    def settle(self, number: int | None = None) -> None:
        """The frames up to this one, or all so far, were shown or have failed."""
        with self._changed:
            self._settled = max(self._settled, self._offered if number is None else number)
            self._changed.notify_all()

    def rest(self, timeout: float) -> None:
        """Wait, unless it is closed meanwhile."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_closed, timeout)


CLOSE_S = 2.0


class DeviceWorker(Generic[Frame]):
    """`open_device` and `on_presence` are called in the outlet's thread, which starts at once.

    `on_presence` hears how the first attempt went, and then of each change.
    """

    def __init__(
        self,
        name: str,
        open_device: Callable[[], Device[Frame]],
        on_presence: Callable[[bool], None],
    ) -> None:
        self._keeper = Reconnector(name, open_device, on_presence)
        self._tray: LatestValue[Frame | None] = LatestValue(None)
        # A daemon thread, as a write to a jammed bus must not keep the process alive.
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @property
    def present(self) -> bool:
        return bool(self._keeper.present)

    def offer(self, frame: Frame) -> None:
        """Replaces any frame that is still waiting."""
        self._tray.offer(frame)

    def flush(self, timeout: float) -> bool:
        """Wait until the last frame offered was sent, or has failed. False if time ran out."""
        return self._tray.flush(timeout)

    def close(self, timeout: float = CLOSE_S) -> None:
        """Blank the device, dropping any frame that is still waiting."""
        self._tray.close()
        self._thread.join(timeout)
        if self._thread.is_alive():
            log.warning("%s is stuck, and could not be blanked.", self._thread.name)

    def _run(self) -> None:
        while True:
            frame, number = self._tray.take(max(0.0, self._keeper.due - time.monotonic()))
            if self._tray.is_closed:
                break
            self._keeper.tend(frame, time.monotonic())
            self._tray.settle(number)
        self._keeper.close()
        self._tray.settle()
