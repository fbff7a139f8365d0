import os
import subprocess
import sys
from pathlib import Path

import pytest

from sobory_pi import __version__
from sobory_pi.cli import main

SOBORY = [sys.executable, "-m", "sobory_pi"]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["--version"], __version__), (["--help"], "referee"), (["check", "--help"], "FILE")],
)
def test_it_tells_its_version_and_what_it_can_do(capsys, arguments, shown):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert shown in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [[], ["dance"], ["check"], ["referee", "--loud"]])
def test_a_wrong_command_line_shows_the_usage_and_ends_with_status_2(capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert capsys.readouterr().err.startswith("usage: sobory")


def test_my_mistake_gets_one_message_and_no_traceback(tmp_path):
    done = subprocess.run([*SOBORY, "check", "lost.csv"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr == b"sobory: lost.csv can't be read: No such file or directory.\n"


def test_ctrl_c_ends_a_command_quietly(monkeypatch, capsys):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sobory_pi.cli.check.run", interrupted)
    assert main(["check", "deck.csv"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_reader_that_stops_listening_causes_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as deaf:
        done = subprocess.run(
            [*SOBORY, "referee"], input=b"\n", stdout=deaf, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_referee_loads_neither_drivers_nor_the_web_server():
    script = "import sys, sobory_pi.cli as cli; cli.main(['referee']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], input="", text=True).split()
    assert "sobory_pi.referee" in loaded
    assert not {"PIL", "aiohttp", "gpiozero", "luma"} & set(loaded)


def test_the_installer_tells_its_error_before_any_library_is_installed():
    script = """
from sobory_pi.cli import install, main
from sobory_pi.errors import SoboryError

def refuse(options):
    raise SoboryError("This is no Raspberry Pi.")

install.run = refuse
raise SystemExit(main(["install"]))
"""
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-S", "-c", script], cwd=root, capture_output=True)
    assert (done.returncode, done.stderr) == (2, b"sobory: This is no Raspberry Pi.\n")
