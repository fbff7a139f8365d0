"""The OLED is sent only what has changed, and still ends with the right picture."""

import atexit
import errno
import random
from contextlib import suppress
from types import SimpleNamespace

import pytest
from luma.oled import device
from PIL import Image, ImageChops, ImageDraw

from sobory_pi.config import Config, OledConfig
from sobory_pi.devices.oled import Oled, OledFrame
from sobory_pi.devices.worker import Reconnector
from sobory_pi.errors import DeviceError
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.oled import OledModule
from tests.devices.helpers import CONTROLLERS, DARK, picture, record, seen

CONTRAST_BYTES = 4
WINDOW_BYTES = {"ssd1306": 10, "ssd1309": 10, "sh1106": 7}


class TappedOled:
    """A driver on a bus that keeps its messages, and can fail after a number of bytes."""

    def __init__(self, config, electronics):
        self.config, self.electronics = config, electronics
        self.messages, self.fails_after = [], None

    def open(self):
        return Oled(self.config, self.electronics.pins)

    def carry(self, receive, message):
        self.messages.append(message)
        if self.fails_after is not None:
            if self.fails_after < len(message):
                part, self.fails_after = message[: self.fails_after], None
                receive(part)
                raise OSError(errno.EIO, "Input/output error")
            self.fails_after -= len(message)
        receive(message)

    def bytes_for(self, action, *arguments):
        self.messages.clear()
        action(*arguments)
        return sum(1 + len(message) for message in self.messages)

    def lose_power(self):
        self.electronics.plug("oled", False)
        self.electronics.plug("oled", True)


@pytest.fixture(
    params=[(name, turned) for name in CONTROLLERS for turned in (False, True)], ids=str
)
def tapped(request, monkeypatch):
    config = OledConfig(driver=request.param[0], upside_down=request.param[1])
    receive = OledModule.receive

    def carry(module, address, message):
        tapped.carry(lambda part: receive(module, address, part), message)

    monkeypatch.setattr(OledModule, "receive", carry)
    with Electronics(Config(oled=config), 0) as electronics:
        tapped = TappedOled(config, electronics)
        yield tapped


def inverted(frame, *boxes):
    mask = Image.new("1", (128, 64))
    for box in boxes:
        ImageDraw.Draw(mask).rectangle(box, fill=255)
    image = ImageChops.logical_xor(Image.frombytes("1", mask.size, frame.pixels), mask)
    return frame._replace(pixels=image.tobytes())


def next_frame(frame, rng):
    if rng.random() < 0.15:
        frame = frame._replace(contrast=rng.choice([0, 1, 200, 255]))
    corners = [(rng.randrange(-4, 128), rng.randrange(-4, 64)) for _ in range(rng.randrange(7))]
    size = rng.choice([1, 8, 40, 128])
    return inverted(
        frame, *((x, y, x + rng.randrange(size), y + rng.randrange(size)) for x, y in corners)
    )


def visible(frame):
    return frame if frame.contrast else (DARK, 0)


def restore(oled):
    oled.refresh()
    while not oled.refresh_s:
        oled.refresh()


def test_a_picture_is_packed_into_the_bytes_that_luma_sends(tapped, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda _: None)
    sent = []
    bus = SimpleNamespace(command=lambda *_: None, data=sent.extend)
    luma = getattr(device, tapped.config.driver)(bus, rotate=2 * tapped.config.upside_down)
    sent.clear()
    luma.display(Image.frombytes("1", luma.size, picture(1).pixels))
    tapped.open().show(picture(1))
    assert b"".join(each[1:] for each in tapped.messages if each[0] == 0x40) == bytes(sent)


def test_an_unchanged_frame_sends_nothing_and_a_new_contrast_no_pixels(tapped):
    oled = tapped.open()
    oled.show(picture(1))
    assert tapped.bytes_for(oled.show, picture(1)) == 0
    assert tapped.bytes_for(oled.show, picture(1, contrast=5)) == CONTRAST_BYTES


