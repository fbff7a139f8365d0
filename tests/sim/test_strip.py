import sys

import pytest

from sobory_pi.config import Config
from sobory_pi.sim.electronics import Electronics

BLACK = (0, 0, 0)


@pytest.fixture
def electronics():
    with Electronics(Config(), 2) as electronics:
        yield electronics


def pixels(count, **options):
    import neopixel_spi

    return neopixel_spi.NeoPixel_SPI(sys.modules["board"].SPI(), count, **options)


def test_green_goes_first_with_its_highest_bit_first(electronics):
    bus = sys.modules["board"].SPI()
    bus.configure(baudrate=6_400_000)
    bus.write(b"\xf0" + b"\xc0" * 22 + b"\xf0" + bytes(240))
    assert electronics.led_colours() == [(0, 128, 1), BLACK]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({}, "needs 280 µs after a frame, not 80"),
        ({"reset_time": 300e-6, "frequency": 4_000_000}, "can't read these pulses"),
        ({"reset_time": 300e-6, "frequency": 10_240_000}, "can't read these pulses"),
        ({"reset_time": 300e-6, "bit1": 0b10100000}, "can't read these pulses"),
    ],
)
def test_a_frame_with_the_wrong_timing_lights_nothing(electronics, caplog, options, complaint):
    pixels(2, **options).fill((9, 8, 7))
    assert electronics.led_colours() == [BLACK, BLACK]
    assert complaint in caplog.text


def test_leds_that_a_frame_does_not_reach_keep_their_colour(electronics):
    pixels(3, reset_time=300e-6).fill((9, 8, 7))
    pixels(1, reset_time=300e-6).fill((1, 2, 3))
    assert electronics.led_colours() == [(1, 2, 3), (9, 8, 7)]
