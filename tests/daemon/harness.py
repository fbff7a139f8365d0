"""The whole daemon on simulated electronics, worked by its pins and watched through its buses."""

import random
import threading
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from sobory_pi.config import Config
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.daemon.start import started
from sobory_pi.render.oled import draw
from sobory_pi.render.panels import frames_of
from sobory_pi.render.wiring import wiring_of
from sobory_pi.sim.electronics import Electronics
from sobory_pi.table.commands import DAEMON, Look
from tests.table.family import STANDARD
from tests.waiting import TIMEOUT_S, eventually
from tools.players import sensible_action
from tools.table_driver import menu_path, presses_for

DARK = (0, 0, 0)
QUICK_COUNT_S = 0.01


class SimulatedTable:
    def __init__(self, daemon, electronics, wiring):
        self.daemon, self.electronics, self.wiring = daemon, electronics, wiring

    def read(self, reader):
        """Runs `reader` on the table's snapshot, once all earlier input is handled."""
        return self.daemon.submit(DAEMON, Look(), reader).result(TIMEOUT_S)

    @property
    def game(self):
        return self.read(lambda table: table.match.game)

    @property
    def history(self):
        return self.read(lambda table: table.play.history)

    @property
    def screen(self):
        return self.read(lambda table: table.screen.name)

    @property
    def ring(self):
        return self.read(lambda t: ([option.id for option in t.screen.options], t.screen.chosen.id))

    @property
    def text(self):
        """What is on the display just now."""
        return " ".join(self.read(lambda _: self.daemon.text))

    @property
    def whole_text(self):
        """The text of every frame that the display is going through."""
        frames, tr = self.read(lambda table: (frames_of(table).frames, table.tr))
        return tr.spell_out(" ".join(line for frame in frames for line in frame.lines))

    @property
    def lit(self):
        """As decoded from the strip's bytes."""
        colours = zip(self.wiring.strip, self.electronics.led_colours(), strict=True)
        return {cell: colour for cell, colour in colours if colour != DARK}

    def shows_its_panel(self):
        """Whether the pixels decoded from the I²C bus are a frame of the table's panel."""
        frames = self.read(frames_of).frames
        return self.electronics.oled_image().tobytes() in [
            draw(frame).tobytes() for frame in frames
        ]

    def push(self, button):
        self.electronics.set_button(button, True)
        self.electronics.set_button(button, False)

    def press(self, *buttons):
        for button in buttons:
            self.push(button)
            self.daemon.wait_until_idle(TIMEOUT_S)

    def hold(self, button):
        """Holds a button through a count that is sped up. It does not wait for the disk."""
        with patch("sobory_pi.table.buttons.COUNT_S", QUICK_COUNT_S):
            self.electronics.set_button(button, True)
            eventually(lambda: self.read(lambda table: table.hold_count is None))
        self.electronics.set_button(button, False)

    def turn_to(self, choice, seat="red"):
        for key in presses_for(*self.ring, choice)[:-1]:
            self.push(f"{seat}.{key}")

    def take(self, choice, seat="red"):
        """Takes a choice, with a hold if it needs one. It does not wait for the disk."""
        self.turn_to(choice, seat)
        needs_a_hold = self.read(lambda table: table.screen.chosen.needs_a_hold)
        (self.hold if needs_a_hold else self.push)(f"{seat}.ok")

    def choose(self, *choices, seat="red"):
        for choice in choices:
            self.take(choice, seat)
            self.daemon.wait_until_idle(TIMEOUT_S)

    def from_menu(self, item, *choices):
        self.press("menu")
        self.choose(*menu_path(item), *choices)

    def close_menus(self):
        while self.read(lambda table: table.overlay):
            self.push("menu")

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
        yield SimulatedTable(daemon, electronics, wiring)


@contextmanager
def switched_on(*arguments, **options):
    with opened(*arguments, **options) as sim:
        loop = threading.Thread(target=sim.daemon.run)
        loop.start()
        try:
            sim.daemon.wait_until_idle(TIMEOUT_S)
            yield sim
        finally:
            sim.daemon.stop()
            loop.join()
