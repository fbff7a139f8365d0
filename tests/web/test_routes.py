"""The routes that programs rely on."""

import io
import time

import pytest
from PIL import Image

from sobory_pi.config import ButtonsConfig, Config, LedsConfig
from sobory_pi.game.report import report
from sobory_pi.web import limits
from tests.web.rig import running, until


def press(rig, button, **more):
    return rig.ask("POST", "/sim/press", {"button": button, **more}).json


def oled(rig):
    return Image.open(io.BytesIO(rig.ask("GET", "/sim/oled.png").body))


def test_the_lobby_has_no_game(rig):
    state = rig.ask("GET", "/api/state").json
    assert set(state) == {"screen", "busy", "text", "choices", "cursor", "order", "history", "game"}
    assert (state["screen"], state["game"], state["history"]) == ("lobby", None, [])


def test_presses_start_a_game_and_play_it(rig):
    for button in "green.ok", "red.ok", "green.ok":
        state = press(rig, button)
    assert (state["screen"], state["busy"], state["order"]) == ("game", False, ["green", "red"])
    assert sorted(state["choices"]) == ["move d8", "move e8", "stay"]
    assert "Green: where to?" in state["text"][0]
    after = press(rig, "green.ok")
    assert after["history"][0] == state["cursor"]
    assert after["game"] == report(rig.match.game)


def test_a_press_answers_only_once_a_slow_card_and_the_buses_have_the_result(tmp_path):
    with running(tmp_path, commit_delay_s=0.05) as rig:
        before = oled(rig).tobytes()
        rig.press("red.ok", "green.ok")
        cursor = press(rig, "red.ok")["cursor"]
        cells = rig.ask("GET", "/sim/leds").json["cells"]
        assert max(cells, key=lambda cell: sum(cells[cell])) == cursor.removeprefix("move ")
        assert oled(rig).tobytes() != before


def test_the_picture_is_the_panel_one_to_one(rig):
    assert oled(rig).size == (128, 64)
    assert oled(rig).tobytes() == rig.electronics.oled_image().tobytes()


def test_a_long_press_holds_the_pin(rig):
    began = time.monotonic()
    assert press(rig, "red.ok", ms=120)["order"] == ["red"]
    assert time.monotonic() - began >= 0.1


@pytest.mark.parametrize("device", ["oled", "leds"])
def test_a_pulled_cable_darkens_its_device_until_it_is_back(rig, device):
    def lit():
        cells = rig.ask("GET", "/sim/leds").json["cells"]
        return bool(oled(rig).getbbox()) if device == "oled" else any(map(any, cells.values()))

    assert rig.ask("POST", "/sim/plug", {"device": device, "plugged": False}).status == 200
    assert not lit()
    rig.ask("POST", "/sim/plug", {"device": device, "plugged": True})
    until(lit)


def test_dice_and_deck_has_a_history_but_no_game(rig):
    rig.choose("dice and deck")
    state = press(rig, "red.ok")
    assert (state["game"], state["history"][0][:4]) == (None, "die ")


def test_a_table_with_one_set_and_no_strip(tmp_path):
    config = Config(buttons=ButtonsConfig(layout="table"), leds=LedsConfig(driver="none"))
    with running(tmp_path, config=config) as rig:
        assert press(rig, "table.ok")["order"] == ["red"]
        assert "no button" in press(rig, "red.ok")["error"]
        leds = rig.ask("GET", "/sim/leds").json
        assert (len(leds["cells"]), leds["cells"]["a1"], leds["milliamps"]) == (68, [0, 0, 0], 0)


def test_a_program_is_never_told_to_slow_down(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(burst=2, each_second=0))
    with running(tmp_path) as rig:
        for _ in range(5):
            assert "error" not in press(rig, "red.next")
            for path in "/api/state", "/sim/leds", "/sim/oled.png":
                assert rig.ask("GET", path).status == 200
        assert [rig.ask("GET", "/").status for _ in range(3)] == [200, 200, 429]
