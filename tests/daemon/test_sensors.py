"""Games played by moving figures, through the firmware and pyserial."""

import random

from msgspec.structs import replace

from sobory_pi.config import Config
from sobory_pi.sim.pico import simulated
from tests.daemon.box import PATIENCE_S, eventually, switched_on
from tests.firmware.micropython import MicroPython


def sensing():
    config = simulated(Config(language="en"), sensors=True)
    return replace(config, pico=replace(config.pico, settle_ms=100, debounce_ms=5))


def stand_figures(box, cells):
    for number, cell in enumerate(box.wiring.switches):
        wanted = cell in cells and number == box.wiring.switches.index(cell)
        if wanted != (number in box.electronics.closed_switches):
            box.electronics.set_switch(number, wanted)
    assert box.electronics.await_pico(PATIENCE_S)


def put_right(box):
    """Does as the table says, and waits until it is content."""
    stand_figures(box, {player.cell for player in box.game.players})

    def content(table):
        reading = table.sitting.figures.reading
        return reading.settled and not reading.astray and not reading.wrong

    eventually(lambda: box.ask(content))


def step_to(box, cell):
    game, played = box.game, len(box.history)
    stand_figures(box, {cell, *(other.cell for other in game.players if other is not game.player)})
    eventually(lambda: len(box.history) > played)
    assert box.history[played] == f"move {cell}"


def test_a_whole_game_is_played_by_moving_figures_over_real_micropython(tmp_path):
    rng, boot = random.Random(2), MicroPython(tmp_path).install()
    with switched_on(tmp_path / "data", sensing(), electronics_options={"boot": boot}) as box:
        box.start()
        while box.screen == "game":
            put_right(box)
            choice = box.sensible_choice(rng)
            if choice.startswith("move "):
                step_to(box, choice.removeprefix("move "))
            else:
                box.choose(choice, seat=box.game.player.colour)
        assert (box.screen, box.game.turn > 60) == ("over", True)
        eventually(
            lambda: box.lit.keys() == {*box.game.tokens, *(p.cell for p in box.game.players)}
        )


def test_with_the_pico_pulled_the_buttons_play_on_and_the_figures_count_again_after(tmp_path):
    with switched_on(tmp_path, sensing()) as box:
        box.start()
        put_right(box)
        box.electronics.plug("pico", False)
        eventually(lambda: box.daemon.missing == ["Pico"])
        box.choose("stay")
        box.electronics.plug("pico", True)
        eventually(lambda: box.daemon.missing == [])
        put_right(box)
        step_to(box, "d8")
        eventually(lambda: "d8" in box.lit or "green-arch" in box.lit)
