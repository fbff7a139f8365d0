"""Runs `sobory sim` in a process of its own, and works it through its routes."""

import json
import random
import re
import subprocess
import sys
from collections.abc import Sequence
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from tools.table_driver import presses_for

SOBORY = (sys.executable, "-m", "sobory_pi")
State = dict[str, Any]


class SimulatorProcess:
    """A running `sobory sim`. Creating one waits until it is ready."""

    def __init__(self, data: Path, *options: str, command: Sequence[str] = SOBORY) -> None:
        arguments = ["sim", "--port", "0", "--no-browser", "--data", str(data), *options]
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            cwd=data.parent,
        )
        assert self.process.stdout is not None
        with self.process.stdout as output:
            found = re.search(r"http://127\.0\.0\.1:(\d+)", output.readline())
        if not found:
            raise RuntimeError(f"The simulator ended with status {self.process.wait()}.")
        self.port = int(found[1])

    def request(self, path: str, body: object = None) -> bytes:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            sent = None if body is None else json.dumps(body)
            connection.request(
                "POST" if sent else "GET", path, sent, {"Content-Type": "application/json"}
            )
            answer = connection.getresponse()
            if answer.status != 200:
                raise RuntimeError(f"{path}: {answer.status} {answer.read()!r}")
            return answer.read()
        finally:
            connection.close()

    def get(self, path: str = "/api/state") -> State:
        state: State = json.loads(self.request(path))
        return state

    def press(self, button: str) -> State:
        state: State = json.loads(self.request("/sim/press", {"button": button}))
        return state

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def next_presses(state: State, rng: random.Random) -> list[str]:
    """Returns the presses for one random step from any lobby, game or final score."""
    if state["screen"] == "lobby":
        return [f"{rng.choice(['red', 'green', 'blue'])}.ok"]
    over = state["screen"] == "over"
    seat = "red" if over else state["game"]["to_act"]
    wanted = "again" if over else rng.choice(state["choices"][:6])
    return [f"{seat}.{key}" for key in presses_for(state["choices"], state["cursor"], wanted)]
