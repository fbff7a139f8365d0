"""Runs `sobory sim` and times its electronics: probe.py RESULTS start|press sim OPTION…

It imports nothing early that the daemon would not, so that start-up is timed fairly.
"""

import sys
import threading
import time
from pathlib import Path
from typing import Any

from sobory_pi.cli import main
from sobory_pi.sim.electronics import Electronics

results, measured = Path(sys.argv[1]), sys.argv[2]
enter = Electronics.__enter__


def watched(electronics: Electronics) -> Any:
    def first_picture() -> None:
        if electronics.oled_contrast and not (results / "first picture").exists():
            (results / "first picture").write_text(str(time.monotonic()))

    if measured == "start":
        electronics.watch(first_picture)
    else:
        threading.Thread(target=time_presses, args=[electronics], daemon=True).start()
    return enter(electronics)


def time_presses(electronics: Electronics) -> None:
    """For each button named on the pipe, answers with the seconds until the LEDs changed."""
    changed: list[tuple[float, object]] = []
    leds_changed = threading.Event()

    def pattern() -> object:
        # Which LEDs are lit, which are white, and which is brightest. A pulse changes none of it.
        colours = electronics.led_colours()
        kinds = [(any(colour), len(set(colour)) == 1) for colour in colours]
        return kinds, colours.index(max(colours, key=sum))

    def note() -> None:
        changed.append((time.perf_counter(), pattern()))
        leds_changed.set()

    electronics.watch(note)
    with (results / "buttons").open() as buttons, (results / "times").open("w", 1) as times:
        for line in buttons:
            before = pattern()
            changed.clear()
            pressed = time.perf_counter()
            for down in True, False:
                electronics.set_button(line.strip(), down)
            while not (later := [at for at, now in changed if now != before]):
                if time.perf_counter() > pressed + 5:
                    break
                leds_changed.wait(1)
                leds_changed.clear()
            print(later[0] - pressed if later else "inf", file=times)


Electronics.__enter__ = watched  # type: ignore[method-assign]
sys.exit(main(sys.argv[3:]))
