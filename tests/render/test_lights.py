import pytest

from sobory_pi.game.things import Colour
from sobory_pi.render.lights import colour_of
from sobory_pi.table.edges import along_edges
from sobory_pi.table.lights import Glow, Light
from tests.game.setups import STANDARD


@pytest.mark.parametrize("beat", [True, False])
@pytest.mark.parametrize("tint", [None, *Colour])
def test_the_chosen_cell_outshines_the_other_targets_at_every_moment(tint, beat):
    chosen, target = colour_of(Light(Glow.CHOSEN, tint), beat), colour_of(Light(Glow.TARGET), beat)
    assert sum(chosen) > sum(target) > 0
    assert max(chosen) > 3 * max(target)


@pytest.mark.parametrize("seat", Colour)
def test_a_token_a_figure_and_the_figure_on_turn_differ_in_strength_as_well(seat):
    token, figure, on_turn = (
        max(colour_of(Light(glow, seat), True)) for glow in (Glow.TOKEN, Glow.FIGURE, Glow.ON_TURN)
    )
    assert 0 < 2 * token < figure < on_turn


def test_a_hints_goal_pulses_in_turn_with_the_chosen_cell_and_outshines_my_tokens():
    goal, token = Light(Glow.GOAL, Colour.RED), Light(Glow.TOKEN, Colour.RED)
    assert colour_of(goal, beat=False) > colour_of(goal, beat=True) > colour_of(token, beat=True)


def test_edge_lights_point_at_the_chosen_cell_and_at_a_hints_goal_in_turn():
    lights = {"d1": Light(Glow.CHOSEN), "e5": Light(Glow.GOAL, Colour.RED)}
    assert set(along_edges(STANDARD.board, lights, beat=True)) == {"column d", "row 1"}
    assert set(along_edges(STANDARD.board, lights, beat=False)) == {"column e", "row 5"}
