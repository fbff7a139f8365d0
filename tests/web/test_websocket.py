"""What pages and phones are told, and may do."""

import asyncio
import json

from sobory_pi.game.things import Colour
from sobory_pi.table import requests
from sobory_pi.table.commands import ChangeSetting
from sobory_pi.text.icons import ICON_NAME
from sobory_pi.web import hub, websocket
from sobory_pi.web.auth import digest_of
from tests.waiting import eventually
from tests.web.harness import running
from tests.web.sockets import connect_client, run_now

MINE, YOURS = "m" * 16, "y" * 16


def test_without_the_secret_nothing_of_the_game_can_be_read(pi):
    for offered in {}, {"Authorization": "Bearer old"}, {"Authorization": "Bearer é"}:
        assert pi.request("GET", "/api/state", **offered).status == 401
    assert pi.request("GET", "/api/state", Authorization=f"Bearer {pi.secret}").status == 200

    @run_now
    async def _():
        for secret in None, "", "old":
            async with connect_client(pi, secret) as phone:
                assert (await phone.closing_code(), phone.state) == (4401, {})


def test_a_real_table_has_no_simulator_to_reach(pi):
    key = {"Authorization": f"Bearer {pi.secret}"}
    assert pi.request("POST", "/sim/press", {"button": "red.ok"}, **key).status == 404
    assert [pi.request("GET", path, **key).status for path in ("/sim/leds", "/sim/oled.png")] == [
        404
    ] * 2

    @run_now
    async def _():
        async with connect_client(pi, pi.secret) as phone:
            assert await phone.status("button", button="red.ok", down=True) == 403


def test_a_phone_plays_its_own_seat_once_and_no_other(pi):
    pi.start_game()

    @run_now
    async def _():
        async with connect_client(pi, pi.secret) as red, connect_client(pi, pi.secret) as green:
            move = {"revision": pi.revision, "option": "move d1"}
            assert await red.status("choose", **move) == 403
            assert await red.status("claim", seat="red") == 200
            assert await red.status("claim", seat="green") == 403
            assert await green.status("claim", seat="blue") == 400
            assert await green.status("claim", seat="green") == 200
            assert await green.status("choose", **move) == 403
            assert [await red.status("choose", **move) for _ in range(2)] == [200, 409]
            await green.until(lambda state: state["me"]["may_answer"])

    assert pi.match.history[::2] == ["move d1"]


async def seats_of(pi, *phones):
    seats = []
    for phone in phones:
        async with connect_client(pi, pi.secret, phone) as client:
            await client.until(lambda state: True)
            seats.append(client.state["me"]["seat"])
    return seats


async def claim(pi, phone, seat):
    async with connect_client(pi, pi.secret, phone) as client:
        assert await client.status("claim", seat=seat) == 200


def test_a_seat_survives_a_restart_and_its_phones_id_is_stored_nowhere(tmp_path):
    with running(tmp_path, on_a_pi=True) as pi:
        pi.phones("on")
        pi.start_game()
        asyncio.run(claim(pi, MINE, "red"))
    with running(tmp_path, on_a_pi=True) as pi:
        stored = json.dumps(pi.daemon.saves.restored.settings)
        assert (digest_of(MINE) in stored, MINE in stored) == (True, False)
        asyncio.run(claim(pi, YOURS, "red"))
        assert asyncio.run(seats_of(pi, MINE, YOURS, digest_of(MINE))) == ["red", None, None]


def test_a_seat_survives_switching_phones_off_and_on(pi):
    @run_now
    async def _():
        async with connect_client(pi, pi.secret, MINE) as phone:
            await phone.send("claim", seat="red")
            pi.phones("off")
            assert await phone.closing_code() == 4503

    eventually(lambda: pi.address is None)
    pi.phones("on")
    assert asyncio.run(seats_of(pi, MINE)) == ["red"]


def test_a_seat_that_was_given_up_is_free(pi):
    @run_now
    async def _():
        async with connect_client(pi, pi.secret, MINE) as mine:
            await mine.send("claim", seat="red")
            await mine.send("release")
        await claim(pi, YOURS, "red")
        assert await seats_of(pi, MINE, YOURS) == [None, "red"]


def test_only_the_asker_is_told_of_its_request_even_while_the_menu_is_open(pi, monkeypatch):
    monkeypatch.setattr(requests, "WAIT_S", 0.3)
    pi.press("menu")

    @run_now
    async def _():
        async with connect_client(pi, pi.secret) as asker, connect_client(pi, pi.secret) as other:
            await asker.send("change_setting", key="pace", value="slow", revision=pi.revision)
            await asker.until(lambda state: (state["me"]["request"] or {}).get("outcome"))
            assert asker.state["me"]["request"]["outcome"] == "lapsed"
            await other.send("ping")
            await other.until(lambda state: True)
            assert other.state["me"]["request"] is None


