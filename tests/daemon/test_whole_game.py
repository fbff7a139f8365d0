"""Pins in, bus bytes out."""

import random
from itertools import pairwise

import pytest

from sobory_pi.config import BuzzerConfig, Config, LedsConfig, OledConfig
from sobory_pi.daemon.display import pixels_of
from sobory_pi.game.events import Cleared
from sobory_pi.render.oled import draw
from sobory_pi.render.tunes import TUNES, Sound
from sobory_pi.table.table import Table
from tests.daemon.harness import switched_on
from tests.table.family import Family
from tests.waiting import TIMEOUT_S, eventually


def is_white(colour):
    return len(set(colour)) == 1


def tint(colour):
    red, green, blue = colour
    if red and green and not blue:
        return "yellow"
    return ["red", "green", "blue"][colour.index(max(colour))]


def assert_lights_show_the_question(sim):
    game, lit, (choices, cursor) = sim.game, sim.lit, sim.ring
    targets = {
        choice.split()[1] for choice in choices if choice.split()[0] in ("move", "place", "clear")
    }
    assert {cell for cell, colour in lit.items() if is_white(colour)} == targets
    steps = sim.read(lambda table: table.match.steps[-1:])
    cleared = {e.cell for step in steps for e in step.after.events if isinstance(e, Cleared)}
    assert lit.keys() == cleared | targets | game.tokens.keys() | {
        player.cell for player in game.players
    }
    for player in game.players:
        assert tint(lit[player.cell]) == player.colour
    if (chosen := cursor.split()[-1]) in targets:
        assert all(lit[chosen] > lit[other] for other in targets - {chosen})
    assert sim.electronics.milliamps() <= 850


def test_four_play_a_whole_game_by_pins_and_the_buses_show_every_question(tmp_path):
    rng = random.Random(4)
    with switched_on(tmp_path) as sim:
        assert sim.electronics.oled_image().tobytes() == draw(Family().frames[0]).tobytes()
        sim.press("red.ok", "blue.ok", "green.ok", "yellow.ok", "blue.ok")
        while sim.screen == "game":
            assert sim.shows_its_panel()
            assert sim.game.player.colour.title() in sim.text
            assert_lights_show_the_question(sim)
            sim.choose(sim.sensible_choice(rng), seat=sim.game.player.colour)
        game = sim.game
        assert (sim.screen, game.turn > 100) == ("over", True)
        assert sim.shows_its_panel()
        assert all(f"{p.colour.title()} {p.score}" in sim.whole_text for p in game.players)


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
    family = Family("uk", fast=True)
    family.press("red.ok", "green.ok", "red.ok")
    with switched_on(tmp_path, config) as sim:
        sim.start()
        assert sim.electronics.oled_image().tobytes() == draw(family.frames[0]).tobytes()
        assert_lights_show_the_question(sim)


def test_a_strip_that_is_laid_otherwise_than_configured_shows_it(tmp_path):
    built = Config(leds=LedsConfig(start="top-left", colour_order="RGB"))
    with switched_on(tmp_path, built_as=built) as sim:
        sim.start()
        assert {"d8", "e8"} <= sim.lit.keys()
        assert tint(sim.lit["red-arch"]) == "green"


def test_a_small_budget_holds_with_every_free_cell_lit(tmp_path):
    with switched_on(tmp_path, Config(leds=LedsConfig(budget_ma=300))) as sim:
        sim.choose("prepare", "way", "their-cards")
        sim.close_menus()
        sim.start()
        sim.choose("move d1", "card river")
        assert len(sim.lit) > 60
        assert 200 < sim.electronics.milliamps() <= 300


def test_dice_and_deck_needs_no_lights(tmp_path):
    with switched_on(tmp_path, Config(language="en", leds=LedsConfig(driver="none"))) as sim:
        sim.choose("dice and deck")
        sim.press("blue.next")
        assert "cards: 73" in sim.text
        sim.press("green.ok")
        assert "5: odd" in sim.text
        assert sim.shows_its_panel()
        assert sim.daemon.missing == []


def test_the_buzzer_sounds_for_a_card(tmp_path):
    with switched_on(tmp_path, Config(buzzer=BuzzerConfig(pin=12))) as sim:
        heard = set()
        sim.electronics.watch(lambda: heard.add(sim.electronics.buzzer_hertz))
        sim.start()
        sim.press("red.ok")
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
    with switched_on(tmp_path) as sim:
        sim.choose("bots", "green", "done")
        sim.press("red.ok", "red.ok")
        sim.choose("stay")
        eventually(lambda: thoughts)
        assert sim.read(lambda table: table.busy)
        sim.press("menu")
        assert (sim.screen, sim.shows_its_panel()) == ("menu", True)
        eventually(lambda: thoughts == ["begun", "called off"])
        assert sim.history == ["stay"]


def test_a_bot_plays_its_turns_and_is_still_there_after_a_restart(tmp_path):
    with switched_on(tmp_path) as sim:
        sim.choose("bots", "green", "green", "green", "done")
        sim.press("red.ok", "red.ok")
    with switched_on(tmp_path) as sim:
        sim.choose("stay")
        eventually(lambda: sim.game.turn == 3)
        assert sim.read(lambda table: table.seats.bots) == {"green": "strong"}


def test_a_bot_that_raises_does_not_end_the_daemon_or_come_back_after_a_restart(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr("sobory_pi.bots.strong.answer", lambda *_: 1 / 0)
    with switched_on(tmp_path) as sim:
        sim.choose("bots", "green", "green", "green", "done")
        sim.press("red.ok", "red.ok")
        sim.choose("stay")
        eventually(lambda: sim.game.turn == 3)
    assert "The normal bot takes over." in caplog.text
    assert "ZeroDivisionError" in caplog.text
    with switched_on(tmp_path) as sim:
        assert sim.read(lambda table: table.seats.bots) == {"green": "normal"}


def test_a_read_refreshes_the_outputs_once(tmp_path, monkeypatch):
    with switched_on(tmp_path) as sim:
        sim.start()
        # With no timeout, the loop runs only for what is queued.
        monkeypatch.setattr(sim.daemon, "_next_timeout", lambda: None)
        sim.daemon.wait_until_idle(TIMEOUT_S)
        snapshots, take = [], Table.snapshot
        monkeypatch.setattr(Table, "snapshot", lambda table: snapshots.append(1) or take(table))
        counts = [sim.read(lambda _: len(snapshots)) for _ in range(9)]
    # A device's thread may wake the loop as well, but not between every two reads.
    assert min(later - earlier for earlier, later in pairwise(counts)) == 1


@pytest.mark.parametrize("key", ["prev", "next"])
def test_the_options_beside_the_cursor_are_drawn_before_a_press_needs_them(tmp_path, key):
    with switched_on(tmp_path) as sim:
        pixels_of.cache_clear()
        sim.start()
        eventually(lambda: sim.read(lambda _: sim.daemon._prefetcher.due is None))
        before, drawn = sim.text, pixels_of.cache_info().misses
        sim.push(f"red.{key}")
        assert sim.read(lambda _: pixels_of.cache_info().misses) == drawn
        assert sim.text != before
