"""The simulated electronics, as programs and the page reach them."""

import asyncio
import io
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from sobory_pi.game.board import Cell
from sobory_pi.render.wiring import Wiring
from sobory_pi.table import edges
from sobory_pi.web import limits
from sobory_pi.web.figures import Figures
from sobory_pi.web.guards import read_body
from sobory_pi.web.protocols import Daemon, Electronics
from sobory_pi.web.responses import answer, content
from sobory_pi.web.threads import in_thread, on_the_loop

SETTLE_S = 30.0
DARK = (0, 0, 0)


class Press(Struct):
    button: str
    ms: Annotated[float, Meta(ge=0, le=limits.LONGEST_PRESS_MS)] = 0


class Plug(Struct):
    device: str
    plugged: bool


class Figure(Struct):
    cell: str
    present: bool


class Simulator:
    def __init__(self, daemon: Daemon, electronics: Electronics) -> None:
        self.electronics, self.figures = electronics, Figures(daemon, electronics)
        self._daemon = daemon
        self._fingers: set[tuple[object, str]] = set()

    def hold(self, hand: object, button: str, down: bool) -> None:
        """A button stays down while any hand is on it."""
        fingers = self._fingers | {(hand, button)} if down else self._fingers - {(hand, button)}
        self.electronics.set_button(button, any(held == button for _, held in fingers))
        self._fingers = fingers

    def let_go(self, hand: object) -> None:
        for button in [button for whose, button in self._fingers if whose is hand]:
            self.hold(hand, button, False)

    async def press(self, request: web.BaseRequest) -> None:
        press, hand = await read_body(request, Press), object()
        self.hold(hand, press.button, True)
        try:
            if press.ms:
                await asyncio.sleep(press.ms / 1000)
        finally:
            self.let_go(hand)
        await in_thread(self._settle)

    async def figure(self, request: web.BaseRequest) -> None:
        figure = await read_body(request, Figure)
        self.figures.sense(figure.cell, figure.present)
        await in_thread(self._settle)

    async def plug(self, request: web.BaseRequest) -> None:
        plug = await read_body(request, Plug)
        self.electronics.plug(plug.device, plug.plugged)

    async def oled(self, _: web.BaseRequest) -> web.Response:
        png = io.BytesIO()
        self.electronics.oled_image().save(png, "PNG")
        return content(png.getvalue(), "image/png")

    async def leds(self, _: web.BaseRequest) -> web.Response:
        def read(_: object) -> dict[str, object]:
            wiring = self._daemon.wiring
            names = *wiring.board.places, *filter(None, wiring.strip)
            cells = dict.fromkeys(names, DARK) | self._lit()
            return {"cells": cells, "milliamps": self.electronics.milliamps()}

        # On the loop, so that no other board and strip can be laid meanwhile.
        return answer(await on_the_loop(self._daemon, read))

    def sections(self) -> dict[str, object]:
        """For the page: the same decoded buses, and what there is to press and pull."""
        electronics, wiring = self.electronics, self._daemon.wiring
        cables = {
            name: on for name, on in electronics.plugged.items() if name != "leds" or wiring.strip
        }
        return {
            "oled": {
                "pixels": electronics.oled_image().tobytes(),
                "contrast": electronics.oled_contrast,
            },
            "lights": self._lit(),
            "edges": _edges(wiring),
            "figures": self.figures.section(),
            "box": {
                "buttons": electronics.buttons,
                "cables": cables,
                "hertz": electronics.buzzer_hertz,
            },
        }

    def _settle(self) -> None:
        """A Pico that was just plugged in must be found first, or it would miss the lights."""
        self.electronics.await_pico()
        self._daemon.wait_until_idle(SETTLE_S)

    def _lit(self) -> dict[Cell, tuple[int, int, int]]:
        lit: dict[Cell, tuple[int, int, int]] = {}
        strip, colours = self._daemon.wiring.strip, self.electronics.led_colours()
        # They differ while another strip is being laid, which then tells the page again.
        for cell, colour in zip(strip, colours, strict=False):
            if cell and colour != DARK:
                lit.setdefault(cell, colour)
        return lit


def _edges(wiring: Wiring) -> list[dict[str, object]]:
    """Where each LED of the edge strips lies, counted in the map's squares."""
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
