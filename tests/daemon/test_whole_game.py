"""Pins in, bus bytes out."""

import random

import pytest
from PIL import Image

from sobory_pi.config import BuzzerConfig, Config, LedsConfig, OledConfig
from sobory_pi.game.events import Cleared
from sobory_pi.render.tunes import TUNES
from sobory_pi.table.scene import Sound
from tests.daemon.box import eventually, switched_on
from tests.render.test_references import REFERENCES


def is_white(colour):
    return len(set(colour)) == 1


def tint(colour):
    red, green, blue = colour
    if red and green and not blue:
        return "yellow"
    return ["red", "green", "blue"][colour.index(max(colour))]


def assert_lights_show_the_question(box):
    game, lit, (choices, cursor) = box.game, box.lit, box.ring
    targets = {
        choice.split()[1] for choice in choices if choice.split()[0] in ("move", "place", "clear")
    }
    assert {cell for cell, colour in lit.items() if is_white(colour)} == targets
    steps = box.ask(lambda table: table.sitting.match.steps[-1:])
    cleared = {e.cell for step in steps for e in step.after.events if isinstance(e, Cleared)}
    assert lit.keys() == cleared | targets | game.tokens.keys() | {
        player.cell for player in game.players
    }
    for player in game.players:
        assert tint(lit[player.cell]) == player.colour
    if (chosen := cursor.split()[-1]) in targets:
        assert all(lit[chosen] > lit[other] for other in targets - {chosen})
    assert box.electronics.milliamps() <= 850


def test_four_play_a_whole_game_by_pins_and_the_buses_show_every_question(tmp_path):
    rng = random.Random(4)
    with switched_on(tmp_path) as box:
        with Image.open(REFERENCES / "lobby-en.png") as lobby:
            assert box.electronics.oled_image().tobytes() == lobby.tobytes()
        box.press("red.ok", "blue.ok", "green.ok", "yellow.ok", "blue.ok")
        while box.screen == "game":
            assert box.shows_its_panel()
            assert f"{box.game.player.colour.title()}:" in box.text
            assert_lights_show_the_question(box)
            box.choose(box.sensible_choice(rng), seat=box.game.player.colour)
        game = box.game
        assert (box.screen, game.turn > 100) == ("over", True)
        assert box.shows_its_panel()
        assert all(f"= {player.score}" in box.text for player in game.players)


@pytest.mark.parametrize(
    "config",
    [
        Config(
            oled=OledConfig(driver="sh1106"), leds=LedsConfig(driver="neopixel", colour_order="RGB")
        ),
        Config(
            oled=OledConfig(driver="ssd1309", reset_pin=4, upside_down=True),
            leds=LedsConfig(start="top-right", direction="columns", skip_between=2),
        ),
    ],
)
def test_other_displays_and_strips_show_the_same(tmp_path, config):
    with switched_on(tmp_path, config) as box, Image.open(REFERENCES / "move-uk.png") as first:
        box.start()
        assert box.electronics.oled_image().tobytes() == first.tobytes()
        assert_lights_show_the_question(box)


def test_a_strip_that_is_laid_otherwise_than_configured_shows_it(tmp_path):
    built = Config(leds=LedsConfig(start="top-left", colour_order="RGB"))
    with switched_on(tmp_path, built_as=built) as box:
        box.start()
        assert {"d8", "e8"} <= box.lit.keys()
        assert tint(box.lit["red-arch"]) == "green"


def test_a_small_budget_holds_with_every_free_cell_lit(tmp_path):
    with switched_on(tmp_path, Config(leds=LedsConfig(budget_ma=300))) as box:
        box.choose("way", "their-cards")
        box.start()
        box.choose("move d1", "card river")
        assert len(box.lit) > 60
        assert 200 < box.electronics.milliamps() <= 300


def test_dice_and_deck_needs_no_lights(tmp_path):
    with switched_on(tmp_path, Config(language="en", leds=LedsConfig(driver="none"))) as box:
        box.choose("dice and deck")
        box.press("blue.next", "green.ok")
        assert "cards: 73" in box.text
        assert box.shows_its_panel()
        assert box.daemon.missing == []


def test_the_buzzer_sounds_for_a_card(tmp_path):
    with switched_on(tmp_path, Config(buzzer=BuzzerConfig(pin=12))) as box:
        heard = set()
        box.electronics.watch(lambda: heard.add(box.electronics.buzzer_hertz))
        box.start()
        box.press("red.ok")
        eventually(lambda: {hertz for hertz, _ in TUNES[Sound.CARD]} <= heard)


def test_the_table_answers_presses_while_a_bot_thinks(tmp_path, monkeypatch):
    thoughts = []

    def until_stopped(level, game, rng, ms, stop):
        thoughts.append("begun")
        while not stop():
            pass
        thoughts.append("called off")
        return game.legal[0]

    monkeypatch.setattr("sobory_pi.bots.decide", until_stopped)
    with switched_on(tmp_path) as box:
        box.choose("bots", "green", "done")
        box.press("red.ok", "red.ok")
        box.choose("stay")
        eventually(lambda: thoughts)
        assert box.ask(lambda table: table.busy)
        box.press("menu")
        assert (box.screen, box.shows_its_panel()) == ("menu", True)
        eventually(lambda: thoughts == ["begun", "called off"])
        assert box.history == ["stay"]


def test_a_bot_plays_its_turns_and_is_still_there_after_a_restart(tmp_path):
    with switched_on(tmp_path) as box:
        box.choose("bots", "green", "green", "green", "done")
        box.press("red.ok", "red.ok")
    with switched_on(tmp_path) as box:
        box.choose("stay")
        eventually(lambda: box.game.turn == 3)
        assert box.ask(lambda table: table.sitting.bots) == {"green": "strong"}
