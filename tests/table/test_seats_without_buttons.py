"""A seat that has no buttons, in a resumed game or after its bot was taken away."""

from sobory_pi.web.views.table import SectionBuilder
from tests.table.family import SEAT_BUTTONS, Family, playing

TWO_SEATS = tuple(name for name in SEAT_BUTTONS if not name.startswith(("green", "yellow")))
TOLD = "Green has no buttons. Use anybody's."


def test_in_a_resumed_game_the_display_and_the_page_say_so_and_any_buttons_answer():
    family = playing("stay", buttons=TWO_SEATS)
    assert TOLD in family.text
    assert SectionBuilder().sections(family.shown)["ask"]["guidance"] == [[TOLD]]
    family.choose("stay", seat="red")
    assert family.history == ["stay", "stay"]


def test_freeing_a_bots_seat_in_its_turn_says_so_too():
    family = Family(buttons=TWO_SEATS)
    family.choose("bots", "green", "done")
    family.press("red.ok", "red.ok")
    family.choose("stay", then=0.3)
    family.from_menu("bots", *["green"] * 4, "done", seat="red")
    assert (family.shown.seats.bots, TOLD in family.text) == ({}, True)
    family.choose("stay", seat="blue")
    assert family.history == ["stay", "stay"]


def test_a_seat_with_buttons_is_still_its_own():
    family = playing(buttons=TWO_SEATS)
    family.press("blue.ok")
    assert (family.history, "no buttons" in family.text) == ([], False)


def test_such_a_player_can_agree_to_an_undo():
    family = playing("move d1", "card hermit", buttons=TWO_SEATS)
    family.from_menu("undo", "yes", "yes", seat="red")
    assert family.history == []
