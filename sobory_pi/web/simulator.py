"""The simulator's controls and read-outs, for the /sim/ routes and for the page."""

import asyncio
import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from aiohttp import web
from msgspec import Meta, Struct

from sobory_pi.errors import RequestError, quoted, suggest
from sobory_pi.game.board import Cell
from sobory_pi.game.things import Colour
from sobory_pi.render.wiring import Wiring
from sobory_pi.table import edges
from sobory_pi.table.commands import Look
from sobory_pi.web import limits
from sobory_pi.web.auth import SERVER
from sobory_pi.web.guards import read_body
from sobory_pi.web.protocols import Daemon
from sobory_pi.web.responses import bytes_response, json_response
from sobory_pi.web.threads import in_thread

if TYPE_CHECKING:  # A real table never loads the simulated hardware.
    from sobory_pi.sim.electronics import Electronics

IDLE_TIMEOUT_S = 30.0
DARK = (0, 0, 0)


class SimulatedFigures:
    """The figures on the simulated board, and the switches that they close.

    A switch can't tell one figure from another, so only this knows which stands where.
    """

    def __init__(self, daemon: Daemon, electronics: "Electronics") -> None:
        self._daemon, self._electronics = daemon, electronics
        self._wiring = daemon.wiring
        self._standing: dict[Colour, Cell] = {}

    def put(self, places: Mapping[Colour, Cell | None]) -> None:
        """Moves figures to cells. None takes a figure off the board."""
        self._clear_if_board_changed()
        for cell in filter(None, places.values()):
            self._require_cell(cell)
        left = {self._standing[seat] for seat in places if seat in self._standing}
        self._standing = {seat: cell for seat, cell in {**self._standing, **places}.items() if cell}
        for cell in left.difference(self._standing.values()):
            self._set_switches(cell, False)
        for cell in filter(None, places.values()):
            self._set_switches(cell, True)

    def sense(self, cell: Cell, present: bool) -> None:
        """Closes or opens one cell's sensor, as any magnet would."""
        self._clear_if_board_changed()
        self._require_cell(cell)
        if cell not in self._wiring.switches:
            raise RequestError(f'{cell} has no sensor. See "pico.map" and "pico.ignore".')
        if not present:
            self._standing = {seat: at for seat, at in self._standing.items() if at != cell}
        self._set_switches(cell, present)

    def section(self) -> dict[str, object] | None:
        self._clear_if_board_changed()
        switches = self._wiring.switches
        if not switches:
            return None
        closed = self._electronics.closed_switches
        sensed = {cell for number, cell in enumerate(switches) if cell and number in closed}
        return {"standing": self._standing, "strays": sorted(sensed - set(self._standing.values()))}

    def _clear_if_board_changed(self) -> None:
        """Takes every figure off when another board is on the table."""
        if (wiring := self._daemon.wiring) != self._wiring:
            self._wiring, self._standing = wiring, {}
            for number in self._electronics.closed_switches:
                self._electronics.set_switch(number, False)

    def _require_cell(self, cell: Cell) -> None:
        if not self._wiring.switches:
            raise RequestError("This table has no sensors. Start the simulator with --sensors.")
        if cell not in (places := self._wiring.board.places):
            raise RequestError(f"{quoted(cell)} is no cell of this board. {suggest(cell, places)}")

    def _set_switches(self, cell: Cell, closed: bool) -> None:
        """Closes or opens a cell's switches. A figure closes only one of an arch's two."""
        numbers = [number for number, each in enumerate(self._wiring.switches) if each == cell]
        for number in numbers[:1] if closed else numbers:
            self._electronics.set_switch(number, closed)


class _PressBody(Struct):
    button: str
    ms: Annotated[float, Meta(ge=0, le=limits.LONGEST_PRESS_MS)] = 0


class _PlugBody(Struct):
    device: str
    plugged: bool


class _FigureBody(Struct):
    cell: str
    present: bool


