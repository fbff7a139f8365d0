import logging

import pytest

from sobory_pi.config import Config, LedsConfig, OledConfig
from sobory_pi.devices.oled import Oled
from sobory_pi.devices.strip import Strip, StripFrame
from sobory_pi.devices.worker import Reconnector
from sobory_pi.sim.electronics import Electronics
from tests.devices.helpers import CONTROLLERS, DARK, picture, seen

PLAIN = [OledConfig(driver=name) for name in CONTROLLERS]
WITH_RES = OledConfig(driver="ssd1309", reset_pin=4)
oleds = pytest.mark.parametrize("config", [*PLAIN, WITH_RES], ids=[*CONTROLLERS, "RES"])


class Clocked:
    """Polls a device as a worker would, on a clock of its own."""

    def __init__(self, open_device):
        self.now = 0.0
        self.presence = []
        self.frame = None
        self.reconnector = Reconnector("The part", open_device, self.presence.append)

    def offer(self, frame):
        self.frame = frame
        self.reconnector.poll(frame, self.now)

    def wait(self, seconds):
        end = self.now + seconds
        while self.reconnector.due <= end:
            self.now = self.reconnector.due
            self.reconnector.poll(self.frame, self.now)
        self.now = end


def clocked_oled(electronics, config):
    return Clocked(lambda: Oled(config, electronics.pins))


@oleds
def test_an_oled_missing_at_boot_is_reported_once_and_lights_when_it_comes(config, caplog):
    caplog.set_level(logging.INFO)
    with Electronics(Config(oled=config), 0) as electronics:
        electronics.plug("oled", False)
        device = clocked_oled(electronics, config)
        device.offer(picture(1))
        device.wait(10)
        device.offer(picture(2))
        electronics.plug("oled", True)
        device.wait(3)
    assert (seen(electronics), device.presence) == (picture(2), [False, True])
    missing, back = caplog.messages
    assert missing.startswith("The part is missing: Nothing answers")
    assert back == "The part is back."


@oleds
@pytest.mark.parametrize("away_s", [0.25, 1, 7.3])
@pytest.mark.parametrize("since_s", [0, 0.9, 1.99])
def test_a_pulled_oled_is_back_within_three_seconds_with_no_press(config, since_s, away_s):
    with Electronics(Config(oled=config), 0) as electronics:
        device = clocked_oled(electronics, config)
        device.offer(picture(1))
        device.wait(since_s)
        electronics.plug("oled", False)
        device.wait(away_s)
        electronics.plug("oled", True)
        assert seen(electronics).pixels == DARK
        device.wait(2.5)
    assert seen(electronics) == picture(1)
    assert device.presence in ([True], [True, False, True])


@pytest.mark.parametrize("config", PLAIN, ids=CONTROLLERS)
def test_an_animation_does_not_put_off_the_cure_for_a_loss_of_power(config):
    with Electronics(Config(oled=config), 0) as electronics:
        device = clocked_oled(electronics, config)
        device.offer(picture(0))
        electronics.plug("oled", False)
        electronics.plug("oled", True)
        for step in range(25):
            device.wait(0.1)
            device.offer(picture(step))
    assert (seen(electronics), device.presence) == (picture(24), [True])


@oleds
def test_an_oled_put_back_while_the_table_sleeps_stays_dark(config):
    with Electronics(Config(oled=config), 0) as electronics:
        device = clocked_oled(electronics, config)
        device.offer(picture(1, contrast=0))
        electronics.plug("oled", False)
        device.wait(3)
        electronics.plug("oled", True)
        device.wait(5)
    assert (seen(electronics), device.presence) == ((DARK, 0), [True, False, True])


@pytest.mark.parametrize("driver", ["neopixel_spi", "neopixel"])
def test_a_pulled_strip_is_lit_again_though_nobody_knew(driver):
    config = Config(leds=LedsConfig(driver=driver))
    with Electronics(config, 1) as electronics:
        device = Clocked(lambda: Strip(config.leds, 1))
        device.offer(StripFrame(((1, 2, 3),), 1))
        electronics.plug("leds", False)
        device.wait(5)
        electronics.plug("leds", True)
        assert electronics.led_colours() == [(0, 0, 0)]
        device.wait(2.5)
    assert (electronics.led_colours(), device.presence) == ([(1, 2, 3)], [True])


def test_a_bug_is_logged_once_with_its_traceback_and_the_next_good_frame_shows(caplog):
    with Electronics(Config(), 0) as electronics:
        device = clocked_oled(electronics, OledConfig())
        device.offer(picture(1)._replace(pixels=b"too few"))
        device.wait(10)
        device.offer(picture(2))
        device.wait(1)
    assert [record.exc_info[0] for record in caplog.records] == [ValueError]
    assert (seen(electronics), device.presence) == (picture(2), [False, True])


def test_a_listener_that_fails_does_not_stop_the_picture(caplog):
    with Electronics(Config(), 0) as electronics:
        reconnector = Reconnector(
            "The OLED", lambda: Oled(OledConfig(), electronics.pins), lambda _: 1 / 0
        )
        reconnector.poll(picture(1), 0)
        reconnector.poll(picture(2), 1)
    assert seen(electronics) == picture(2)
    assert "ZeroDivisionError" in caplog.text
