"""Letting a browser in by a typed code."""

import pytest

from sobory_pi.errors import RequestError
from sobory_pi.table.commands import Actor, OfferCode, Source
from sobory_pi.table.pairing import MOST_TRIES
from sobory_pi.table.refusals import Reason, reason_of
from tests.table.family import playing, with_phones

OURS, NUISANCE = "192.168.1.7", "192.168.1.66"


def at_the_code(address="http://192.168.1.5:8080", **settings):
    family = playing(**with_phones(), **settings)
    family.report(address=address)
    family.from_menu("phones")
    family.turn_to("address")
    return family


def code_on(family):
    return family.panel.title.removeprefix("Code: ")


def offer(family, code, address=OURS):
    """Returns why the code was refused, if it was."""
    try:
        family.tap(Actor(Source.PAIRING, phone=address), OfferCode(code, address))
    except RequestError as error:
        return reason_of(error)
    return None


@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize("address", ["10.0.0.7:8080", "192.168.100.200:65535"])
def test_the_address_and_the_code_are_in_one_frame_with_nothing_added(address, large_text):
    family = at_the_code(f"http://{address}", large_text=large_text)
    (frame,) = family.frames
    assert frame.lines[:2] == [f"Code: {code_on(family)}", "In a browser:"]
    assert "".join(frame.lines[2:]) == address


def test_the_right_code_only_asks_and_a_hold_lets_the_browser_in():
    family = at_the_code()
    assert offer(family, code_on(family)) is None
    (request,) = family.shown.requests
    assert f"Does the new device show {request.command.check}?" in family.text
    family.press("red.next", "red.ok")
    assert family.shown.requests[0].outcome is None
    family.choose("yes")
    assert (family.screen, family.shown.requests[0].outcome) == ("game", "granted")


@pytest.mark.parametrize("button", ["red.ok", "menu"])
def test_a_code_is_good_once_and_a_no_is_final(button, monkeypatch):
    family = at_the_code()
    code = code_on(family)
    monkeypatch.setattr("sobory_pi.table.pairing._digits", lambda count: "0" * count)
    offer(family, code)
    assert offer(family, "0000", NUISANCE) is Reason.ANOTHER_IS_PAIRING
    family.press(button)
    assert (family.screen, family.shown.requests[0].outcome) == ("phones", "refused")
    assert offer(family, code) is Reason.WRONG_CODE


def test_guessing_bars_only_the_guesser_and_changes_nothing_on_the_table():
    family = at_the_code()
    code, before = code_on(family), family.shown
    told = [offer(family, guess, NUISANCE) for guess in [*["", "٣", "0", "x", "0000"], code]]
    assert told == [Reason.WRONG_CODE] * MOST_TRIES + [Reason.TOO_MANY_TRIES]
    assert family.shown == before
    assert offer(family, code) is None


def test_whoever_mistyped_too_often_may_try_again_after_a_minute():
    family = at_the_code()
    for _ in range(MOST_TRIES):
        offer(family, "0")
    family.wait(59)
    assert offer(family, code_on(family)) is Reason.TOO_MANY_TRIES
    family.wait(2)
    assert offer(family, code_on(family)) is None


def test_no_code_interrupts_a_game_or_wakes_the_table():
    family = at_the_code()
    code = code_on(family)
    family.wait(700)
    assert (offer(family, code), family.shown.asleep) == (Reason.NO_CODE_ON_SHOW, True)
    family.close_menus()
    assert offer(family, code) is Reason.NO_CODE_ON_SHOW
    assert (family.screen, family.shown.requests) == ("game", ())
