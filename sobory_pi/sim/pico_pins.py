"""A Pico's pins, with a diode matrix and a strip on them, as MicroPython's `machine` offers them.

It imports nothing, so that the tests can put it under real MicroPython too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Sequence

IN, OUT, OPEN_DRAIN = 0, 1, 2
PULL_UP, PULL_DOWN = 1, 2

# From the WS2812B's data sheet: high and low for a zero, and for a one.
PULSES_NS, TOLERANCE_NS = (400, 850, 800, 450), 150


class Circuit:
    """The wires on the pins.

    Each switch is in series with a diode, which conducts from its column to its row.
    """

    def __init__(
        self,
        rows: "Sequence[int]",
        columns: "Sequence[int]",
        strip: int | None,
        on_levels: "Callable[[bytes], None]",
    ) -> None:
        self.closed: Collection[int] = ()
        self._rows = rows
        self._columns = columns
        self._strip = strip
        self._on_levels = on_levels
        self._pins = [Pin(self, number) for number in range(30)]

    def pin(self, number: int, mode: int, pull: int | None = None, value: int = 0) -> "Pin":
        self._pins[number].init(mode, pull, value)
        return self._pins[number]

    def disconnect(self) -> None:
        self._strip = None

    def is_drained(self, number: int) -> bool:
        """Whether current can leave this pin for one that is driven low."""
        for switch in self.closed:
            row, column = divmod(switch, len(self._columns))
            if self._columns[column] == number and self._pins[self._rows[row]].sinks():
                return True
        return False

    def bitstream(self, pin: "Pin", encoding: int, timing: "Sequence[int]", data: bytes) -> None:
        is_timely = all(abs(timing[part] - PULSES_NS[part]) <= TOLERANCE_NS for part in range(4))
        if pin.number == self._strip and encoding == 0 and is_timely:
            self._on_levels(bytes(data))


class Pin:
    """One pin, as `machine.Pin` offers it."""

    def __init__(self, circuit: Circuit, number: int) -> None:
        self.number = number
        self._circuit = circuit
        self.init(IN, PULL_DOWN)

    def init(self, mode: int, pull: int | None = None, value: int = 0) -> None:
        self._mode, self._pull, self._value = mode, pull, value

    def sinks(self) -> bool:
        return self._mode != IN and not self._value

    def __call__(self, value: int | None = None) -> int:
        if value is not None:
            self._value = value
        if self._mode == OUT or self.sinks():
            return self._value
        return int(self._pull == PULL_UP and not self._circuit.is_drained(self.number))


class PinClass:
    """Stands in for `machine.Pin`."""

    IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN = IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit

    def __call__(self, number: int, mode: int, pull: int | None = None, value: int = 0) -> Pin:
        return self._circuit.pin(number, mode, pull, value)
