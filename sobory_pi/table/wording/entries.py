"""Asking what came up, where the die or the cards are the family's own."""

from sobory_pi.game.actions import OTHER_CARD
from sobory_pi.game.state import Ask, Game
from sobory_pi.parsing.letters import alphabetical
from sobory_pi.table.wording.choices import ROLL, Choice, describe
from sobory_pi.text.cards import card_effect, card_picture
from sobory_pi.text.translator import Translator


def entries(tr: Translator, game: Game) -> dict[str, Choice]:
    """By action, in the order of the ring. Cards are in alphabetical order."""
    if game.ask is Ask.DIE:
        stakes = describe(tr, game, ROLL).detail
        return {
            action: Choice(tr.say("It shows {face}", face=action[-1]), f"die-{action[-1]}", stakes)
            for action in game.legal
        }
    cards = [game.deck[action.removeprefix("card ")] for action in game.legal]
    cards.sort(key=lambda card: alphabetical(tr.card(card)))
    asked = tr.say("Draw. Which is it?")
    unlisted = tr.say("A card that is not listed. You will do as it says yourselves.")
    return {
        f"card {card.id}": Choice(
            tr.card(card), card_picture(card), (asked, *card_effect(tr, card))
        )
        for card in cards
    } | {OTHER_CARD: Choice(tr.say("Another card"), "card-back", (unlisted,))}
