"""The one queue by which every other thread, and every signal, reaches the loop."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

Task = Callable[[], object]


class EventQueue:
    """Holds tasks for the loop, in the order in which they came."""

    def __init__(self) -> None:
        # The only queue that a signal handler may put to.
        self._tasks: SimpleQueue[Task] = SimpleQueue()
        self.closed = False

    def put(self, task: Task) -> None:
        self._tasks.put(task)

    def wake(self, *_: object) -> None:
        """Wakes the loop without giving it a task."""
        self.put(_nothing)

    def close(self, *_: object) -> None:
        self.closed = True
        self.wake()

    def take(self, timeout: float | None) -> Task:
        with suppress(Empty):
            return self._tasks.get(timeout=timeout)
        return _nothing


def _nothing() -> None:
    pass
