"""What an action has brought about, and what the card still holds in store."""

from sobory_pi.game import cards
from sobory_pi.game.board import Cell, arch_of
from sobory_pi.game.events import (
    Cleared,
    Delayed,
    Event,
    Gained,
    Laid,
    Lost,
    NoEffect,
    Razed,
    SentBack,
)
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import Colour, Thing
from sobory_pi.table.wording.corrections import lay_errand
from sobory_pi.text.effects import afterwards, effect_lines, why_no_effect
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import at_the_cap
from sobory_pi.text.translator import Translator


def consequences(tr: Translator, game: Game) -> tuple[str, ...]:
    """A line for the supplies that changed, then one for each other thing that happened."""
    changes = [
        f"{'+' if isinstance(event, Gained) else '−'}{tr.amount(event.amount, event.thing)}"
        for event in game.events
        if isinstance(event, Gained | Lost) and event.amount
    ]
    return tuple(filter(None, [", ".join(changes), *(_told(tr, e) for e in game.events)]))


def in_store(tr: Translator, game: Game) -> tuple[str, ...]:
    """The effect that now asks something, and those that wait for it."""
    if game.effect is None or game.ask in (Ask.BUILD, Ask.OVER):
        return ()
    # A threat that is rolled, and a visit, are told by their own questions.
    told = game.ask in (Ask.THREAT, Ask.VISIT) or game.deal
    waiting = [*game.pending, *[cards.MoveAgain()] * (game.moves_owed > 0 and not game.halted)]
    return *(() if told else effect_lines(tr, game.effect)), *afterwards(tr, waiting)


def why_unchanged(tr: Translator, event: Gained | Lost) -> str:
    if isinstance(event, Gained):
        return at_the_cap(tr)
    if event.thing is Thing.MONK:
        return tr.say("Your last monk stays")
    return tr.say("You have none to lose")


def go_back(tr: Translator, cell: Cell) -> str:
    if cell in map(arch_of, Colour):
        return tr.say("Figure back to its arch")
    return tr.say("Figure back to {cell}", cell=cell)


def _told(tr: Translator, event: Event) -> str:
    match event:
        case Laid(token, cell):
            return lay_errand(tr, token, cell)
        case Cleared(cell):
            return tr.say("Take the windfall off {cell}", cell=cell)
        case SentBack(cell):
            return go_back(tr, cell)
        case Razed(building):
            return tr.say("You lose “{what}”", what=tr.building(building))
        case Delayed(moves):
            return effect_lines(tr, cards.Wait(moves))[0]
        case NoEffect(effect):
            return why_no_effect(tr, effect)
        case Gained(0, thing) | Lost(0, thing):
            return f"{ICON[thing]} {why_unchanged(tr, event)}"
    return ""
