"""Every kind of frame that the table can show, found by playing."""

from dataclasses import replace
from functools import cache

from sobory_pi.game.record import HouseRules, PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import (
    Actor,
    ClaimSeat,
    OfferCode,
    OfferStored,
    SeatBot,
    Shortcut,
    Source,
)
from sobory_pi.table.settings import Settings
from tests.table.family import STANDARD, Family, phone, with_phones
from tools.contact_sheets import BUILDS, FrameCollector, game_on_any_board, whole_game

WIDEST_NAMES = ("Щ" * 12, "W" * 12, "Олександра", "Їжачок Йосип")


class Visitors(Family, FrameCollector):
    pass


@cache
def gallery(language, large):
    """Maps each frame to the name of its screen. The two sizes of text get different builds."""
    build = BUILDS["four-buttons" if large == (language == "uk") else "sensors"]
    played = whole_game(replace(build, seed=7 + large), Settings(language, large_text=large))
    short = Settings(language, large_text=large, rules=HouseRules(goal="walls"))
    with_no_map = game_on_any_board(replace(BUILDS["four-buttons"], seed=7 + large), short)
    return played.seen | with_no_map.seen | odd_corners(language, large)


def odd_corners(language, large, names=()):
    """The frames that an ordinary game does not bring."""
    settings = {"large_text": large, "names": dict(zip(Colour, names, strict=False))}
    visits = _endings, _own_components, _requests
    return {frame: at for visit in visits for frame, at in visit(language, settings).items()}


def _endings(language, settings):
    family = Visitors(language, **settings)
    family.press("red.ok", "blue.ok", "green.ok", "yellow.ok", "red.ok", "blue.ok", "red.ok")
    family.from_menu("undo", "yes", seat="red")
    family.walk_the_ring()
    family.choose("yes", seat="blue")
    family.from_menu("hint")
    family.from_menu("last round", "yes")
    family.from_menu("leave", "leave blue", "yes")
    family.report(address="http://192.168.100.200:65535")
    family.from_menu("phones", "on")
    family.walk_the_ring()
    family.close_menus()
    family.from_menu("power off", "yes", "stay on")
    family.report(saving=False)
    family.from_menu("new game", "yes")
    family.walk_the_ring()
    family.choose("continue")
    family.wait(20)
    return family.seen


def _own_components(language, settings):
    family = Visitors(language, options={"settle_s": 0.7}, **settings)
    family.send(OfferStored({"Дача": STANDARD}, ("Huge",)))
    family.press("red.ok")
    for path in ["names", "red"], ["stand"], ["goal"], ["edition", "edition Huge"]:
        family.choose("prepare", *path)
        family.walk_the_ring()
        family.close_menus()
    family.choose("prepare", "way", PlayMode.THEIR_BOTH)
    family.close_menus()
    family.choose("bots", *["blue"] * 4, "done")
    family.press("red.ok", "red.ok")
    family.walk_the_ring()
    family.choose("card nomads")
    family.walk_the_ring()
    family.choose("die 1", "perish")
    family.wait(20)
    for _ in range(2):
        family.sense(frozenset(STANDARD.board.places), frozenset({"b2"}))
        family.wait(1)
    family.report(missing=("Pico",))
    for path in (
        ["calibration", "grid", "red", "blue", *(f"led {n}" for n in (0, 63))],
        ["calibration", "edges", "red", "blue", *(f"led {n}" for n in (0, 14, 17, 31))],
    ):
        family.from_menu(*path)
        family.walk_the_ring()
        family.close_menus()
    return family.seen


def _requests(language, settings):
    family = Visitors(language, **settings, **with_phones("red"))
    family.press("red.ok", "blue.ok", "green.ok", "red.ok", "red.ok")
    for actor, command in (
        (phone("red"), Shortcut("undo")),
        (phone("red"), SeatBot(Colour.BLUE, "normal")),
        (phone("watcher"), ClaimSeat(Colour.RED)),
    ):
        family.tap(actor, command)
        family.wait(10)
        family.press("menu")
        family.walk_the_ring()
        family.choose("no")
    family.report(address="http://192.168.100.200:65535")
    family.from_menu("phones")
    family.turn_to("address")
    code = family.panel.title.split()[-1]
    family.tap(Actor(Source.PAIRING, phone="television"), OfferCode(code, "192.168.1.9"))
    family.walk_the_ring()
    return family.seen
