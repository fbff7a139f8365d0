"""People at a table: they press its buttons and read its display, on a clock of their own."""

import random

from sobory_pi.config import ButtonsConfig
from sobory_pi.editions import load_edition
from sobory_pi.game.record import HouseRules, PlayMode, Record, Setup
from sobory_pi.game.things import Colour
from sobory_pi.render.layout import lay_out
from sobory_pi.table.settings import Settings
from sobory_pi.table.sitting import TableOptions
from sobory_pi.table.table import Table
from tools.players import sensible_action
from tools.presses import presses_for

STANDARD = load_edition()
SEAT_BUTTONS = tuple(ButtonsConfig().pins)
ONE_SET = tuple(ButtonsConfig(layout="table").pins)


class Family:
    def __init__(
        self,
        language="en",
        buttons=SEAT_BUTTONS,
        fast=False,
        seed=1,
        resumed=None,
        fittings=None,
        **settings,
    ):
        self.now = 1000.0
        self.disk_keeps_up = True
        edition = resumed.setup.edition if resumed else STANDARD
        fittings = TableOptions(
            edition, buttons, fast=fast, seed=seed, thinking_ms=2, most_leds=150, **(fittings or {})
        )
        self.table = Table(fittings, Settings(language, **settings), self.now, resumed)
        self.sitting = self.table.sitting

    @property
    def game(self):
        return self.sitting.match.game

    @property
    def history(self):
        return self.sitting.play.history

    @property
    def screen(self):
        return self.table.screen.name

    @property
    def choices(self):
        return [option.id for option in self.table.screen.options()]

    @property
    def cursor(self):
        return self.table.screen.chosen.id

    @property
    def scene(self):
        return self.table.scene()

    @property
    def text(self):
        """Everything on the display, through all its sheets."""
        lines = [line for sheet in lay_out(self.scene.panel) for line in sheet.lines]
        return self.sitting.tr.spell_out(" ".join(lines))

    @property
    def hands(self):
        """Whose buttons answer just now."""
        if self.sitting.fittings.one_set:
            return "table"
        return self.game.player.colour if self.sitting.match else "red"

    def wait(self, seconds):
        """Wakes the table only when it asks to be woken, as the daemon does."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(self.table.due() or end, end)
            self.catch_up()

    def catch_up(self):
        self.table.advance(self.now)
        if job := self.table.job:
            job.then(job.work(lambda: False))
            self.table.advance(self.now)
        if self.disk_keeps_up:
            self.table.saved()

    def down(self, button):
        self.table.button(button, True, self.now)
        self.catch_up()

    def up(self, button):
        self.table.button(button, False, self.now)

    def press(self, *buttons, then=1.0):
        for button in buttons:
            self.down(button)
            self.up(button)
            self.wait(then)

    def turn_to(self, choice, seat=None):
        *turns, _ = presses_for(self.choices, self.cursor, choice)
        self.press(*(f"{seat or self.hands}.{key}" for key in turns), then=0.3)

    def choose(self, *choices, seat=None, then=1.0):
        for choice in choices:
            self.turn_to(choice, seat)
            self.press(f"{seat or self.hands}.ok", then=then)

    def from_menu(self, *choices, seat=None):
        self.press("menu")
        self.choose(*choices, seat=seat)

    def sensible_choice(self, rng):
        return (
            rng.choice(self.choices)
            if self.game.ask in ("die", "card")
            else sensible_action(self.game, rng)
        )

    def play_to_the_end(self, seed=0):
        rng = random.Random(seed)
        while self.screen == "game":
            if self.table.busy:
                self.wait(1)
            else:
                self.choose(self.sensible_choice(rng))


def record_of(
    *history, order=("red", "green"), seed=1, edition=STANDARD, way=PlayMode.FULL, bots=(), **rules
):
    setup = Setup(way, edition, HouseRules(**rules), tuple(map(Colour, order)), seed)
    return Record(
        "game", setup, history, bots={Colour(seat): level for seat, level in dict(bots).items()}
    )


def playing(
    *history,
    order=("red", "green"),
    seed=1,
    edition=STANDARD,
    rules=None,
    way=PlayMode.FULL,
    bots=(),
    **family,
):
    """A family whose game has come this far."""
    record = record_of(
        *history, order=order, seed=seed, edition=edition, way=way, bots=bots, **(rules or {})
    )
    return Family(resumed=record, **family)
