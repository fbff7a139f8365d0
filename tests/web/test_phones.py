"""What a phone shows of its requests, its seat and the way in, in real Chromium."""

from playwright.sync_api import expect

from sobory_pi.game.things import Colour
from sobory_pi.table import requests
from sobory_pi.table.commands import SeatBot, StoreSettings
from sobory_pi.table.state import TableState
from tests.waiting import eventually
from tests.web.browsing import PHONE, click_options, overflows, violations, wait_for_page
from tests.web.harness import running


def seated(browsers, pi, seat):
    page = browsers.phone(pi)
    page.tap(f"button[data-seat={seat}]")
    page.wait_for_selector(".facts .own")
    return page


def note(page):
    return page.locator(".phone-note")


def test_a_phone_is_told_how_its_request_stands_and_how_it_ended(pi, browsers, monkeypatch):
    pi.start_game()
    red = seated(browsers, pi, "red")
    click_options(red, pi, "stay")

    def ask_to_undo():
        wait_for_page(red, pi)
        red.tap("[data-tool=undo]")

    ask_to_undo()
    expect(note(red)).to_contain_text("Waiting for an answer from: Green. On the table, press ≡")
    red.tap("[data-do=withdraw]")
    expect(note(red)).to_have_count(0)
    assert pi.read(lambda table: table.requests) == ()

    ask_to_undo()
    pi.answer_request("no")
    expect(note(red)).to_contain_text("The table said no.")

    with monkeypatch.context() as patched:
        patched.setattr(requests, "WAIT_S", 0.1)
        ask_to_undo()
        expect(note(red)).to_contain_text("Nobody answered")

    ask_to_undo()
    pi.answer_request("yes", seat="green")
    expect(red.locator("[data-notice=toast]")).to_have_text("The table agreed.")
    assert pi.match.history == []


def test_undo_is_asked_while_a_card_turns_over(tmp_path, browsers, monkeypatch):
    monkeypatch.setattr(TableState, "reading_s", lambda _, slide: 600)
    with running(tmp_path, fast=False) as sim:
        sim.daemon.post(StoreSettings({"phones": True, "secret": "code"}))
        sim.begin(Colour.RED, Colour.GREEN)
        red = seated(browsers, sim, "red")
        red.tap('.choice[data-choice="move d1"]')
        eventually(lambda: sim.match.history)
        red.wait_for_selector(f'[data-locked][data-revision="{sim.revision}"]')
        red.tap("[data-tool=undo]")
        expect(note(red)).to_contain_text("Waiting for an answer from: Green.")


def test_a_phone_that_lost_its_seat_is_told_in_view_with_the_way_back(pi, browsers, axe):
    pi.start_game()
    first, second = seated(browsers, pi, "green"), browsers.phone(pi)
    first.evaluate("scrollTo(0, 9999)")
    second.tap(".offer [data-seat=green]")
    pi.answer_request("yes")
    expect(note(first)).to_contain_text("Another phone has it now.")
    expect(note(first)).to_be_in_viewport(ratio=1)
    assert (violations(first, axe, ".phone-notes"), overflows(first)) == ([], False)
    first.reload()
    first.tap("[data-do=take-back]")
    pi.answer_request("yes")
    expect(first.locator(".facts .own")).to_have_text("Green")
    second.tap("[data-do=watch]")
    expect(note(second)).to_have_count(0)

    pi.daemon.post(SeatBot(Colour.GREEN, "easy"))
    expect(note(first)).to_contain_text("A bot has it now.")
    pi.daemon.post(SeatBot(Colour.GREEN, None))
    first.wait_for_selector(".facts .own")
    first.tap("[data-tool=menu]")
    first.tap("[data-choice=release]")
    first.wait_for_selector(".offer")
    expect(note(first)).to_have_count(0)


def test_a_phone_is_back_in_its_seat_after_switching_off_and_a_restart(tmp_path, browsers):
    with running(tmp_path, on_a_pi=True) as pi:
        pi.phones("on")
        port = pi.port
        page = seated(browsers, pi, "blue")
        pi.phones("off")
        expect(page.locator("h2")).to_have_text("Phones are switched off")
    with running(tmp_path, on_a_pi=True, port=port) as pi:
        pi.phones("on")
        expect(page.locator(".seat[data-seat=blue]")).to_have_attribute("aria-pressed", "true")
        assert pi.read(lambda table: table.seats.taken) == [Colour.BLUE]


def test_a_television_gets_in_by_the_typed_address_and_code(pi, browsers, axe):
    page = browsers.open(pi.address, ready="form.pairing")
    expect(page.locator("html")).to_have_attribute("lang", "en")

    def type_in(code):
        page.fill("#code", code)
        page.press("#code", "Enter")

    type_in("1234")
    expect(page.get_by_role("alert")).to_contain_text("The table shows no code now.")
    code = pi.pairing_code()
    type_in("0000")
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    assert violations(page, axe) == []
    type_in(code)
    assert page.inner_text("[data-check]") in pi.read(lambda table: table.waiting_request.label)
    pi.choose("yes")
    page.wait_for_selector("[data-screen=lobby]")

    page.goto(pi.address)
    page.wait_for_selector("[data-screen=lobby]")


def test_the_secret_goes_only_to_the_browser_that_the_table_agreed_to(pi):
    def post(phone, **code):
        return pi.request("POST", "/private/pair", {"phone": phone * 16, **code}).json

    code = pi.pairing_code()
    assert post("a", code=code)["secret"] is post("a")["secret"] is None
    pi.choose("no")
    pi.close_menus()
    assert post("b", code=pi.pairing_code())["secret"] is None
    pi.choose("yes")
    assert (post("a")["secret"], post("c"), post("b")["secret"]) == (None, {}, pi.secret)
    pi.phones("renew")
    assert post("b") == {}


def test_a_browser_that_cannot_open_the_socket_is_offered_the_tables_name(pi, browsers):
    page = browsers.phone(pi)
    page.context.add_init_script(
        """if (location.hostname === "127.0.0.1") {
            window.WebSocket = class { constructor() { throw new DOMException("Forbidden"); } };
        }"""
    )
    page.reload()
    expect(page.locator("h2")).to_contain_text("The table answers, but this browser can't")
    page.get_by_role("link", name=f"localhost:{pi.port}").tap()
    page.wait_for_selector("[data-screen=lobby]")


def test_back_closes_a_dialog_and_then_a_replay_and_only_then_leaves(sim, browsers):
    sim.start_game()
    sim.skip_to(lambda match: match.finished)
    page = browsers.open(f"{sim.address}/editor/", PHONE, ready="main")
    page.goto(sim.address)
    dialog = page.get_by_role("dialog")
    page.tap("[data-tool=menu]")
    expect(dialog).to_be_visible()
    page.go_back()
    expect(dialog).to_have_count(0)
    assert eventually(lambda: sim.screen == "over")

    for control in "[data-tool=history]", '[data-game="1"]':
        page.tap(control)
    page.wait_for_selector("[data-screen=replay]")
    page.tap("[data-tool=history]")
    expect(dialog).to_be_visible()
    page.go_back()
    expect(dialog).to_have_count(0)
    page.wait_for_selector("[data-screen=replay]")
    page.go_back()
    page.wait_for_selector("[data-screen=over]")

    page.tap("[data-tool=book]")
    page.tap("[data-close]")
    page.wait_for_function("() => history.state === null")
    page.go_back()
    assert "/editor/" in page.url
