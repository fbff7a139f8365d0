"""The editor in real Chromium. The `browsers` fixture fails on any script error or CSP breach."""

from dataclasses import fields, replace

from playwright.sync_api import expect

from sobory_pi.editions.effect_data import EFFECTS_BY_NAME
from sobory_pi.editions.effect_text import format_effect
from sobory_pi.editions.files import read_any
from tests.editor.drafts import picked
from tests.editor.pages import assert_accessible, centre, open_editor, press, touch
from tests.waiting import eventually
from tests.web.browsing import PHONE
from tests.web.harness import running

MARKUP = "<img src=x onerror=alert(1)>"


def tab_to(page, selector, key="Tab"):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard does not reach {selector}.")


def test_an_owner_makes_an_edition_and_plays_it(sim, browsers, axe):
    page = open_editor(browsers, sim)
    press(page, "Next: Board", "No cell")
    page.mouse.move(*centre(page, "1,2"))
    page.mouse.down()
    page.mouse.move(*centre(page, "8,2"))
    page.mouse.up()
    expect(page.locator(".square.marked")).to_have_count(10)
    expect(page.locator(".fault")).to_contain_text("No path leads to the marked cells")
    assert_accessible(page, axe)
    press(page, "Street")
    page.mouse.click(*centre(page, "4,2"))
    press(page, "Fewer: Columns")
    expect(page.get_by_text("This board can be played.")).to_be_visible()

    press(page, "Next: Cards", "Start")
    deck = {
        "name": "deck.csv",
        "mimeType": "text/csv",
        "buffer": b"title;count;effect\nRain;2;wait",
    }
    page.set_input_files("[type=file]", deck)
    expect(page.locator(".total")).to_have_text("2 of 74 72 short")
    press(page, "Rain", "Delete this card", "Undo", "Fewer: How many", "Fewer: How many")
    press(page, "Add a card", "A blank card")
    expect(page.locator(".form .fault")).to_have_text("Give the card a title, in either language.")
    page.get_by_label("Title in English").fill(MARKUP)
    page.locator(".form").get_by_role("spinbutton", name="How many").fill("74")
    page.get_by_label("What", exact=True).select_option("icon")
    press(page, "And then")
    page.select_option('[data-path="effect.steps.1"]', "roll")
    page.select_option('[data-path="effect.steps.1.outcomes.1.effect"]', "pay")
    page.get_by_label("On a roll of").first.select_option("odd")
    expect(page.locator(".branch .fault")).to_contain_text("A roll of 5 has two outcomes")
    page.get_by_label("On a roll of").last.select_option("even")
    expect(page.locator("canvas[lang=en]").first).to_have_attribute("role", "img")
    expect(page.locator(".total")).to_have_text("74 of 74 as in the box")
    assert_accessible(page, axe)

    page.reload()
    expect(page.locator(".pile b").last).to_have_text(MARKUP)
    press(page, "Next: Try", "Try this edition")
    page.wait_for_selector(".charts", timeout=120_000)
    assert_accessible(page, axe)
    press(page, "Next: Save")
    page.get_by_label("The edition's name").fill("Granny's box")
    press(page, "Save and play")
    expect(page.get_by_text("Saved, and picked for the next game.")).to_be_visible()
    with page.expect_download() as download:
        press(page, "The whole edition")
    assert download.value.suggested_filename == "Granny's box.json"
    assert read_any(download.value.path().read_bytes(), "it") == picked(sim)
    assert page.locator("img").count() == 0

    sim.start_game()
    edition, seat = sim.match.setup.edition, sim.match.game.player.colour
    assert edition.board.rows[2] == "---c-----"
    assert [(card.count, format_effect(card.effect)) for card in edition.deck.values()] == [
        (0, "wait"),
        (74, "gain 1 icon then (roll odd: gain 1 bread / even: pay 1 silver to gain 1 bread)"),
    ]
    sim.press(f"{seat}.ok")
    assert sim.match.game.player_of(seat).holds["icon"] == 1
    page.goto(sim.address)
    expect(page.locator(".last-result .headline")).to_have_text(MARKUP)


