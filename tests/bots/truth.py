"""Checks a hint's reason against the rules, with none of the bots' own routes or sums."""

import pytest

from sobory_pi.bots import reasons
from sobory_pi.bots.lookahead import after
from sobory_pi.game.board import Place
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END
from sobory_pi.game.state import Ask, lacks
from sobory_pi.game.things import HELPERS, Thing
from sobory_pi.game.visits import deals_at

NEVER = 999


def check(game, action, reason):  # noqa: C901
    assert action in game.legal
    then = after(game, action)
    me, later = game.player, then.players[game.on_turn]
    match reason:
        case reasons.OnlyChoice():
            assert game.legal == (action,)
        case reasons.Wins():
            assert then.winners == [me.colour]
        case reasons.Ties():
            assert me.colour in then.winners
            assert len(then.winners) > 1
        case reasons.Builds():
            assert (later.buildings, later.score) == (me.buildings + 1, me.score + 1)
        case reasons.WouldLose() | reasons.WouldTie():
            built = after(game, "build")
            assert (action, built.ask, then.winners) == ("pass", Ask.OVER, [])
            assert (me.colour in built.winners) == (reason == reasons.WouldTie())
            assert built.winners != [me.colour]
        case reasons.Point(thing):
            assert later.holds[thing] > me.holds[thing]
            assert later.score > me.score
        case reasons.Approaches():
            check_errand(game, action, reason)
        case reasons.Brings(use):
            check_use(game, use)
            dealt = after(then, "recruit") if action == "stay" else then
            lucky = after(dealt, "die 2") if dealt.deal else dealt
            assert lucky.players[game.on_turn].holds[use.gives] > me.holds[use.gives]
        case reasons.CostsNothing():
            assert (later.holds, then.ask) == (me.holds, Ask.DIE)
        case reasons.Earns():
            lucky = (after(then, "die 2") if then.deal else then).players[game.on_turn]
            assert any(lucky.holds[money] > me.holds[money] for money in ("silver", "salt"))
        case reasons.Protects():
            assert any(later.holds[helper] > me.holds[helper] for helper in HELPERS)
        case reasons.Saves():
            assert (game.ask, action.split()[0]) == (Ask.THREAT, "use")
        case reasons.Declines():
            offered = {deal.gives for deal in deals_at(game, me.cell) if deal.action in game.legal}
            assert (game.ask, action) == (Ask.VISIT, "pass")
            assert not any(offered & {*lacks(me, building)} for building in to_come(game))
        case reasons.Clears():
            assert game.place_at(action.removeprefix("clear ")) is Place.WINDFALL
        case reasons.AvoidsLastCard():
            assert game.cards_left == 1
            assert any(after(game, other).ask is Ask.CARD for other in game.legal)
            assert then.ask is not Ask.CARD
            assert any(game.rank(rival) > game.rank(me) for rival in game.playing)
        case reasons.Keeps(thing, building):
            others = [after(game, other).players[game.on_turn] for other in game.legal]
            poorer = [other for other in others if other.holds[thing] < me.holds[thing]]
            assert poorer
            assert later.holds[thing] >= me.holds[thing]
            assert (
                any(thing in lacks(o, building) for o in poorer) if building else thing in HELPERS
            )
        case reasons.Blocks(rival):
            river = action.removeprefix("place ")
            assert (rival is not me.colour, then.place_at(river)) == (True, Place.RIVER)
            assert river in game.board.neighbours[game.player_of(rival).cell]
        case _ if reason != reasons.LooksBest():
            pytest.fail(f"Nothing checks {reason}.")
    return type(reason)


def check_errand(game, action, errand):
    me, step = game.player, action.removeprefix("move ")
    taken = {player.cell for player in game.players}
    assert game.place_at(errand.cell) is errand.place
    assert errand.cell not in taken
    assert errand.steps <= (game.rounds_left or NEVER)
    for figures in set(), taken:
        assert steps(game, me.cell, {errand.cell}, figures) == errand.steps
        assert steps(game, step, {errand.cell}, figures) == errand.steps - 1
    alike = {cell for cell in game.board.places if game.place_at(cell) is errand.place} - taken
    if errand.use:
        check_use(game, errand.use)
        alike = {c for c in alike if errand.use.gives in [d.gives for d in deals_at(game, c)]}
    else:
        assert (errand.place, game.cards_left > 0) == (Place.LAND, True)
    assert errand.cell in alike
    assert steps(game, me.cell, alike) == errand.steps


def check_use(game, use):
    me = game.player
    assert use.building in to_come(game)
    assert use.lacks in lacks(me, use.building)
    if use.gives is not use.lacks:
        assert use.gives in (Thing.SILVER, Thing.SALT)
        assert use.lacks in (Thing.WAX, Thing.BREAD, Thing.ARTEL)
        assert me.holds[Thing.SILVER] == me.holds[use.gives] == 0


def to_come(game):
    return BUILDINGS[game.player.buildings : BUILDINGS_TO_END[game.rules.goal]]


def steps(game, start, goals, figures=frozenset()):
    """The steps to the nearest goal, round windfalls, the others' arches and these figures."""
    barred = {*game.cells_with(Place.WINDFALL), *game.board.arches - {game.player.arch}, *figures}
    reached = {start}
    for count in range(len(game.board.places)):
        if reached & goals:
            return count
        reached |= {near for cell in reached for near in game.board.neighbours[cell]} - barred
    return NEVER
