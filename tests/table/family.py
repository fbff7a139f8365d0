"""People at a table: they press its buttons and read its display, on a clock of their own."""

import random
from dataclasses import replace

from sobory_pi.config import ButtonsConfig
from sobory_pi.editions import load_edition
from sobory_pi.game.record import HouseRules, PlayMode, Record, Setup
from sobory_pi.game.things import Colour
from sobory_pi.render.panels import frames_of, panels_of, reading_s
from sobory_pi.render.tunes import sounds_for
from sobory_pi.table.commands import Actor, ReportStatus, Source
from sobory_pi.table.settings import Settings
from sobory_pi.table.table import Table, TableOptions
from tools.players import sensible_action
from tools.table_driver import START, TableDriver, menu_path

STANDARD = load_edition()
SEAT_BUTTONS = tuple(ButtonsConfig().pins)
ONE_SET = tuple(ButtonsConfig(layout="table").pins)
SECRET = "the secret"
DESKTOP = Actor(Source.PAGE)


def phone(name):
    return Actor(Source.PAGE, secret=SECRET, phone=name)


def with_phones(*seats):
    """Settings with phones switched on, and each of these seats claimed by `phone(seat)`."""
    return {"phones": True, "secret": SECRET, "claims": {Colour(seat): seat for seat in seats}}


class Family(TableDriver):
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
        edition = resumed.setup.edition if resumed else STANDARD
        given = {"thinking_ms": 2, "most_leds": 150, "has_buzzer": True} | (options or {})
        options = TableOptions(edition, buttons, reading_s, fast=fast, seed=seed, **given)
        super().__init__(Table(options, Settings(language, **settings), START, resumed), options)
        self.slides = []
        """Each slide that was on the display since the last answer, with its text."""
        self._revision = None
        self.catch_up()

    def catch_up(self):
        super().catch_up()
        if (shown := self.shown).slide is None:
            return
        if self._revision != shown.revision:
            self._revision, self.slides = shown.revision, []
        if not self.slides or self.slides[-1][0] is not shown.slide.slide:
            self.slides.append((shown.slide.slide, self.text))

    @property
    def told(self):
        """The text of all those slides."""
        return " | ".join(text for _, text in self.slides)

    @property
    def history(self):
        return self.shown.play.history

    @property
    def record(self):
        return self.table.to_save()[0]

    @property
    def panels(self):
        return panels_of(self.shown)

    @property
    def panel(self):
        return next(iter(self.panels), None)

    @property
    def frames(self):
        return frames_of(self.shown).frames

    @property
    def lighting(self):
        return self.shown.lighting

    @property
    def lights(self):
        return self.lighting.lights

    @property
    def outputs(self):
        return self.panels, self.lighting, self.shown.upside_down

    @property
    def sounds(self):
        """What the buzzer has played since this was last asked."""
        return sounds_for(self.table.take_events(), self.shown.settings.sound)

    @property
    def text(self):
        """Everything on the display, through all its frames. What stays is given once."""
        lasting = [frame for frame in self.frames if frame.seconds > 0.5] or self.frames[:1]
        lines = []
        for frame in lasting:
            lines += [line for at, line in enumerate(frame.lines) if at or line not in lines]
        return self.shown.tr.spell_out(" ".join(lines))

    def lit(self, glow):
        return {cell for cell, light in self.lights.items() if light.glow is glow}

    def report(self, **status):
        self.send(ReportStatus(status))

    def tap(self, actor, command):
        """Sends a command from a browser that shows the table as it is."""
        self.table.dispatch(actor, command, self.shown.revision)
        self.finish_saving()

    def answer_request(self, choice, seat=None):
        self.press("menu", then=0.3)
        self.choose(choice, seat=seat)

    def from_menu(self, item, *choices, seat=None):
        """Opens the menu, finds the item in its submenu, and goes on to the choices."""
        self.press("menu", then=0.3)
        for step in menu_path(item):
            if step in self.choices or step == item:
                self.choose(step, seat=seat)
        self.choose(*choices, seat=seat)

    def close_menus(self):
        while self.shown.overlay:
            self.press("menu")

    def sensible_choice(self, rng):
        return (
            rng.choice([choice for choice in self.choices if choice != "other card"])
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
        self.watch()


def only(*cards):
    """The standard edition with nothing in its deck but copies of these cards."""
    deck = {name: replace(STANDARD.deck[name], count=20) for name in cards}
    return replace(STANDARD, deck=deck)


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
    """A family whose game has come this far. They have watched it come back after a restart."""
    record = record_of(
        *history, order=order, seed=seed, edition=edition, mode=mode, bots=bots, **(rules or {})
    )
    record = replace(record, names=family.get("names", {}))
    family = Family(resumed=record, **family)
    family.watch()
    family.table.take_events()
    return family
