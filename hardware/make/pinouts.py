"""Pictures that show where a pin is."""

from hardware.make.pins import HEADER, PICO, SHIFTER, header_wires
from hardware.make.svg import COLOURS, INK, PALE, Svg
from sobory_pi.config import Config, PicoConfig

STEP = 26
BOARD = "#e3f1e4"
RED, BLUE, GREEN = COLOURS["red"], COLOURS["blue"], COLOURS["green"]


def header(config: Config) -> Svg:
    """Draws the Pi's header, with next to no words, so that it serves in any language."""
    svg, wires = Svg(560, 650), header_wires(config)
    svg.box(20, 34, 312, 600, BOARD)
    svg.box(70, 12, 90, 44, "#ddd")
    svg.text(115, 34, "microSD")
    svg.text(115, 612, "Raspberry Pi")
    for number, name in HEADER.items():
        row, outer = divmod(number - 1, 2)
        x, y, side = 286 + outer * STEP, 84 + row * STEP, 1 if outer else -1
        if name == "5V":
            _pin(svg, x, y, side, number, "5V ✕", RED)
        elif number in wires:
            colour = {"GND": INK, "3V3": "#d96c00"}.get(name, BLUE)
            _pin(svg, x, y, side, number, f"{wires[number]} ({name})", colour)
        else:
            _pin(svg, x, y, side, number)
    return svg


def pico(config: PicoConfig) -> Svg:
    svg = Svg(520, 600)
    svg.box(190, 34, 140, 550, BOARD)
    svg.box(235, 14, 50, 40, "#ddd")
    svg.text(260, 34, "USB")
    svg.text(260, 290, "Pico, with")
    svg.text(260, 308, "its chip up")
    labels = {
        PICO[gp]: (f"{line} (GP{gp})", BLUE if line.startswith("column") else RED)
        for line, gp in matrix_lines(config).items()
    }
    labels[PICO[config.led_pin]] = f"optional: strip (GP{config.led_pin})", GREEN
    labels[28] = "optional: strip (GND)", INK
    for number in range(1, 41):
        x, side, row = (206, -1, number - 1) if number <= 20 else (314, 1, 40 - number)
        _pin(svg, x, 66 + row * STEP, side, number, *labels.get(number, ()))
    return svg


def shifter() -> Svg:
    svg = Svg(720, 270)
    svg.box(290, 30, 140, 204, "#ddd")
    svg.path("M346 30a14 14 0 0 0 28 0", fill="white")
    svg.text(360, 16, "notch")
    svg.text(360, 252, "74AHCT125, from above")
    labels = {
        "1A": ("from the Pi, and R2 to the − rail", GREEN),
        "1Y": ("to R1 and the strip", GREEN),
        "VCC": ("+ rail, and C2 to the − rail", RED),
    }
    for number, name in enumerate(SHIFTER, 1):
        x, side, row = (290, -1, number - 1) if number <= 7 else (430, 1, 14 - number)
        label = labels.get(name, ("nothing", PALE) if name.endswith("Y") else ("− rail", INK))
        _pin(svg, x, 54 + row * STEP, side, number, *label)
        svg.text(x - side * 32, 54 + row * STEP, name)
    return svg


def matrix_lines(config: PicoConfig) -> dict[str, int]:
    """The GP number of each wire of the matrix."""
    names = [f"column {letter}" for letter in "abcdefgh"] + [f"row {n}" for n in "12345678"]
    return dict(zip([*names, "row arches"], (*config.columns, *config.rows), strict=True))


def _pin(
    svg: Svg, x: int, y: int, side: int, number: int, label: str = "", colour: str = "#ccc"
) -> None:
    svg.dot(x, y, 11.5, colour)
    svg.text(x, y, str(number), "white" if label else INK)
    if label:
        svg.text(x + side * 26, y, label, colour, "start" if side > 0 else "end")
