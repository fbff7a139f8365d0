"""Reads uploads and writes downloads.

A workbook is handled in a child process, as openpyxl would otherwise stay in our memory.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from sobory_pi.editions.files import read_any, write_as
from sobory_pi.errors import EditionError, Problem
from sobory_pi.game.board import Board
from sobory_pi.game.cards import Deck
from sobory_pi.game.record import Edition
from sobory_pi.languages import SOURCE_LANGUAGE

Value = TypeVar("Value")

TIMEOUT_S = 120


def read_upload(data: bytes, name: str) -> Deck | Board | Edition:
    read = partial(read_any, data, name)
    return _in_a_child(read) if data.startswith(b"PK") else read()


def write_download(suffix: str, edition: Edition, language: str = SOURCE_LANGUAGE) -> bytes:
    write = partial(write_as, suffix, edition, language)
    return _in_a_child(write) if suffix == ".xlsx" else write()


def _in_a_child(task: Callable[[], Value]) -> Value:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as child; child.run_task()"],
            input=pickle.dumps(task),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=TIMEOUT_S,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        raise EditionError(Problem("workbook.too_slow")) from None
    result = pickle.loads(child.stdout)
    if isinstance(result, EditionError):
        raise result
    return cast(Value, result)


def run_task() -> None:
    """The child's entry point: runs the pickled task, and pickles its value or its error."""
    with suppress(OSError):
        os.nice(5)
    try:
        result = pickle.load(sys.stdin.buffer)()
    except EditionError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