class Simulator:
    """Works the simulated electronics for requests, and reads what they show."""

    def __init__(self, daemon: Daemon, electronics: "Electronics") -> None:
        self.electronics, self.figures = electronics, SimulatedFigures(daemon, electronics)
        self._daemon = daemon
        self._holds: set[tuple[object, str]] = set()

    def hold(self, holder: object, button: str, down: bool) -> None:
        """Presses or releases a button, which stays down while anybody holds it."""
        holds = self._holds | {(holder, button)} if down else self._holds - {(holder, button)}
        self.electronics.set_button(button, any(held == button for _, held in holds))
        self._holds = holds

    def release_all(self, holder: object) -> None:
        for button in [button for whose, button in self._holds if whose is holder]:
            self.hold(holder, button, False)

    async def press(self, request: web.BaseRequest) -> None:
        press, holder = await read_body(request, _PressBody), object()
        self.hold(holder, press.button, True)
        try:
            if press.ms:
                await asyncio.sleep(press.ms / 1000)
        finally:
            self.release_all(holder)
        await in_thread(self._wait_until_idle)

    async def figure(self, request: web.BaseRequest) -> None:
        figure = await read_body(request, _FigureBody)
        self.figures.sense(figure.cell, figure.present)
        await in_thread(self._wait_until_idle)

    async def plug(self, request: web.BaseRequest) -> None:
        plug = await read_body(request, _PlugBody)
        self.electronics.plug(plug.device, plug.plugged)

    async def oled(self, _: web.BaseRequest) -> web.Response:
        png = io.BytesIO()
        self.electronics.oled_image().save(png, "PNG")
        return bytes_response(png.getvalue(), "image/png")

    async def leds(self, _: web.BaseRequest) -> web.Response:
        def read(_: object) -> dict[str, object]:
            wiring = self._daemon.wiring
            names = *wiring.board.places, *filter(None, wiring.strip)
            cells = dict.fromkeys(names, DARK) | self._lit_cells()
            return {"cells": cells, "milliamps": self.electronics.milliamps()}

        # On the loop, so that no other board and strip can be laid meanwhile.
        return json_response(await asyncio.wrap_future(self._daemon.submit(SERVER, Look(), read)))

    def sections(self) -> dict[str, object]:
        """Returns the page's sections: the decoded buses, the figures, buttons and cables."""
        electronics, wiring = self.electronics, self._daemon.wiring
        cables = {
            name: on for name, on in electronics.plugged.items() if name != "leds" or wiring.strip
        }
        return {
            "oled": {
                "pixels": electronics.oled_image().tobytes(),
                "contrast": electronics.oled_contrast,
            },
            "lights": self._lit_cells(),
            "edges": _edge_leds(wiring),
            "figures": self.figures.section(),
            "electronics": {
                "buttons": electronics.buttons,
                "cables": cables,
                "hertz": electronics.buzzer_hertz,
            },
        }

    def _wait_until_idle(self) -> None:
        """Waits for the daemon, and first for a Pico just plugged in, or it misses the lights."""
        self.electronics.await_pico()
        self._daemon.wait_until_idle(IDLE_TIMEOUT_S)

    def _lit_cells(self) -> dict[Cell, tuple[int, int, int]]:
        lit: dict[Cell, tuple[int, int, int]] = {}
        strip, colours = self._daemon.wiring.strip, self.electronics.led_colours()
        # They differ while another strip is being laid, which then tells the page again.
        for cell, colour in zip(strip, colours, strict=False):
            if cell and colour != DARK:
                lit.setdefault(cell, colour)
        return lit


def _edge_leds(wiring: Wiring) -> list[dict[str, object]]:
    """Returns where each LED of the edge strips lies, counted in the map's squares."""
    if not any(map(edges.is_mark, wiring.strip)):
        return []
    axes = zip(
        ("column", "row"), edges.marks(wiring.board), edges.inland_axes(wiring.board), strict=True
    )
    return [
        {"name": name, "marks": kind, "at": at}
        for kind, names, squares in axes
        for name, at in zip(names, squares, strict=True)
    ]
