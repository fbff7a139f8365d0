"""Bots, their own die and cards, other boards and moving the figures, in real Chromium."""

import time

import pytest
from playwright.sync_api import expect

from sobory_pi.config import Config, LedsConfig, PicoConfig
from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.board import Board
from sobory_pi.game.record import Edition, PlayMode
from sobory_pi.sim.pico import simulated
from sobory_pi.table.buttons import DOUBLE_PRESS_S
from sobory_pi.table.commands import Intervention
from sobory_pi.table.screens import turn
from tests.waiting import eventually
from tests.web.browsing import (
    PHONE,
    accessibility_faults,
    click_option,
    violations,
    wait_for_input,
    wait_for_page,
)
from tests.web.harness import running

# With a hole, streets, and an arch that bends.
WINDING = ["GG----", "G.....", "-.AEc.", "-.PFc-", "-.-...", "---R--"]


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def closed_cells(sim):
    return {sim.daemon.wiring.switches[number] for number in sim.electronics.closed_switches}


@pytest.fixture
def sensor_sim(tmp_path):
    """Slow to settle, so that even a loaded browser shows the pending move."""
    config = simulated(Config(pico=PicoConfig(settle_ms=1500)), sensors=True)
    with running(tmp_path, config=config) as sim:
        yield sim


