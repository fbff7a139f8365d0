import pytest

from sobory_pi.config import Config
from sobory_pi.install import places
from sobory_pi.install.doctor import pico
from sobory_pi.install.doctor.findings import Verdict
from sobory_pi.pico import protocol, status
from sobory_pi.pico.usb import SERIAL_FILE, picos
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.pico import SERIAL, simulated
from tests.install.doctor.ward import Case
from tests.install.pretend import PI_4

CONFIG = 'leds.driver = "pico"\npico.sensors = true\n'
NOTED = f"{places.GAMES}/{SERIAL_FILE}"


@pytest.fixture
def case(tmp_path):
    case = Case(tmp_path, PI_4, CONFIG)
    case.pi.write(NOTED, SERIAL)
    case.pi.answer("journalctl", f"{status.unplugged(SERIAL)}\n{status.CONNECTED}\nRed's turn")
    with Electronics(simulated(Config(), sensors=True), 72) as case.electronics:
        case.port = case.pi.write(picos()[SERIAL])
        case.port.chmod(0o660)
        yield case


def stop_the_service(case):
    case.unit(ActiveState="inactive")


def firmware(case):
    [finding] = [each for each in case.findings() if each.subject == "Pico firmware"]
    return finding


def test_a_strip_on_a_healthy_pico_needs_neither_spi_nor_gpio18(case):
    case.pi.remove("/dev/spidev0.0")
    assert case.failures == []
    passed = {finding.subject for finding in case.findings(Verdict.OK)}
    assert {"Pico", "Pico access", "Pico firmware", "ModemManager"} <= passed


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda case: case.electronics.plug("pico", False), "Check its cable"),
        (lambda case: case.pi.write(NOTED, "0123"), 'the serial number "0123"'),
        (lambda case: case.pi.remove(NOTED), "sobory firmware install"),
        (lambda case: case.port.chmod(0o600), "may not open"),
        (lambda case: case.unit(DeviceAllow="char-gpiochip char-i2c"), "DeviceAllow leaves out"),
        (lambda case: case.unit(After="modprobe@i2c_dev.service modprobe@spidev.service"), "cdc"),
        (lambda case: case.pi.write(places.DEVICE_RULES), "for a modem"),
        (lambda case: case.pi.answer("journalctl", str(status.mismatch(9))), "version 9"),
        (
            lambda case: case.pi.write(places.CONFIG, CONFIG + 'pico.ignore = ["z9"]'),
            '"pico.ignore" has "z9"',
        ),
    ],
)
def test_each_fault_is_named_once(case, harm, words):
    harm(case)
    assert [words in failure for failure in case.failures] == [True]


def test_a_pico_in_bootsel_mode_is_told_from_a_missing_one(case):
    case.electronics.plug("pico", False)
    case.pi.write("/sys/bus/usb/devices/1-1/idVendor", "2e8a\n")
    case.pi.write("/sys/bus/usb/devices/1-1/idProduct", "0003\n")
    assert ["BOOTSEL" in failure for failure in case.failures] == [True]


def test_during_a_game_the_port_is_left_alone_even_if_the_log_says_nothing(case):
    case.pi.answer("journalctl", "")
    assert firmware(case).verdict is Verdict.UNKNOWN


def test_with_the_service_stopped_the_firmware_itself_is_asked(case, monkeypatch):
    stop_the_service(case)
    monkeypatch.setattr(pico, "ANSWER_S", 20)
    assert firmware(case).seen == "It speaks version 1."
    monkeypatch.setattr(protocol, "VERSION", 2)
    assert firmware(case).verdict is Verdict.FAILED


def test_firmware_that_does_not_answer_fails(case, monkeypatch):
    stop_the_service(case)
    monkeypatch.setattr(pico, "ANSWER_S", 0.1)
    monkeypatch.setattr(protocol, "hello", bytes)
    finding = firmware(case)
    assert (finding.verdict, finding.seen[:12]) == (Verdict.FAILED, "None answers")
