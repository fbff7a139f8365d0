import errno
import sys

import pytest
import smbus2

from sobory_pi.config import Config, LedsConfig
from sobory_pi.devices.buttons import Buttons
from sobory_pi.devices.oled import Oled
from sobory_pi.devices.strip import Strip, StripFrame
from sobory_pi.errors import DeviceError, RequestError
from sobory_pi.sim.electronics import Electronics
from tests.devices.helpers import record


def test_the_electronics_leave_the_libraries_as_they_found_them():
    def libraries():
        names = "board", "busio", "digitalio", "microcontroller", "neopixel", "neopixel_write"
        return [smbus2.SMBus, *map(sys.modules.get, names)]

    before = libraries()
    config = Config(leds=LedsConfig(driver="neopixel"))
    with Electronics(config, 1):
        Strip(config.leds, 1)
        assert all(now is not then for now, then in zip(libraries(), before, strict=True))
    assert libraries() == before


def test_a_watcher_hears_of_changes_and_cables_but_not_of_a_refresh():
    with Electronics(Config(), 1) as electronics:
        recorded = record(
            electronics, lambda: (electronics.milliamps(), electronics.plugged["leds"])
        )
        strip = Strip(LedsConfig(), 1)
        strip.refresh()
        strip.show(StripFrame(((255, 255, 255),), 1))
        strip.refresh()
        electronics.plug("leds", True)
        assert recorded == [(56, True)]
        electronics.plug("leds", False)
        strip.refresh()
        electronics.plug("leds", True)
    assert recorded[-2:] == [(0, False), (1, True)]


def test_another_strip_starts_dark_and_takes_a_frame_of_any_length():
    grey, dark = (1, 1, 1), (0, 0, 0)
    with Electronics(Config(), 2) as electronics:
        Strip(LedsConfig(), 150).show(StripFrame((grey,) * 150, 1))
        recorded = record(electronics, electronics.led_colours)
        assert electronics.led_colours() == [grey] * 2
        electronics.replace_strip(3)
        Strip(LedsConfig(), 1).show(StripFrame((grey,), 1))
    assert recorded == [[dark] * 3, [grey, dark, dark]]


def test_a_button_or_cable_that_the_table_lacks_is_refused():
    electronics = Electronics(Config(), 1)
    with pytest.raises(RequestError, match=r'Did you mean "red\.ok"'):
        electronics.set_button("red.okay", True)
    with pytest.raises(RequestError, match="oled, leds"):
        electronics.plug("fan", False)
    assert electronics.plugged == {"oled": True, "leds": True, "speaker": False}


def test_a_long_evening_of_presses_leaves_nothing_in_the_mock_pins():
    electronics, heard = Electronics(Config(), 0), []
    _buttons = Buttons({"menu": 26}, electronics.pins(), 0, lambda _, down: heard.append(down))
    for down in [True, False] * 50:
        electronics.set_button("menu", down)
    assert (len(heard), electronics.pins().pin(26).states) == (100, [])


def test_a_cable_can_be_pulled_on_macos_too(monkeypatch):
    monkeypatch.delattr(errno, "EREMOTEIO", raising=False)
    with Electronics(Config(), 0) as electronics:
        electronics.plug("oled", False)
        with pytest.raises(DeviceError, match="Nothing answers"):
            Oled(Config().oled, electronics.pins)
