"""A game's history, told turn by turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sobory_pi.game.actions import DONE, LAST_ROUND, OTHER_CARD, PASS, PERISH, STAY
from sobory_pi.game.board import Place
from sobory_pi.game.choices import option_named
from sobory_pi.game.corrections import read_correction
from sobory_pi.game.events import Built, Cleared, Drew, Event, Gained, Laid, Lost, Razed, Rolled
from sobory_pi.game.match import Step
from sobory_pi.game.things import Colour
from sobory_pi.table.wording.corrections import corrected
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import effect_phrase
from sobory_pi.text.translator import Translator

_PLAIN = {
    STAY: phrase("stays"),
    PASS: phrase("declines"),
    DONE: phrase("does as the card says"),
    "harvest": phrase("harvests"),
    PERISH: phrase("perishes"),
    LAST_ROUND: phrase("last round called"),
    OTHER_CARD: phrase("another card"),
}


@dataclass(frozen=True)
class Entry:
    turn: int
    colour: Colour
    deeds: tuple[str, ...]


def chronicle(tr: Translator, steps: Sequence[Step]) -> list[Entry]:
    turns = groupby(steps, lambda step: (step.before.turn, step.before.player.colour))
    return [Entry(turn, colour, deeds(tr, list(taken))) for (turn, colour), taken in turns]


def deeds(tr: Translator, steps: Sequence[Step]) -> tuple[str, ...]:
    """Short phrases, to be joined with commas."""
    told = []
    for step in steps:
        told += [_decision(tr, step), *(_event(tr, event) for event in step.after.events)]
    return tuple(filter(None, told))


def _decision(tr: Translator, step: Step) -> str:
    match step.action.split(" ", 1):
        case ["move", cell]:
            place = step.before.place_at(cell)
            if place is Place.ARCH:
                return tr.say("back to the arch")
            there = "" if place is Place.LAND else f" ({tr.place(place)})"
            return tr.say("to {cell}", cell=cell) + there
        case ["leave", colour]:
            return tr.say("{name} leaves", name=tr.name(Colour(colour)))
        case ["choose", _]:
            option = option_named(step.before, step.action)
            return tr.say("chooses ({what})", what=effect_phrase(tr, option))
        case ["correct", _]:
            what = corrected(tr, step.before, read_correction(step.before, step.action))
            return tr.say("corrected ({what})", what=what)
    return tr.say(_PLAIN[step.action]) if step.action in _PLAIN else ""


def _event(tr: Translator, event: Event) -> str:
    match event:
        case Drew(card):
            return tr.say("card “{title}”", title=tr.card(card))
        case Rolled(face):
            return tr.say("rolled {face}", face=face)
        case Gained(amount, thing) if amount:
            return f"+{tr.amount(amount, thing)}"
        case Lost(amount, thing) if amount:
            return f"−{tr.amount(amount, thing)}"
        case Laid(token, cell) if token.place is Place.RIVER:
            return tr.say("river on {cell}", cell=cell)
        case Cleared(cell):
            return tr.say("{cell} cleared", cell=cell)
        case Built(building):
            return tr.say("built “{what}”", what=tr.building(building))
        case Razed(building):
            return tr.say("lost “{what}”", what=tr.building(building))
    return ""
