"""Times the link to the firmware on real MicroPython: `python -m tools.pico_speed`."""

import logging
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sobory_pi.config import Config
from sobory_pi.devices.strip import StripFrame
from sobory_pi.pico import protocol
from sobory_pi.pico.link import PicoLink
from sobory_pi.sim.electronics import Electronics
from sobory_pi.sim.pico import simulated
from tools.micropython import MicroPython

CONFIG = simulated(Config(), sensors=True)
LEDS = 72
IDLE_S = 10


def report(name: str, times: int, prepare: Callable[[], None], act: Callable[[], bool]) -> None:
    taken = []
    for _ in range(times):
        prepare()
        start = time.perf_counter()
        if not act():
            raise SystemExit(f"{name}: the Pico did not answer.")
        taken.append(1000 * (time.perf_counter() - start))
    print(f"{name}: median {statistics.median(taken):.1f} ms, worst {max(taken):.1f} of {times}")


def measure(electronics: Electronics, link: PicoLink) -> None:
    chance = random.Random(0)

    def light() -> bool:
        levels = iter(chance.randbytes(3 * LEDS))
        link.offer(StripFrame(tuple(zip(levels, levels, levels, strict=True)), 1))
        return link.flush(5)

    def move() -> bool:
        electronics.set_switch(0, not electronics.closed_switches)
        return electronics.await_pico()

    def unplug() -> None:
        electronics.plug("pico", False)
        time.sleep(chance.uniform(0.1, 0.6))

    def plug() -> bool:
        electronics.plug("pico", True)
        return electronics.await_pico()

    print(f"A frame for {LEDS} LEDs: {len(protocol.lights(b'name', 1, bytes(3 * LEDS)))} bytes")
    report("A frame, until it is confirmed", 1000, lambda: None, light)
    report("A switch, until the host knows", 100, lambda: None, move)
    report("Plugging in, until the host knows the switches", 20, unplug, plug)
    start = time.process_time()
    time.sleep(IDLE_S)
    print(f"Idle, with the simulated cable: {(time.process_time() - start) / IDLE_S:.1%} of a core")


def main() -> None:
    if not (program := shutil.which("micropython")):
        raise SystemExit("This needs micropython, the Unix port, on the PATH.")
    logging.disable()
    with (
        tempfile.TemporaryDirectory() as folder,
        Electronics(CONFIG, LEDS, boot=MicroPython(program, Path(folder)).install()) as electronics,
        closing(PicoLink(CONFIG, LEDS, Path(folder), lambda _: None, lambda _: None)) as link,
    ):
        link.flush(5)
        measure(electronics, link)


if __name__ == "__main__":
    main()
