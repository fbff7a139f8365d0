"""Runs the bots' thinking on a thread, which pauses whenever the loop has a press to handle."""

import threading
import time
from collections.abc import Callable
from functools import partial

from sobory_pi.table.commands import Job, JobEnded

# Long enough for a press to reach the lights and the display.
PAUSE_S = 0.02


class JobRunner:
    """Runs one job at a time, and reports its end to `on_end` from the job's own thread."""

    def __init__(self, on_end: Callable[[JobEnded], None]) -> None:
        self._on_end = on_end
        self._job: Job | None = None
        self._run_id = object()
        self._paused_until = 0.0

    def run(self, job: Job | None) -> None:
        """Starts this job unless it is running. Any other is stopped, and its result dropped."""
        if job is not self._job:
            self._job, self._run_id = job, object()
            if job:
                work = partial(self._work, job, self._run_id)
                threading.Thread(target=work, name="job", daemon=True).start()

    def pause(self) -> None:
        self._paused_until = time.monotonic() + PAUSE_S

    def _work(self, job: Job, run_id: object) -> None:
        try:
            ended = JobEnded(job, job(partial(self._should_stop, run_id)))
        except Exception as error:
            ended = JobEnded(job, error=error)
        if run_id is self._run_id:
            self._on_end(ended)

    def _should_stop(self, run_id: object) -> bool:
        if (left := self._paused_until - time.monotonic()) > 0:
            time.sleep(left)
        return run_id is not self._run_id
