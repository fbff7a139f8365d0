"""Whole games and single turns in real Chromium."""

import pytest
from playwright.sync_api import expect

from sobory_pi.config import BuzzerConfig, Config
from tests.waiting import TIMEOUT_S, eventually
from tests.web.browsing import PHONE, click_option, overflows, wait_for_input, wait_for_page
from tests.web.harness import running


def play_to_the_end(sim, page_of, prefer):
    while not sim.match.finished:
        choice = sim.sensible_choice()
        kind = {"move": prefer, "place": ".target", "clear": ".target"}.get(choice.split()[0])
        page = page_of[sim.match.game.player.colour]
        click_option(page, sim, f'{kind or ".choice"}[data-choice="{choice}"]')


def shown_scores(page):
    page.wait_for_selector(".final-score")
    return [int(points) for points in page.locator(".final-score td:last-child").all_inner_texts()]


def test_a_whole_game_on_a_desktop_from_seats_to_score_and_replay(sim, browsers):
    page = browsers.open(sim.address)
    page.click('[data-choice="house rules"]')
    page.click('[data-change="change_setting goal walls"]')
    page.click("[data-close]")
    for seat in "red", "green":
        page.click(f".seat[data-seat={seat}]")
    page.fill("[data-name=red]", "<i>Оля{n}")
    page.click("[data-start=red]")
    eventually(lambda: sim.match)
    play_to_the_end(sim, {"red": page, "green": page}, prefer=".target")

    game = sim.match.game
    assert shown_scores(page) == sorted((player.score for player in game.players), reverse=True)
    expect(page.locator(".final-score tbody")).to_contain_text("<i>Оля{n}")
    expect(page.locator(".log li")).to_have_count(game.turn)

    page.click("[data-tool=history]")
    page.click('[data-game="1"]')
    expect(page.locator(".figure[data-seat=red]")).to_have_attribute("data-cell", "red-arch")
    expect(page.locator(".token")).to_have_count(0)
    page.press("[type=range]", "End")
    expect(page.locator(".token")).to_have_count(len(game.tokens))


def test_a_whole_game_on_two_phones_at_a_real_table(pi, browsers):
    phones = {seat: browsers.phone(pi) for seat in ("red", "blue")}
    for seat, phone in phones.items():
        phone.tap(f".seat[data-seat={seat}]")
    red, blue = phones.values()
    expect(red.locator(".seats .taken")).to_have_count(2)
    red.tap("[data-tool=menu]")
    red.tap("[data-choice=settings]")
    red.tap('[data-change="change_setting goal walls"]')
    expect(red.locator(".phone-note")).to_contain_text("to the walls")
    pi.answer_request("yes")
    wait_for_page(red, pi)
    red.tap("[data-start=red]")
    eventually(lambda: pi.match)
    blue.reload()
    expect(blue.locator(".facts .own")).to_have_text("Blue")
    expect(blue.locator(".ask")).to_contain_text("Now it is Red's turn.")
    expect(blue.locator("[data-choice]")).to_have_count(0)
    other, own = (blue.locator(f".figure[data-seat={seat}]").bounding_box() for seat in phones)
    assert own["y"] > other["y"] + 100, "A phone sees the board from its own seat."
    assert other["x"] > own["x"] + 100
    play_to_the_end(pi, phones, prefer=".choice")

    scores = sorted((player.score for player in pi.match.game.players), reverse=True)
    assert shown_scores(red) == shown_scores(blue) == scores
    assert not overflows(red)
    pi.phones("renew")
    expect(red.locator("main")).to_contain_text("Scan the table's code")
    expect(red.locator(".player")).to_have_count(0)


def test_by_keyboard_alone(sim, browsers):
    page = browsers.open(sim.address)

    def tab_to(selector):
        page.wait_for_selector(selector)
        for _ in range(50):
            if page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    for selector in ".seat[data-seat=red]", ".seat[data-seat=green]", "[data-start=red]":
        tab_to(selector)
    expect(page.locator(".choice:focus")).to_be_visible()
    first = page.get_attribute(":focus", "data-choice")
    page.keyboard.press("ArrowDown")
    second = page.get_attribute(":focus", "data-choice")
    page.keyboard.press("Enter")
    assert eventually(lambda: sim.match.history)[0] == second != first

    sim.skip_to(lambda match: match.game.ask == "place")
    wait_for_page(page, sim)
    expect(page.locator(".target:focus")).to_be_visible()
    page.keyboard.press("ArrowDown")
    cell = page.get_attribute(":focus", "data-choice").removeprefix("place ")
    page.keyboard.press("Enter")
    eventually(lambda: str(sim.match.game.tokens.get(cell)) == "river")
    wait_for_page(page, sim)
    page.keyboard.press("m")
    expect(page.locator("[role=dialog] :focus")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".ask .choice:focus")).to_be_visible()


