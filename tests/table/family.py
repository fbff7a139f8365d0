"""People at a table: they press its buttons and read its display, on a clock of their own."""

import random

from sobory_pi.config import ButtonsConfig
from sobory_pi.editions import load_edition
from sobory_pi.game.record import HouseRules, PlayMode, Record, Setup
from sobory_pi.game.things import Colour
from sobory_pi.render.layout import lay_out
from sobory_pi.render.panels import panel_of, reading_s
from sobory_pi.render.tunes import sounds_for
from sobory_pi.table.commands import (
    BUTTONS,
    DAEMON,
    SENSORS,
    ButtonChanged,
    CommitEnded,
    JobEnded,
    ReportStatus,
    SwitchesRead,
)
from sobory_pi.table.settings import Settings
from sobory_pi.table.table import Table, TableOptions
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
        options=None,
        **settings,
    ):
        self.now = 1000.0
        self.disk_keeps_up = True
        edition = resumed.setup.edition if resumed else STANDARD
        self.options = TableOptions(
            edition,
            buttons,
            reading_s,
            fast=fast,
            seed=seed,
            thinking_ms=2,
            most_leds=150,
            **(options or {}),
        )
        self.table = Table(self.options, Settings(language, **settings), self.now, resumed)

    @property
    def shown(self):
        return self.table.snapshot()

    @property
    def game(self):
        return self.shown.match.game

    @property
    def history(self):
        return self.shown.play.history

    @property
    def record(self):
        return self.table.to_save()[0]

    @property
    def screen(self):
        return self.shown.screen.name

    @property
    def choices(self):
        return [option.id for option in self.shown.screen.options]

    @property
    def cursor(self):
        return self.shown.screen.chosen.id

    @property
    def panel(self):
        return panel_of(self.shown)

    @property
    def lighting(self):
        return self.shown.lighting

    @property
    def lights(self):
        return self.lighting.lights

    @property
    def outputs(self):
        return self.panel, self.lighting, self.shown.upside_down

    @property
    def sounds(self):
        """What the buzzer has played since this was last asked."""
        return sounds_for(self.table.take_events(), self.shown.settings.sound)

    @property
    def text(self):
        """Everything on the display, through all its frames."""
        lines = [line for frame in lay_out(self.panel) for line in frame.lines]
        return self.shown.tr.spell_out(" ".join(lines))

    @property
    def hands(self):
        """Whose buttons answer just now."""
        if self.options.shared_buttons:
            return "table"
        return match.game.player.colour if (match := self.shown.match) else "red"

    def send(self, *commands):
        """Sends commands as the daemon does, which may send any."""
        for command in commands:
            self.table.dispatch(DAEMON, command)

    def report(self, **status):
        self.send(ReportStatus(status))

    def sense(self, cells, closed):
        self.table.dispatch(SENSORS, SwitchesRead(frozenset(cells), frozenset(closed), self.now))

    def finish_saving(self):
        while self.table.awaits_commit:
            self.send(CommitEnded())

    def wait(self, seconds):
        """Wakes the table only when it asks to be woken, as the daemon does."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(self.shown.due or end, end)
            self.catch_up()

    def catch_up(self):
        self.table.advance(self.now)
        if job := self.table.job:
            self.send(self.run_job(job))
            self.table.advance(self.now)
        if self.disk_keeps_up:
            self.finish_saving()

    def run_job(self, job):
        """A bot's exception fails the test, where the daemon would report it to the table."""
        return JobEnded(job, job(lambda: False))

    def down(self, button):
        self.table.dispatch(BUTTONS, ButtonChanged(button, True, self.now))
        self.catch_up()

    def up(self, button):
        self.table.dispatch(BUTTONS, ButtonChanged(button, False, self.now))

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
            if self.shown.busy:
                self.wait(1)
            else:
                self.choose(self.sensible_choice(rng))


def record_of(
    *history, order=("red", "green"), seed=1, edition=STANDARD, mode=PlayMode.FULL, bots=(), **rules
):
    setup = Setup(mode, edition, HouseRules(**rules), tuple(map(Colour, order)), seed)
    return Record(
        "game", setup, history, bots={Colour(seat): level for seat, level in dict(bots).items()}
    )


def playing(
    *history,
    order=("red", "green"),
    seed=1,
    edition=STANDARD,
    rules=None,
    mode=PlayMode.FULL,
    bots=(),
    **family,
):
    """A family whose game has come this far."""
    record = record_of(
        *history, order=order, seed=seed, edition=edition, mode=mode, bots=bots, **(rules or {})
    )
    return Family(resumed=record, **family)
