"""The calls that the loop makes to the strip, the Pico and the pins wait for no device."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from sobory_pi.config import BuzzerConfig, Config, LedsConfig
from sobory_pi.daemon import gpio_devices
from sobory_pi.daemon.board_io import BoardIO
from sobory_pi.daemon.event_queue import EventQueue
from sobory_pi.daemon.gpio_devices import GpioDevices
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.devices import strip
from sobory_pi.editions import load_edition
from sobory_pi.errors import DeviceError
from sobory_pi.game.board import Board
from sobory_pi.game.things import Colour
from sobory_pi.pico import link
from sobory_pi.render.tunes import TUNES
from sobory_pi.render.wiring import wiring_of
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.pico import simulated
from sobory_pi.table.lights import Calibration, Glow, Light, Lighting
from tests.devices.helpers import TIMEOUT_S, wait_until
from tests.pico.timeouts import lengthen_timeouts

STANDARD = load_edition().board
SMALL = Board(["R...", "....", "PEFA", "...G"])
TOO_BIG = Board(["R" + "." * 19, *["." * 20] * 18, "PEFA" + "." * 15 + "G"])
drivers = pytest.mark.parametrize("driver", ["neopixel_spi", "neopixel", "pico"])


def lighting(board, *cells):
    lights = {cell: Light(Glow.PENDING, Colour.RED) for cell in cells}
    return Lighting(lights, beat=True, brightness=1, board=board, calibration=None)


class SimulatedBoard:
    """A BoardIO on simulated electronics, whose strip is as long as the standard board needs."""

    def __init__(self, stack, data, driver, sensors=False):
        self.config = config = simulated(Config(leds=LedsConfig(driver=driver)), sensors)
        count = len(wiring_of(STANDARD, config).strip)
        self.electronics = stack.enter_context(Electronics(config, count))
        self.queue, self.readings = EventQueue(), []
        options = DaemonOptions(data, self.electronics.pins)
        self.io = BoardIO(config, options, self.queue, STANDARD, self._sense)
        stack.callback(self.io.close)

    def show(self, board, *cells):
        self.io.show(lighting(board, *cells))
        self.io.flush(TIMEOUT_S)

    @property
    def lit(self):
        return {led for led, colour in enumerate(self.electronics.led_colours()) if any(colour)}

    def led_under(self, board, cell):
        return wiring_of(board, self.config).strip.index(cell)

    def _sense(self, watched, occupied, at):
        self.readings.append(watched)


@pytest.fixture
def build(tmp_path, monkeypatch):
    lengthen_timeouts(monkeypatch)
    with ExitStack() as stack:
        yield lambda *arguments, **options: SimulatedBoard(stack, tmp_path, *arguments, **options)


@pytest.fixture
def joins(monkeypatch):
    """The threads that the test's own thread has waited for."""
    joined, join, caller = [], threading.Thread.join, threading.current_thread()

    def noting_join(thread, timeout=None):
        if threading.current_thread() is caller:
            joined.append(thread.name)
        join(thread, timeout)

    monkeypatch.setattr(threading.Thread, "join", noting_join)
    return joined


def jam(electronics):
    """Holds the next thread that changes a device. Returns the events `inside` and `free`."""
    inside, free = threading.Event(), threading.Event()
    electronics.watch(lambda: inside.is_set() or (inside.set(), free.wait(TIMEOUT_S)))
    return inside, free


@drivers
@pytest.mark.parametrize("boards", [[SMALL], [TOO_BIG, SMALL]], ids=["shorter", "none between"])
def test_another_number_of_leds_does_not_wait_for_a_jammed_bus(build, joins, driver, boards):
    lights = build(driver)
    lights.show(STANDARD)
    inside, free = jam(lights.electronics)
    lights.io.show(lighting(STANDARD, "h8"))
    assert inside.wait(TIMEOUT_S)
    try:
        for board in boards:
            lights.io.show(lighting(board, "b2"))
        assert joins == []
    finally:
        free.set()
    lights.io.flush(TIMEOUT_S)
    assert lights.lit == {lights.led_under(SMALL, "b2")}


@drivers
def test_a_new_driver_opens_only_after_the_jammed_one_has_let_go(build, monkeypatch, driver):
    opened, most_at_once = set(), []
    device = link.Port if driver == "pico" else strip.Strip
    open_device, close_device = device.__init__, device.close

    def counting_open(self, *arguments):
        opened.add(self)
        most_at_once.append(len(opened))
        open_device(self, *arguments)

    monkeypatch.setattr(device, "__init__", counting_open)
    monkeypatch.setattr(device, "close", lambda self: (close_device(self), opened.remove(self)))
    lights = build(driver)
    lights.show(STANDARD)
    inside, free = jam(lights.electronics)
    lights.io.show(lighting(STANDARD, "h8"))
    assert inside.wait(TIMEOUT_S)
    lights.io.show(lighting(SMALL, "b2"))
    lights.io.flush(0.1)
    free.set()
    lights.io.flush(TIMEOUT_S)
    assert (max(most_at_once), lights.lit) == (1, {lights.led_under(SMALL, "b2")})


