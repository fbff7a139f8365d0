"""A hint's reason, in words that a child understands."""

from sobory_pi.bots import reasons
from sobory_pi.bots.reasons import Approaches, Brings, Reason
from sobory_pi.game.prices import Building
from sobory_pi.game.things import Thing
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.translator import Translator

_PLAIN = {
    reasons.OnlyChoice: phrase("There is no other choice."),
    reasons.Wins: phrase("This wins the game!"),
    reasons.LooksBest: phrase("A strong bot would choose this."),
}


def reason_in_words(tr: Translator, reason: Reason) -> str:
    say = tr.say
    match reason:
        case reasons.Builds(building):
            return say("{what}: that is a point.", what=tr.building(building))
        case reasons.WouldLose():
            return say("Building now would end the game, and you would lose.")
        case reasons.Point(thing):
            return say("One {thing} is a point.", thing=tr.thing(thing))
        case Approaches() | Brings():
            return f"{_need(tr, reason)} {_way(tr, reason)}"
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
    return say(_PLAIN[type(reason)])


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


def _way(tr: Translator, reason: Approaches | Brings) -> str:
    if isinstance(reason, Brings) or not reason.steps:
        return tr.say("Here is your chance.")
    steps = tr.count("{n} step away", "{n} steps away", reason.steps)
    return f"{tr.place(reason.place)}: {steps}."
