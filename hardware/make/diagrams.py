"""The diagrams that are drawn straight from the configuration."""

from pathlib import Path

from hardware.make import pinouts, plans
from hardware.make.common import BUILDS, PICTURES
from hardware.make.pins import SPI_DATA, STRIP_GROUND, header_pin
from hardware.make.svg import COLOURS, INK, Svg
from sobory_pi.config import Config, load_config
from sobory_pi.editions import load_edition

RED, GREEN = COLOURS["red"], COLOURS["green"]
# The heights of the three long wires.
PLUS, DATA, MINUS = 50, 180, 300


def diagrams() -> dict[Path, str]:
    board = load_edition().board
    drawings = {
        "header-first": pinouts.header(load_config(BUILDS / "dice-and-deck.toml")),
        "header-all": pinouts.header(Config()),
        "pico": pinouts.pico(Config().pico),
        "lights": lights(),
        "shifter": pinouts.shifter(),
        "strip-edges": plans.edges(board),
        "strip-grid": plans.grid(board),
        "matrix": plans.matrix(board),
    }
    return {PICTURES / f"{name}.svg": str(svg) for name, svg in drawings.items()}


def lights() -> Svg:
    """Draws the circuit of the lights, with its two supplies and their one ground."""
    svg = Svg(900, 370)
    svg.path(f"M140 {PLUS}H770M500 {PLUS}V140M590 {PLUS}V92M700 {PLUS}V92", RED, 3)
    svg.path(f"M340 {DATA}H770M400 {DATA}V226", GREEN, 2)
    svg.path(f"M140 {MINUS}H770M270 220V{MINUS}M400 260V{MINUS}M500 220V{MINUS}", INK, 3)
    for x, name in (590, "C2 100 nF"), (700, "C1 1000 µF"):
        svg.path(f"M{x - 13} 92h26m-26 8h26m-13 0V{DATA - 8}q12 8 0 16V{MINUS}", INK, 2)
        svg.text(x - 6, 116, name, at="end")
    svg.text(716, 80, "+", RED)
    for x in 500, 590, 700:
        svg.dot(x, PLUS, 5, RED)
    for x in 270, 400, 500, 590, 700:
        svg.dot(x, MINUS, 5)
    svg.dot(400, DATA, 4, GREEN)

    _block(svg, (20, 30, 120, 290), "The strip's", "own supply", "5 V, 3 A")
    _block(svg, (200, 110, 140, 110), "Pi, on its", "own supply", "", "")
    _block(svg, (450, 140, 100, 80), "74AHCT125", "", "")
    _block(svg, (770, 30, 110, 290), "", "", "", "First LED")
    _block(svg, (220, PLUS - 11, 100, 22), "Fuse, F 1 A")
    _block(svg, (365, 226, 70, 34), "R2 10 kΩ")
    _block(svg, (606, DATA - 11, 78, 22), "R1 330 Ω")
    for x, y, words, at in (
        (132, PLUS, "+", "end"),
        (132, MINUS, "−", "end"),
        (335, DATA, f"pin {header_pin(SPI_DATA)}, GPIO{SPI_DATA}", "end"),
        (270, 208, f"pin {STRIP_GROUND}, GND", "middle"),
        (455, DATA, "2", "start"),
        (545, DATA, "3", "end"),
        (494, 128, "14", "end"),
        (494, 232, "7", "end"),
        (776, PLUS, "5V", "start"),
        (776, DATA, "DIN", "start"),
        (776, MINUS, "GND", "start"),
        (450, PLUS - 16, "PLUS", "middle"),
        (450, MINUS + 16, "MINUS: the common ground", "middle"),
        (450, 350, "Nothing red touches the Pi. Wires join only at dots.", "middle"),
    ):
        svg.text(x, y, words, at=at)
    return svg


def _block(svg: Svg, box: tuple[int, int, int, int], *lines: str) -> None:
    """Draws a labelled box. Empty lines move the others up or down."""
    x, y, wide, high = box
    svg.box(*box, "#f4f4f4")
    for number, line in enumerate(lines):
        if line:
            svg.text(x + wide / 2, y + high / 2 + 18 * number - 9 * (len(lines) - 1), line)
