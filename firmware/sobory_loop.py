"""The Pico's side of the protocol that docs/pico-protocol.md describes."""

import struct

from sobory_frames import Decoder, frame
from sobory_hardware import Hardware
from sobory_setup import PicoSetup
from sobory_switches import Switches

VERSION = 1

SCAN_MS = 5
REPEAT_MS = 30
SILENCE_MS = 2000
# So that a flood of bytes can't hold up the scan or the blanking.
BYTES_A_STEP = 128


class Session:
    """Serves one host, from its setup until it falls silent."""

    def __init__(self, hardware: Hardware, name: bytes, setup: PicoSetup) -> None:
        hardware.wire(setup.led_pin, setup.rows, setup.columns)
        self.name = name
        self._hardware = hardware
        self._setup = setup
        self._switches = Switches(hardware, setup.switches, setup.debounce_ms)
        self._shown = self._changes = 0
        self._acknowledged = False
        self._lights_at = self._reported_at = hardware.now()
        self.blank()

    def is_abandoned(self) -> bool:
        return self._hardware.since(self._lights_at) >= SILENCE_MS

    def blank(self) -> None:
        self._hardware.show(bytes(3 * self._setup.leds))

    def handle(self, kind: bytes, body: bytes) -> None:
        if kind == b"S":
            self._report()
        elif kind == b"L" and len(body) == 2 + 3 * self._setup.leds:
            self._hardware.show(self._setup.within_budget(body[2:]))
            self._shown = int.from_bytes(body[:2], "big")
            self._lights_at = self._hardware.now()
            self._report()
        elif kind == b"A" and int.from_bytes(body, "big") == self._changes:
            self._acknowledged = True

    def scan(self) -> None:
        if self._switches.scan():
            self._changes = (self._changes + 1) & 0xFFFF
            self._acknowledged = False
            self._report()
        elif not self._acknowledged and self._hardware.since(self._reported_at) >= REPEAT_MS:
            self._report()

    def _report(self) -> None:
        numbers = struct.pack(">HH", self._shown, self._changes)
        self._hardware.write(frame(b"r" + self.name + numbers + self._switches.bits()))
        self._reported_at = self._hardware.now()


class Loop:
    """The firmware's main loop, which reads the host's messages and scans the switches."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._decoder = Decoder()
        self._session: Session | None = None

    def run(self) -> None:
        try:
            while True:
                self.step()
        except KeyboardInterrupt:
            # mpremote wants in. After any other exception the watchdog stays on, to restart us.
            self._hardware.pause_watchdog()
        finally:
            self._end_session()

    def step(self) -> None:
        self._hardware.feed_watchdog()
        self._listen()
        if self._session and self._session.is_abandoned():
            self._end_session()
        if self._session:
            self._session.scan()

    def _listen(self) -> None:
        read_byte, take = self._hardware.read_byte, self._decoder.take
        for count in range(BYTES_A_STEP):
            byte = read_byte(0 if count else SCAN_MS)
            if byte < 0:
                return
            if message := take(byte):
                self._handle(message[:1], message[1:5], message[5:])

    def _handle(self, kind: bytes, name: bytes, body: bytes) -> None:
        if self._session and self._session.name == name:
            self._session.handle(kind, body)
        elif kind == b"S":
            self._begin_session(name, body)
        elif kind in (b"H", b"L"):
            self._hardware.write(frame(b"v" + struct.pack(">H", VERSION)))

    def _begin_session(self, name: bytes, body: bytes) -> None:
        self._end_session()
        try:
            setup = PicoSetup(body)
        except ValueError as reason:
            self._hardware.write(frame(b"x" + name + str(reason).encode()))
            return
        # Not at boot: then pulling the plug always gives a Pico that nothing will reset.
        self._hardware.start_watchdog()
        self._session = Session(self._hardware, name, setup)
        self._session.handle(b"S", body)

    def _end_session(self) -> None:
        if self._session:
            self._session.blank()
        self._session = None
