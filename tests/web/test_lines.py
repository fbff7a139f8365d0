"""What pages and phones are told, and may do."""

import asyncio
import json

import pytest

from sobory_pi.errors import NotAllowedError
from sobory_pi.game.things import Colour
from sobory_pi.text.icons import ICON_NAME
from sobory_pi.web import hub, seats, websocket
from sobory_pi.web.seats import Seats
from tests.web.lines import line_to, talk
from tests.web.rig import until

MINE, YOURS = "m" * 16, "y" * 16


def test_without_the_secret_nothing_of_the_game_can_be_read(pi):
    for offered in {}, {"Authorization": "Bearer old"}, {"Authorization": "Bearer é"}:
        assert pi.ask("GET", "/api/state", **offered).status == 401
    assert pi.ask("GET", "/api/state", Authorization=f"Bearer {pi.secret}").status == 200

    @talk
    async def _():
        for secret in None, "", "old":
            async with line_to(pi, secret) as phone:
                assert (await phone.closing_code(), phone.live) == (4401, {})


def test_a_real_table_has_no_simulator_to_reach(pi):
    key = {"Authorization": f"Bearer {pi.secret}"}
    assert pi.ask("POST", "/sim/press", {"button": "red.ok"}, **key).status == 404
    assert [pi.ask("GET", path, **key).status for path in ("/sim/leds", "/sim/oled.png")] == [
        404
    ] * 2

    @talk
    async def _():
        async with line_to(pi, pi.secret) as phone:
            assert await phone.status("button", button="red.ok", down=True) == 403


def test_a_phone_plays_its_own_seat_once_and_no_other(pi):
    pi.start_game()

    @talk
    async def _():
        async with line_to(pi, pi.secret) as red, line_to(pi, pi.secret) as green:
            move = {"question": pi.question, "choice": "move d1"}
            assert await red.status("tap", **move) == 403
            assert await red.status("claim", seat="red") == 200
            assert await red.status("claim", seat="green") == 403
            assert await green.status("claim", seat="red") == 403
            assert await green.status("claim", seat="blue") == 400
            assert await green.status("claim", seat="green") == 200
            assert await green.status("tap", **move) == 403
            assert [await red.status("tap", **move) for _ in range(2)] == [200, 409]
            await green.until(lambda live: live["me"]["may_answer"])

    assert pi.match.history[::2] == ["move d1"]


def test_a_seat_survives_a_reconnection_and_can_be_given_up(pi):
    @talk
    async def _():
        async with line_to(pi, pi.secret, MINE) as mine:
            await mine.ask("claim", seat="red")
        async with line_to(pi, pi.secret, YOURS) as yours:
            assert await yours.status("claim", seat="red") == 403
            async with line_to(pi, pi.secret, MINE) as mine:
                await mine.until(lambda live: live["me"]["seat"] == "red")
                await mine.ask("release")
            assert await yours.status("claim", seat="red") == 200


def test_the_others_are_told_when_a_vanished_phones_seat_comes_free(pi, monkeypatch):
    monkeypatch.setattr(seats, "KEPT_S", 0.05)

    @talk
    async def _():
        async with line_to(pi, pi.secret) as yours:
            async with line_to(pi, pi.secret) as mine:
                await mine.ask("claim", seat="red")
                await yours.until(lambda live: live["me"]["held"] == ["red"])
            await yours.until(lambda live: live["me"]["held"] == [])


def test_a_vanished_phone_keeps_its_seat_for_a_minute_and_then_until_it_is_taken():
    seats = Seats()
    seats.claim(MINE, Colour.RED, now=0)
    seats.take_register([YOURS], now=1000)
    with pytest.raises(NotAllowedError):
        seats.claim(YOURS, Colour.RED, now=1059)
    assert (seats.held(1061), seats.seat_of(MINE)) == ([], Colour.RED)
    seats.claim(YOURS, Colour.RED, now=1061)
    assert seats.seat_of(MINE) is None


def test_a_new_code_drops_every_phone_and_seat(pi):
    @talk
    async def _():
        async with line_to(pi, pi.secret, MINE) as phone:
            await phone.ask("claim", seat="red")
            pi.phones("renew")
            assert await phone.closing_code() == 4401
            assert pi.secret not in json.dumps(phone.live)
        async with line_to(pi, pi.secret, MINE) as phone:
            await phone.until(lambda live: True)
            assert (phone.live["me"]["seat"], phone.live["me"]["held"]) == (None, [])


def test_the_simulators_link_is_a_phone_with_no_buttons(rig):
    rig.phones("on")

    @talk
    async def _():
        async with line_to(rig, rig.secret) as phone:
            assert await phone.status("plug", device="oled", plugged=False) == 403
            assert await phone.status("menu", question=rig.question) == 403
            rig.phones("off")
            assert await phone.closing_code() == 4401
            assert "oled" not in phone.live


def test_a_held_button_is_released_when_its_page_goes(rig):
    pin = rig.electronics.pins().pin(27)

    @talk
    async def _():
        async with line_to(rig) as page:
            await page.ask("button", button="red.ok", down=True)
            assert not pin.state

    until(lambda: pin.state)


def test_a_stalled_page_holds_up_nobody_and_then_gets_only_the_newest(rig, monkeypatch):
    send, stalled, flowing = websocket.web.WebSocketResponse.send_frame, [], []

    async def stalling(socket, *frame):
        stalled.extend([] if stalled else [socket])
        while socket is stalled[0] and not flowing:
            await asyncio.sleep(0.01)
        await send(socket, *frame)

    monkeypatch.setattr(websocket.web.WebSocketResponse, "send_frame", stalling)

    @talk
    async def _():
        async with line_to(rig) as slow:
            until(lambda: stalled)
            async with line_to(rig) as quick:
                for seated, seat in enumerate(("red", "blue", "green"), 1):
                    rig.press(f"{seat}.ok")
                    await quick.until(lambda live, n=seated: len(live["table"]["taken"]) == n)
            flowing.append(True)
            assert [len((await slow.hear())["table"]["taken"]) for _ in range(2)] == [0, 3]


def test_nothing_is_worded_for_browsers_while_none_is_open(rig, monkeypatch):
    taken, glimpse = [], hub.glimpse
    monkeypatch.setattr(hub, "glimpse", lambda table: taken.append(1) or glimpse(table))
    rig.start_game()

    @talk
    async def _():
        async with line_to(rig) as page:
            await page.until(lambda live: live["game"])

    assert len(taken) == 1


def test_no_private_character_reaches_a_page_in_a_replay_or_a_menu(rig):
    rig.start_game()
    rig.skip_to(lambda match: match.finished)

    @talk
    async def _():
        async with line_to(rig) as page:
            (game,) = (await page.ask("games"))["answer"]
            told = [await page.ask("replay", uid=game["uid"], step=n) for n in range(0, 200, 7)]
            assert told[0]["answer"]["game"]["cards_left"] == 74
            assert await page.status("replay", uid=game["uid"], step=-1) == 400
            rig.press("menu")
            rig.choose("guide")
            await page.until(lambda live: live["overlay"] and live["overlay"]["name"] == "guide")
            assert not ICON_NAME.keys() & set(json.dumps([told, page.live], ensure_ascii=False))
