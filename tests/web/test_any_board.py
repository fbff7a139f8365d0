"""A game with no map, from the lobby to its replay, in real Chromium."""

import random
import re

from playwright.sync_api import expect

from sobory_pi.editions import load_edition
from sobory_pi.game.actions import LAND_ACTIONS
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules, PlayMode, Record, Setup
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import BeginGame, Resume
from sobory_pi.text.translator import Translator
from sobory_pi.web.views.game import game_view
from tests.waiting import eventually
from tests.web.browsing import accessibility_faults, click_option, click_options, wait_for_page
from tests.web.harness import running
from tools.players import answers_with_no_map

ANY_BOARD = '[data-change="change_setting any_board true"]'
OUR_MAP = '[data-change="change_setting any_board false"]'
OF_A_MAP = ".board, .cell, .figure, .sensors, [data-help=hint], select[data-bot]"
SETUP = Setup(
    PlayMode.FULL, load_edition(), HouseRules(goal="walls"), (Colour.RED, Colour.GREEN), 1, False
)


def begin(sim, mode=PlayMode.THEIR_BOTH):
    sim.daemon.post(BeginGame(mode, SETUP.order, has_map=False))
    eventually(lambda: sim.match)


def offered(page, selector):
    return page.locator(selector).evaluate_all("all => all.map((each) => each.dataset.choice)")


def test_we_choose_any_board_and_tell_the_table_where_we_landed(sim, browsers, axe):
    page = browsers.open(sim.address)
    expect(page.locator(".board-choice")).to_contain_text("Our board is a reconstruction")
    expect(page.locator(".miniature .cell")).to_have_count(len(SETUP.edition.board.places))
    expect(page.locator(OUR_MAP)).to_have_attribute("aria-pressed", "true")
    click_option(page, sim, ANY_BOARD)
    expect(page.locator(".board, select[data-bot]")).to_have_count(0)
    expect(page.locator(".seat")).to_have_count(4)
    page.select_option("[data-setup=mode]", f"change_setting way {PlayMode.THEIR_BOTH}")
    eventually(lambda: sim.read(lambda table: table.settings.way is PlayMode.THEIR_BOTH))
    sim.press("red.ok", "green.ok")
    click_option(page, sim, "[data-start=red]")

    assert accessibility_faults(page, sim, axe) == []
    expect(page.locator(OF_A_MAP)).to_have_count(0)
    expect(page.locator("[data-led=red].lit")).to_be_visible()
    expect(page.locator(".lessons")).not_to_contain_text("◀")
    assert sorted(offered(page, "button.place")) == sorted(LAND_ACTIONS)
    assert sorted(offered(page, "button.place:not(.left-out)")) == sorted(sim.choices)

    click_options(page, sim, "land unexplored", "card village")
    expect(page.locator(".instructions")).to_contain_text("village")
    expect(page.locator(".place.latest")).to_contain_text("New land Red", use_inner_text=True)
    click_options(page, sim, "pass")
    expect(page.locator('.left-out[data-choice="land village"]')).to_be_visible()
    click_options(page, sim, "land saltworks")
    expect(page.locator(".headline")).to_have_text("Saltworks")
    click_options(page, sim, "harvest", "die 2")
    expect(page.locator(".seat-green.player [data-thing=salt]")).to_have_text("1")
    expect(page.locator('[data-choice="land village"]:not(.left-out)')).to_be_visible()


def test_the_arrows_and_enter_choose_a_place(sim, browsers):
    begin(sim)
    page = browsers.open(sim.address)
    expect(page.locator(":focus")).to_have_attribute("data-choice", "land unexplored")
    for key in "ArrowDown", "ArrowRight", "Enter":
        page.keyboard.press(key)
    assert eventually(lambda: sim.match.history) == ["land prince"]
    expect(page.locator(".asked")).to_contain_text("Green")
    expect(page.locator(":focus")).to_have_attribute("data-choice", sim.choices[0])


def test_a_phone_asks_for_any_board_and_taps_a_place(tmp_path, browsers, axe):
    with running(tmp_path, on_a_pi=True, language="uk") as pi:
        pi.phones("on")
        assert pi.port
        page = browsers.phone(pi)
        page.tap(ANY_BOARD)
        assert pi.read(lambda table: table.has_map)
        pi.answer_request("yes")
        expect(page.locator(ANY_BOARD)).to_have_attribute("aria-pressed", "true")
        assert accessibility_faults(page, pi, axe, ".centre") == []
        page.tap(".seat[data-seat=red]")
        expect(page.locator(".seats .taken")).to_have_count(1)
        pi.press("green.ok")
        click_option(page, pi, "[data-start=red]")

        assert accessibility_faults(page, pi, axe) == []
        for selector in ".last-result", ".asked", ".place-picker":
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)
        click_options(page, pi, "land elsewhere")
        assert pi.match.history == ["land elsewhere"]
        expect(page.locator(".place-picker")).to_be_hidden()


def test_we_correct_a_supply_and_take_a_landing_back_with_sensors_fitted(sensor_sim, browsers):
    sim = sensor_sim
    begin(sim)
    page = browsers.open(sim.address)
    click_option(page, sim, "[data-help=correct]")
    click_options(page, sim, "red", "wax")
    page.get_by_label("How many").fill("2")
    click_options(page, sim, "set amount")
    expect(page.locator(".seat-red.player [data-thing=wax]")).to_have_text("2")
    click_options(page, sim, "land prince")
    wait_for_page(page, sim)
    page.click("[data-tool=undo]")
    eventually(lambda: sim.screen == "confirm")
    click_options(page, sim, "yes")
    assert sim.match.history == ["correct red wax 2"]
    expect(page.locator(".instructions")).to_contain_text("red figure")
    page.click("[data-tool=settings]")
    expect(page.locator("[role=dialog]")).to_contain_text("House rules")
    expect(page.locator("[role=dialog]")).not_to_contain_text("A bot takes over")
    expect(page.locator(OF_A_MAP)).to_have_count(0)

    # The lights are still wired to our board, so their test shows it.
    sim.open_menu("selftest")
    expect(page.locator(".board")).to_be_visible()
    expect(page.locator(".figures .figure")).to_have_count(0)


def test_the_game_ends_and_we_watch_it_again(sim, browsers, axe):
    *history, last = answers_with_no_map(SETUP, random.Random(1))
    sim.daemon.post(Resume(Record("told", SETUP, tuple(history))))
    eventually(lambda: sim.match)
    page = browsers.open(sim.address)
    click_options(page, sim, last)
    expect(page.locator(".final-score")).to_contain_text(re.compile("wins|shared win"))
    expect(page.locator(OF_A_MAP)).to_have_count(0)

    page.click("[data-choice=replay]")
    page.fill("[type=range]", "1")
    expect(page.locator(".place.latest.seat-red")).to_have_attribute("data-place", history[0])
    expect(page.locator(f"{OF_A_MAP}, button.place")).to_have_count(0)
    assert accessibility_faults(page, sim, axe, ".centre") == []
    page.fill("[type=range]", str(len(history) + 1))
    score = page.locator("[data-screen=replay] .final-score")
    expect(score).to_contain_text(re.compile("wins|shared win"))


def test_the_page_is_never_told_a_cell():
    view = game_view(Translator("en", {}), Match(SETUP, ["land prince"]).game)
    assert [player["cell"] for player in view["players"]] == [None, None]
