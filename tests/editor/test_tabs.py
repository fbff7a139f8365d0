"""In Chromium: a draft in two tabs, and an edition that changes while it is open."""

import json

import pytest
from playwright.sync_api import expect

from tests.editor.drafts import card, draft, picked
from tests.editor.pages import (
    REVIEWED,
    add_card,
    answer,
    edition,
    expect_piles,
    go_to,
    open_editor,
    press,
    store_and_pick,
    stored,
)
from tests.waiting import eventually

ASLEEP = """addEventListener("storage", (event) => event.stopImmediatePropagation(), true)"""
# How the first release stored a draft. Never change this: it stands for what browsers hold.
STORE_AS_FIRST_RELEASE = """([text, isSaved]) => {
    const mix = (hash, letter) => (Math.imul(hash, 131) + letter.codePointAt(0)) | 0;
    const draft = JSON.parse(text);
    const saved = isSaved ? [...JSON.stringify(draft)].reduce(mix, 0) : 1;
    const stored = { draft, saved, step: "cards", chosenLanguage: "uk", tried: null };
    localStorage.setItem("editor 1", JSON.stringify(stored));
}"""


def second_tab(browsers, page, script=""):
    tab = page.context.new_page()
    tab.on("pageerror", lambda error: browsers.errors.append(error.stack))
    tab.add_init_script(script)
    tab.goto(page.url)
    tab.wait_for_selector(REVIEWED)
    return tab


@pytest.mark.parametrize("script", ["", ASLEEP], ids=["awake", "asleep"])
def test_a_click_in_the_older_tab_loses_no_card(sim, browsers, script):
    store_and_pick(sim, edition("Ours", "rain"))
    newer = open_editor(browsers, sim)
    older = second_tab(browsers, newer, script)
    add_card(older, "Snow")
    # A tab in the background draws once a second, and each click waits for frames.
    newer.bring_to_front()
    expect_piles(newer, "rain", "Snow")
    add_card(newer, "Hail")
    eventually(lambda: "Hail" in older.evaluate("localStorage['editor 1']"))
    older.bring_to_front()
    expect_piles(older, "rain", "Snow", "Hail")
    older.keyboard.press("Control+z")
    press(older, "More: How many: rain")
    expect(newer.locator(".total b")).to_have_text("4 of 74")
    newer.bring_to_front()
    newer.reload()
    expect_piles(newer, "rain", "Snow", "Hail")


def test_i_am_told_what_a_newer_edition_has_and_can_keep_both(sim, browsers):
    store_and_pick(sim, edition("Ours", "rain"))
    page = open_editor(browsers, sim)
    add_card(page, "Snow")
    sim.daemon.editions.store.save(edition("Ours", "rain", "hail"))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("“Ours” has changed on the table")
    press(page, "Save", "Save and play")
    expect(page.locator("[role=dialog] h2")).to_have_text("The table has a newer “Ours”")
    expect(page.locator("[role=dialog]")).to_contain_text("different in your draft: hail.")
    expect(page.locator("[role=dialog] .primary")).to_have_text("Keep both")
    answer(page, "Keep both")
    expect(page.locator(".draft-title .name")).to_have_text("Ours 2")
    assert stored(sim) == {"Ours": ["rain", "hail"], "Ours 2": ["rain", "snow"]}
    assert picked(sim).name == "Ours 2"


def test_a_change_made_while_i_read_the_usual_question_is_asked_about(sim, browsers):
    store_and_pick(sim, edition("Ours", "rain"))
    page = open_editor(browsers, sim)
    add_card(page, "Snow")
    press(page, "Save", "Only save")
    expect(page.locator("[role=dialog] h2")).to_have_text("Replace “Ours”?")
    sim.daemon.editions.store.save(edition("Ours", "hail"))
    answer(page, "Replace it")
    expect(page.locator("[role=dialog] h2")).to_have_text("The table has a newer “Ours”")
    assert stored(sim) == {"Ours": ["hail"]}
    answer(page, "Replace it")
    expect(page.locator(".draft-title .name")).to_have_text("Ours")
    assert stored(sim) == {"Ours": ["rain", "snow"]}


def test_a_draft_with_no_changes_gets_the_card_that_the_table_has_learnt(sim, browsers):
    store_and_pick(sim, edition("Ours", "rain"))
    page = open_editor(browsers, sim)
    expect_piles(page, "rain")
    sim.daemon.editions.store.save(edition("Ours", "rain", "hail"))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".pile b")).to_have_text(["rain", "hail"])


@pytest.mark.parametrize(
    ("is_saved", "title", "pile"),
    [(False, "Our box (не збережено)", "Gift"), (True, "Our box", "rain")],
)
def test_a_draft_from_the_first_release_still_opens(sim, browsers, is_saved, title, pile):
    store_and_pick(sim, edition("Our box", "rain"))
    page = browsers.open(f"http://127.0.0.1:{sim.port}/")
    old = draft(name="Our  box", cards=[card()])
    page.evaluate(STORE_AS_FIRST_RELEASE, [json.dumps(old), is_saved])
    page.goto(f"http://127.0.0.1:{sim.port}/editor/")
    expect(page.locator(".pile b")).to_have_text([pile])
    expect(page.locator(".draft-title .name")).to_have_text(title)
    go_to(page, "board")
    page.reload()
    expect_piles(page, pile)
