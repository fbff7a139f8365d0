"""Their die, their cards, corrections and their own editions."""

from dataclasses import replace

import pytest

from sobory_pi.game.record import PlayMode
from sobory_pi.table.commands import OfferStored, PickEdition
from sobory_pi.table.lights import Glow
from tests.table.family import STANDARD, Family, playing

THEIRS = [PlayMode.THEIR_CARDS, PlayMode.THEIR_DIE, PlayMode.THEIR_BOTH]


@pytest.mark.parametrize("way", THEIRS)
def test_each_way_is_picked_in_the_lobby_plays_to_the_end_and_resumes(way):
    family = Family()
    family.choose("prepare", "way", way)
    family.close_menus()
    family.press("red.ok", "green.ok", "red.ok")
    family.play_to_the_end()
    record = family.record
    assert (record.setup.mode, record.finished) == (way, True)
    assert Family(resumed=record).game == family.game


def test_with_their_cards_the_table_asks_which_came_up_and_keeps_the_books():
    family = playing(mode=PlayMode.THEIR_CARDS)
    family.choose("move d1")
    assert "Which card?" in family.text
    family.choose("card robbers", then=0)
    assert (family.choices, family.shown.locked, family.game.cards_left) == (["roll"], False, 73)


def test_with_their_die_the_table_asks_for_the_face_and_a_slip_is_undone_alone():
    family = playing("move d1", "card nomads", mode=PlayMode.THEIR_DIE)
    assert family.choices == [f"die {face}" for face in range(1, 7)]
    assert "1–2: death" in family.text
    family.choose("die 1")
    family.from_menu("undo", "yes")
    assert family.history == ["move d1", "card nomads"]


@pytest.mark.parametrize(
    ("path", "action"),
    [
        (["supply", "green", "bread", "3"], "correct green bread 3"),
        (["supply", "red", "buildings", "1"], "correct red buildings 1"),
        (["figure", "green", "b7"], "correct green cell b7"),
        (["lay", "village green", "c2"], "correct lay village green c2"),
        (["lift", "d1"], "correct lift d1"),
    ],
)
def test_a_correction_goes_into_the_history_and_can_be_undone(path, action):
    family = playing("move d1", "card saltworks")
    before = family.game
    family.from_menu("correct", *path)
    assert (family.screen, family.history[-1]) == ("game", action)
    assert family.game != before
    family.from_menu("undo", "yes")
    assert family.game == before


def test_the_cell_of_a_correction_is_lit_and_nothing_impossible_is_listed():
    family = playing()
    family.from_menu("correct")
    assert "lift" not in family.choices
    family.choose("lay", "river")
    assert family.lights[family.cursor].glow is Glow.CHOSEN


def test_an_edition_is_picked_in_the_lobby_and_a_game_keeps_the_one_it_began_with():
    ours = replace(STANDARD, name="Дача", deck={"hermit": STANDARD.deck["hermit"]})
    family = Family()
    family.choose("prepare")
    assert "edition" not in family.choices
    family.send(OfferStored({"Дача": ours}))
    family.choose("edition", "edition Дача")
    assert family.text.startswith("Дача")
    family.press("red.ok", "green.ok", "red.ok")
    family.send(OfferStored({}))
    assert (family.game.cards_left, family.record.setup.edition) == (4, ours)


def test_an_edition_that_the_lights_cannot_show_is_refused_with_the_cure():
    family = Family()
    family.send(OfferStored({}, ("Huge",)))
    family.choose("prepare", "edition", "edition Huge")
    assert "Use a smaller board, edge strips or a Pico" in family.text
    assert family.shown.edition == STANDARD


def test_the_table_says_once_that_the_picked_edition_has_gone():
    family = Family()
    family.send(OfferStored({"{Дача}": replace(STANDARD, name="{Дача}")}), PickEdition("{Дача}"))
    family.send(OfferStored({}), OfferStored({}))
    assert "“{Дача}” is gone" in family.text
    family.press("red.ok")
    assert family.screen == "lobby"
