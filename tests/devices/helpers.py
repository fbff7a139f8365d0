"""What the tests of the drivers and of the bench share."""

import random
import threading

from sobory_pi.devices.oled import OledFrame

DARK = bytes(1024)
CONTROLLERS = ["ssd1306", "ssd1309", "sh1106"]
TIMEOUT_S = 30


def picture(seed, contrast=200):
    """Noise, so that a shift, flip or lost byte anywhere shows."""
    return OledFrame(random.Random(f"picture {seed}").randbytes(1024), contrast)


def seen(electronics):
    return OledFrame(electronics.oled_image().tobytes(), electronics.oled_contrast)


def film(electronics, look):
    """A list that gains what `look` finds after each change on the bench."""
    shots = []
    electronics.watch(lambda: shots.append(look()))
    return shots


def wait_until(electronics, condition):
    met = threading.Event()
    electronics.watch(lambda: condition() and met.set())
    assert condition() or met.wait(TIMEOUT_S)
