"""`sobory firmware install` with the real mpremote, against the prompt of real MicroPython."""

import argparse
import io
import stat
import sys
import threading
from contextlib import closing

import pytest

from sobory_pi.cli import firmware
from sobory_pi.config import Config
from sobory_pi.errors import DeviceError
from sobory_pi.install.machine import Machine, ProgramOutput
from sobory_pi.pico import MAIN, MODULES, session
from sobory_pi.pico.install import MARK
from sobory_pi.pico.usb import SERIAL_FILE, Port, our_serial, picos
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.pico import SERIAL, simulated
from tests.firmware.micropython import MicroPython
from tests.pico.timeouts import TIMEOUT_S, lengthen_timeouts

CONFIG = simulated(Config(), sensors=True)
SHIPPED = {file.name: file.read_bytes() for file in (MAIN, *MODULES)}
TWO = {"aa": "port-a", "bb": "port-b"}


@pytest.fixture
def service(tmp_path, monkeypatch):
    """What systemctl was asked, after the state that it gives."""
    asked = ["inactive"]

    class FakeSystemctl(Machine):
        is_administrator = True

        def run(self, *command, **_):
            if command[1] == "is-active":
                return ProgramOutput(True, asked[0])
            asked.append(command[1])
            return ProgramOutput(True)

    monkeypatch.setattr(firmware, "Machine", lambda: FakeSystemctl(tmp_path))
    return asked


@pytest.fixture
def install(tmp_path, service, monkeypatch):
    lengthen_timeouts(monkeypatch, restarts=True)

    def install(*arguments, config=""):
        (tmp_path / "config.toml").write_text(config)
        parser = argparse.ArgumentParser()
        firmware.configure(parser)
        places = ["--config", f"{tmp_path}/config.toml", "--data", f"{tmp_path}/data"]
        assert firmware.run(parser.parse_args(["install", *places, *arguments])) == 0
        return our_serial(Config(), tmp_path / "data")

    return install


@pytest.fixture
def board(tmp_path):
    return MicroPython(tmp_path)


@pytest.fixture
def two_picos(monkeypatch):
    monkeypatch.setattr(firmware, "picos", lambda: TWO)
    monkeypatch.setattr(firmware, "install", lambda serial: [])


def files_on(board):
    return {file.name: file.read_bytes() for file in board.flash.iterdir()}


def test_somebody_elses_program_is_kept_and_the_service_can_read_the_number(
    board, install, tmp_path, capsys
):
    theirs = b"import time\nwhile True:\n    time.sleep(1)\n"
    (board.flash / "main.py").write_bytes(theirs)
    (board.flash / "main-1.bak").write_bytes(b"older")
    with Electronics(CONFIG, 72, boot=board):
        assert install() == SERIAL
    assert files_on(board) == SHIPPED | {"main-1.bak": b"older", "main-2.bak": theirs}
    assert "main-2.bak" in capsys.readouterr().out
    assert (tmp_path / "data" / SERIAL_FILE).stat().st_mode & stat.S_IROTH


def test_running_firmware_is_replaced_even_if_the_pico_resets_half_way(board, install, service):
    service[0] = "active"
    for file in board.install().flash.iterdir():
        file.write_bytes(file.read_bytes() + b"# An older release.\n")
    first, left = board.flash / MODULES[0].name, []
    half_way = threading.Event()

    def receive_or_hang(data):
        if first.read_bytes().endswith(b"release.\n"):
            receive(data)
        else:
            half_way.set()

    def reset_half_way():
        half_way.wait(3 * TIMEOUT_S)
        electronics.plug("pico", False)
        left.extend(files_on(board))
        electronics.plug("pico", True)

    with Electronics(CONFIG, 72, boot=board) as electronics:
        receive, board.runtime.receive = board.runtime.receive, receive_or_hang
        watchdog = threading.Thread(target=reset_half_way)
        watchdog.start()
        assert install() == SERIAL
        watchdog.join()
    assert sorted(left) == [file.name for file in MODULES]
    assert (files_on(board), service[1:]) == (SHIPPED, ["stop", "start"])


def test_firmware_that_does_not_start_is_reported_and_not_noted(
    board, install, service, tmp_path, monkeypatch
):
    service[0] = "active"
    (board.built_in / "machine.py").write_text("")
    monkeypatch.setattr(session, "GIVE_UP_S", 0.3)
    with Electronics(CONFIG, 72, boot=board), pytest.raises(DeviceError, match="doesn't answer"):
        install()
    assert (list((tmp_path / "data").iterdir()), service[1:]) == ([], ["stop", "start"])


def test_a_port_that_is_held_is_named(install):
    named = pytest.raises(DeviceError, match="Another program has it open")
    with Electronics(CONFIG, 72), closing(Port(picos()[SERIAL])), named:
        install()


def test_our_main_is_known_by_its_first_words():
    assert MAIN.read_bytes().startswith(MARK)


@pytest.mark.parametrize(
    ("product", "words"),
    [("0003", "BOOTSEL.*RPI_PICO "), ("000f", "BOOTSEL.*RPI_PICO2"), ("000a", "only power")],
)
def test_a_pico_without_micropython_is_explained(install, tmp_path, monkeypatch, product, words):
    monkeypatch.setattr(firmware, "picos", dict)
    device = tmp_path / "sys/bus/usb/devices/1-1"
    device.mkdir(parents=True)
    (device / "idVendor").write_text("2e8a\n")
    (device / "idProduct").write_text(f"{product}\n")
    with pytest.raises(DeviceError, match=words):
        install()


@pytest.mark.usefixtures("two_picos")
def test_one_of_several_is_chosen_by_port_or_by_the_configuration(install, capsys):
    assert install("--port", "port-b") == "bb"
    assert install(config='pico.serial = "AA"') == "aa"
    assert "another Pico" not in capsys.readouterr().out
    assert install("--port", "port-b", config='pico.serial = "aa"') == "bb"
    assert "another Pico" in capsys.readouterr().out


@pytest.mark.usefixtures("two_picos")
def test_at_a_terminal_it_asks_which(install, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("2\n3\n"))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert install() == "bb"
    with pytest.raises(DeviceError, match="Nothing was changed"):
        install()


@pytest.mark.usefixtures("two_picos")
@pytest.mark.parametrize(
    ("arguments", "config", "words"),
    [
        ([], "", "several Picos: port-a .aa., port-b .bb.. Choose"),
        (["--port", "modem"], "", '"modem" is no Pico'),
        ([], 'pico.serial = "cc"', '"pico.serial" is none of'),
        (["--port", "port-a", "--data", __file__], "", "can't be noted"),
    ],
)
def test_it_never_guesses(install, arguments, config, words):
    with pytest.raises(DeviceError, match=words):
        install(*arguments, config=config)
