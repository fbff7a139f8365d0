"""Words for a hint's reason, and for putting right what the sensors find wrong."""

from typing import assert_never

from sobory_pi.announcements.instructions import SensorReading
from sobory_pi.bots import reasons
from sobory_pi.bots.reasons import Approaches, Brings, Reason
from sobory_pi.game.prices import Building
from sobory_pi.game.things import Colour, Thing
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.result import figure_goes
from sobory_pi.text.translator import Translator


def reason_line(tr: Translator, reason: Reason) -> str:  # noqa: C901 - a case for each reason
    say = tr.say
    match reason:
        case reasons.Builds(building):
            return say("{what}: that is a point.", what=tr.building(building))
        case reasons.WouldLose():
            return say("Building now would end the game, and you would lose.")
        case reasons.Point(thing):
            return say("One {thing} is a point.", thing=tr.thing(thing))
        case Approaches() | Brings():
            return f"{_need(tr, reason)} {_distance(tr, reason)}"
        case reasons.Explores(steps):
            return (
                say("You draw a card there.")
                if steps == 1
                else say("This way lies unexplored land, and a card.")
            )
        case reasons.Keeps(thing, building):
            return _keep(tr, thing, building)
        case reasons.Blocks(rival):
            return say("{name} will find the river in the way.", name=tr.name(rival))
        case reasons.OnlyChoice():
            return say("There is no other choice.")
        case reasons.Wins():
            return say("This wins the game!")
        case reasons.LooksBest():
            return say("A strong bot would choose this.")
    assert_never(reason)


def sensor_lines(tr: Translator, reading: SensorReading) -> tuple[str, ...]:
    lines = [f"{tr.player(s)}: {figure_goes(tr, s, cell)}" for s, cell in reading.astray.items()]
    for cells, line in (
        (reading.wrong, phrase("Must be empty: {cells}")),
        (reading.faulty, phrase("Faulty sensor: {cells}. See the menu.")),
    ):
        lines += [tr.say(line, cells=", ".join(map(tr.cell, sorted(cells))))] if cells else []
    return tuple(lines)


def no_buttons_line(tr: Translator, seat: Colour) -> str:
    return tr.say("{name} has no buttons. Use anybody's.", name=tr.name(seat))


def _keep(tr: Translator, thing: Thing, building: Building | None) -> str:
    if building is None:
        return tr.say("Keep your {thing} for a worse day.", thing=tr.thing(thing))
    what = tr.building(building)
    return tr.say("{what} will need your {thing}, so keep it.", what=what, thing=tr.thing(thing))


def _need(tr: Translator, reason: Approaches | Brings) -> str:
    what, thing = tr.building(reason.building), tr.thing(reason.lacks)
    if reason.gives is reason.lacks:
        return tr.say("{what}: you need {thing}.", what=what, thing=thing)
    return tr.say(
        "{what}: you need {thing}, so first {means}.",
        what=what,
        thing=thing,
        means=tr.thing(reason.gives),
    )


def _distance(tr: Translator, reason: Approaches | Brings) -> str:
    if isinstance(reason, Brings) or not reason.steps:
        return tr.say("Here is your chance.")
    steps = tr.count("{n} step away", "{n} steps away", reason.steps)
    return f"{tr.place(reason.place)}: {steps}."
