import os
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sobory_pi.config import MOST_SPI_LEDS, Config, LedsConfig
from sobory_pi.devices.strip import Strip, StripFrame
from sobory_pi.errors import DeviceError
from sobory_pi.sim.electronics import Electronics

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
drivers = pytest.mark.parametrize("driver", ["neopixel_spi", "neopixel"])


def lit(colours, brightness=1.0, built=None, **keys):
    config = LedsConfig(**keys)
    with Electronics(Config(leds=built or config), len(colours)) as electronics:
        Strip(config, len(colours)).show(StripFrame(tuple(colours), brightness))
    return electronics.led_colours()


def draw(colours):
    return sum(Fraction(sum(colour), 765) * 55 + 1 for colour in colours)


@drivers
@pytest.mark.parametrize("order", ["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"])
def test_every_led_shows_its_own_colour(driver, order):
    colours = [(255, 1, 2), BLACK, (7, 128, 254), WHITE]
    assert lit(colours, driver=driver, colour_order=order) == colours


@drivers
def test_the_wrong_colour_order_turns_red_to_green(driver):
    built = LedsConfig(driver=driver, colour_order="RGB")
    assert lit([(200, 0, 9)], built=built, driver=driver) == [(0, 200, 9)]


@pytest.mark.parametrize("keys", [{"driver": "neopixel_spi"}, {"driver": "neopixel", "pin": 12}])
def test_a_strip_on_another_pin_stays_dark(keys):
    assert lit([WHITE], built=LedsConfig(driver="neopixel"), **keys) == [BLACK]


def test_the_longest_strip_that_is_allowed_is_the_longest_that_works():
    assert set(lit([(1, 2, 3)] * MOST_SPI_LEDS)) == {(1, 2, 3)}
    assert set(lit([(1, 2, 3)] * (MOST_SPI_LEDS + 1))) == {BLACK}


@drivers
def test_a_short_frame_darkens_the_rest_and_closing_darkens_all(driver):
    config = Config(leds=LedsConfig(driver=driver))
    with Electronics(config, 2) as electronics:
        strip = Strip(config.leds, 2)
        strip.show(StripFrame((WHITE, WHITE), 1))
        strip.show(StripFrame((WHITE,), 1))
        assert (electronics.led_colours(), electronics.milliamps()) == ([WHITE, BLACK], 57)
        with pytest.raises(ValueError, match="3 colours were given for 2 LEDs"):
            strip.show(StripFrame((WHITE,) * 3, 1))
        strip.close()
        assert electronics.led_colours() == [BLACK, BLACK]


@drivers
def test_the_lights_work_on_after_a_change_to_a_board_of_another_size(driver):
    config = Config(leds=LedsConfig(driver=driver))
    with Electronics(config, 3) as electronics:
        for count in 2, 3, 1:
            strip = Strip(config.leds, count)
            strip.show(StripFrame(((1, 2, 3),) * count, 1))
            assert electronics.led_colours() == [(1, 2, 3)] * count + [BLACK] * (3 - count)
            strip.close()


levels = st.sampled_from([0, 1, 255]) | st.integers(0, 255)


@given(
    colours=st.lists(st.tuples(levels, levels, levels), min_size=1, max_size=72),
    brightness=st.floats(0.001, 1),
    spare_ma=st.integers(0, 5) | st.integers(0, 4000),
)
def test_the_budget_holds_and_a_lit_channel_stays_lit_if_it_can(colours, brightness, spare_ma):
    budget = len(colours) + spare_ma
    shown = lit(colours, brightness, budget_ma=budget)
    assert draw(shown) <= budget
    asked, got = ([level for colour in frame for level in colour] for frame in (colours, shown))
    assert all(after <= before for before, after in zip(asked, got, strict=True))
    if draw([[min(level, 1) for level in colour] for colour in colours]) <= budget:
        assert list(map(bool, got)) == list(map(bool, asked))


def test_every_step_of_brightness_shows_on_a_board_that_the_budget_limits():
    spare = [draw(lit([WHITE] * 72, step / 4)) - 72 for step in range(5)]
    assert spare == pytest.approx([step / 4 * (850 - 72) for step in range(5)], abs=16)
    assert spare[0] == 0


def test_on_the_barest_budget_every_led_still_glimmers_in_its_main_colour():
    shown = lit([(255, 200, 200), (0, 3, 2)] * 6 + [(1, 1, 9)], budget_ma=14)
    assert shown == [(1, 0, 0), (0, 1, 0)] * 6 + [(0, 0, 1)]


def test_spi_that_is_switched_off_is_an_error_with_its_cure():
    def missing():
        raise OSError("/dev/spidev0.0 does not exist")

    with Electronics(Config(), 1):
        sys.modules["board"].SPI = missing
        with pytest.raises(DeviceError, match=r"spidev0\.0 does not exist.*SPI switched on"):
            Strip(LedsConfig(), 1)


def test_both_drivers_work_on_the_real_blinka_too():
    script = """
import board, neopixel
from adafruit_blinka.microcontroller.generic_agnostic_board.pin import D0, SCK
from adafruit_blinka.microcontroller.generic_agnostic_board.spi import SPI
from sobory_pi.config import LedsConfig
from sobory_pi.devices.strip import Strip, StripFrame
board.D18, board.SCLK = D0, SCK  # The stand-in board has no D18, and a clock that fits no port.
neopixel.neopixel_write = lambda pin, frame: print("sent", frame.hex())
SPI.write = lambda bus, frame, *_: print("sent", frame.strip(b"\\0").hex())
for driver in "neopixel", "neopixel_spi":
    Strip(LedsConfig(driver=driver), 1).show(StripFrame(((255, 0, 1),), 1))
"""
    env = os.environ | {"BLINKA_OS_AGNOSTIC": "1", "BLINKA_SKIP_DEPENDENCY_CHECK": "1"}
    lines = subprocess.check_output([sys.executable, "-c", script], env=env, text=True).splitlines()
    sent = [line.removeprefix("sent ") for line in lines if line.startswith("sent ")]
    assert sent == ["00ff01", "c0" * 8 + "f0" * 8 + "c0" * 7 + "f0"]
