"""What the editor needs of the daemon."""

from typing import Protocol

from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import Edition
from sobory_pi.web import protocols


class PlayableEditions(Protocol):
    store: EditionStore
    default: Edition

    def refusal(self, edition: Edition) -> str | None: ...


class Daemon(protocols.Daemon, Protocol):
    @property
    def editions(self) -> PlayableEditions: ...

    def reload_editions(self) -> None: ...
