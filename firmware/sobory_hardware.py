"""All that the firmware asks of the Pico: its clock, USB console, pins and watchdog."""

import select
import sys
from time import sleep_us, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import WDT, Pin, bitstream, mem32  # type: ignore[import-not-found]

WS2812_NS = (400, 850, 800, 450)  # High and low for a zero, and for a one.
LATCH_US = 300
# The weak pull-ups need this long to lift a column that the row before held low.
ROW_US = 50

WATCHDOG_MS = 3000
# The alias of the watchdog's control register in which writing a bit clears it.
RP2040_WATCHDOG_CLEAR = 0x40058000 + 0x3000
RP2350_WATCHDOG_CLEAR = 0x400D8000 + 0x3000
WATCHDOG_ENABLE = 0x40000000


class Hardware:
    """The firmware's only way to MicroPython's own modules."""

    def __init__(self) -> None:
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._output = select.poll()
        self._output.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._strip: Pin | None = None
        self._rows: list[Pin] = []
        self._columns: list[Pin] = []
        self._watchdog: WDT | None = None

    def now(self) -> int:
        return int(ticks_ms())

    def since(self, then: int) -> int:
        return int(ticks_diff(ticks_ms(), then))

    def read_byte(self, wait_ms: int) -> int:
        """Returns a byte, or -1 if none comes. A longer read would block until all is there."""
        for _ in self._input.ipoll(wait_ms):  # type: ignore[attr-defined]
            if sys.stdin.buffer.readinto(self._byte):  # type: ignore[union-attr]
                return self._byte[0]
        return -1

    def write(self, frame: bytes) -> None:
        """Sends a frame, unless the host isn't reading: that would block for half a second."""
        if self._output.poll(0):
            sys.stdout.buffer.write(frame)

    def wire(self, strip: int | None, rows: bytes, columns: bytes) -> None:
        for pin in self._rows + self._columns + ([self._strip] if self._strip else []):
            pin.init(Pin.IN, Pin.PULL_DOWN)  # As at power-on.
        self._strip = None if strip is None else Pin(strip, Pin.OUT, value=0)
        # Active low, as the Pico 2's pull-downs latch. Open drain, so that no short does harm.
        self._rows = [Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for pin in rows]
        self._columns = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in columns]

    def show(self, levels: bytes) -> None:
        if self._strip:
            bitstream(self._strip, 0, WS2812_NS, levels)
            sleep_us(LATCH_US)

    def scan(self) -> set[int]:
        closed = set()
        switch = 0
        for row in self._rows:
            row(0)
            sleep_us(ROW_US)
            for column in self._columns:
                if not column():
                    closed.add(switch)
                switch += 1
            row(1)
        return closed

    def start_watchdog(self) -> None:
        self._watchdog = WDT(timeout=WATCHDOG_MS)

    def feed_watchdog(self) -> None:
        if self._watchdog:
            self._watchdog.feed()

    def pause_watchdog(self) -> None:
        """Clears the watchdog's enable bit, as MicroPython has no call for that."""
        is_pico_2 = "RP2350" in sys.implementation._machine
        register = RP2350_WATCHDOG_CLEAR if is_pico_2 else RP2040_WATCHDOG_CLEAR
        mem32[register] = WATCHDOG_ENABLE
