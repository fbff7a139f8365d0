"""The one queue by which every other thread, and every signal, reaches the loop."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

Task = Callable[[], object]


class EventQueue:
    def __init__(self) -> None:
        # The only queue that a signal handler may put to.
        self._errands: SimpleQueue[Task] = SimpleQueue()
        self.closed = False

    def put(self, errand: Task) -> None:
        self._errands.put(errand)

    def wake(self, *_: object) -> None:
        """Only makes the loop look around."""
        self.put(_nothing)

    def close(self, *_: object) -> None:
        self.closed = True
        self.wake()

    def take(self, timeout: float | None) -> Task:
        with suppress(Empty):
            return self._errands.get(timeout=timeout)
        return _nothing


def _nothing() -> None:
    pass
