"""A keeper as the daemon uses it, and ways to look at and harm its files."""

import os
import queue
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from sobory_pi.saves.writer import SaveWriter
from tests.saves.games import SETTINGS

DATABASE = "games.sqlite3"
LOG = "games.sqlite3-wal"
NOBODY = 65534
PATIENCE_S = 60


class Desk(SaveWriter):
    def __init__(self, directory, **options):
        self.answers = queue.Queue()
        super().__init__(directory, lambda *answer: self.answers.put(answer), **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def save_and_wait(self, record, settings=SETTINGS):
        """Whether it was saved."""
        ticket = self.save(record, settings)
        while (answer := self.answer())[0] != ticket:
            pass
        return answer[1]

    def answer(self):
        return self.answers.get(timeout=PATIENCE_S)

    def stored(self):
        """Oldest first."""
        return [self.load(game.uid) for game in reversed(self.games(10_000))]


def fill(directory, *records):
    with Desk(directory) as desk:
        for record in records:
            assert desk.save_and_wait(record)


def fill_and_cut_power(directory, *records):
    """Leaves the journal files, as a table does that never closed."""
    running = directory.with_name("running")
    if directory.exists():
        directory.rename(running)
    with Desk(running) as desk:
        for record in records:
            assert desk.save_and_wait(record)
        shutil.copytree(running, directory)
    shutil.rmtree(running)


def reopened(directory):
    with Desk(directory) as desk:
        return desk.restored


def stored(directory):
    with Desk(directory) as desk:
        return desk.stored()


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def snapshot(directory):
    """Changes with any write, even of the same bytes."""
    times = {path.name: path.stat().st_mtime_ns for path in (directory, *directory.iterdir())}
    return contents(directory), times


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)
    # A file's time moves in steps, and a test is quicker than a person.
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 1_000_000_000))


def run_sql(directory, statement):
    with closing(sqlite3.connect(directory / DATABASE, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def in_child(function, directory):
    """Starts `function(directory)` in a process of its own."""
    code = (
        f"import pathlib, sys; from {function.__module__} import {function.__name__} as run; "
        "run(pathlib.Path(sys.argv[1]))"
    )
    return subprocess.Popen(
        [sys.executable, "-c", code, directory],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


@contextmanager
def as_owner_of(directory):
    """No permission stops root, so root hands the directory to an ordinary user and becomes it."""
    if os.geteuid():
        yield
        return
    try:
        os.chown(directory, NOBODY, NOBODY)
        os.seteuid(NOBODY)
    except OSError:
        import pytest  # Only here, as each child process imports this file.

        pytest.skip("root can't become another user here")
    try:
        yield
    finally:
        os.seteuid(0)
