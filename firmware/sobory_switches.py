"""Debounces the switches. Each has its own timer, so one that chatters delays no other."""

from sobory_hardware import Hardware


class Switches:
    """The debounced state of the switch matrix."""

    def __init__(self, hardware: Hardware, count: int, debounce_ms: int) -> None:
        self._hardware = hardware
        self._count = count
        self._debounce_ms = debounce_ms
        # Starting from "all open" would look like every figure being lifted.
        self._closed = hardware.scan()
        self._differs_since: dict[int, int] = {}

    def scan(self) -> bool:
        """Reads the matrix, and returns whether any switch has now changed for good."""
        differing = self._hardware.scan() ^ self._closed
        now = self._hardware.now()
        timers = {switch: self._differs_since.get(switch, now) for switch in differing}
        changed = {
            switch for switch in timers if self._hardware.since(timers[switch]) >= self._debounce_ms
        }
        self._differs_since = {switch: timers[switch] for switch in differing - changed}
        self._closed ^= changed
        return bool(changed)

    def bits(self) -> bytes:
        bits = bytearray((self._count + 7) // 8)
        for switch in self._closed:
            bits[switch // 8] |= 1 << switch % 8
        return bytes(bits)
