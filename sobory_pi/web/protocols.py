"""What the web server needs of the daemon, the stores, the editor and the electronics."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from aiohttp import web
from PIL import Image

from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import Edition, Record
from sobory_pi.render.wiring import Wiring
from sobory_pi.saves.database import GameSummary
from sobory_pi.table.commands import Actor, Command
from sobory_pi.table.snapshot import TableSnapshot

T = TypeVar("T")


class SavedGames(Protocol):
    """Reads the saved games."""

    def games(self, limit: int) -> Sequence[GameSummary]: ...

    def load(self, uid: str) -> Record: ...


class PlayableEditions(Protocol):
    """The stored editions, and why this table's hardware can't serve one."""

    store: EditionStore
    default: Edition

    def refusal(self, edition: Edition) -> str | None: ...


class Daemon(Protocol):
    """The loop that owns the table."""

    snapshot: TableSnapshot

    def submit(
        self,
        actor: Actor,
        command: Command,
        read: Callable[[TableSnapshot], T],
        revision: int | None = None,
    ) -> Future[T]: ...

    def wait_until_idle(self, timeout: float) -> None: ...

    @property
    def text(self) -> list[str]: ...

    @property
    def saves(self) -> SavedGames: ...

    @property
    def wiring(self) -> Wiring: ...

    @property
    def editions(self) -> PlayableEditions: ...

    def reload_editions(self) -> None: ...


class Editor(Protocol):
    """The edition editor, whose routes the site serves."""

    def routes(self) -> list[web.RouteDef]: ...

    def close(self) -> None: ...


class Electronics(Protocol):
    """The simulated hardware."""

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
