"""Every kind of panel that the table can show, found by playing."""

import random
from functools import cache

from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import GoBack, OfferStored
from tests.table.family import ONE_SET, SEAT_BUTTONS, STANDARD, Family

HOUSE_RULES = ("river", "martyrdom", "sell_wax", "rumour_ransom", "goal")


class PanelCollector(Family):
    """Keeps each panel that it sees."""

    def __init__(self, *arguments, **options):
        self.seen = {}
        super().__init__(*arguments, **options)
        self.look()

    def look(self):
        if panel := self.panel:
            self.seen[panel] = self.screen

    def press(self, *buttons, then=1.0):
        for button in buttons:
            super().press(button, then=0)
            while self.shown.motion:
                self.look()
                self.wait(0.08)
            self.wait(then)
            self.look()

    def walk_the_ring(self):
        self.press(*[f"{self.hands}.next"] * len(self.choices), then=0.3)

    def tour_the_menu(self):
        """Opens every item, looks at all of it, and agrees to nothing."""
        self.press("menu")
        for item in self.choices:
            if item in ("language", "hint"):
                continue
            self.choose(item)
            if self.screen == "selftest":
                while self.screen == "selftest":
                    self.wait(0.6)
                    self.look()
            elif self.screen != "menu":
                self.walk_the_ring()
                self.press("menu")
        self.press("menu")


@cache
def panels(language, names=(), games=3):
    """Maps each panel to the name of its screen."""
    seen = {}
    for seed in range(games):
        buttons = ONE_SET if seed == 1 else SEAT_BUTTONS
        family = PanelCollector(
            language, buttons, seed=seed, names=dict(zip(Colour, names, strict=False))
        )
        if seed % 3 == 2:
            family.from_menu("house rules", *HOUSE_RULES)
            family.walk_the_ring()
            family.press("menu", "menu")
        _play(family, random.Random(seed), tour=seed < 2)
        seen |= family.seen
    return (
        seen
        | _dice_and_deck(language)
        | _the_rest(language, names)
        | _own_components(language, names)
    )


def _play(family, rng, tour):
    seats = list(Colour)[: 4 - family.options.seed % 3]
    for seat in seats:
        family.choose(f"seat {seat}") if family.hands == "table" else family.press(f"{seat}.ok")
        family.walk_the_ring()
    family.choose("start red") if family.hands == "table" else family.press("red.ok")
    while family.screen == "game":
        if rng.random() < 0.1 and family.hands != "table":
            family.press(f"{rng.choice(list(Colour))}.next")
        if family.game.ask != "place":
            family.walk_the_ring()
        family.choose(
            rng.choice(family.choices) if rng.random() < 0.2 else family.sensible_choice(rng)
        )
        if tour and family.game.turn == 90:
            tour = False
            family.tour_the_menu()
    family.walk_the_ring()


def _dice_and_deck(language):
    family = PanelCollector(language)
    family.choose("dice and deck")
    family.press(*["red.next", "red.ok"] * 74, *["red.prev"] * 74)
    family.from_menu("undo")
    return family.seen


def _the_rest(language, names):
    family = PanelCollector(language, names=dict(zip(Colour, names, strict=False)))
    family.press("red.ok", "blue.ok", "green.ok", "red.ok", "red.ok")
    family.from_menu("undo", "yes", seat="red")
    family.choose("yes", seat="blue")
    family.from_menu("last round", "yes")
    family.from_menu("leave", "leave blue", "yes")
    family.report(address="http://192.168.100.200:65535")
    family.from_menu("phones", "on")
    family.walk_the_ring()
    family.press("menu")
    family.choose("power off", "yes")
    family.choose("stay on")
    family.report(saving=False)
    family.look()
    family.from_menu("new game", "yes")
    family.walk_the_ring()
    return family.seen


def _own_components(language, names):
    family = PanelCollector(
        language, names=dict(zip(Colour, names, strict=False)), options={"settle_s": 0.7}
    )
    family.send(OfferStored({"Дача": STANDARD}, ("Huge",)))
    family.press("red.ok")
    family.walk_the_ring()
    family.choose("edition", "edition Huge")
    family.press("menu", "menu")
    family.choose("way", PlayMode.THEIR_BOTH, "bots", *["blue"] * 4, "done")
    family.press("red.ok", "red.ok")
    family.walk_the_ring()
    family.choose("card nomads")
    family.walk_the_ring()
    family.choose("die 6")
    family.press(*["red.ok"] * 3)
    closed = frozenset({"b2", family.game.players[1].cell})
    for _ in range(2):
        family.sense(frozenset(STANDARD.board.places), closed)
        family.wait(1)
    family.look()
    for path in (
        ["sensors"],
        ["correct", "supply", "red", "monk"],
        ["correct", "figure", "blue"],
        ["correct", "lay", "saltworks red"],
        ["calibration", "grid", "red", "blue", *(f"led {n}" for n in (0, 63))],
        ["calibration", "edges", "red", "blue", *(f"led {n}" for n in (0, 14, 17, 31))],
    ):
        family.from_menu(*path)
        family.walk_the_ring()
        while family.shown.overlay:
            family.send(GoBack())
    return family.seen
