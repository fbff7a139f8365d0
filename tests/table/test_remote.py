"""What a browser may ask of the table."""

import pytest

from sobory_pi.errors import NotAllowedError, RequestError, StaleError
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table import remote
from sobory_pi.table.remote import Visitor
from tests.table.players import Family, playing

RED, GREEN = Colour.RED, Colour.GREEN
DESKTOP, WATCHER = Visitor(at_the_table=True), Visitor(at_the_table=False)
REDS_PHONE, GREENS_PHONE = Visitor(False, RED), Visitor(False, GREEN)


def ask(family, deed, visitor, *what):
    deed(family.table, visitor, family.sitting.question, *what)
    family.table.saved()


@pytest.mark.parametrize("visitor", [DESKTOP, REDS_PHONE])
def test_a_tap_plays_a_choice(visitor):
    family = playing()
    ask(family, remote.tap, visitor, "move d1")
    assert family.history[0] == "move d1"


@pytest.mark.parametrize("visitor", [WATCHER, GREENS_PHONE])
def test_nobody_else_can_answer(visitor):
    family = playing()
    with pytest.raises(NotAllowedError):
        ask(family, remote.tap, visitor, "move d1")
    assert family.history == []


def test_a_repeated_tap_never_answers_the_next_question():
    family = playing()
    question = family.sitting.question
    ask(family, remote.tap, DESKTOP, "stay")
    with pytest.raises(StaleError, match="too soon"):
        ask(family, remote.tap, DESKTOP, "stay")
    family.wait(1)
    with pytest.raises(StaleError, match="moved on"):
        remote.tap(family.table, DESKTOP, question, "stay")
    assert family.history == ["stay"]


def test_nobody_answers_for_a_bot_but_the_menu_still_opens():
    family = playing()
    family.sitting.bots = {RED: "easy"}
    family.table.advance(family.now)
    with pytest.raises(StaleError, match="bot"):
        ask(family, remote.tap, DESKTOP, "move d1")
    ask(family, remote.open_menu, DESKTOP)
    assert (family.screen, family.history) == ("menu", [])


def test_a_choice_that_is_not_offered_is_refused():
    with pytest.raises(RequestError, match="can't be chosen now"):
        ask(playing(), remote.tap, DESKTOP, "move h8")


def test_a_phones_wish_waits_for_a_real_button():
    family = playing()
    ask(family, remote.wish, REDS_PHONE, "sound false")
    assert "A phone asks" in family.text
    for deed, *what in (remote.tap, "yes"), (remote.go_back,), (remote.open_menu,):
        with pytest.raises(NotAllowedError):
            ask(family, deed, REDS_PHONE, *what)
    with pytest.raises(StaleError):
        ask(family, remote.wish, REDS_PHONE, "language uk")
    assert family.sitting.settings.sound
    family.choose("yes")
    assert not family.sitting.settings.sound


def test_a_refused_wish_changes_nothing():
    family = Family()
    ask(family, remote.wish, WATCHER, "dice and deck")
    family.press("red.ok")
    assert (family.screen, family.sitting.play) == ("lobby", None)


def test_the_desktop_needs_nobodys_leave_for_a_setting_but_is_asked_before_an_ending():
    family = playing()
    ask(family, remote.wish, DESKTOP, "goal walls")
    assert family.sitting.settings.rules.goal == "walls"
    ask(family, remote.wish, DESKTOP, "new game")
    assert family.screen == "confirm"
    ask(family, remote.go_back, DESKTOP)
    ask(family, remote.open_menu, DESKTOP)
    assert family.screen == "menu"


def test_phones_take_their_own_seats_and_start():
    family = Family()
    ask(family, remote.sit, REDS_PHONE, RED)
    with pytest.raises(NotAllowedError):
        ask(family, remote.sit, REDS_PHONE, GREEN)
    ask(family, remote.sit, GREENS_PHONE, GREEN)
    ask(family, remote.stand, REDS_PHONE, RED)
    with pytest.raises(RequestError, match="one more seat"):
        ask(family, remote.start, GREENS_PHONE, GREEN)
    ask(family, remote.sit, REDS_PHONE, RED)
    ask(family, remote.start, GREENS_PHONE, GREEN)
    assert family.sitting.match.setup.order == (GREEN, RED)
    with pytest.raises(StaleError):
        ask(family, remote.start, REDS_PHONE, RED)


def test_a_phone_has_a_hint_on_its_own_turn_only_and_needs_no_press():
    family = playing()
    with pytest.raises(NotAllowedError):
        ask(family, remote.hint, GREENS_PHONE)
    ask(family, remote.hint, REDS_PHONE)
    family.wait(1)
    assert family.screen == "game"
    assert family.table.base.hint.action == family.cursor


def test_any_seat_may_enter_a_bots_card_but_not_a_persons():
    family = Family()
    for wanted in f"way {PlayMode.THEIR_CARDS}", "bot green easy":
        ask(family, remote.wish, DESKTOP, wanted)
    ask(family, remote.sit, REDS_PHONE, RED)
    ask(family, remote.start, REDS_PHONE, RED)
    family.wait(1)
    family.choose("move d1")
    assert remote.seats_asked(family.table) == [RED]
    ask(family, remote.wish, DESKTOP, "bot red easy")
    with pytest.raises(NotAllowedError):
        ask(family, remote.tap, WATCHER, "card alms")
    ask(family, remote.tap, GREENS_PHONE, "card alms")
    assert family.history == ["move d1", "card alms"]


def test_a_phone_gets_a_bots_seat_only_once_the_table_agrees():
    family = Family()
    ask(family, remote.wish, DESKTOP, "bot red strong")
    with pytest.raises(NotAllowedError, match="bot"):
        remote.require_free(family.table, RED)
    for deed in remote.sit, remote.stand, remote.start:
        with pytest.raises(NotAllowedError, match="bot"):
            ask(family, deed, REDS_PHONE, RED)
    ask(family, remote.wish, WATCHER, "bot red none")
    assert family.sitting.bots == {RED: "strong"}
    family.choose("yes")
    remote.require_free(family.table, RED)


def test_a_name_is_tidied_and_can_be_taken_off():
    family = playing()
    remote.rename(family.table, REDS_PHONE, RED, "  Оля \n К ")
    assert "Оля К" in family.text
    remote.rename(family.table, REDS_PHONE, RED, "")
    assert family.sitting.settings.names == {}


@pytest.mark.parametrize("name", ["x" * 13, "\ue000", "a\0"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(RequestError, match="printable"):
        remote.rename(playing().table, DESKTOP, RED, name)


def test_a_phone_cannot_rename_another_seat():
    with pytest.raises(NotAllowedError):
        remote.rename(playing().table, REDS_PHONE, GREEN, "Oleh")