def test_a_refusal_comes_in_the_tables_language(pi):
    pi.start_game()
    pi.daemon.post(ChangeSetting("language", "uk"))

    @run_now
    async def _():
        async with connect_client(pi, pi.secret) as phone:
            reply = await phone.send("choose", option="stay", revision=pi.revision)
            assert reply["reason"].startswith("Спершу займіть місце.")


def test_a_new_code_drops_every_phone_and_seat(pi):
    @run_now
    async def _():
        async with connect_client(pi, pi.secret, MINE) as phone:
            await phone.send("claim", seat="red")
            pi.phones("renew")
            assert await phone.closing_code() == 4401
            assert pi.secret not in json.dumps(phone.state)
        async with connect_client(pi, pi.secret, MINE) as phone:
            await phone.until(lambda state: True)
            assert (phone.state["me"]["seat"], phone.state["me"]["claimed"]) == (None, [])


def test_the_simulators_link_is_a_phone_with_no_buttons(sim):
    sim.phones("on")

    @run_now
    async def _():
        async with connect_client(sim, sim.secret) as phone:
            assert await phone.status("plug", device="oled", plugged=False) == 403
            assert await phone.status("open_menu", revision=sim.revision) == 403
            sim.phones("off")
            assert await phone.closing_code() == 4503
            assert "oled" not in phone.state


def test_a_held_button_is_released_when_its_page_goes(sim):
    pin = sim.electronics.pins().pin(27)

    @run_now
    async def _():
        async with connect_client(sim) as client:
            await client.send("button", button="red.ok", down=True)
            assert not pin.state

    eventually(lambda: pin.state)


def test_a_stalled_page_holds_up_nobody_and_then_gets_only_the_newest(sim, monkeypatch):
    send, stalled, flowing = websocket.web.WebSocketResponse.send_frame, [], []

    async def stalling(socket, *frame):
        stalled.extend([] if stalled else [socket])
        while socket is stalled[0] and not flowing:
            await asyncio.sleep(0.01)
        await send(socket, *frame)

    monkeypatch.setattr(websocket.web.WebSocketResponse, "send_frame", stalling)

    @run_now
    async def _():
        async with connect_client(sim) as slow:
            eventually(lambda: stalled)
            async with connect_client(sim) as quick:
                for seated, seat in enumerate(("red", "blue", "green"), 1):
                    sim.press(f"{seat}.ok")
                    await quick.until(lambda state, n=seated: len(state["table"]["taken"]) == n)
            flowing.append(True)
            assert [len((await slow.receive())["table"]["taken"]) for _ in range(2)] == [0, 3]


def test_nothing_is_worded_for_browsers_while_none_is_open(sim, monkeypatch):
    taken, look = [], hub.look
    monkeypatch.setattr(hub, "look", lambda daemon: taken.append(1) or look(daemon))
    sim.start_game()

    @run_now
    async def _():
        async with connect_client(sim) as client:
            await client.until(lambda state: state["game"])

    assert len(taken) == 1


def test_no_private_character_reaches_a_page_in_a_replay_or_a_menu(sim):
    sim.start_game()
    sim.skip_to(lambda match: match.finished)

    @run_now
    async def _():
        async with connect_client(sim) as client:
            (game,) = (await client.send("games"))["answer"]["finished"]
            told = [await client.send("replay", uid=game["uid"], step=n) for n in range(0, 200, 7)]
            assert told[0]["answer"]["game"]["cards_left"] == 74
            assert await client.status("replay", uid=game["uid"], step=-1) == 400
            sim.press("menu")
            sim.choose("guide")
            await client.until(
                lambda state: state["overlay"] and state["overlay"]["name"] == "guide"
            )
            assert not ICON_NAME.keys() & set(json.dumps([told, client.state], ensure_ascii=False))


def test_no_other_phone_can_skip_a_players_slides(slow_sim):
    slow_sim.begin(Colour.RED, Colour.GREEN)
    slide = slow_sim.read(lambda table: table.slide.slide)

    @run_now
    async def _():
        async with connect_client(slow_sim, slow_sim.secret) as phone:
            assert await phone.status("skip_slides", revision=slow_sim.revision) == 403
            await phone.send("claim", seat="green")
            assert await phone.status("skip_slides", revision=slow_sim.revision) == 200

    assert slow_sim.read(lambda table: table.slide.slide) is slide
