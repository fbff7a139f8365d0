import pytest

from sobory_pi.game.things import Colour
from sobory_pi.render.lights import colour_of
from sobory_pi.table.lights import Glow, Light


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
