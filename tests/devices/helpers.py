"""What the tests of the drivers and of the simulated electronics share."""

import random
import threading

from sobory_pi.devices.oled import OledFrame

DARK = bytes(1024)
CONTROLLERS = ["ssd1306", "ssd1309", "sh1106"]
TIMEOUT_S = 30


def picture(seed, contrast=200):
    """Returns a frame of noise, so that a shift, flip or lost byte anywhere shows."""
    return OledFrame(random.Random(f"picture {seed}").randbytes(1024), contrast)


def seen(electronics):
    return OledFrame(electronics.oled_image().tobytes(), electronics.oled_contrast)


def record(electronics, look):
    """Returns a list that gains what `look` finds after each change to the electronics."""
    recorded = []
    electronics.watch(lambda: recorded.append(look()))
    return recorded


def wait_until(electronics, condition):
    met = threading.Event()
    electronics.watch(lambda: condition() and met.set())
    assert condition() or met.wait(TIMEOUT_S)
