"""Helpers that open the editor in Chromium and work it."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.editor.drafts import api
from tests.game.setups import STANDARD, deck_of
from tests.web.browsing import DESKTOP, overflows, violations

REVIEWED = "main[data-reviewed]"


def edition(name, *titles):
    """An edition with one card for each title."""
    rows = (f"{title},1,wait" for title in titles)
    return replace(STANDARD, name=name, deck=deck_of(*rows))


def store_and_pick(sim, *editions):
    """Stores the editions as the command line would, and picks the first."""
    for each in editions:
        sim.daemon.editions.store.save(each)
    assert api(sim, "pick", {"name": editions[0].name}).status == 200


def stored(sim):
    return {each.name: list(each.deck) for each in sim.daemon.editions.store.load_all()[0]}


def open_editor(browsers, sim, size=DESKTOP, secret=""):
    return browsers.open(f"http://127.0.0.1:{sim.port}/editor/#{secret}", size, ready=REVIEWED)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def centre(page, square):
    box = page.locator(f'[data-square="{square}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *moments):
    """Each moment lists the squares that are under a finger."""
    screen, down = page.context.new_cdp_session(page), 0
    for squares in *moments, []:
        places = [centre(page, square) for square in squares]
        points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(places)]
        kind = "touchStart" if len(points) > down else "touchMove" if points else "touchEnd"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        down = len(points)


def assert_accessible(page, axe):
    page.wait_for_selector(REVIEWED)
    assert violations(page, axe) == []
    assert not overflows(page)


def go_to(page, step):
    page.click(f"[data-go={step}]")


def answer(page, words):
    page.get_by_role("dialog").get_by_role("button", name=words, exact=True).click()


def add_card(page, title):
    go_to(page, "cards")
    press(page, "Add a card", "A blank card")
    page.get_by_label("Title in English").fill(title)
    press(page, "Done")


def expect_piles(page, *titles):
    go_to(page, "cards")
    expect(page.locator(".pile b")).to_have_text(list(titles))


def choose_file(page, name, content):
    go_to(page, "start")
    page.set_input_files("[type=file]", {"name": name, "mimeType": "", "buffer": content})
