"""Games played by moving figures, through the firmware and pyserial."""

import random

from msgspec.structs import replace

from sobory_pi.config import Config
from sobory_pi.sim.pico import simulated
from tests.daemon.harness import switched_on
from tests.firmware.micropython import MicroPython
from tests.waiting import TIMEOUT_S, eventually


def sensing():
    config = simulated(Config(language="en"), sensors=True)
    return replace(config, pico=replace(config.pico, settle_ms=100, debounce_ms=5))


def stand_figures(sim, cells):
    for number, cell in enumerate(sim.wiring.switches):
        wanted = cell in cells and number == sim.wiring.switches.index(cell)
        if wanted != (number in sim.electronics.closed_switches):
            sim.electronics.set_switch(number, wanted)
    assert sim.electronics.await_pico(TIMEOUT_S)


def put_right(sim):
    """Does as the table says, and waits until it is content."""
    stand_figures(sim, {player.cell for player in sim.game.players})

    def content(table):
        reading = table.root.content.reading
        return reading.settled and not reading.astray and not reading.wrong

    eventually(lambda: sim.read(content))


def step_to(sim, cell):
    game, played = sim.game, len(sim.history)
    stand_figures(sim, {cell, *(other.cell for other in game.players if other is not game.player)})
    eventually(lambda: len(sim.history) > played)
    assert sim.history[played] == f"move {cell}"


def test_a_whole_game_is_played_by_moving_figures_over_real_micropython(tmp_path):
    rng, boot = random.Random(2), MicroPython(tmp_path).install()
    with switched_on(tmp_path / "data", sensing(), electronics_options={"boot": boot}) as sim:
        sim.start()
        while sim.screen == "game":
            put_right(sim)
            choice = sim.sensible_choice(rng)
            if choice.startswith("move "):
                step_to(sim, choice.removeprefix("move "))
            else:
                sim.choose(choice, seat=sim.game.player.colour)
        assert (sim.screen, sim.game.turn > 60) == ("over", True)
        eventually(
            lambda: sim.lit.keys() == {*sim.game.tokens, *(p.cell for p in sim.game.players)}
        )


def test_with_the_pico_pulled_the_buttons_play_on_and_the_figures_count_again_after(tmp_path):
    with switched_on(tmp_path, sensing()) as sim:
        sim.start()
        put_right(sim)
        sim.electronics.plug("pico", False)
        eventually(lambda: sim.daemon.missing == ["Pico"])
        sim.choose("stay")
        sim.electronics.plug("pico", True)
        eventually(lambda: sim.daemon.missing == [])
        put_right(sim)
        step_to(sim, "d8")
        eventually(lambda: "d8" in sim.lit or "green-arch" in sim.lit)
