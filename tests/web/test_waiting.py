"""Slides that hold a page up, and buttons that must be held, in real Chromium."""

import time

import pytest
from playwright.sync_api import expect

from sobory_pi.game.things import Colour
from sobory_pi.table.buttons import DOUBLE_PRESS_S
from tests.waiting import eventually
from tests.web.browsing import PHONE, violations

OK = '[data-button="red.ok"]'


def test_the_simulators_page_skips_a_bots_slides_and_answers_during_its_own(slow_sim, browsers):
    slow_sim.begin(Colour.GREEN, Colour.RED, bots={Colour.GREEN: "easy"})
    page = browsers.open(slow_sim.address)
    while slow_sim.match.game.player.colour == "green":
        before = len(slow_sim.match.history)
        page.click("main:not([data-locked]) [data-help=skip]")
        eventually(lambda before=before: slow_sim.match.history[before:])
        page.wait_for_selector(f'[data-revision="{slow_sim.revision}"]')
    assert slow_sim.read(lambda table: table.slide)
    time.sleep(DOUBLE_PRESS_S)
    page.click("main:not([data-locked]) .choice[data-choice=stay]")
    eventually(lambda: slow_sim.match.history[-1] == "stay")


def test_a_phone_is_told_who_is_reading_and_only_the_reader_goes_on(slow_sim, browsers, axe):
    slow_sim.begin(Colour.RED, Colour.GREEN)
    red, green = browsers.phone(slow_sim), browsers.phone(slow_sim)
    red.tap(".offer [data-seat=red]")
    green.tap(".offer [data-seat=green]")
    red.tap(".choice[data-choice=stay]")
    expect(green.locator(".wait")).to_have_text("One moment: Red is still reading.")
    expect(green.locator("[data-choice], [data-help=skip]")).to_have_count(0)
    assert violations(green, axe, ".ask") == []
    red.tap("[data-help=skip]")
    expect(green.locator(".choice[data-choice=stay]")).to_be_visible()


def by_touch(page):
    page.locator(OK).scroll_into_view_if_needed()
    box, finger = page.locator(OK).bounding_box(), page.context.new_cdp_session(page)

    def touch(kind, *points):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    point = {"x": box["x"] + 10, "y": box["y"] + 10}
    return lambda: touch("touchStart", point), lambda: touch("touchEnd")


def by_mouse(page):
    page.hover(OK)
    return page.mouse.down, page.mouse.up


def by_its_key(page):
    return lambda: page.keyboard.down("x"), lambda: page.keyboard.up("x")


def by_space(page):
    page.focus(OK)
    return lambda: page.keyboard.down("Space"), lambda: page.keyboard.up("Space")


@pytest.mark.parametrize("way", [by_mouse, by_touch, by_its_key, by_space])
def test_a_simulated_ok_is_held_for_the_count_and_a_short_press_does_nothing(sim, browsers, way):
    sim.start_game()
    sim.open_menu("new game")
    sim.turn_to("yes")
    page = browsers.open(sim.address, PHONE)
    down, up = way(page)
    down()
    eventually(lambda: sim.read(lambda table: table.hold_count))
    up()
    eventually(lambda: sim.read(lambda table: table.hold_count is None))
    assert sim.match
    down()
    expect(page.locator("[data-screen=lobby]")).to_be_visible()
    up()
    expect(page.locator(".push-button.held")).to_have_count(0)
