"""gpiozero's real LGPIOFactory, over a fake lgpio."""

import os
import sys
from contextlib import closing
from pathlib import Path

import gpiozero
import pytest
from gpiozero.pins import local

from sobory_pi.config import BuzzerConfig
from sobory_pi.devices import pins
from sobory_pi.devices.buttons import Buttons
from sobory_pi.devices.buzzer import Buzzer
from sobory_pi.devices.pins import open_pins, require_lgpio
from sobory_pi.errors import DeviceError
from tests.devices.fake_lgpio import FakeLgpio
from tests.devices.helpers import TIMEOUT_S

PI_4 = 0xC03111


@pytest.fixture(autouse=True)
def _forget_lgpio():
    yield
    for name in "lgpio", "gpiozero.pins.lgpio":
        sys.modules.pop(name, None)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    def pi(labels):
        sys.modules["lgpio"] = lgpio = FakeLgpio()
        lgpio.labels = {chip: label for chip, label in labels.items() if label}
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        return lgpio

    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: PI_4)
    return pi


@pytest.fixture
def header(pi):
    lgpio = pi({0: "pinctrl-bcm2711"})
    with closing(open_pins()) as factory:
        yield lgpio, factory


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    return (tmp_path / "lgpio.py").write_text


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 1: None, 4: "pinctrl-rp1"}, 4),
        ({10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_whatever_its_number(pi, labels, chip):
    lgpio = pi(labels)
    with closing(open_pins()) as factory:
        assert (factory.chip, lgpio.open_chips) == (chip, [chip])
    assert gpiozero.Device.pin_factory is None


@pytest.mark.parametrize("labels", [{}, {0: "INT34C5:00"}])
def test_a_laptop_is_pointed_to_the_simulator(pi, labels):
    pi(labels)
    with pytest.raises(DeviceError, match=r"No GPIO chip.*sobory sim"):
        open_pins()


def test_a_locked_chip_names_the_group_to_join(pi, monkeypatch):
    pi({0: None})
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(DeviceError, match=r'gpiochip0.*group "gpio"'):
        open_pins()


def test_a_hidden_proc_is_named_and_the_chip_is_closed(pi, monkeypatch):
    def hidden():
        raise gpiozero.PinUnknownPi("unable to locate Pi revision")

    lgpio = pi({0: "pinctrl-rp1"})
    monkeypatch.setattr(local, "get_pi_revision", hidden)
    with pytest.raises(DeviceError, match="/proc/cpuinfo"):
        open_pins()
    assert lgpio.open_chips == []


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        ("raise ModuleNotFoundError('lgpio')", '"pi" extra'),
        ("", r"0\.0\.0\.2.*adafruit-lgpio"),
        ("open('.lgd-nfy-3')", "writable"),
    ],
)
def test_an_lgpio_that_cannot_work_is_explained(install, source, cure):
    install(source)
    with pytest.raises(DeviceError, match=cure):
        require_lgpio()


def test_lgpios_pipe_is_made_away_from_the_working_directory(install):
    install("import os\nos.mkfifo('.lgd-nfy0')\nfolder = os.getcwd()\ngpiochip_open = None")
    before = Path.cwd()
    assert not Path(require_lgpio().folder).exists()
    assert Path.cwd() == before


def test_buttons_are_pulled_up_debounced_and_outlive_a_failing_listener(header, caplog):
    lgpio, factory = header
    heard = []

    def listener(name, down):
        heard.append((name, down))
        raise RuntimeError("a bug in the table")

    lgpio.levels[6] = 0
    with closing(Buttons({"menu": 5, "stuck": 6}, factory, 15, listener)) as buttons:
        assert (lgpio.modes[5], lgpio.debounce_us[5]) == (lgpio.SET_PULL_UP, 15_000)
        assert buttons.held() == {"stuck"}
        for pin, level in (6, 0), (5, 0), (5, 0), (5, 1):
            lgpio.drive(pin, level)
    assert heard == [("menu", True), ("menu", False)]
    assert "a bug in the table" in caplog.text


def test_a_pin_that_another_program_holds_is_named(header):
    lgpio, factory = header
    lgpio.busy.add(5)
    with pytest.raises(DeviceError, match=r'GPIO5 .*"menu": GPIO busy.*sobory service'):
        Buttons({"menu": 5}, factory, 15, print)


def test_a_pin_is_taken_as_soon_as_the_other_program_lets_go(header):
    lgpio, factory = header
    lgpio.busy.add(5)
    # The traceback keeps the failed device alive, as a cycle does on Python 3.13.
    with pytest.raises(DeviceError) as _error:
        Buttons({"first": 6, "menu": 5}, factory, 15, print)
    lgpio.busy.clear()
    lgpio.levels[5] = 0
    with closing(Buttons({"first": 6, "menu": 5}, factory, 15, print)) as buttons:
        assert buttons.held() == {"menu"}


def test_the_buzzer_pulses_only_for_a_note_and_leaves_its_pin_low(header, caplog):
    lgpio, factory = header
    with closing(Buzzer(BuzzerConfig(pin=12), factory)) as buzzer:
        assert lgpio.pulses == {}
        buzzer.play([(12_000, 3600)])
        assert lgpio.pulsing.wait(TIMEOUT_S)
        assert lgpio.pulses == {12: (10_000, 50)}
    assert (lgpio.pulses, lgpio.levels[12], caplog.text) == ({}, 0, "")