def test_every_effect_in_the_menu_starts_valid_and_has_a_control_for_each_field(sim, browsers):
    page = open_editor(browsers, sim)
    press(page, "Next: Board", "Next: Cards", "Add a card", "A blank card")
    page.get_by_label("Title in English").fill("Gift")
    menu = page.locator('[data-path="effect"]')
    controls = page.locator('.effect-form :is(select, input):not([data-path="effect"])')

    def faults_on_picking(name):
        def is_its_review(response):
            sent = "/api/review?" in response.url and response.request.post_data_json
            return sent and sent["draft"]["cards"][sent["card"]]["effect"]["do"] == name

        with page.expect_response(is_its_review) as review:
            menu.select_option(name)
        return review.value.json()["faults"]

    names = menu.evaluate("(menu) => [...menu.options].map((option) => option.value)")
    assert {"gain", "pay"} <= set(names)
    for name in names:
        # This has no controls, so none is left over from the entry before.
        menu.select_option("text")
        expect(controls).to_have_count(0)
        assert faults_on_picking(name) == [], (
            f"Give {name} valid defaults in convertEffect, in editor/page/core/effects.js."
        )
        for n, _ in enumerate(fields(EFFECTS_BY_NAME[name])):
            expect(
                controls.nth(n),
                f"Give each field of {name} a control in editor/page/views/details.js. "
                "The lists that a control offers come from _menus, in editor/routes.py.",
            ).to_be_visible()


def test_a_phone_paints_by_touch_and_saves_with_a_press_on_the_table(tmp_path, browsers, axe):
    with running(tmp_path, on_a_pi=True, language="uk") as pi:
        pi.phones("on")
        page = open_editor(browsers, pi, PHONE, pi.secret)
        assert_accessible(page, axe)
        press(page, "Поле", "Вулиця")
        page.get_by_label("Малювати пальцем").check()
        page.locator(".board-grid").scroll_into_view_if_needed()
        touch(page, ["2,1"], ["2,3"])
        touch(page, ["2,4"], ["2,4", "6,6"], ["2,5", "7,7"])  # Two fingers zoom, and don't paint.
        press(page, "Картки", "Нова картка")
        assert_accessible(page, axe)
        press(page, "Пожежа")
        expect(page.locator("canvas")).not_to_have_count(0)
        assert_accessible(page, axe)

        press(page, "Зберегти", "Зберегти й грати")
        eventually(lambda: pi.read(lambda table: table.waiting_request))
        expect(page.get_by_role("dialog")).to_contain_text("Підтвердьте на столі")
        page.get_by_role("dialog").get_by_role("button", name="Скасувати").click()
        eventually(lambda: not pi.read(lambda table: table.requests))
        assert pi.daemon.editions.store.names() == []

        press(page, "Зберегти й грати")
        pi.answer_request("yes")
        expect(page.get_by_text("Збережено й вибрано")).to_be_visible()
        assert_accessible(page, axe)
        edition = picked(pi)
        assert edition.name == "Наша коробка"
        assert [row[2] for row in edition.board.rows] == list("-ccc.....-")
        assert "".join(edition.board.rows).count("c") == 3
        assert edition.deck["fire"].titles == {"uk": "Пожежа", "en": "Fire"}

        pi.daemon.editions.store.save(replace(edition, deck={"fire": edition.deck["fire"]}))
        page.reload()
        expect(page.get_by_text("Карток: 1", exact=True)).to_be_visible()
        pi.phones("renew")
        press(page, "Початок")
        expect(page.get_by_role("alert")).to_contain_text("наведіть камеру на код")
        page.close()
        browsers.errors = [each for each in browsers.errors if "401" not in each]


def test_the_keyboard_alone_is_enough(sim, browsers):
    page = open_editor(browsers, sim)

    def use(selector, *keys, by="Tab"):
        tab_to(page, selector, by)
        for key in keys or ["Enter"]:
            page.keyboard.press(key)

    use("[data-go=board]")
    use(".brush:nth-child(6)")
    use("[data-square]", "ArrowRight", "ArrowDown", "Space", "ArrowDown", "Shift+ArrowRight")
    use("[data-square]", "ArrowRight", "Space", "Control+z")
    use("[data-go=cards]", by="Shift+Tab")
    use("#add", "Enter", "Escape")
    expect(page.locator("#add")).to_be_focused()
    use("[data-card='0']")
    use(".form [role=spinbutton]", "ArrowUp")
    use(".form .add")
    expect(page.locator('[data-path="effect.steps.1"]')).to_be_focused()
    page.keyboard.press("ArrowDown")
    use("[data-go=name]", by="Shift+Tab")
    use(".primary")
    eventually(lambda: picked(sim).name == "Our box")
    village = picked(sim).deck["village"]
    assert (village.count, format_effect(village.effect)) == (13, "lay village then lose 1 bread")
    assert [row[1:4] for row in picked(sim).board.rows[1:3]] == ["c..", "cc."]

    use("[data-go=board]", by="Shift+Tab")
    use(".sides [role=spinbutton]", "ArrowDown")
    use("[data-go=name]", by="Shift+Tab")
    use(".primary")
    expect(page.get_by_role("dialog")).to_contain_text("Replace “Our box”?")
    assert picked(sim).board.width == 10
    use("[role=dialog] .primary")
    eventually(lambda: picked(sim).board.width == 9)