def test_the_buttons_hold_their_pins_by_mouse_and_by_key(sim, browsers):
    page, pins = browsers.open(sim.address), sim.electronics.pins()
    page.hover('[data-button="red.ok"]')
    page.mouse.down()
    page.keyboard.down("w")
    eventually(lambda: not pins.pin(27).state and not pins.pin(6).state)
    expect(page.locator(".seats .taken")).to_have_count(2)
    page.mouse.up()
    page.keyboard.up("w")
    eventually(lambda: pins.pin(27).state and pins.pin(6).state)
    page.fill("[data-name=red]", "")
    page.type("[data-name=red]", "xwm")
    page.keyboard.press("Enter")
    expect(page.locator(".seat[data-seat=red] .name")).to_have_text("xwm")
    assert sim.screen == "lobby"


def test_the_display_and_lights_are_what_the_buses_carry(sim, browsers):
    page = browsers.open(sim.address, PHONE)
    for seat in "red", "green", "red":
        page.tap(f'[data-button="{seat}.ok"]')
    page.wait_for_selector("[data-screen=game]")
    sim.daemon.wait_until_idle(TIMEOUT_S)
    read = """() => [...document.querySelector("canvas").getContext("2d")
        .getImageData(0, 0, 128, 64).data]
        .filter((_, at) => at % 4 === 3).map((a) => +(a > 0)).join("")"""

    def panel():
        return "".join(
            str(level // 255) for level in sim.electronics.oled_image().convert("L").tobytes()
        )

    eventually(lambda: page.evaluate(read) == panel() and "1" in panel())
    lit = [cell for cell, rgb in sim.request("GET", "/sim/leds").json["cells"].items() if any(rgb)]
    shown = "[...document.querySelectorAll('.light')].map((light) => light.dataset.cell)"
    eventually(lambda: sorted(page.evaluate(shown)) == sorted(lit))
    page.tap("[data-cable=leds]")
    expect(page.locator(".light")).to_have_count(0)
    page.tap("[data-cable=oled]")
    eventually(lambda: "1" not in page.evaluate(read))
    page.tap("[data-cable=leds]")
    expect(page.locator(".light")).to_have_count(len(lit))


def test_a_double_click_answers_one_question(sim, browsers):
    sim.start_game()
    page = browsers.open(sim.address)
    page.hover(".choice[data-choice=stay]")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".ask.seat-green")).to_be_visible()
    wait_for_page(page, sim)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.click("[data-tool=menu]")
    eventually(lambda: sim.screen == "menu")
    assert sim.match.history == ["stay"]


def test_the_page_finds_the_table_again_by_itself(tmp_path, browsers):
    with running(tmp_path) as sim:
        sim.start_game()
        page = browsers.open(sim.address)
    expect(page.locator("[data-notice=connection]")).to_be_visible()
    with running(tmp_path, port=sim.port) as sim:
        click_option(page, sim, '.target[data-choice="move d1"]')
        assert sim.match.history[0] == "move d1"
        expect(page.locator("[data-notice=connection]")).to_have_count(0)


@pytest.mark.usefixtures("quick_reading")
def test_at_the_tables_own_pace_cards_flip_unless_motion_is_reduced(tmp_path, browsers):
    with running(tmp_path, fast=False) as sim:
        page = browsers.open(sim.address, motion="no-preference")
        for selector in ".seat[data-seat=red]", ".seat[data-seat=green]", "[data-start=red]":
            page.click(selector)
        eventually(lambda: sim.match)
        wait_for_input(page, sim)
        click_option(page, sim, '.target[data-choice="move d1"]')
        assert sim.match.history[0] == "move d1"
        expect(page.locator(".last-result .flip")).to_have_css("animation-name", "flip")
        page.emulate_media(reduced_motion="reduce")
        expect(page.locator(".last-result .flip")).to_have_css("animation-name", "none")


def test_the_buzzer_is_heard(tmp_path, browsers):
    with running(tmp_path, config=Config(buzzer=BuzzerConfig(pin=12))) as sim:
        page = browsers.open(sim.address)
        page.evaluate("() => { OscillatorNode.prototype.start = () => { window.heard = true } }")
        page.click('[data-choice="dice and deck"]')
        page.wait_for_selector(".dice-and-deck")
        eventually(lambda: page.click("[data-choice=roll]") or page.evaluate("window.heard"))
