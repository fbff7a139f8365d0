"""Every screen, in both languages, by axe-core, and with nothing off the side."""

import re

import pytest

from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.game.cards import TOKENS
from sobory_pi.game.things import Colour
from sobory_pi.render.artwork import ART
from sobory_pi.text.cards import _GIVERS, _PICTURED, effect_picture
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator
from sobory_pi.web.server import PAGE
from sobory_pi.web.views.spans import spans
from tests.editions.test_every_effect import UKRAINIAN_EXAMPLES
from tests.web.browsing import DESKTOP, PHONE, TELEVISION, accessibility_faults, violations
from tests.web.harness import running
from tools.catalogues import messages_in_code, read_catalogue

# Under these lies a page that was checked at an earlier stop.
ONLY_A_DIALOG = ("settings", "standings", "house rules", "undo", "phones", "games")


def tour(sim, page):
    """Stops at each kind of screen."""
    sim.press("red.ok", "green.ok", "blue.ok", "yellow.ok")
    yield "lobby"
    for tool, dialog in ("book", "guide"), ("settings", "settings"):
        page.click(f"[data-tool={tool}]")
        yield dialog
    page.click("[data-close]")
    sim.press("red.ok")
    for ask in "place", "threat", "visit", "move":
        sim.skip_to(lambda match, ask=ask: match.game.ask == ask)
        yield ask
    sim.press("menu")
    yield "menu"
    for item in "standings", "house rules", "undo", "selftest":
        sim.close_menus()
        sim.open_menu(item)
        yield item
    sim.close_menus()
    sim.open_menu("phones")
    sim.choose("on")
    yield "phones"
    sim.close_menus()
    sim.skip_to(lambda match: match.finished)
    yield "over"
    page.click("[data-tool=history]")
    page.wait_for_selector("[data-game]")
    yield "games"
    page.click("[data-game]")
    page.wait_for_selector("[data-screen=replay]")
    yield "replay"
    page.keyboard.press("Escape")
    sim.choose("new game")
    yield "lobby after a game"
    sim.choose("dice and deck")
    sim.press("red.next", "red.ok")
    yield "dice and deck"


@pytest.mark.parametrize(("language", "size"), [("uk", DESKTOP), ("en", PHONE)], ids=["uk", "en"])
def test_no_screen_of_the_table_has_a_violation(tmp_path, browsers, axe, language, size):
    with running(tmp_path, language=language) as sim:
        page = browsers.open(sim.address, size)
        assert page.get_attribute("html", "lang") == language
        found = {
            stop: accessibility_faults(
                page, sim, axe, "[role=dialog]" if stop in ONLY_A_DIALOG else "html"
            )
            for stop in tour(sim, page)
        }
        assert {stop: each for stop, each in found.items() if each} == {}


def test_no_screen_of_a_phone_has_a_violation_though_axe_can_find_one(tmp_path, browsers, axe):
    with running(tmp_path, on_a_pi=True, language="uk") as pi:
        pi.phones("on")
        assert pi.port
        pi.start_game()
        page = browsers.phone(pi)
        assert accessibility_faults(page, pi, axe) == []
        page.tap("[data-seat=green].plain")
        page.tap("[data-tool=menu]")
        assert accessibility_faults(page, pi, axe) == []
        page.tap('[data-choice="new game"]')
        page.wait_for_selector(".phone-note")
        assert accessibility_faults(page, pi, axe) == []
        pi.answer_request("no")
        pi.phones("renew")
        page.wait_for_selector("[data-connecting=refused]")
        assert violations(page, axe) == []
        page.evaluate("document.body.append(document.createElement('button'))")
        assert "button-name" in dict(violations(page, axe))


def test_the_board_fills_a_television_with_no_scrolling(sim, browsers):
    sim.start_game()
    page = browsers.open(sim.address, TELEVISION)
    assert page.locator(".board").bounding_box()["height"] > 0.85 * TELEVISION["height"]
    assert page.evaluate("document.documentElement.scrollHeight") <= TELEVISION["height"] + 1


def test_every_picture_that_the_table_can_name_is_drawn(sim, browsers):
    page = browsers.open(sim.address, PHONE)
    named = re.findall(r"\[(.+)\]", (ART / "pictures.txt").read_text())
    others = [f"{kind}-{n}" for kind in ("die", "monastery") for n in range(1, 6)]
    others += [f"seat-{seat}" for seat in Colour]
    of_effects = [effect_picture(parse_effect(example)) for example in UKRAINIAN_EXAMPLES]
    on_cards = {*_GIVERS.values(), *of_effects, *_PICTURED, *TOKENS}
    used = page.evaluate(
        """async ([pictures, cards]) => {
            const { picture, cardArt } = await import("/private/views/art.js");
            return [...pictures.map(picture), ...cards.map(cardArt)]
                .flatMap((svg) => svg.children.flat()).filter(Boolean).map((use) => use.props.href);
        }""",
        [[*named, *others, "die-6"], sorted(on_cards)],
    )
    drawn = {
        f"/private/art/{file.name}#{name}"
        for file in (PAGE / "art").iterdir()
        for name in re.findall(r'<symbol id="(.+?)"', file.read_text())
    }
    assert len(used) > len(named) > 40
    assert set(used) - drawn == set()


def test_every_icon_in_a_line_becomes_a_picture_or_words():
    things = (PAGE / "art/things.svg").read_text()
    for name, character in ICON.items():
        (span,) = spans(Translator("en", {}), character)
        if isinstance(span, str):
            assert re.fullmatch(r"[^\s\ue000-\uf8ff].*", span), name
        else:
            assert re.search(f'id="(mark-)?{name}(-4)?"', things), name


def test_every_word_of_the_page_has_its_ukrainian():
    translated = {message.id for message in read_catalogue("uk", "page") if message.string}
    assert {message.id for message in messages_in_code("page") if message.id} <= translated
