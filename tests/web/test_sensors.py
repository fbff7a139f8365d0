"""The simulated Pico, as programs reach it."""

import pytest

from sobory_pi.config import Config, LedsConfig
from sobory_pi.editions import load_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game.board import Board
from sobory_pi.game.record import Edition
from sobory_pi.sim.pico import simulated
from tests.waiting import eventually
from tests.web.harness import running


def figure(sim, cell, present):
    return sim.request("POST", "/sim/figure", {"cell": cell, "present": present})


def brightest(sim):
    cells = sim.request("GET", "/sim/leds").json["cells"]
    return max(cells, key=lambda cell: sum(cells[cell]))


def test_a_figure_that_is_moved_makes_the_move(sensor_sim):
    for arch in "red-arch", "green-arch":
        figure(sensor_sim, arch, True)
    sensor_sim.start_game()
    figure(sensor_sim, "red-arch", False)
    assert figure(sensor_sim, "e1", True).json["screen"] == "game"
    assert (
        eventually(lambda: sensor_sim.request("GET", "/api/state").json["history"])[0] == "move e1"
    )


def test_opening_an_arch_opens_both_its_switches(sensor_sim):
    for number, cell in enumerate(sensor_sim.daemon.wiring.switches):
        sensor_sim.electronics.set_switch(number, cell == "red-arch")
    assert len(sensor_sim.electronics.closed_switches) == 2
    figure(sensor_sim, "red-arch", False)
    assert not sensor_sim.electronics.closed_switches


def test_an_unknown_cell_is_refused(sensor_sim):
    refused = figure(sensor_sim, "red-arc", True)
    assert refused.status == 400
    assert 'Did you mean "red-arch"?' in refused.json["error"]


def test_a_table_without_sensors_says_how_to_get_them(sim):
    refused = figure(sim, "d1", True)
    assert refused.status == 400
    assert "--sensors" in refused.json["error"]


@pytest.mark.parametrize("replugged", [False, True])
def test_a_press_answers_once_the_pico_has_lit_the_strip(sensor_sim, replugged):
    for arch in "red-arch", "green-arch":
        figure(sensor_sim, arch, True)
    sensor_sim.start_game()
    for _ in range(3):
        for plugged in [False, True] * replugged:
            assert sensor_sim.request(
                "POST", "/sim/plug", {"device": "pico", "plugged": plugged}
            ).json
        cursor = sensor_sim.request("POST", "/sim/press", {"button": "red.next"}).json["cursor"]
        assert brightest(sensor_sim) == cursor.removeprefix("move ").replace("stay", "red-arch")


@pytest.mark.parametrize("sensors", [False, True])
def test_the_lights_follow_the_board_that_is_picked(tmp_path, sensors):
    EditionStore(tmp_path).save(
        Edition(Board(["-G-", ".AE", ".PF", "-R-"]), load_edition().deck, "Small")
    )
    config = simulated(Config(leds=LedsConfig(driver="pico")), sensors)
    with running(tmp_path, config=config) as sim:
        sim.choose("prepare", "edition", "edition Small")
        sim.start_game()
        sim.request("POST", "/sim/press", {"button": "red.next"})
        assert sim.electronics.await_pico(timeout=0)
        cells = sim.request("GET", "/sim/leds").json["cells"]
        assert set(cells) == {"a1", "a2", "b1", "b2", "c1", "c2", "red-arch", "green-arch"}
        assert any(cells["b1"])


def test_lights_along_the_edges_are_listed_by_column_and_row(tmp_path):
    config = simulated(Config(leds=LedsConfig(layout="edges")), sensors=False)
    with running(tmp_path, config=config) as sim:
        sim.start_game()
        sim.press("red.next")
        assert sim.read(lambda table: table.screen.chosen.id) == "move e1"
        cells = sim.request("GET", "/sim/leds").json["cells"]
        assert any(cells["column e"])
        assert any(cells["row 1"])
        assert cells["column a"] == cells["e1"] == [0, 0, 0]
