import pytest
from serial.tools import list_ports

from sobory_pi.config import Config, LedsConfig, PicoConfig
from sobory_pi.errors import RequestError
from sobory_pi.pico.usb import picos
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.pico import SERIAL, simulated
from sobory_pi.sim.pico_pins import IN, OPEN_DRAIN, OUT, PULL_DOWN, PULL_UP, PULSES_NS, Circuit


@pytest.mark.parametrize(
    ("config", "sensors", "driver", "has_sensors"),
    [
        (Config(), False, "neopixel_spi", False),
        (Config(), True, "pico", True),
        (Config(leds=LedsConfig(driver="none")), True, "none", True),
        (Config(pico=PicoConfig(sensors=True)), True, "neopixel_spi", True),
        (Config(pico=PicoConfig(sensors=True)), False, "neopixel_spi", True),
    ],
)
def test_sensors_bring_a_pico_but_change_no_build_that_has_one(
    config, sensors, driver, has_sensors
):
    config = simulated(config, sensors)
    assert (config.leds.driver, config.pico.sensors) == (driver, has_sensors)


def test_a_pico_is_on_usb_only_while_its_electronics_are_entered():
    before = list_ports.comports
    with Electronics(simulated(Config(), sensors=True), 72) as electronics:
        assert (list(picos()), electronics.plugged["pico"]) == ([SERIAL], True)
        assert not electronics.await_pico(0.01), "No host has heard anything."
    assert (list_ports.comports, electronics.plugged["pico"]) == (before, False)


def test_a_table_without_a_pico_has_no_port_cable_or_switch():
    with Electronics(Config(), 72) as electronics:
        assert (picos(), "pico" in electronics.plugged) == ({}, False)
        with pytest.raises(RequestError, match="no switch 0"):
            electronics.set_switch(0, True)


def test_a_diode_conducts_only_from_its_column_to_its_row():
    circuit = Circuit([0], [1], None, print)
    circuit.closed = {0}
    row, column = circuit.pin(0, OPEN_DRAIN, value=1), circuit.pin(1, IN, PULL_UP)
    assert (column(), row(0), column()) == (1, 0, 0)
    row.init(IN, PULL_UP)
    column.init(OUT, value=0)
    assert row() == 1
    row.init(OUT, value=1)
    column.init(IN, PULL_DOWN)
    assert column() == 0


def test_the_strip_reads_only_pulses_of_the_right_length():
    shown = []
    circuit = Circuit([], [], 22, shown.append)
    circuit.bitstream(circuit.pin(22, OUT), 0, (800, 1700, 1600, 900), b"bad")
    circuit.bitstream(circuit.pin(22, OUT), 0, PULSES_NS, b"rgb")
    assert shown == [b"rgb"]
