"""A family's first evenings with their own board and cards, by pins alone."""

import random
from dataclasses import replace

from sobory_pi.config import ButtonsConfig, Config, LedsConfig
from sobory_pi.daemon.learning import learn_cards
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.cards import Gain
from sobory_pi.game.match import Match
from sobory_pi.game.things import Thing
from sobory_pi.text.translator import Translator
from tests.daemon.harness import switched_on
from tests.game.setups import OURS, setup_of
from tests.waiting import eventually
from tools.players import answers_with_no_map
from tools.table_driver import presses_for

FOUR_BUTTONS = Config(
    language="en", buttons=ButtonsConfig(layout="table"), leds=LedsConfig(driver="none")
)
SALT_CARD = "other card", "gain", "salt", "gain 2 salt", "remember"


def test_a_whole_game_on_four_buttons_takes_at_most_3_3_presses_a_turn(tmp_path):
    with switched_on(tmp_path, FOUR_BUTTONS) as sim:
        lobby = "play", "unlike", "seat red", "seat blue", "done", "temple", "start red"
        sim.choose(*lobby, seat="table")
        match, presses = sim.read(lambda table: table.match), 0
        for action in answers_with_no_map(match.setup, random.Random(1)):
            if match.is_from_seed(action) and sim.ring[0] != ["roll"]:
                continue
            keys = presses_for(*sim.ring, "roll" if match.is_from_seed(action) else action)
            sim.press(*(f"table.{key}" for key in keys))
            presses += len(keys)
            assert sim.shows_its_panel()
        assert (sim.screen, sim.game.turn > 50) == ("over", True)
        assert presses / sim.game.turn <= 3.3
    with switched_on(tmp_path, FOUR_BUTTONS) as sim:
        assert sim.read(lambda table: (table.settings.any_board, table.has_map)) == (True, False)


def play_with_a_new_card(sim, card=SALT_CARD):
    sim.choose("prepare", "way", "their-cards")
    sim.close_menus()
    sim.start()
    sim.choose("land unexplored", *card)
    sim.from_menu("new game", "yes")


def test_a_remembered_card_makes_the_familys_own_edition_which_the_next_game_uses(tmp_path):
    with switched_on(tmp_path, way="any-board") as sim:
        play_with_a_new_card(sim)
        eventually(lambda: sim.read(lambda table: table.edition.name) == "Family deck")
    with switched_on(tmp_path) as sim:
        play_with_a_new_card(sim, ["other card", "event", "go home", "remember"])
        eventually(lambda: "go home" in sim.read(lambda table: table.edition.deck))
        sim.start()
        sim.choose("land unexplored", "card gain 2 salt")
        assert sim.game.players[0].holds["salt"] == 2
    (edition,), _ = EditionStore(tmp_path).load_all()
    salt = edition.deck["gain 2 salt"]
    assert (salt.count, salt.effect) == (1, Gain(2, Thing.SALT))
    assert salt.titles == {"uk": "Сіль", "en": "Salt"}
    assert sum(card.count for card in edition.deck.values()) == 74


def test_an_edition_deleted_while_the_table_was_off_is_named_at_the_next_start(tmp_path):
    with switched_on(tmp_path, way="any-board") as sim:
        play_with_a_new_card(sim)
        eventually(lambda: sim.read(lambda table: table.edition.name))
        sim.press("red.next")
    EditionStore(tmp_path).delete("Family deck")
    with switched_on(tmp_path) as sim:
        assert "“Family deck” is gone" in sim.whole_text


def test_the_table_says_so_when_it_cannot_keep_the_cards(tmp_path, monkeypatch):
    monkeypatch.setattr("sobory_pi.editions.store.MOST_EDITIONS", 1)
    EditionStore(tmp_path).save(OURS)
    with switched_on(tmp_path, way="any-board") as sim:
        play_with_a_new_card(sim)
        eventually(lambda: sim.screen == "notice")
        assert "Cards not kept" in sim.text


def test_cards_follow_an_edition_that_was_renamed_during_the_game(tmp_path):
    store = EditionStore(tmp_path)
    store.save(replace(OURS, name="Renamed"))
    match = Match(setup_of(edition=OURS), ["move a1", "remember go home"])
    assert learn_cards(store, match, Translator("en", {})) == "Renamed"
    assert (store.names(), "go home" in store.load("Renamed").deck) == (["Renamed"], True)
