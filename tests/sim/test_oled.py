"""The controllers against their data sheets, in raw bytes, with no luma in between."""

import errno
from types import SimpleNamespace

import pytest
import smbus2

from sobory_pi.config import Config, OledConfig
from sobory_pi.devices.oled import Oled, OledFrame
from sobory_pi.sim import oled as simulated_oled
from sobory_pi.sim.electronics import Electronics
from tests.devices.helpers import CONTROLLERS, DARK, picture, record, seen

UPRIGHT = "a1 c8"
NO_OP = "00 e3"


def send(message):
    smbus2.SMBus(1).i2c_rdwr(smbus2.i2c_msg.write(0x3C, bytes.fromhex(message)))


def dots(*messages, driver="ssd1306"):
    """The lit pixels after these messages, on an OLED that was cleared and switched on."""
    with Electronics(Config(oled=OledConfig(driver=driver)), 0) as electronics:
        for page in range(8):
            send(f"00 b{page} 00 10")
            send("40" + "00" * 132)
        send("00 b0 00 10" + (" 8d 14 af" if driver == "ssd1306" else " af"))
        for message in *messages, NO_OP:
            send(message)
    image = electronics.oled_image()
    return {(x, y) for x in range(128) for y in range(64) if image.getpixel((x, y))}


@pytest.mark.parametrize(
    ("before", "after", "dot"),
    [
        (UPRIGHT, "", (0x25, 57)),
        ("a0 c8", "", (127 - 0x25, 57)),
        ("a1 c0", "", (0x25, 6)),
        (UPRIGHT, "a0", (0x25, 57)),  # The remap leaves what is already written alone,
        (UPRIGHT, "c0", (0x25, 6)),  # but the scan direction acts at once.
        (UPRIGHT, "48", (0x25, 49)),
        (UPRIGHT, "d3 3f", (0x25, 58)),
        (UPRIGHT, "81 ae", (0x25, 57)),  # An argument is no command.
    ],
)
def test_one_dot_lands_where_the_data_sheet_says(before, after, dot):
    assert dots(f"00 {before} b7 05 12", "40 02", f"00 {after}") == {dot}


@pytest.mark.parametrize(
    ("setup", "landed"),
    [
        ("20 00 21 04 05 22 06 07", {(4, 48), (5, 49), (4, 58)}),
        ("20 01 21 04 05 22 06 07", {(4, 48), (4, 57), (5, 50)}),
        ("20 02 b7 0e 17", {(126, 56), (127, 57), (0, 58)}),
    ],
    ids=["horizontal", "vertical", "page"],
)
@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309"])
def test_each_addressing_mode_moves_on_in_its_own_way(driver, setup, landed):
    assert dots(f"00 {UPRIGHT} {setup}", "40 01 02 04", driver=driver) == landed


def test_the_sh1106_hides_two_columns_at_each_side_and_never_wraps():
    row = "01 01 02" + " 00" * 126 + " 04 01 01" + " ff" * 9
    assert dots(f"00 {UPRIGHT} 20 00 b7", f"40 {row}", driver="sh1106") == {(0, 57), (127, 58)}


def test_a_command_may_be_split_and_each_byte_may_have_its_own_control_byte():
    assert dots("80 a1 80 c8 80 b7 80 d3", "80 01 c0 02") == {(0, 56)}


@pytest.mark.parametrize("command", ["a5", "a7"])
def test_all_on_and_inverse_light_a_cleared_oled(command):
    assert len(dots(f"00 {command}")) == 128 * 64


@pytest.mark.parametrize(
    ("driver", "commands", "shines"),
    [
        ("ssd1306", "af", False),
        ("ssd1306", "8d 14", False),
        ("ssd1306", "8d 14 af", True),
        ("ssd1309", "af", True),
        ("sh1106", "af", True),
        ("sh1106", "ad 8a af", False),
    ],
)
def test_a_fresh_oled_shows_noise_once_it_is_on_and_has_its_voltage(driver, commands, shines):
    with Electronics(Config(oled=OledConfig(driver=driver)), 0) as electronics:
        send(f"00 {commands}")
    assert (seen(electronics).pixels != DARK) == shines


@pytest.mark.parametrize("driver", CONTROLLERS)
def test_a_replugged_oled_takes_pictures_without_a_word_and_stays_dark(driver):
    config = Config(oled=OledConfig(driver=driver))
    with Electronics(config, 0) as electronics:
        oled = Oled(config.oled, electronics.pins)
        oled.show(picture(1))
        electronics.plug("oled", False)
        assert seen(electronics) == (DARK, 0)
        with pytest.raises(OSError, match="Remote I/O") as error:
            send("00 e3")
        assert error.value.errno == errno.EREMOTEIO
        electronics.plug("oled", True)
        oled.show(picture(2))
    assert seen(electronics) == (DARK, 0)


@pytest.mark.parametrize(("message", "clocks"), [(NO_OP, 29), ("40" + "00" * 128, 1172)])
def test_at_400_khz_a_message_takes_nine_clocks_a_byte_and_a_start_and_a_stop(
    monkeypatch, message, clocks
):
    slept = []
    monkeypatch.setattr(simulated_oled, "time", SimpleNamespace(sleep=slept.append))
    with Electronics(Config(), 0, oled_frame_s=0.023275):
        send(message)
    assert slept == [pytest.approx(clocks / 400_000)]


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309"])
def test_a_narrow_window_stays_set_until_another_is(driver):
    narrow = f"00 {UPRIGHT} 20 00 21 04 05 22 06 06"
    assert dots(narrow, "40 01 01", "00 20 00", "40 02 04 08", driver=driver) == {(4, 51), (5, 50)}


def test_the_glass_changes_once_for_a_picture_of_several_windows():
    with Electronics(Config(), 0) as electronics:
        Oled(OledConfig(), electronics.pins).show(OledFrame(DARK, 9))
        recorded = record(electronics, lambda: electronics.oled_image().getbbox())
        for message in "00 21 01 01 22 07 07", "40 80", "00 21 05 05 22 00 00", "40 01", NO_OP:
            send(message)
    assert recorded == [(1, 0, 6, 64)]


def test_the_cable_can_be_pulled_while_a_slow_bus_is_busy(monkeypatch):
    with Electronics(Config(), 0, oled_frame_s=0.023) as electronics:
        pull = SimpleNamespace(sleep=lambda _: electronics.plug("oled", False))
        monkeypatch.setattr(simulated_oled, "time", pull)
        with pytest.raises(OSError, match="Remote I/O"):
            send("00 e3")
