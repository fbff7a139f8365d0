"""Runs the work on a workbook in a child process, with limited time and memory.

A damaged file may crash a library or keep it busy for ever, and that must not end the table.
The libraries also stay out of the table's memory.
"""

import logging
import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from sobory_pi.errors import EditionError, FileError, Problem

Value = TypeVar("Value")

TIMEOUT_S = 120
MOST_MEMORY = 250_000_000

log = logging.getLogger(__name__)


def in_a_child(task: Callable[[], Value], name: str) -> Value:
    """Returns the task's value, or raises its error. `name` is the file's, for the message."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as child; child.run_task()"],
            input=pickle.dumps(task),
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=TIMEOUT_S,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as cause:
        log.info("The work on %s failed: %s %r", name, cause, getattr(cause, "stderr", b""))
        raise FileError(Problem("workbook.too_slow", name=name)) from None
    result = pickle.loads(child.stdout)
    if isinstance(result, EditionError):
        raise result
    return cast(Value, result)


def run_task() -> None:
    """The child's entry point: runs the pickled task, and pickles its value or its error."""
    with suppress(OSError):
        os.nice(5)
    for kind, most in (resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CORE, 0):
        with suppress(OSError, ValueError):
            resource.setrlimit(kind, (most, most))
    # openpyxl imports NumPy if it can, which reserves more memory than the limit allows.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        result = pickle.load(sys.stdin.buffer)()
    except EditionError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
