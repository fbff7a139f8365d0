"""The menus that build a card's effect, in Chromium."""

from playwright.sync_api import expect

from sobory_pi.editions.effect_text import format_effect
from tests.editor.pages import (
    REVIEWED,
    answer,
    assert_accessible,
    edition,
    go_to,
    open_editor,
    press,
    store_and_pick,
)
from tests.web.browsing import PHONE


def open_card(browsers, sim):
    store_and_pick(sim, edition("Ours", "Frost"))
    page = open_editor(browsers, sim, PHONE)
    go_to(page, "cards")
    page.click('[data-card="0"]')
    return page


def pick(page, path, entry):
    page.locator(f'[data-path="{path}"]').select_option(label=entry)


def saved_effect(page, sim):
    page.wait_for_selector(REVIEWED)
    press(page, "Done")
    press(page, "Save", "Only save")
    answer(page, "Replace it")
    expect(page.locator("header")).not_to_contain_text("not saved")
    return format_effect(sim.daemon.editions.store.load("Ours").deck["Frost"].effect)


def test_a_card_takes_all_of_something_or_else_lays_a_river(sim, browsers, axe):
    page = open_card(browsers, sim)
    expect(page.locator(".effect-form")).to_contain_text("Does the card touch another player?")
    pick(page, "effect", "Lose, and if you have none…")
    losses = page.locator('[data-path="effect.loss"] option')
    expect(losses).to_have_text(["Lose", "Lose all of something"])
    pick(page, "effect.loss", "Lose all of something")
    page.get_by_label("What", exact=True).select_option(label="both helpers")
    pick(page, "effect.instead", "Lay a river under your figure")
    assert_accessible(page, axe)
    assert saved_effect(page, sim) == "lose all helper if none lay river here"


def test_any_faces_can_be_picked_one_by_one(sim, browsers, axe):
    page = open_card(browsers, sim)

    def toggle(label, faces):
        page.get_by_role("combobox", name=label).first.select_option(label="these numbers…")
        for face in faces:
            page.get_by_role("group", name=label).get_by_role("button", name=face).click()

    pick(page, "effect", "The die decides")
    toggle("On a roll of", "2")
    pick(page, "effect.outcomes.1.effect", "A threat")
    toggle("Death on", "456")
    toggle("Ransom on", "2")
    press(page, "Another outcome")
    assert_accessible(page, axe)
    assert saved_effect(page, sim) == (
        "roll 1 or 3: wait / 4-6: threat death 4-6 ransom 1 or 3 / 2: gain 1 bread"
    )