@drivers
def test_the_strip_follows_each_board_and_is_never_missing(build, driver):
    lights = build(driver)
    lights.show(STANDARD)
    for board, cell in [(STANDARD, "h8"), (SMALL, "b2"), (TOO_BIG, None), (STANDARD, "g8")]:
        lights.io.show(lighting(board, cell))
        assert all(lights.io.parts.values())
        lights.io.flush(TIMEOUT_S)
        assert lights.lit == ({lights.led_under(board, cell)} if cell else set())


def test_a_strip_whose_bus_cannot_be_opened_is_reported_once(build, monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setattr(strip, "_open_pixels", lambda *_: 1 / 0)
    lights = build("neopixel_spi")
    lights.show(STANDARD)
    lights.show(SMALL)
    assert lights.io.parts == {"LED strip": False}
    assert [line.partition(":")[0] for line in caplog.messages] == ["The LED strip is missing"]


def test_a_pico_plugged_in_after_a_change_of_board_gets_the_new_length(build):
    lights = build("pico")
    lights.show(SMALL)
    lights.electronics.plug("pico", False)
    lights.show(STANDARD, "h8")
    lights.electronics.plug("pico", True)
    wait_until(lights.electronics, lambda: lights.lit == {lights.led_under(STANDARD, "h8")})


def test_the_sensors_stay_readable_while_the_picos_strip_changes_length(build):
    lights = build("pico", sensors=True)
    lights.show(STANDARD)
    calibration = Calibration("GRB", leds=("a1", "b1"))
    lights.io.show(replace(lighting(STANDARD, "b1"), calibration=calibration))
    lights.io.flush(TIMEOUT_S)
    lights.electronics.set_switch(0, True)
    assert (lights.electronics.await_pico(TIMEOUT_S), lights.lit) == (True, {1})
    lights.queue.put(lights.queue.close)
    while not lights.queue.closed:
        lights.queue.take(0)()
    assert set(lights.readings) == {frozenset(filter(None, lights.io.wiring.switches))}


def test_pins_that_come_late_are_not_opened_by_the_loop(monkeypatch):
    monkeypatch.setattr(gpio_devices, "RETRY_S", 0.01)
    electronics, callers, presses = Electronics(Config(), 0), [], []
    inside, free = threading.Event(), threading.Event()

    def pins():
        callers.append(threading.current_thread())
        if len(callers) == 1:
            raise DeviceError("No chip.")
        inside.set()
        free.wait(TIMEOUT_S if callers[-1] is not loop else 0)
        return electronics.pins()

    loop, now = threading.current_thread(), 0
    with closing(GpioDevices(Config(), pins, lambda *press: presses.append(press))) as devices:
        while not inside.wait(0.001):
            devices.poll(now := now + 1)
        devices.poll(now := now + 1)
        assert (loop in callers, devices.present, devices.due > now) == (False, False, True)
        free.set()
        seen_present = False
        while devices.due is not None:
            seen_present = devices.present
            devices.poll(now := now + 1)
        electronics.set_button("menu", True)
    assert (seen_present, presses) == (True, [("menu", True)])


def test_pins_that_hang_at_the_start_hold_up_neither_the_start_nor_the_stop(monkeypatch):
    monkeypatch.setattr(gpio_devices, "FIRST_ATTEMPT_S", 0.01)
    monkeypatch.setattr(gpio_devices, "CLOSE_S", 0.01)
    electronics, free, returned = Electronics(Config(), 0), threading.Event(), []

    def pins():
        returned.append(free.wait(TIMEOUT_S))
        return electronics.pins()

    with closing(GpioDevices(Config(), pins, print)) as devices:
        devices.poll(0)
    assert (returned, devices.present) == ([], False)
    free.set()


def test_a_jammed_buzzer_does_not_hold_up_the_next_sound():
    config = Config(buzzer=BuzzerConfig(pin=12))
    electronics, sound = Electronics(config, 0), next(iter(TUNES))
    with closing(GpioDevices(config, electronics.pins, print)) as devices:
        devices.poll(0)
        inside, free = jam(electronics)
        devices.play([sound])
        assert inside.wait(TIMEOUT_S)
        caller = threading.Thread(target=devices.play, args=[[sound]])
        caller.start()
        caller.join(TIMEOUT_S / 2)
        is_waiting = caller.is_alive()
        free.set()
    assert not is_waiting
