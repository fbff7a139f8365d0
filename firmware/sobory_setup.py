"""How the table is built, as the host tells it at each handshake."""

import struct

PINS = set(range(23)) | {26, 27, 28}
MOST_LEDS = 300

# WLED's estimate: an LED draws 1 mA, and 55 mA more when its three levels add up to 765.
IDLE_MA, WHITE_MA, WHITE_STEPS = 1, 55, 765

_HEAD = ">HHBBB"
_HEAD_SIZE = struct.calcsize(_HEAD)


class PicoSetup:
    """A setup message, parsed. One that is unsafe or makes no sense raises ValueError."""

    def __init__(self, body: bytes) -> None:
        if len(body) < _HEAD_SIZE:
            raise ValueError("it is too short")
        leds, budget_ma, led_pin, debounce_ms, rows = struct.unpack_from(_HEAD, body)
        matrix = body[_HEAD_SIZE:]
        self.leds: int = leds
        self.led_pin: int | None = led_pin if leds else None
        self.debounce_ms: int = debounce_ms
        self.rows, self.columns = matrix[:rows], matrix[rows:]
        self.switches = len(self.rows) * len(self.columns)
        self._steps: int = (budget_ma - leds * IDLE_MA) * WHITE_STEPS // WHITE_MA

        pins = list(matrix) + ([led_pin] if leds else [])
        if len(set(pins) & PINS) < len(pins):
            raise ValueError("a pin is used twice, or is not free")
        if (rows or matrix) and not self.switches:
            raise ValueError("the matrix lacks rows or columns")
        if leds > MOST_LEDS:
            raise ValueError("there are too many LEDs")
        if self._steps < 0:
            raise ValueError("the LEDs exceed the budget even when dark")

    def within_budget(self, levels: bytes) -> bytes:
        total = sum(levels)
        if total <= self._steps:
            return levels
        return bytes(level * self._steps // total for level in levels)
