from dataclasses import replace

import pytest

from sobory_pi.game.record import UnfinishedGame
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import OfferStored, Shortcut
from tests.table.family import ONE_SET, Family, record_of

SETUP = record_of().setup
NAMES = {Colour.RED: "Оленка"}


def waiting(uid, turn=2, opened=None):
    def history():
        if opened is not None:
            opened.append(uid)
        return ("stay",) * (turn - 1)

    return UnfinishedGame(uid, SETUP, NAMES, {Colour.GREEN: "easy"}, turn, history)


@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize(("language", "row"), [("en", "Turn 3"), ("uk", "Хід 3")])
def test_the_buttons_reach_each_of_sixty_games_and_no_two_look_alike(language, row, large_text):
    family, opened, seen = Family(language, ONE_SET, large_text=large_text), [], {}
    family.send(OfferStored({}, games=tuple(waiting(f"{n}", 3, opened) for n in range(60))))
    family.choose("continue")
    while len(seen) < 60:
        assert len(family.choices) <= 7
        if family.cursor == "more":
            family.press("table.ok")
        seen[family.cursor] = family.text
        family.press("table.next")
    assert len(set(seen.values())) == 60
    assert f"60. {row}" in seen["game 59"]
    assert "Оленка" in seen["game 59"]
    family.choose("game 59")
    assert (family.record.uid, family.record.names, family.game.turn) == ("59", NAMES, 3)
    assert opened == ["59"]


def test_the_only_waiting_game_is_described_before_it_is_continued():
    family = Family()
    family.send(OfferStored({}, games=(waiting("old", 7),)))
    family.turn_to("continue")
    assert "Turn 7" in family.text
    assert "● Оленка, ▲ Easy bot" in family.text


def test_a_page_can_continue_any_game_without_walking_the_list():
    family = Family()
    family.send(OfferStored({}, games=tuple(waiting(f"{n}") for n in range(20))))
    family.send(Shortcut("game 17"))
    family.finish_saving()
    assert family.record.uid == "17"


def test_a_disk_that_is_behind_brings_back_no_earlier_stage_of_a_game():
    family, stale = Family(fast=True), OfferStored({}, games=(replace(waiting("old"), bots={}),))
    family.send(stale)
    family.choose("continue")
    family.press("green.ok")
    later = family.record
    family.from_menu("new game", "yes")
    family.send(stale)
    family.choose("continue")
    assert family.record == later
    family.from_menu("last round", "yes")
    family.play_to_the_end()
    family.choose("new game")
    family.send(stale)
    assert "continue" not in family.choices
