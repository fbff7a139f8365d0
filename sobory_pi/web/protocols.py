"""What the web server needs of the daemon, the saved games, the editor and the bench."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from aiohttp import web
from PIL import Image

from sobory_pi.game.record import Record
from sobory_pi.game.things import Colour
from sobory_pi.render.wiring import Wiring
from sobory_pi.table.table import Table

Answer = TypeVar("Answer")


class Summary(Protocol):
    @property
    def uid(self) -> str: ...

    @property
    def number(self) -> int: ...

    @property
    def names(self) -> Mapping[Colour, str]: ...

    @property
    def winners(self) -> Sequence[Colour]: ...

    @property
    def scores(self) -> Mapping[Colour, int]: ...


class SavedGames(Protocol):
    def games(self, limit: int) -> Sequence[Summary]: ...

    def load(self, uid: str) -> Record: ...


class Daemon(Protocol):
    def call(self, deed: Callable[[Table], Answer]) -> Future[Answer]: ...

    def wait_until_idle(self, timeout: float) -> None: ...

    @property
    def text(self) -> list[str]: ...

    @property
    def saves(self) -> SavedGames: ...

    @property
    def wiring(self) -> Wiring: ...


class Editor(Protocol):
    async def handle(self, request: web.BaseRequest) -> web.Response: ...

    def close(self) -> None: ...


class Electronics(Protocol):
    buttons: tuple[str, ...]
    buzzer_hertz: float

    def set_button(self, name: str, down: bool) -> None: ...

    def set_switch(self, index: int, closed: bool) -> None: ...

    @property
    def closed_switches(self) -> frozenset[int]: ...

    def await_pico(self) -> bool: ...

    def plug(self, device: str, plugged: bool) -> None: ...

    @property
    def plugged(self) -> dict[str, bool]: ...

    def oled_image(self) -> Image.Image: ...

    @property
    def oled_contrast(self) -> int: ...

    def led_colours(self) -> list[tuple[int, int, int]]: ...

    def milliamps(self) -> int: ...
