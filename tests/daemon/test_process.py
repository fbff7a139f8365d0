"""The daemon as a process of its own."""

import signal
import subprocess

import pytest

from tools.kills import kill_and_resume
from tools.simulator import SOBORY, SimulatorProcess


def test_no_shown_move_is_lost_to_kill_9(tmp_path):
    tally = kill_and_resume(8, seed=3, data=tmp_path / "data")
    assert (tally.kills, tally.actions > 0) == (8, True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly(tmp_path, number):
    table = SimulatorProcess(tmp_path / "data")
    table.process.send_signal(number)
    assert table.process.wait(60) == 0


@pytest.mark.parametrize("command", ["run", "selftest"])
def test_off_a_pi_the_real_daemon_names_the_simulator(tmp_path, command):
    (tmp_path / "lgpio.py").write_text("raise ImportError")
    (tmp_path / "table.toml").write_text('data = "data"')
    arguments = [*SOBORY, command, "--config", "table.toml"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert '"sobory sim"' in done.stderr
