"""Commands whose output has nowhere to go."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from sobory_pi.cli import _COMMANDS, main

SOBORY = [sys.executable, "-m", "sobory_pi"]
SIMULATE = ["simulate", "--games", "2", "--jobs", "1", "--seed", "1"]
FULL = Path("/dev/full")
needs_a_full_disk = pytest.mark.skipif(not FULL.exists(), reason="There is no /dev/full.")


def sobory(*arguments, closed=None, **options):
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b"\n", "timeout": 60}
    if closed is not None:
        defaults["preexec_fn"] = lambda: os.close(closed)
    return subprocess.run([*SOBORY, *map(str, arguments)], **defaults | options)


@needs_a_full_disk
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [["--version"], ["referee"], ["games", "--data", "."]])
def test_output_to_a_full_disk_is_one_clear_error(tmp_path, arguments, unbuffered):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with FULL.open("wb") as full:
        done = sobory(*arguments, stdout=full, cwd=tmp_path, env=environment)
    assert done.returncode == 2
    assert done.stderr == b"sobory: The output can't be written: No space left on device.\n"


@needs_a_full_disk
def test_an_error_that_cannot_be_shown_still_ends_with_status_2():
    with FULL.open("wb") as full:
        assert sobory("check", "lost.csv", stderr=full).returncode == 2
    assert sobory("check", "lost.csv", closed=2).returncode == 2


def test_a_closed_input_is_empty_and_a_closed_output_is_an_error():
    done = sobory("referee", closed=0)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    done = sobory("referee", closed=1)
    assert (done.returncode, b"output can't be written" in done.stderr) == (2, True)


def test_a_reader_that_stops_listening_does_not_leave_a_command_half_done(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as deaf:
        unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
        done = sobory(*SIMULATE, "--html", tmp_path / "report.html", stdout=deaf, env=unbuffered)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "report.html").read_text().endswith("</html>\n")


@pytest.mark.parametrize("command", ["", *_COMMANDS])
def test_help_can_be_read_on_a_terminal_that_is_not_utf8(tmp_path, monkeypatch, command):
    with (tmp_path / "help").open("w", encoding="ascii") as terminal:
        monkeypatch.setattr("sys.stdout", terminal)
        with pytest.raises(SystemExit, match="0"):
            main([*command.split(), "--help"])
    shown = (tmp_path / "help").read_text()
    assert shown.startswith("usage: sobory")
    assert "\\" not in shown


def test_a_report_that_cannot_be_written_leaves_the_earlier_one(tmp_path):
    report = tmp_path / "report.html"
    assert main([*SIMULATE, "--html", str(report)]) == 0
    earlier = report.read_bytes()

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    done = sobory(*SIMULATE, "--seed", 2, "--html", report, preexec_fn=limit)
    assert (done.returncode, b"can't be written: File too large" in done.stderr) == (2, True)
    assert (report.read_bytes(), list(tmp_path.iterdir())) == (earlier, [report])


def test_a_report_is_replaced_through_a_link_and_keeps_its_mode(tmp_path):
    report, link = tmp_path / "report.html", tmp_path / "link.html"
    report.touch(0o600)
    link.symlink_to(report)
    assert main([*SIMULATE, "--html", str(link)]) == 0
    assert (link.is_symlink(), report.stat().st_mode & 0o777) == (True, 0o600)
    assert "2 games" in report.read_text()
