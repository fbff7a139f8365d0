"""An effect in words: at length, in a phrase, and in signs."""

from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect
from sobory_pi.game.laying import OWNED
from sobory_pi.game.prices import DEALS
from sobory_pi.game.things import Kind
from sobory_pi.text.catalogue import counted, phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator, tally

_SENTENCES: dict[Effect, str] = {
    cards.Lay(Place.RIVER): phrase("You may lay a river on any free cell"),
    cards.Lay(Place.WINDFALL): phrase("Lay a windfall here, and step back"),
    cards.ClearWindfall(): phrase("You may clear any one windfall"),
    cards.LoseBuilding(): phrase("You lose your latest building"),
    cards.Wait(): phrase("You miss your next move"),
    cards.GoHome(): phrase("Figure back to its arch"),
    cards.Text(): phrase("Do as the card says"),
    cards.Nothing(): phrase("Nothing happens"),
}
_PHRASES: dict[Effect, str] = {
    cards.ClearWindfall(): phrase("clear a windfall"),
    cards.Wait(): phrase("miss a move"),
    cards.GoHome(): phrase("go home"),
    cards.MoveAgain(): phrase("move again"),
    cards.Text(): phrase("as the card says"),
    cards.Nothing(): phrase("nothing"),
}
_KINDS = {
    Kind.GOOD: counted("{n} good of your choice", "{n} goods of your choice"),
    Kind.HELPER: counted("{n} helper of your choice", "{n} helpers of your choice"),
}
_IN_VAIN: dict[Effect, str] = {
    cards.Lay(Place.RIVER): phrase("There is no free cell for it"),
    cards.Lay(Place.WINDFALL): phrase("No token this time"),
    cards.ClearWindfall(): phrase("There is no windfall to clear"),
    cards.LoseBuilding(): phrase("You have no building to lose"),
    cards.MoveAgain(): phrase("You can't move again"),
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def effect_lines(tr: Translator, effect: Effect) -> tuple[str, ...]:
    if effect in _SENTENCES:
        return (tr.say(_SENTENCES[effect]),)
    match effect:
        case cards.Lay(place):
            here = tr.say("Lay “{token}” here", token=tr.place(place))
            harvests = DEALS[place] if place in OWNED else ()
            return (*(f"+{tr.amount(deal.amount, deal.gives)}" for deal in harvests), here)
        case cards.Series((first, *rest)):
            return (*effect_lines(tr, first), *afterwards(tr, rest))
        case cards.Either((first, *rest)):
            others = (tr.say("or {what}", what=_part(tr, option)) for option in rest)
            return (capitalised(_part(tr, first)), *others)
        case cards.ByDie() | cards.Threat():
            return tuple(map(capitalised, _by_face(tr, effect)))
        case cards.Offer(price, reward):
            costs = tr.costs(price) if len(price) == 1 else f"−{tally(price)}"
            paid = tr.say("If you like: {price}", price=costs)
            return paid, tr.say("For that: {what}", what=effect_phrase(tr, reward))
    return (capitalised(effect_phrase(tr, effect)),)


def afterwards(tr: Translator, effects: list[Effect]) -> list[str]:
    return [tr.say("Then: {what}", what=effect_phrase(tr, effect)) for effect in effects]


def effect_phrase(tr: Translator, effect: Effect, in_icons: bool = False) -> str:
    """To stand inside a sentence or, in signs, to name a choice in one line."""
    match effect:
        case cards.Series(steps):
            return ", ".join(_part(tr, step, in_icons) for step in steps)
        case cards.Either(options):
            joint = "/" if in_icons else tr.say("or")
            return f" {joint} ".join(_part(tr, option, in_icons) for option in options)
        case cards.Threat() if in_icons:
            return tr.say("threat {die}")
        case cards.ByDie() if in_icons:
            return tr.say("roll {die}")
        case cards.ByDie() | cards.Threat():
            return f"{ICON['die']} {'; '.join(_by_face(tr, effect))}"
        case cards.Offer(price, cards.Nothing()):
            return f"−{tally(price)}" if in_icons else tr.costs(price)
        case cards.Offer(price, reward) if in_icons:
            return tally(price) + ICON["gives"] + _part(tr, reward, in_icons).removeprefix("+")
        case cards.Offer(price, reward):
            return f"{tr.costs(price)} {ICON['gives']} {_part(tr, reward)}"
    return _simple_phrase(tr, effect, in_icons)


def why_no_effect(tr: Translator, effect: Effect) -> str:
    if effect in _IN_VAIN:
        return tr.say(_IN_VAIN[effect])
    match effect:
        case cards.Lay(place):
            return tr.say("No room here for “{token}”", token=tr.place(place))
        case cards.GainAny():
            return tr.say("You have both helpers already")
        case cards.LoseAny(_, Kind.GOOD):
            return tr.say("You have no goods to lose")
        case cards.LoseAny():
            return tr.say("You have no helper to lose")
    return tr.say("You can't pay: {what}", what=effect_phrase(tr, effect))


def _simple_phrase(tr: Translator, effect: Effect, in_icons: bool) -> str:
    if effect in _PHRASES:
        return tr.say(_PHRASES[effect])
    sign = "+" if isinstance(effect, cards.Gain | cards.GainAny) else "−"
    match effect:
        case cards.Gain(n, thing) | cards.Lose(n, thing):
            return sign + (f"{n}{ICON[thing]}" if in_icons else tr.amount(n, thing))
        case cards.GainAny(n, kind) | cards.LoseAny(n, kind):
            return sign + tr.count(*_KINDS[kind], n)
        case cards.Lay(place):
            return tr.say("lay “{token}”", token=tr.place(place))
        case cards.Wait(moves):
            return tr.count("miss {n} move", "miss {n} moves", moves)
    return sign + (f"1{ICON['building']}" if in_icons else tr.buildings(1))


def _part(tr: Translator, effect: Effect, in_icons: bool = False) -> str:
    text = effect_phrase(tr, effect, in_icons)
    rolls = isinstance(effect, cards.ByDie | cards.Threat) and not in_icons
    return f"({text})" if rolls or isinstance(effect, cards.Series | cards.Either) else text


def _by_face(tr: Translator, effect: cards.ByDie | cards.Threat) -> list[str]:
    if isinstance(effect, cards.Threat):
        fates = (effect.death, phrase("{faces}: death")), (effect.ransom, phrase("{faces}: ransom"))
        return [tr.say(fate, faces=_faces(tr, faces)) for faces, fate in fates if faces]
    return [f"{_faces(tr, faces)}: {_part(tr, what)}" for faces, what in effect.outcomes]


def _faces(tr: Translator, faces: range) -> str:
    if faces in (cards.EVEN, cards.ODD):
        return tr.say("even") if faces == cards.EVEN else tr.say("odd")
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
