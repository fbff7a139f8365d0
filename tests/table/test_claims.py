"""Which phone has which seat, and when it must ask for one."""

import pytest

from sobory_pi.errors import NotAllowedError, RequestError
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import (
    Choose,
    ClaimSeat,
    ReleaseSeat,
    Rename,
    SeatBot,
    SkipSlides,
    Stand,
    Start,
)
from sobory_pi.table.settings import Settings, read_settings
from tests.table.family import Family, phone, playing, with_phones

RED, BLUE, GREEN = Colour.RED, Colour.BLUE, Colour.GREEN
NEW = phone("new")


def test_a_free_seat_is_claimed_and_left_with_no_question():
    family = Family(**with_phones())
    for leaving in Stand(RED), ReleaseSeat():
        family.tap(NEW, ClaimSeat(RED))
        assert (family.shown.seats.taken, family.shown.seats.phones) == ([RED], {RED: "new"})
        family.tap(NEW, leaving)
        assert (family.shown.seats.taken, family.shown.seats.phones) == ([], {})


def test_a_phone_must_ask_for_a_button_players_seat_in_the_lobby():
    family = Family(**with_phones())
    family.press("red.ok")
    family.tap(NEW, ClaimSeat(RED))
    with pytest.raises(NotAllowedError):
        family.tap(NEW, Stand(RED))
    family.answer_request("no")
    assert family.shown.seats.phones == {}
    family.tap(NEW, ClaimSeat(RED))
    family.answer_request("yes")
    assert (family.shown.seats.taken, family.shown.seats.phones) == ([RED], {RED: "new"})


def test_the_phone_that_had_a_seat_last_game_must_ask_to_remove_its_button_player():
    family = Family(**with_phones(RED))
    family.press("red.ok")
    for command in ClaimSeat(RED), Stand(RED):
        family.tap(phone(RED), command)
    assert family.shown.seats.taken == [RED]
    family.answer_request("yes")
    assert family.shown.seats.taken == []


def test_giving_up_a_seat_leaves_its_button_player_in_the_lobby():
    family = Family(**with_phones())
    family.tap(NEW, ClaimSeat(RED))
    family.choose("prepare", "stand", "red")
    family.press("red.ok")
    family.tap(NEW, ReleaseSeat())
    assert (family.shown.seats.taken, family.shown.seats.phones) == ([RED], {})


def test_another_phones_seat_is_had_only_by_asking_however_long_that_has_been_away():
    family = playing(**with_phones(RED))
    family.wait(3600)
    family.tap(NEW, ClaimSeat(RED))
    assert family.shown.seats.phones == {RED: RED}
    family.answer_request("yes")
    with pytest.raises(NotAllowedError):
        family.tap(phone(RED), Choose("stay"))
    family.tap(NEW, Choose("stay"))
    assert family.history == ["stay"]


def test_one_agreement_sends_a_bot_away_and_seats_the_phone():
    family = Family(**with_phones())
    family.send(SeatBot(RED, "strong"))
    family.tap(NEW, ClaimSeat(RED))
    assert family.shown.seats.bots == {RED: "strong"}
    family.answer_request("yes")
    seats = family.shown.seats
    assert (seats.bots, seats.taken, seats.phones) == ({}, [RED], {RED: "new"})


@pytest.mark.parametrize("seat", [RED, BLUE], ids=["a bot's seat", "an unused seat"])
def test_a_phone_whose_seat_no_person_plays_only_watches(seat):
    table = {"mode": PlayMode.THEIR_CARDS, "bots": {RED: "easy"}}
    family = playing("move d1", **table, **with_phones(seat, GREEN))
    for command in Choose("card alms"), Rename(seat, "Oleh"), SkipSlides(), Start(seat):
        with pytest.raises(NotAllowedError):
            family.tap(phone(seat), command)
    family.tap(phone(GREEN), Choose("card alms"))
    assert family.history == ["move d1", "card alms"]


def test_a_phone_has_its_seat_again_when_the_bot_goes():
    family = playing(bots={GREEN: "easy"}, **with_phones(GREEN))
    assert family.shown.seats.phones == {}
    family.send(SeatBot(GREEN, None))
    assert family.shown.seats.phones == {GREEN: GREEN}


def test_a_phone_may_change_seats_only_while_it_plays_none():
    family = playing(**with_phones(BLUE))
    with pytest.raises(RequestError, match="Nobody can play"):
        family.tap(NEW, ClaimSeat(Colour.YELLOW))
    family.tap(phone(BLUE), ClaimSeat(RED))
    with pytest.raises(NotAllowedError, match="Give that up"):
        family.tap(phone(BLUE), ClaimSeat(GREEN))
    assert family.shown.settings.claims == {RED: BLUE}


def test_only_a_new_code_frees_the_seats():
    family = playing(**with_phones(RED))
    family.from_menu("phones", "off", "on")
    assert family.shown.seats.phones == {RED: RED}
    family.choose("renew")
    assert family.shown.seats.phones == {}


@pytest.mark.parametrize("stored", [{}, {"claims": {"purple": "x"}}, {"claims": 3}])
def test_settings_with_no_good_claims_keep_all_the_rest(stored):
    assert read_settings({**stored, "secret": "s"}, Settings()) == Settings(secret="s")
