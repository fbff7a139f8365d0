"""Runs the table's jobs on a thread, which stands aside whenever the loop has work."""

import threading
import time
from functools import partial

from sobory_pi.daemon.event_queue import EventQueue
from sobory_pi.table.jobs import Job

# Long enough for a press to reach the lights and the display.
HUSH_S = 0.02


class JobRunner:
    def __init__(self, queue: EventQueue) -> None:
        self._queue = queue
        self._job: Job | None = None
        self._hushed_until = 0.0

    def work_on(self, job: Job | None) -> None:
        """Any other job is called off, and its result dropped."""
        if job is not self._job:
            self._job = job
            if job:
                threading.Thread(target=self._run, args=[job], name="thinker", daemon=True).start()

    def hush(self) -> None:
        self._hushed_until = time.monotonic() + HUSH_S

    def _run(self, job: Job) -> None:
        try:
            result = job.work(partial(self._should_stop, job))
        except Exception as error:
            # On the loop it ends the daemon, which restarts. Here it would strand the game.
            self._queue.put(partial(_raise, error))
        else:
            self._queue.put(partial(self._deliver, job, result))

    def _should_stop(self, job: Job) -> bool:
        if (left := self._hushed_until - time.monotonic()) > 0:
            time.sleep(left)
        return job is not self._job

    def _deliver(self, job: Job, result: object) -> None:
        if job is self._job:
            job.then(result)


def _raise(error: Exception) -> None:
    raise error
