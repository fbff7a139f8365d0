"""In Chromium: the amount of a correction, controls that can't be used, and scrolling."""

from pathlib import Path

from playwright.sync_api import expect

from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import Edition, PlayMode
from sobory_pi.table.commands import BeginGame, PickEdition
from tests.waiting import eventually
from tests.web.browsing import (
    PHONE,
    accessibility_faults,
    click_option,
    click_options,
    wait_for_page,
)
from tests.web.harness import running


def correct(thing, sim, browsers):
    sim.start_game()
    page = browsers.open(sim.address)
    click_option(page, sim, "[data-help=correct]")
    click_options(page, sim, "supply", "red", thing)
    return page, page.get_by_label("How many")


def test_i_correct_my_bread_with_plus_and_minus(sim, browsers, axe):
    page, amount = correct("bread", sim, browsers)
    expect(page.locator("[role=dialog] .content button")).to_have_count(3)
    expect(page.get_by_label("One less")).to_be_disabled()
    assert accessibility_faults(page, sim, axe, "[role=dialog]") == []
    page.get_by_label("One more").click(click_count=3)
    page.get_by_label("One less").click()
    expect(amount).to_have_value("2")
    assert sim.match.history == []
    click_options(page, sim, "set amount")
    assert sim.match.history == ["correct red bread 2"]


def test_i_type_an_amount_and_am_told_which_ones_will_do(sim, browsers):
    page, amount = correct("monk", sim, browsers)
    for wrong in "0", "4", "-1", "1.5", "two", "":
        amount.fill(wrong)
        amount.press("Enter")
        expect(page.locator(".amount")).to_contain_text("Enter a number from 1 to 3.")
        expect(page.locator('[data-choice="set amount"]')).to_be_disabled()
    amount.fill(" 3")
    amount.press("Enter")
    assert eventually(lambda: sim.match.history) == ["correct red monk 3"]


def test_the_tables_buttons_still_pick_an_amount_and_the_page_follows(sim, browsers):
    page, amount = correct("wax", sim, browsers)
    page.get_by_label("One more").click(click_count=3)
    sim.press("red.next", "red.next")
    expect(amount).to_have_value("2")
    sim.hold("red.ok")
    assert eventually(lambda: sim.match.history) == ["correct red wax 2"]


def test_with_no_link_to_the_table_my_choices_look_and_are_switched_off(tmp_path, browsers):
    with running(tmp_path) as sim:
        sim.start_game()
        page = browsers.open(sim.address)
        choices = [page.locator(each).first for each in (".choice", ".target", "[data-help]")]
        for choice in choices:
            expect(choice).to_be_enabled()
            expect(choice).to_have_css("opacity", "1")
    for choice in choices:
        expect(choice).to_be_disabled()
        expect(choice).to_have_css("opacity", "0.45")
    page.click("[data-tool=book]")
    expect(page.locator("[data-close]")).to_have_css("opacity", "1")


def test_an_empty_deck_looks_empty(tmp_path, browsers):
    few = load_edition(deck=Path(__file__).with_name("long-link.csv"))
    EditionStore(tmp_path).save(Edition(few.board, few.deck, "Few"))
    with running(tmp_path) as sim:
        sim.daemon.post(PickEdition("Few"))
        sim.daemon.post(BeginGame(PlayMode.DICE_AND_DECK))
        page = browsers.open(sim.address)
        deck = page.locator("[data-choice=draw] .card")
        expect(deck).to_have_css("opacity", "1")
        click_options(page, sim, *["draw"] * 4)
        expect(page.locator("[data-choice=draw]")).to_be_disabled()
        expect(deck).to_have_css("opacity", "0.35")
        expect(page.locator("[data-choice=roll] > :first-child")).to_have_css("opacity", "1")


def test_the_game_starts_at_the_top_of_my_phone_though_start_is_far_down(slow_sim, browsers):
    slow_sim.press("red.ok", "green.ok")
    page = browsers.open(slow_sim.address, PHONE)
    page.locator("[data-start=red]").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    page.tap("[data-start=red]")
    page.wait_for_selector("[data-screen=game]")
    assert page.evaluate("scrollY") == 0


def test_on_its_side_my_phone_keeps_the_board_in_view_and_returns_to_each_question(pi, browsers):
    pi.start_game()
    page = browsers.phone(pi)
    page.tap(".offer [data-seat=green]")
    page.set_viewport_size({"width": 667, "height": 330})
    page.locator(".log").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    pi.choose("stay")
    wait_for_page(page, pi)
    assert page.evaluate("scrollY") == 0
