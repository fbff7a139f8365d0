"""In Chromium: the editor on a narrow touch screen."""

from playwright.sync_api import expect

from tests.editor.pages import REVIEWED, centre, choose_file, go_to, open_editor, press, touch
from tests.waiting import eventually
from tests.web.browsing import PHONE
from tests.web.layout import layout_faults

LINK = "https://example.org/boardgame/sobory/files/official_rules_translation_final.pdf"


def test_a_swipe_scrolls_a_tap_paints_and_the_size_is_set_above_the_board(sim, browsers):
    page = open_editor(browsers, sim, PHONE)
    press(page, "Board", "Street")
    sides, board = (page.locator(each).bounding_box() for each in (".sides", ".board-grid"))
    assert sides["y"] + sides["height"] < board["y"]
    streets = page.locator(".board-grid [aria-label$=Street]")
    page.touchscreen.tap(*centre(page, "2,1"))
    expect(streets).to_have_count(1)
    touch(page, ["3,4"], ["3,3"], ["3,1"])
    eventually(lambda: page.evaluate("scrollY") > 0)
    expect(streets).to_have_count(1)


def test_back_closes_the_card_or_the_dialog_and_only_then_leaves(sim, browsers):
    page = browsers.open(f"http://127.0.0.1:{sim.port}/", PHONE)
    page.goto(f"http://127.0.0.1:{sim.port}/editor/#")
    press(page, "Cards", "Add a card")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Add a card", "Fortune")
    expect(page.locator(".form")).to_be_visible()
    page.go_back()
    expect(page.locator(".pile .card-button").last).to_be_in_viewport()
    press(page, "Fortune", "Done")
    page.wait_for_function("() => history.state === null")
    page.go_back()
    expect(page.locator("main.table")).to_be_visible()


def test_a_long_link_wraps_wherever_a_card_shows_it(sim, browsers):
    page = open_editor(browsers, sim, PHONE)
    deck = f"title_en,count,effect,text_en\nWatch,4,text,Rules: {LINK}\n{LINK},1,text,"
    choose_file(page, "long-link.csv", deck.encode())
    expect(page.locator(".pile")).to_have_count(2)
    for card in None, "Watch", LINK:
        go_to(page, "cards")
        if card:
            press(page, card)
        page.wait_for_selector(REVIEWED)
        assert layout_faults(page, ["small phone"]) == []
