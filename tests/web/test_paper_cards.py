"""Finding and entering the family's own cards, and showing their text, in real Chromium."""

from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import BeginGame, Intervention, PickEdition, Play
from tests.waiting import eventually
from tests.web.browsing import (
    accessibility_faults,
    click_option,
    click_options,
    wait_for_page,
)
from tests.web.harness import running
from tests.web.layout import layout_faults

LONG_LINK = Path(__file__).with_name("long-link.csv")


def draw_a_card(sim):
    """Begins a game with paper cards, in which Red has just stepped onto new land."""
    sim.daemon.post(BeginGame(PlayMode.THEIR_BOTH, (Colour.RED, Colour.GREEN)))
    eventually(lambda: sim.match)
    sim.choose("move d1")


def phone_of(seat, sim, browsers):
    page = browsers.phone(sim)
    page.tap(f".offer [data-seat={seat}]")
    expect(page.locator(".offer")).to_have_count(0)
    return page


def test_i_look_for_my_card_by_its_title_and_have_a_missing_one_remembered(sim, browsers, axe):
    draw_a_card(sim)
    page = browsers.open(sim.address)
    titles = page.locator(".card-grid b").all_inner_texts()
    assert titles == sorted(card.titles["en"] for card in load_edition().deck.values())
    expect(page.locator('[data-choice="other card"]')).to_be_in_viewport(ratio=1)

    click_options(page, sim, "other card", "gain", "wax", "gain 3 wax")
    expect(page.locator("[role=dialog]")).to_contain_text("joins your own edition")
    assert accessibility_faults(page, sim, axe, "[role=dialog]") == []
    click_options(page, sim, "remember")
    expect(page.locator(".seat-red.player [data-thing=wax]")).to_have_text("3")
    click_options(page, sim, "move d8")
    click_option(page, sim, '.card-grid [data-choice="remember gain 3 wax"]')
    expect(page.locator(".seat-green.player [data-thing=wax]")).to_have_text("3")


def test_my_phone_enters_a_card_with_its_own_rule_and_makes_its_corrections(pi, browsers, axe):
    draw_a_card(pi)
    page, other = phone_of("red", pi, browsers), phone_of("green", pi, browsers)
    click_options(page, pi, "other card", "lose")
    wait_for_page(other, pi)
    expect(other.locator("[role=dialog], .notice")).to_have_count(0)
    click_option(page, pi, "[data-close]")
    click_options(page, pi, "text", "once")
    assert accessibility_faults(page, pi, axe) == []

    click_options(page, pi, "supply", "salt")
    page.get_by_label("How many").fill("2")
    click_options(page, pi, "set amount")
    expect(page.locator(".ask .choice").last).to_have_attribute("data-choice", "done")
    click_options(page, pi, "correct", "figure", "green", "b3", "done")
    corrections = ["correct red salt 2", "correct green cell b3"]
    assert pi.match.history == ["move d1", "unlisted text", *corrections, "done"]

    pi.press("menu")
    expect(other.locator("[data-notice=menu]")).to_be_visible()
    expect(other.locator("[role=dialog]")).to_have_count(0)


def test_a_long_link_title_or_edition_name_wraps_on_a_phone(tmp_path, browsers):
    edition, name = load_edition(deck=LONG_LINK), "W" * 40
    (card,) = edition.deck.values()
    deck = {card.id: replace(card, titles={"en": "Watch" * 20}, count=1)}
    deck["again"] = replace(deck[card.id], id="again", count=4)
    EditionStore(tmp_path).save(replace(edition, deck=deck, name=name))

    with running(tmp_path, on_a_pi=True) as pi:
        pi.phones("on")
        assert pi.port
        page = browsers.phone(pi)

        def check(selector, text="rules_translation_final.pdf"):
            wait_for_page(page, pi)
            expect(page.locator(selector).first).to_contain_text(text)
            assert layout_faults(page, ["small phone", "tablet"]) == []

        page.select_option("[data-setup=edition]", label=name)
        check(".phone-note", name)
        page.tap("[data-do=withdraw]")
        pi.daemon.post(PickEdition(name))
        check("[data-setup=edition]", name)

        draw_a_card(pi)
        page.tap(".offer [data-seat=red]")
        check(".card-grid")
        click_options(page, pi, f"card {card.id}")
        check(".ask")
        check(".last-result")
        check(".log", "WatchWatch")
        click_options(page, pi, "done")
        pi.daemon.post(Play("move d8"))
        eventually(lambda: pi.match.history[-1] == "move d8")
        pi.choose("other card", "copy", seat="green")
        page.tap("[data-tool=menu]")
        page.tap("[data-choice=release]")
        page.tap(".offer [data-seat=green]")
        check("[role=dialog]", "WatchWatch")
        click_options(page, pi, card.id)
        check("[role=dialog]")
        click_options(page, pi, "once", "done")
        pi.daemon.post(Intervention("leave green"))
        check(".final-score", "Red")

        pi.daemon.post(BeginGame(PlayMode.DICE_AND_DECK))
        eventually(lambda: pi.screen == "dice-and-deck")
        pi.press("red.next", "red.next")
        check(".last-draw")
        check(".log")
