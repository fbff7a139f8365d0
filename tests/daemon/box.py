"""The whole daemon on a bench, worked by its pins and watched through its buses."""

import random
import threading
import time
from contextlib import ExitStack, contextmanager

from sobory_pi.config import Config
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.daemon.start import started
from sobory_pi.render.layout import lay_out
from sobory_pi.render.oled import draw
from sobory_pi.render.wiring import wiring_of
from sobory_pi.sim.electronics import Electronics
from tests.table.players import STANDARD
from tools.players import sensible_action
from tools.presses import presses_for

PATIENCE_S = 30
DARK = (0, 0, 0)


def eventually(check):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


class Box:
    def __init__(self, daemon, electronics, wiring):
        self.daemon, self.electronics, self.wiring = daemon, electronics, wiring

    def ask(self, question):
        return self.daemon.call(question).result(PATIENCE_S)

    @property
    def game(self):
        return self.ask(lambda table: table.sitting.match.game)

    @property
    def history(self):
        return self.ask(lambda table: table.sitting.play.history)

    @property
    def screen(self):
        return self.ask(lambda table: table.screen.name)

    @property
    def ring(self):
        return self.ask(
            lambda t: ([option.id for option in t.screen.options()], t.screen.chosen.id)
        )

    @property
    def text(self):
        return " ".join(self.ask(lambda _: self.daemon.text))

    @property
    def lit(self):
        """As decoded from the strip's bytes."""
        colours = zip(self.wiring.strip, self.electronics.led_colours(), strict=True)
        return {cell: colour for cell, colour in colours if colour != DARK}

    def shows_its_panel(self):
        """Whether the pixels decoded from the I²C bus are a sheet of the table's panel."""
        sheets = lay_out(self.ask(lambda table: table.scene().panel))
        return self.electronics.oled_image().tobytes() in [
            draw(sheet).tobytes() for sheet in sheets
        ]

    def push(self, button):
        self.electronics.set_button(button, True)
        self.electronics.set_button(button, False)

    def press(self, *buttons):
        for button in buttons:
            self.push(button)
            self.daemon.wait_until_idle(PATIENCE_S)

    def choose(self, *choices, seat="red"):
        for choice in choices:
            self.press(*(f"{seat}.{key}" for key in presses_for(*self.ring, choice)))

    def start(self):
        self.press("red.ok", "green.ok", "red.ok")

    def sensible_choice(self, rng):
        return "roll" if self.ring[0] == ["roll"] else sensible_action(self.game, rng)

    def play(self, decisions, seed=0):
        rng = random.Random(seed)
        for _ in range(decisions):
            self.choose(self.sensible_choice(rng), seat=self.game.player.colour)


@contextmanager
def opened(data, config=None, built_as=None, unplugged=(), electronics_options=None, **options):
    config = config or Config(language="en")
    wiring = wiring_of(STANDARD.board, built_as or config)
    with ExitStack() as stack:
        electronics = stack.enter_context(
            Electronics(built_as or config, len(wiring.strip), **(electronics_options or {}))
        )
        for device in unplugged:
            electronics.plug(device, False)
        defaults = {"pins": electronics.pins, "seed": 1, "fast": True, "environ": {}}
        setup = DaemonOptions(data, **(defaults | options))
        daemon = stack.enter_context(started(config, setup))
        yield Box(daemon, electronics, wiring)


@contextmanager
def switched_on(*arguments, **options):
    with opened(*arguments, **options) as box:
        loop = threading.Thread(target=box.daemon.run)
        loop.start()
        try:
            box.daemon.wait_until_idle(PATIENCE_S)
            yield box
        finally:
            box.daemon.stop()
            loop.join()
