"""In Chromium: importing, rewriting, removing and trying cards."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from sobory_pi.editions.files import read_deck
from tests.editor.pages import (
    add_card,
    answer,
    choose_file,
    edition,
    expect_piles,
    go_to,
    open_editor,
    press,
    store_and_pick,
)

WORKBOOKS = Path(__file__).parents[1] / "editions/workbooks"
DECK = b"title,count,effect\nHail,2,wait"
BOARD = b'map = "R . P E F A G"'


@pytest.fixture
def page(sim, browsers):
    store_and_pick(sim, edition("Ours", "rain"))
    return open_editor(browsers, sim)


def test_a_file_asks_before_it_replaces_what_is_not_saved_and_only_then(page):
    add_card(page, "Snow")
    choose_file(page, "board.toml", BOARD)
    expect(page.locator(".board-grid")).to_be_visible()
    choose_file(page, "deck.csv", DECK)
    expect(page.locator("[role=dialog] h2")).to_have_text("Replace your cards?")
    answer(page, "Cancel")
    expect_piles(page, "rain", "Snow")
    choose_file(page, "deck.csv", DECK)
    answer(page, "Drop the changes")
    expect_piles(page, "Hail")
    choose_file(page, "board.toml", BOARD)
    expect(page.locator("[role=dialog] h2")).to_have_text("Replace your board?")


def test_files_come_from_libreoffice_and_are_answered_in_the_pages_language(page, browsers):
    press(page, "Укр")
    for name in "plain.ods", "plain.xls":
        data = (WORKBOOKS / name).read_bytes()
        choose_file(page, name, data)
        expect(page.locator(".pile")).to_have_count(len(read_deck(data, name)))
        press(page, "Скасувати")
    choose_file(page, "deck.csv", b"title,count,effect\nHail,two,wait")
    expect(page.locator("[role=dialog]")).to_contain_text("deck.csv, рядок 2")
    answer(page, "Закрити")
    assert "400" in browsers.errors.pop()
    go_to(page, "name")
    with page.expect_download() as download:
        press(page, "Картки у CSV")
    assert "кількість" in download.value.path().read_text("utf-8-sig").lower()


def test_my_card_keeps_no_words_of_the_example_or_the_card_that_it_came_from(page):
    def expect_words(key, ukrainian, english):
        expect(page.locator(f"#{key}-uk")).to_have_value(ukrainian)
        expect(page.locator(f"#{key}-en")).to_have_value(english)

    press(page, "Cards", "Add a card", "Song")
    page.reload()
    press(page, "Song")
    page.fill("#titles-uk", "Танець")
    page.fill("#texts-uk", "Усі танцюють.")
    expect_words("titles", "Танець", "")
    expect_words("texts", "Усі танцюють.", "")
    page.fill("#titles-en", "Dance")
    page.fill("#titles-uk", "Гопак")
    expect_words("titles", "Гопак", "Dance")
    press(page, "Copy this card")
    page.fill("#titles-en", "Waltz")
    expect_words("titles", "", "Waltz")
    page.fill("#titles-uk", "Гопак")
    page.fill("#titles-en", "")
    page.locator("#titles-en").press_sequentially("Dance again")
    expect_words("titles", "Гопак", "Dance again")
    expect_piles(page, "rain", "Dance", "Dance again")


def test_a_double_click_adds_or_removes_one_thing_but_counts_two(page):
    press(page, "Cards", "Add a card", "Fortune")
    branches = page.locator(".branches.roll > li")
    page.get_by_role("button", name="Remove").first.dblclick()
    expect(branches).to_have_count(5)
    page.select_option('[data-path="effect"]', "series")
    page.get_by_role("button", name="Remove").first.dblclick()
    expect(page.locator(".branches.series > li")).to_have_count(4)

    page.select_option('[data-path="effect"]', "text")
    page.select_option('[data-path="effect"]', "pay")
    press(page, *["And also"] * 3)
    prices = page.get_by_label("What to pay")
    page.get_by_role("button", name="Remove").first.dblclick()
    expect(prices).to_have_count(3)
    page.get_by_role("button", name="Remove").first.focus()
    for _ in "pressed", "held":
        page.keyboard.down("Enter")
    expect(prices).to_have_count(2)

    page.locator(".form").get_by_role("button", name="More: How many").dblclick()
    expect(page.locator(".total b")).to_have_text("4 of 74")
    page.get_by_role("button", name="Delete this card").dblclick()
    expect(page.locator(".total b")).to_have_text("1 of 74")
    expect(page.locator(".form")).to_have_count(0)


def test_the_trial_explains_its_seats_and_names_the_text_that_it_ignored(page):
    deck = b"title,count,effect\nSong,3,text\nToast,1,wait then text\nMime,0,text\nRain,2,wait"
    choose_file(page, "deck.csv", deck)
    expect(page.locator(".total")).to_be_visible()
    go_to(page, "trial")
    page.get_by_role("group", name="Players").get_by_role("button", name="2").click()
    press(page, "Try this edition")
    page.wait_for_selector(".charts", timeout=120_000)
    expect(page.locator(".chart", has_text="Wins by seat")).to_contain_text(
        "Only 2 of the 4 seats are taken in a game."
    )
    expect(page.get_by_text("the trial ignored it")).to_contain_text(": 4 (Song, Toast).")