@pytest.mark.parametrize(
    ("boxes", "solomon", "sh1106"),
    [
        ([(127, 63, 127, 63)], (1, 1), (1, 1)),
        ([(0, 0, 0, 0), (5, 0, 5, 0)], (1, 6), (1, 6)),
        ([(0, 0, 0, 0), (18, 0, 18, 0)], (1, 19), (2, 2)),
        ([(0, 0, 0, 0), (127, 0, 127, 0)], (2, 2), (2, 2)),
        ([(0, 0, 0, 0), (127, 63, 127, 63)], (2, 2), (2, 2)),
        ([(9, 0, 9, 63)], (1, 8), (8, 8)),
        ([(0, 8, 19, 23), (100, 8, 119, 23)], (2, 80), (4, 80)),
        ([(0, 0, 127, 7), (0, 8, 3, 63)], (2, 156), (8, 156)),
        ([(0, 0, 127, 63)], (1, 1024), (8, 1024)),
    ],
)
def test_a_change_is_sent_in_the_cheapest_windows(tapped, boxes, solomon, sh1106):
    oled, driver, frame = tapped.open(), tapped.config.driver, inverted(picture(1), *boxes)
    windows, data = sh1106 if driver == "sh1106" else solomon
    oled.show(picture(1))
    sent = tapped.bytes_for(oled.show, frame)
    assert sent == windows * WINDOW_BYTES[driver] + data + CONTRAST_BYTES
    assert seen(tapped.electronics) == frame


def test_random_frames_show_whole_and_nothing_between_even_in_a_restore(tapped):
    rng, oled, frame = random.Random(1), tapped.open(), picture(1)
    oled.show(frame)
    recorded = record(tapped.electronics, lambda: seen(tapped.electronics))
    for _ in range(200):
        before, frame = frame, next_frame(frame, rng)
        recorded.clear()
        oled.show(frame)
        for _ in range(rng.randrange(3)):
            oled.refresh()
        assert recorded == ([] if visible(frame) == visible(before) else [visible(frame)])


def test_after_random_faults_and_losses_of_power_the_glass_shows_the_last_frame(tapped):
    rng, oled, frame = random.Random(2), tapped.open(), picture(1)
    for _ in range(100):
        lost_power = False
        for _ in range(rng.randrange(1, 6)):
            if rng.random() < 0.1:
                tapped.lose_power()
                lost_power = True
            frame = next_frame(frame, rng)
            tapped.fails_after = rng.choice([None, rng.randrange(30), rng.randrange(1000)])
            with suppress(DeviceError):
                oled.show(frame)
                for _ in range(rng.randrange(4)):
                    oled.refresh()
        tapped.fails_after = None
        if lost_power or rng.random() < 0.5:
            while not oled.refresh_s:  # A restore that is under way may have begun too early.
                oled.refresh()
            restore(oled)
        else:
            oled.show(frame)
        assert seen(tapped.electronics) == visible(frame)


@pytest.mark.parametrize("fails_after", range(9))
def test_closing_blanks_the_oled_after_a_command_was_cut_short(tapped, fails_after):
    oled = tapped.open()
    oled.show(picture(1))
    tapped.fails_after = fails_after
    with pytest.raises(DeviceError):
        oled.show(picture(2))
    oled.close()
    assert seen(tapped.electronics) == (DARK, 0)


def test_a_restore_holds_the_bus_for_a_page_at_a_time_and_lights_no_noise(tapped):
    reconnector = Reconnector("The OLED", tapped.open, bool)
    frame = OledFrame(DARK, 9)
    reconnector.poll(frame, 0)
    tapped.lose_power()
    recorded = record(tapped.electronics, lambda: seen(tapped.electronics))
    steps = []
    while reconnector.due <= 2:
        steps.append(tapped.bytes_for(reconnector.poll, frame, 2))
    assert max(steps) <= 128 + 20
    assert (recorded, reconnector.due) == ([frame], 4)
