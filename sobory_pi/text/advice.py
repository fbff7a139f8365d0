"""Words for a hint's reason, and for putting right what the sensors find wrong."""

from typing import NamedTuple, assert_never

from sobory_pi.announcements.instructions import FigureToMove, SensorReading
from sobory_pi.bots import reasons
from sobory_pi.bots.reasons import Approaches, Brings, Reason
from sobory_pi.game.board import Cell
from sobory_pi.game.prices import Building
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour, Thing
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.instructions import instruction_line
from sobory_pi.text.needs import purpose, wanted
from sobory_pi.text.translator import Translator


class SensorAdvice(NamedTuple):
    """One thing to put right, and the cells that it is about."""

    line: str
    cells: tuple[Cell, ...]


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
                say("A card lies there.")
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


def sensor_advice(tr: Translator, reading: SensorReading, game: Game) -> list[SensorAdvice]:
    advice = [
        SensorAdvice(instruction_line(tr, FigureToMove(seat, cell)), (cell,))
        for seat, cell in reading.astray.items()
    ]
    if reading.lost:
        home = game.player_of(reading.lost).cell
        line = tr.say("Put your figure on a free cell")
        advice.append(SensorAdvice(line, (home,)))
    # Otherwise, moving the figures that are astray empties those cells too.
    has_a_stranger = len(reading.wrong) > len(reading.astray)
    for cells, line in (
        (
            tuple(sorted(reading.wrong if has_a_stranger else ())),
            phrase("Leave this empty: {cells}"),
        ),
        (tuple(sorted(reading.faulty)), phrase("Faulty sensor: {cells}. See the menu.")),
    ):
        if cells:
            advice.append(SensorAdvice(tr.say(line, cells=", ".join(map(tr.cell, cells))), cells))
    return advice


def no_buttons_line(tr: Translator, seat: Colour) -> str:
    return tr.say("{name} has no buttons. Use anybody's.", name=tr.name(seat))


def _keep(tr: Translator, thing: Thing, building: Building | None) -> str:
    if building is None:
        return tr.say("Keep your {thing} for a worse day.", thing=tr.thing(thing))
    fields = {"purpose": purpose(tr, building), "thing": wanted(tr, thing)}
    return tr.say("{purpose} you will need {thing}, so keep it.", **fields)


def _need(tr: Translator, reason: Approaches | Brings) -> str:
    fields = {"purpose": purpose(tr, reason.building), "thing": wanted(tr, reason.lacks)}
    if reason.gives is reason.lacks:
        return tr.say("{purpose} you need {thing}.", **fields)
    means = wanted(tr, reason.gives)
    return tr.say("{purpose} you need {thing}, so first get {means}.", means=means, **fields)


def _distance(tr: Translator, reason: Approaches | Brings) -> str:
    if isinstance(reason, Brings) or not reason.steps:
        return tr.say("Here is your chance.")
    steps = tr.count("{n} step away", "{n} steps away", reason.steps)
    return f"{tr.place(reason.place)}: {steps}."
