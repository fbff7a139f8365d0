import random
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings

from sobory_pi.bots import reasons
from sobory_pi.bots.hints import Hint, explain, hint
from sobory_pi.bots.lookahead import after
from sobory_pi.game.board import Place
from sobory_pi.game.prices import BUILDINGS
from sobory_pi.game.state import Ask, lacks
from sobory_pi.game.things import HELPERS, Thing
from sobory_pi.game.visits import deals_at
from tests.bots.positions import questions, rival_has
from tests.game.generated import setups
from tests.game.setups import (
    GREEN,
    PRINCE,
    TEMPLE,
    drawing,
    play,
    setup_of,
    standing_on,
    visiting,
)

CELLS, CHURCH, WALLS, BELFRY, THE_TEMPLE = BUILDINGS
BLESSING = Thing.BLESSING


def hinted(game):
    return hint(game, random.Random(0), ms=0)


def test_the_church_needs_a_blessing_and_the_bishop_is_two_steps_away():
    game = standing_on("e7", buildings=1, monk=2, rumour=6, bread=2, wax=1)
    reason = reasons.Approaches(CHURCH, BLESSING, BLESSING, Place.BISHOP, "e5", 2)
    assert explain(game, "move e6") == reason
    assert explain(game, "move f7") == reasons.Explores(1)


def test_the_temple_is_hinted_only_when_it_wins():
    game = drawing("alms", **TEMPLE)
    assert hinted(game) == Hint("build", reasons.Wins())
    assert hinted(rival_has(game, icon=6)) == Hint("pass", reasons.WouldLose(THE_TEMPLE))


def test_a_life_is_a_point():
    game = play(drawing("nomads", bread=1), "die 3")
    assert hinted(game) == Hint("perish", reasons.Point(Thing.LIFE))


def test_the_river_goes_in_front_of_my_rival():
    assert hinted(drawing("river", others={GREEN: "g7"})).reason == reasons.Blocks(GREEN)


def test_passing_the_prince_saves_up_rumour():
    game = visiting(PRINCE, buildings=2, rumour=5)
    assert explain(game, "pass") == reasons.Keeps(Thing.RUMOUR, WALLS)


def test_paying_keeps_my_helper():
    game = play(drawing("robbers", bogatyr=1, salt=1), "die 1")
    assert explain(game, "pay salt") == reasons.Keeps(Thing.BOGATYR, None)


def test_silver_is_for_the_artel():
    game = visiting(PRINCE, buildings=3, rumour=9)
    assert explain(game, "petition") == reasons.Brings(BELFRY, Thing.ARTEL, Thing.SILVER)


def test_every_reason_that_any_answer_gets_is_true():
    met = set()
    for seed, level in product(range(3), ["normal", "random"]):
        met |= check_every_answer(setup_of(seed=seed), level)
    met.add(check(rival_has(drawing("alms", **TEMPLE), icon=6), "pass"))
    assert met == set(get_args(reasons.Reason))


@settings(max_examples=15)
@given(setups())
def test_reasons_are_true_on_any_edition(setup):
    check_every_answer(setup, "normal", most=120)


def test_few_hints_go_without_a_reason():
    told = [explain(*asked) for asked in questions(setup_of(seed=5), "strong")]
    assert told.count(reasons.LooksBest()) < len(told) / 5


def check_every_answer(setup, level, most=10_000):
    return {check(game, a) for game, _ in questions(setup, level, most) for a in game.legal}


def check(game, action):  # noqa: C901
    reason, then = explain(game, action), after(game, action)
    me, later = game.player, then.players[game.on_turn]
    match reason:
        case reasons.OnlyChoice():
            assert game.legal == (action,)
        case reasons.Wins():
            assert then.ask is Ask.OVER
            assert me.colour in then.winners
        case reasons.Builds(building):
            assert (BUILDINGS[me.buildings], later.score) == (building, me.score + 1)
        case reasons.WouldLose(building):
            built = after(game, "build")
            assert (action, building, built.ask) == ("pass", BUILDINGS[me.buildings], Ask.OVER)
            assert me.colour not in built.winners
        case reasons.Point(thing):
            assert later.holds[thing] > me.holds[thing]
            assert later.score > me.score
        case reasons.Approaches(building, lacking, gives, place, cell, steps):
            assert is_of_use(me, building, lacking, gives)
            assert game.place_at(cell) is place
            assert gives in [deal.gives for deal in deals_at(game, cell)]
            assert steps == steps_by(game, action, {cell})
            assert action == "stay" or steps == fewest_steps(game, {cell})
        case reasons.Brings(building, lacking, gives):
            assert is_of_use(me, building, lacking, gives)
            lucky = after(then, "die 2") if then.deal else then
            assert lucky.players[game.on_turn].holds[gives] > me.holds[gives]
        case reasons.Explores(steps):
            land = set(game.board.land) - {*game.tokens, me.cell}
            assert steps == steps_by(game, action, land) == fewest_steps(game, land)
            assert (steps == 1) == (then.ask is Ask.CARD)
        case reasons.Keeps(thing, building):
            others = [after(game, other).players[game.on_turn] for other in game.legal]
            poorer = [other for other in others if other.holds[thing] < me.holds[thing]]
            assert poorer
            assert later.holds[thing] >= me.holds[thing]
            assert (
                any(thing in lacks(o, building) for o in poorer) if building else thing in HELPERS
            )
        case reasons.Blocks(rival):
            (river,) = then.tokens.keys() - game.tokens.keys()
            assert rival is not me.colour
            assert river in game.board.neighbours[game.player_of(rival).cell]
        case _ if reason != reasons.LooksBest():
            pytest.fail(f"Nothing checks {reason}.")
    return type(reason)


def is_of_use(player, building, lacking, gives):
    for_sale = {Thing.WAX, Thing.BREAD, Thing.ARTEL} if gives in ("silver", "salt") else {gives}
    return building in BUILDINGS[player.buildings :] and lacking in for_sale & {
        *lacks(player, building)
    }


def fewest_steps(game, goals):
    return min(steps_by(game, action, goals) for action in game.legal if action != "stay")


def steps_by(game, action, goals):
    """Walked as the rules allow, and not by the bots' own routes."""
    if action == "stay":
        return 0 if game.player.cell in goals else None
    walker, ring, seen = game.copy(), {action.removeprefix("move ")}, {game.player.cell}
    for steps in range(1, 99):
        if ring & goals:
            return steps
        seen |= ring
        previous, ring = ring, set()
        for walker.player.cell in previous:
            ring |= set(walker.open_neighbours()) - seen
    return 99
