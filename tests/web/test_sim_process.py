"""`sobory sim`, as a process."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from sobory_pi.cli import main, sim
from sobory_pi.web.listen import LOOPBACK, listen
from tests.waiting import TIMEOUT_S, eventually


@contextmanager
def simulator(data, *options, **environ):
    command = [sys.executable, "-m", "sobory_pi", "sim", "--data", data, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | environ, **pipes) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
        _, log = process.communicate(timeout=TIMEOUT_S)
    assert (process.returncode, "Traceback" in log) == (0, False)


def test_it_prints_its_address_opens_a_browser_and_stops_cleanly(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    with simulator(tmp_path / "data", "--port", "0", BROWSER=str(browser)) as address:
        with build_opener(ProxyHandler({})).open(f"{address}/api/state") as response:
            assert json.load(response)["text"][0].startswith("Собори")
        assert eventually(lambda: opened.exists() and opened.read_text().strip()) == address


def test_a_busy_usual_port_gives_way_to_a_free_one(monkeypatch):
    with listen(LOOPBACK, 0) as other:
        monkeypatch.setattr(sim, "USUAL_PORT", other.getsockname()[1])
        with sim._listening_socket(None) as sock:
            assert sock.getsockname()[1] != sim.USUAL_PORT


@pytest.mark.parametrize("port", ["busy", "-1", "65536"])
def test_a_port_that_cannot_be_used_is_one_clear_message(tmp_path, capsys, port):
    with listen(LOOPBACK, 0) as other:
        port = port.replace("busy", str(other.getsockname()[1]))
        assert main(["sim", "--port", port, "--data", str(tmp_path / "data")]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert f"--port {port}" in message
    assert not (tmp_path / "data").exists()


def test_with_speech_the_table_talks_from_the_start(tmp_path):
    def said():
        with build_opener(ProxyHandler({})).open(f"{address}/sim/speech") as response:
            return json.load(response)["said"]

    with simulator(tmp_path, "--port", "0", "--no-browser", "--speech") as address:
        assert eventually(said)[0]
