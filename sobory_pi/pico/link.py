"""A thread that keeps in touch with the Pico, so that a slow or missing one holds nobody up."""

import logging
import select
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVarTuple

from sobory_pi.config import Config
from sobory_pi.devices.strip import StripFrame, strip_colours
from sobory_pi.devices.worker import CLOSE_S, LatestValue
from sobory_pi.errors import DeviceError
from sobory_pi.pico.session import Conversation
from sobory_pi.pico.status import CONNECTED, NOT_NOTED, State, Status, unplugged
from sobory_pi.pico.usb import Port, our_serial, picos

LOOK_S = 0.5
# The port of a Pico with the wrong firmware is left free for this long, for mpremote to get in.
STAND_BACK_S = 2.0
BLANK_S = 0.5

News = TypeVarTuple("News")

log = logging.getLogger(__name__)


class PicoLink:
    """The callbacks run in the link's thread, which starts at once.

    `on_status` hears how the first attempt went, and then of each change. `on_switches` hears all
    the closed switches whenever one changes, and None when they can no longer be read. After it,
    `on_report` hears of each report, changed or not: proof that the switches are still being read.
    `leds` counts only if the strip is on the Pico. `data` is where its serial number was noted.
    """

    def __init__(
        self,
        config: Config,
        leds: int,
        data: Path,
        on_switches: Callable[[frozenset[int] | None], None],
        on_status: Callable[[Status], None],
        on_report: Callable[[], None] = lambda: None,
    ) -> None:
        self.status: Status | None = None
        self._config = config
        self._leds = leds if config.leds.driver == "pico" else 0
        self._data = data
        self._on_switches = on_switches
        self._on_status = on_status
        self._on_report = on_report
        self._closed: frozenset[int] | None = None
        self._tray = LatestValue(StripFrame((), 0))
        self._bell = Bell()
        self._thread = threading.Thread(target=self._run, name="The Pico", daemon=True)
        self._thread.start()

    @property
    def present(self) -> bool:
        return self.status == CONNECTED

    def offer(self, frame: StripFrame) -> None:
        """Replaces any frame that is still waiting."""
        if self._leds and self._tray.offer(frame):
            if self.status and not self.present:
                self._tray.settle()
            self._bell.ring()

    def flush(self, timeout: float) -> bool:
        """Wait until the last frame offered was shown, or has failed. False if time ran out."""
        return self._tray.flush(timeout)

    def close(self, timeout: float = CLOSE_S) -> None:
        """Blank the strip, dropping any frame that is still waiting."""
        self._tray.close()
        self._bell.ring()
        self._thread.join(timeout)
        if self._thread.is_alive():
            log.warning("The Pico is stuck, and could not be blanked.")

    def _run(self) -> None:
        while not self._tray.is_closed:
            try:
                status = self._visit()
            except Exception as cause:  # No fault here may stop the game.
                status = Status(State.MISSING, str(cause))
                if status != self.status and not isinstance(cause, DeviceError):
                    log.exception("The link to the Pico failed.")
            if status:
                self._tell(status, None)
                self._tray.settle()
                self._tray.rest(LOOK_S if status.state is State.MISSING else STAND_BACK_S)
        self._tray.settle()
        self._bell.close()

    def _visit(self) -> Status | None:
        """Talk for as long as that works, and say why it ended. None if we ended it."""
        if not (serial := our_serial(self._config, self._data)):
            return NOT_NOTED
        if not (name := picos().get(serial)):
            return unplugged(serial)
        with closing(Port(name)) as port:
            try:
                return self._talk(port)
            except DeviceError:
                return unplugged(serial)

    def _talk(self, port: Port) -> Status | None:
        talk = Conversation(self._config, self._leds, time.monotonic())
        taken = -1
        while not self._tray.is_closed:
            frame, offered = self._tray.take()
            if offered != taken:
                talk.levels, taken = self._levels(frame), offered
            if talk.is_shown:
                self._tray.settle(taken)
            self._exchange(port, talk)
            if talk.is_over:
                return talk.status
            if talk.status not in (None, CONNECTED):
                self._tray.settle(taken)
        talk.levels = bytes(len(talk.levels))
        deadline = time.monotonic() + BLANK_S
        while talk.status == CONNECTED and not talk.is_shown and time.monotonic() < deadline:
            self._exchange(port, talk)
        return None

    def _exchange(self, port: Port, talk: Conversation) -> None:
        # The news goes out before its acknowledgement, which the simulator waits for.
        port.write(talk.speak(time.monotonic()))
        self._bell.wait(port, max(0.0, talk.due - time.monotonic()))
        reports = talk.reports
        talk.hear(port.read(), time.monotonic())
        if talk.status and not talk.is_over:
            self._tell(talk.status, talk.closed)
            for _ in range(reports, talk.reports):
                _pass_on(self._on_report)

    def _levels(self, frame: StripFrame) -> bytes:
        channels = ["RGB".index(channel) for channel in self._config.leds.colour_order]
        colours = strip_colours(frame, self._leds, self._config.leds.budget_ma)
        return bytes(colour[channel] for colour in colours for channel in channels)

    def _tell(self, status: Status, closed: frozenset[int] | None) -> None:
        if status != self.status:
            log.log(logging.INFO if status == CONNECTED else logging.WARNING, "%s", status)
            self.status = status
            _pass_on(self._on_status, status)
        if closed != self._closed and self._config.pico.sensors:
            self._closed = closed
            _pass_on(self._on_switches, closed)


def _pass_on(listener: Callable[[*News], None], *news: *News) -> None:
    try:
        listener(*news)
    except Exception:
        log.exception("The news of the Pico was lost.")


class Bell:
    def __init__(self) -> None:
        self._bell, self._rope = socket.socketpair()
        self._rope.setblocking(False)
        self._lock = threading.Lock()

    def ring(self) -> None:
        with self._lock, suppress(OSError):  # It is ringing already, or nobody is left to hear.
            self._rope.send(b"!")

    def wait(self, port: Port, timeout: float) -> None:
        """Until it rings, or the port has something to read."""
        bell = self._bell.fileno()
        if bell in select.select([port.fileno(), bell], [], [], timeout)[0]:
            self._bell.recv(4096)

    def close(self) -> None:
        with self._lock:
            self._bell.close()
            self._rope.close()
