"""Words and pictures for a card."""

from typing import assert_never

from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Card, Effect, simple_effects
from sobory_pi.game.things import Kind, Thing
from sobory_pi.text.effects import effect_lines
from sobory_pi.text.icons import printable
from sobory_pi.text.translator import Translator

_PICTURED = ("robbers", "nomads", "pagans")
_GIVERS = {
    Thing.RUMOUR: "gain-rumour",
    Thing.BREAD: "alms",
    Thing.WAX: "beekeeper",
    Thing.SALT: "gain-salt",
    Thing.SILVER: "merchant",
    Thing.MONK: "novice",
    Thing.BLESSING: "bishop",
    Thing.ARTEL: "artel",
    Thing.RETAINER: "fortress",
    Thing.BOGATYR: "bogatyr",
    Thing.ICON: "hermit",
    Thing.LIFE: "book",
}


def card_picture(card: Card) -> str:
    """Returns the name of a picture. It follows the effect, so that any deck's cards have one."""
    possible = {type(effect) for effect in simple_effects(card.effect)}
    if cards.Threat in possible and card.id in _PICTURED:
        return card.id
    if cards.LoseBuilding in possible and len(possible - {cards.Nothing}) <= 2:
        return "fire"
    return effect_picture(card.effect)


def effect_picture(effect: Effect) -> str:  # noqa: C901 - a case for each effect
    match effect:
        case cards.Lay(place):
            return str(place)
        case cards.Gain(_, thing):
            return _GIVERS[thing]
        case cards.GainAny(_, kind):
            return "bogatyr" if kind is Kind.HELPER else "gift"
        case cards.Lose(_, what) | cards.LoseAll(what):
            return "beggars" if what is Thing.BREAD else "loss"
        case cards.Series() | cards.IfNone():
            return effect_picture(cards.parts(effect)[0])
        case cards.LayRiverHere():
            return str(Place.RIVER)
        case cards.LoseAny():
            return "loss"
        case cards.ClearWindfall():
            return "woodcutters"
        case cards.LoseBuilding():
            return "fire"
        case cards.Wait():
            return "storm"
        case cards.GoHome():
            return "home"
        case cards.MoveAgain():
            return "onward"
        case cards.Threat():
            return "threat"
        case cards.Text():
            return "scroll"
        case cards.Nothing():
            return "land"
        case cards.Either():
            return "choice"
        case cards.ByDie():
            return "dice"
        case cards.Offer():
            return "scales"
    assert_never(effect)


def own_words(tr: Translator, card: Card | None) -> tuple[str, ...]:
    """The card's text, in another language if it has none in this one."""
    texts = (card.texts.get(tr.language, ""), *card.texts.values()) if card else ()
    return tuple(filter(None, map(printable, texts)))[:1]


def rules_of(tr: Translator, card: Card) -> tuple[str, ...]:
    """Returns what a card does, whoever draws it. For a text card, that is its own words."""
    words = own_words(tr, card) if card.effect == cards.Text() else ()
    return words or effect_lines(tr, card.effect)


def card_effect(tr: Translator, card: Card) -> tuple[str, ...]:
    """Returns what a card does, and then any words of its own."""
    return *rules_of(tr, card), *(() if card.effect == cards.Text() else own_words(tr, card))
