"""Words that walk the players through a card, where they keep the rules themselves."""

from typing import NamedTuple

from sobory_pi.announcements.lessons import Lesson
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Card
from sobory_pi.game.prices import DEALS
from sobory_pi.game.record import HouseRules
from sobory_pi.text.effects import effect_lines
from sobory_pi.text.lessons import lesson_text
from sobory_pi.text.translator import Translator


class CardStep(NamedTuple):
    """One thing to do for a card."""

    picture: str
    line: str


class RollText(NamedTuple):
    """What a roll means on a card, and the steps that follow from it."""

    lines: tuple[str, ...]
    steps: tuple[CardStep, ...] = ()


def card_steps(tr: Translator, card: Card, rules: HouseRules) -> list[CardStep]:
    """Returns what the card's effect leaves unsaid: the roll, or the visit that follows."""
    say, steps = tr.say, list[CardStep]()
    for effect in _parts(card):
        match effect:
            case cards.Threat() | cards.ByDie():
                return [*steps, CardStep("dice", say("Now roll the die: press {ok}"))]
            case cards.Lay(Place.FORTRESS):
                price = tr.costs(DEALS[Place.FORTRESS][0].price)
                line = say("You may hire a retainer now: {price}", price=price)
                steps.append(CardStep("fortress", line))
            case cards.Lay(Place.FAIR):
                steps.append(CardStep("fair", say("You may trade here now")))
            case cards.Lay(Place.WINDFALL):
                steps.append(CardStep("windfall", say("Your turn ends, with no building")))
            case cards.Lay(Place.RIVER) | cards.LayRiverHere():
                steps.append(CardStep("river", lesson_text(tr, Lesson.RIVER, rules).body[0]))
    return steps


def roll_text(tr: Translator, card: Card, face: int, rules: HouseRules) -> RollText | None:
    """Returns what a roll means on this card, if the card is sure to call for one."""
    for effect in _parts(card):
        if isinstance(effect, cards.ByDie):
            return RollText(effect_lines(tr, effect.outcome(face)))
        if isinstance(effect, cards.Threat):
            return _threat(tr, effect, face, rules)
    return None


def _parts(card: Card) -> tuple[cards.Effect, ...]:
    return card.effect.steps if isinstance(card.effect, cards.Series) else (card.effect,)


def _threat(tr: Translator, threat: cards.Threat, face: int, rules: HouseRules) -> RollText:
    say = tr.say
    death = (
        CardStep("chapel", say("Lay a chapel on this cell")),
        CardStep("home", say("Return your figure to its arch")),
        CardStep("figure", say("Give up a monk, unless he is your last")),
        CardStep("book", say("Take a life. It is worth a point")),
    )
    if face in threat.death:
        helper = CardStep("bogatyr", say("Have a helper? Give him up, and be safe. If not:"))
        return RollText((say("Mortal danger!"),), (helper, *death))
    if face not in threat.ransom:
        return RollText((say("The trouble has passed"),))
    ransom = [CardStep("loss", say("Give 1 bread, wax, salt or silver"))]
    ransom += [CardStep("gain-rumour", say("Or give 1 rumour"))] if rules.rumour_ransom else []
    ransom.append(CardStep("bogatyr", say("Or give up a helper")))
    if threat.death and rules.martyrdom == "choice":
        ransom += [CardStep("threat", say("If you can't or won't, you perish:")), *death]
    else:
        ransom.append(CardStep("onward", say("Nothing to give? Then go free")))
    return RollText((say("They want a ransom"),), tuple(ransom))
