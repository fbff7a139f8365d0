"""The routes that programs rely on."""

import io
import time

import pytest
from PIL import Image

from sobory_pi.config import ButtonsConfig, Config, LedsConfig
from sobory_pi.game.report import report
from sobory_pi.web import limits
from tests.waiting import eventually
from tests.web.harness import running


def press(sim, button, **more):
    return sim.request("POST", "/sim/press", {"button": button, **more}).json


def oled(sim):
    return Image.open(io.BytesIO(sim.request("GET", "/sim/oled.png").body))


def test_the_lobby_has_no_game(sim):
    state = sim.request("GET", "/api/state").json
    assert set(state) == {"screen", "busy", "text", "choices", "cursor", "order", "history", "game"}
    assert (state["screen"], state["game"], state["history"]) == ("lobby", None, [])


def test_presses_start_a_game_and_play_it(sim):
    for button in "green.ok", "red.ok", "green.ok":
        state = press(sim, button)
    assert (state["screen"], state["busy"], state["order"]) == ("game", False, ["green", "red"])
    assert sorted(state["choices"]) == ["move d8", "move e8", "stay"]
    assert "Green" in state["text"][0]
    assert state["cursor"].removeprefix("move ") in " ".join(state["text"])
    after = press(sim, "green.ok")
    assert after["history"][0] == state["cursor"]
    assert after["game"] == report(sim.match.game)


def test_a_press_answers_only_once_a_slow_card_and_the_buses_have_the_result(tmp_path):
    with running(tmp_path, commit_delay_s=0.05) as sim:
        before = oled(sim).tobytes()
        sim.press("red.ok", "green.ok")
        cursor = press(sim, "red.ok")["cursor"]
        cells = sim.request("GET", "/sim/leds").json["cells"]
        assert max(cells, key=lambda cell: sum(cells[cell])) == cursor.removeprefix("move ")
        assert oled(sim).tobytes() != before


def test_the_picture_is_the_panel_one_to_one(sim):
    assert oled(sim).size == (128, 64)
    assert oled(sim).tobytes() == sim.electronics.oled_image().tobytes()


def test_a_long_press_holds_the_pin(sim):
    began = time.monotonic()
    assert press(sim, "red.ok", ms=120)["order"] == ["red"]
    assert time.monotonic() - began >= 0.1


@pytest.mark.parametrize("device", ["oled", "leds"])
def test_a_pulled_cable_darkens_its_device_until_it_is_back(sim, device):
    def lit():
        cells = sim.request("GET", "/sim/leds").json["cells"]
        return bool(oled(sim).getbbox()) if device == "oled" else any(map(any, cells.values()))

    assert sim.request("POST", "/sim/plug", {"device": device, "plugged": False}).status == 200
    assert not lit()
    sim.request("POST", "/sim/plug", {"device": device, "plugged": True})
    eventually(lit)


def test_dice_and_deck_has_a_history_but_no_game(sim):
    sim.choose("dice and deck")
    state = press(sim, "red.ok")
    assert (state["game"], state["history"][0][:4]) == (None, "die ")


def test_a_table_with_one_set_and_no_strip(tmp_path):
    config = Config(buttons=ButtonsConfig(layout="table"), leds=LedsConfig(driver="none"))
    with running(tmp_path, config=config) as sim:
        assert press(sim, "table.ok")["cursor"] == "like"
        assert press(sim, "table.ok")["cursor"] == "seat red"
        assert press(sim, "table.ok")["order"] == ["red"]
        assert "no button" in press(sim, "red.ok")["error"]
        leds = sim.request("GET", "/sim/leds").json
        assert (len(leds["cells"]), leds["cells"]["a1"], leds["milliamps"]) == (68, [0, 0, 0], 0)


def test_a_program_is_never_told_to_slow_down(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(burst=2, per_second=0))
    with running(tmp_path) as sim:
        for _ in range(5):
            assert "error" not in press(sim, "red.next")
            for path in "/api/state", "/sim/leds", "/sim/oled.png":
                assert sim.request("GET", path).status == 200
        assert [sim.request("GET", "/").status for _ in range(3)] == [200, 200, 429]
