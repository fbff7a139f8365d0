"""A save writer that tests can wait for, and helpers to inspect and damage its files."""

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
TIMEOUT_S = 60


class WaitingWriter(SaveWriter):
    """A SaveWriter that queues each `(ticket, saved)` that it reports."""

    def __init__(self, directory, **options):
        self.reports = queue.Queue()
        super().__init__(directory, lambda *report: self.reports.put(report), **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def save_and_wait(self, record, settings=SETTINGS):
        """Returns whether it was saved."""
        ticket = self.save(record, settings)
        while (report := self.next_report())[0] != ticket:
            pass
        return report[1]

    def next_report(self):
        return self.reports.get(timeout=TIMEOUT_S)

    def stored(self):
        """Every saved game, oldest first."""
        return [self.load(game.uid) for game in reversed(self.games(10_000))]


def fill(directory, *records):
    with WaitingWriter(directory) as saves:
        for record in records:
            assert saves.save_and_wait(record)


def fill_and_cut_power(directory, *records):
    """Saves games and leaves the journal files, as a table does that never closed."""
    running = directory.with_name("running")
    if directory.exists():
        directory.rename(running)
    with WaitingWriter(running) as saves:
        for record in records:
            assert saves.save_and_wait(record)
        shutil.copytree(running, directory)
    shutil.rmtree(running)


def reopened(directory):
    with WaitingWriter(directory) as saves:
        return saves.restored


def stored(directory):
    with WaitingWriter(directory) as saves:
        return saves.stored()


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def fingerprint(directory):
    """The files' contents and times, which change with any write, even of the same bytes."""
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
    """Acts as an ordinary user who owns the directory, since no permission stops root."""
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