def test_figures_are_moved_by_mouse_by_touch_and_by_keyboard(sensor_sim, browsers, axe):
    sensor_sim.start_game()
    page = browsers.open(sensor_sim.address, PHONE)
    expect(page.locator(".off-board [data-figure]")).to_have_count(2)
    expect(page.locator(".guidance")).to_contain_text("Return the red figure to its arch")
    assert accessibility_faults(page, sensor_sim, axe) == []
    page.tap("[data-put=all]")
    expect(page.locator(".guidance")).to_be_empty()
    assert closed_cells(sensor_sim) == {"red-arch", "green-arch"}

    page.mouse.move(*middle(page, "[data-figure=red]"))
    page.mouse.down()
    page.mouse.move(*middle(page, '.target[data-choice="move e1"]'))
    eventually(lambda: closed_cells(sensor_sim) == {"green-arch"})
    page.evaluate(
        """new MutationObserver(() => {
            window.pending ??= document.querySelector(".pending")?.dataset.cell;
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    page.mouse.up()
    assert eventually(lambda: sensor_sim.match.history)[0] == "move e1"
    expect(page.locator("[data-figure=red]")).to_have_attribute("data-cell", "e1")
    assert page.evaluate("window.pending") == "e1"

    wait_for_page(page, sensor_sim)
    finger, (x, y) = page.context.new_cdp_session(page), middle(page, "[data-figure=red]")
    side = page.locator("[data-figure=red]").bounding_box()["width"]
    for kind, east in ("touchStart", [0]), ("touchMove", [1]), ("touchMove", [2]), ("touchEnd", []):
        points = [{"x": x + cells * side, "y": y} for cells in east]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator(".wrong")).to_have_attribute("data-cell", "g1")
    expect(page.locator(".guidance")).to_contain_text("Move the red figure to e1")

    page.press("[data-figure=red]", "Enter")
    expect(page.locator(":focus")).to_have_attribute("data-choice", "drop g1")
    assert accessibility_faults(page, sensor_sim, axe, ".board") == []
    for key in "ArrowLeft", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(page.locator(".wrong")).to_have_count(0)
    assert closed_cells(sensor_sim) == {"e1", "green-arch"}
    assert sum(action.startswith("move") for action in sensor_sim.match.history) == 1
    page.tap("[data-cable=pico]")
    eventually(lambda: "Pico" in sensor_sim.daemon.missing)


@pytest.mark.usefixtures("quick_reading")
def test_a_game_against_a_bot_on_the_familys_board_with_a_hint(
    tmp_path, browsers, axe, monkeypatch
):
    monkeypatch.setattr(turn, "POINTING_S", 300)
    EditionStore(tmp_path).save(Edition(Board(WINDING), load_edition().deck, "Winding"))
    with running(tmp_path, fast=False, config=Config(leds=LedsConfig(layout="edges"))) as sim:
        page = browsers.open(sim.address)
        page.select_option("[data-setup=edition]", label="Winding")
        expect(page.locator(".board .cell")).to_have_count(len("".join(WINDING).replace("-", "")))
        expect(page.locator(".edge-led")).to_have_count(5 + 4)
        page.select_option("select[data-bot=green]", "seat_bot green normal")
        expect(page.locator(".seats .taken")).to_have_count(1)
        page.click(".seat[data-seat=red]")
        page.click("[data-start=red]")
        eventually(lambda: sim.match)
        wait_for_input(page, sim)
        page.click("[data-help=hint]")
        hint = eventually(lambda: sim.read(lambda table: table.root.content.hint))
        expect(page.locator(".target.hinted")).to_have_attribute("data-choice", hint.action)
        expect(page.locator(".spot.goal")).to_have_attribute("data-cell", hint.goal)
        expect(page.locator(".advice small")).not_to_be_empty()
        expect(page.locator(".edge-led.lit")).to_have_count(2)
        assert accessibility_faults(page, sim, axe, ".right") == []

        page.click(".choice[data-choice=stay]")
        pointed = page.get_attribute('.bot-choice:not([data-bot=""])', "data-bot")
        assert violations(page, axe, ".right") == []
        expect(page.locator(".choice, .target")).to_have_count(0)
        time.sleep(DOUBLE_PRESS_S)
        page.click('[data-button="red.ok"]')
        assert eventually(lambda: sim.match.history[1:])[0] == pointed
        expect(page.locator(".player.seat-green .bot")).to_be_visible()


def test_their_own_cards_and_die_with_a_correction_and_a_replay(sim, browsers, axe):
    page = browsers.open(sim.address)
    page.select_option("[data-setup=mode]", f"change_setting way {PlayMode.THEIR_BOTH}")
    eventually(lambda: sim.read(lambda table: table.settings.way is PlayMode.THEIR_BOTH))
    sim.start_game()
    click_option(page, sim, '.target[data-choice="move d1"]')
    assert accessibility_faults(page, sim, axe, ".card-picker") == []
    click_option(page, sim, '.card-picker [data-choice="card robbers"]')
    assert accessibility_faults(page, sim, axe, ".right") == []
    for selector in '[data-choice="die 6"]', "[data-help=correct]", "[data-choice=figure]":
        click_option(page, sim, selector)
    click_option(page, sim, "[role=dialog] [data-choice=red]")
    assert accessibility_faults(page, sim, axe) == []
    expect(page.locator(".target:focus")).to_be_visible()
    click_option(page, sim, ".target[data-choice=b3]")
    assert sim.match.history == ["move d1", "card robbers", "die 6", "correct red cell b3"]

    wait_for_page(page, sim)
    page.click("[data-tool=settings]")
    page.select_option("select[data-bot=green]", "seat_bot green easy")
    page.click("[data-close]")
    expect(page.locator(".ask")).to_contain_text("Do it for the bot")
    eventually(lambda: not sim.read(lambda table: table.locked))
    sim.daemon.post(Intervention("leave green"))
    page.click("[data-choice=replay]")
    page.fill("[type=range]", "4")
    expect(page.locator(".instructions")).to_contain_text("Move the red figure to b3")
    expect(page.locator(".figure[data-seat=red]")).to_have_attribute("data-cell", "b3")
    expect(page.locator(".player.seat-green .bot")).to_be_visible()


def test_the_lights_are_set_up_with_the_pages_buttons(sim, browsers, axe):
    sim.open_menu("calibration")
    page = browsers.open(sim.address)
    for choice in "grid", "green", "red":
        click_option(page, sim, f"[data-choice={choice}]")
    expect(page.locator("[role=dialog]")).to_contain_text("LED 1")
    page.click('[data-button="red.next"]')
    expect(page.locator("[role=dialog]")).to_contain_text("LED 2")
    expect(page.locator(".light")).to_have_attribute("data-cell", sim.daemon.wiring.strip[1])
    assert accessibility_faults(page, sim, axe, ".right") == []
