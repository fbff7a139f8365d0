"""Words for the open question and its answers."""

from typing import NamedTuple, assert_never

from sobory_pi.announcements import question as answers
from sobory_pi.announcements.question import Answer, Question
from sobory_pi.game.actions import STAY, Verb, parse_action
from sobory_pi.game.board import Place
from sobory_pi.game.cards import Effect, Gain, Lose, Nothing, Offer
from sobory_pi.game.prices import Deal
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import HELPERS, Thing
from sobory_pi.text.cards import card_effect, card_picture, effect_picture, own_words
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import capitalised, effect_lines, effect_phrase, offer_terms
from sobory_pi.text.holdings import martyrdom
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import prospect_line, terms
from sobory_pi.text.translator import Translator, tally

_QUESTIONS = {
    Ask.MOVE: phrase("where to?"),
    Ask.THREAT: phrase("what now?"),
    Ask.PLACE: phrase("river where?"),
    Ask.CLEAR: phrase("clear which?"),
    Ask.CHOOSE: phrase("which?"),
    Ask.OFFER: phrase("pay?"),
    Ask.GAIN: phrase("take what?"),
    Ask.LOSE: phrase("give what?"),
    Ask.TEXT: phrase("read it"),
    Ask.BUILD: phrase("build?"),
    Ask.DIE: phrase("roll!"),
    Ask.CARD: phrase("a card!"),
}
# Each visit's question, and the verb of its answer.
_VISITS: dict[Verb | None, tuple[str, str]] = {
    Verb.HARVEST: (phrase("harvest?"), phrase("Harvest")),
    Verb.HIRE: (phrase("hire?"), phrase("Hire")),
    Verb.SEEK: (phrase("ask?"), phrase("Ask")),
    Verb.PETITION: (phrase("ask?"), phrase("Ask")),
    Verb.RECRUIT: (phrase("recruit?"), phrase("Recruit")),
    Verb.TRADE: (phrase("trade?"), phrase("Trade")),
}


class AnswerText(NamedTuple):
    """An answer in words. An output may add where it happens and what the player still needs."""

    label: str
    """One line, with the price and gain in icons."""
    picture: str
    detail: tuple[str, ...] = ()


def question_words(tr: Translator, game: Game) -> str:
    """Returns what is asked in a word or two, to follow the player's name."""
    if game.ask is Ask.VISIT:
        asked = _VISITS[parse_action(game.legal[0]).verb][0]
    else:
        asked = phrase("no move") if game.legal == (STAY,) else _QUESTIONS[game.ask]
    return tr.say(asked)


def ending_warning(tr: Translator, question: Question) -> tuple[str, ...]:
    """Returns a warning, if the question is whether to build what ends the game."""
    if question.building_wins is None:
        return ()
    wins, loses = tr.say("Ends it: you win!"), tr.say("Ends it: you lose!")
    return (wins if question.building_wins else loses,)


def answer_text(tr: Translator, question: Question, answer: Answer) -> AnswerText:  # noqa: C901
    say = tr.say
    match answer:
        case answers.MoveAnswer(prospect):
            place = prospect.place
            return AnswerText(tr.place(place), str(place), (prospect_line(tr, prospect),))
        case answers.StayAnswer():
            return _stay(tr, answer)
        case answers.CellAnswer(cell, token):
            label = phrase("River on {cell}") if token is Place.RIVER else phrase("Clear {cell}")
            return AnswerText(say(label, cell=cell), str(token))
        case answers.DealAnswer(deal):
            label = f"{say(_VISITS[parse_action(deal.action).verb][1])} {terms(deal)}"
            price = tr.costs(deal.price) or say("It costs nothing")
            return AnswerText(label, str(question.place), (price, _gain(tr, deal)))
        case answers.LossAnswer(thing):
            return _loss(tr, question, thing)
        case answers.PerishAnswer(loses_monk):
            detail = say("A life is worth a point, but the figure goes back to its arch")
            return AnswerText(say("Perish") + " " + martyrdom(loses_monk), "chapel", (detail,))
        case answers.EffectAnswer(effect):
            return _effect(tr, question, effect)
        case answers.BuildAnswer(building):
            name = tr.building(building)
            label = f"{name} {tally(building.price)}{ICON['gives']}{ICON['building']}"
            gain = ending_warning(tr, question) or (f"+{tr.points(1)}",)
            return AnswerText(label, f"monastery-{question.buildings + 1}", (name, *gain))
        case answers.RollAnswer(face=face):
            picture, stakes = _stakes(tr, question, answer)
            if face is None:
                return AnswerText(say("Roll the die {die}"), picture, stakes)
            return AnswerText(say("It shows {face}", face=face), f"die-{face}", stakes)
        case answers.DrawAnswer():
            return AnswerText(say("Draw a card {card}"), "card-back")
        case answers.CardAnswer(card):
            if card:
                return AnswerText(tr.card(card), card_picture(card), card_effect(tr, card))
            detail = say("A card that is not listed. You will do as it says yourselves.")
            return AnswerText(say("Another card"), "card-back", (detail,))
        case answers.DoneAnswer():
            advice = say("Play it, then correct from the menu")
            return AnswerText(say("Done"), "scroll", (*own_words(tr, question.card), advice))
        case answers.PassAnswer():
            return _pass(tr, question)
    assert_never(answer)


def _stay(tr: Translator, answer: answers.StayAnswer) -> AnswerText:
    if answer.must_wait:
        return AnswerText(tr.say("Wait"), "storm", (tr.say("You miss this move"),))
    if answer.prospect.place is Place.ARCH:
        detail = prospect_line(tr, answer.prospect)
    else:
        detail = tr.say("Stay on the river") if answer.held_by_river else tr.say("No way is open")
    return AnswerText(tr.say("Stay"), str(answer.prospect.place), (detail,))


def _gain(tr: Translator, deal: Deal) -> str:
    gain = f"+{tr.amount(deal.amount, deal.gives)}"
    return tr.say("On an even roll: {gain}", gain=gain) if deal.needs_even_roll else gain


def _loss(tr: Translator, question: Question, thing: Thing) -> AnswerText:
    assert question.card is not None
    verb = tr.say("Call for help") if thing in HELPERS else tr.say("Pay ransom")
    detail = tr.card(question.card), f"−{tr.amount(1, thing)}", tr.say("You come to no harm")
    return AnswerText(f"{verb} −1{ICON[thing]}", card_picture(question.card), detail)


def _effect(tr: Translator, question: Question, effect: Effect) -> AnswerText:
    if isinstance(effect, Offer):
        label = tr.say("Pay {terms}", terms=offer_terms(tr, effect))
        gains = () if effect.reward == Nothing() else effect_lines(tr, effect.reward)
        detail = tr.costs(effect.price), *gains
    else:
        label = effect_phrase(tr, effect, in_icons=not isinstance(effect, Gain | Lose))
        detail = effect_lines(tr, effect)
    return AnswerText(capitalised(label), effect_picture(effect), (*_title(tr, question), *detail))


def _title(tr: Translator, question: Question) -> list[str]:
    return [tr.card(question.card)] if question.card else []


def _stakes(
    tr: Translator, question: Question, roll: answers.RollAnswer
) -> tuple[str, tuple[str, ...]]:
    """Returns a picture and lines for what the roll will decide."""
    if roll.deal:
        return "dice", (_gain(tr, roll.deal),)
    if question.card and roll.effect:
        return card_picture(question.card), (tr.card(question.card), *effect_lines(tr, roll.effect))
    return "river", (tr.say("Even: you go on"), tr.say("Odd: you stay"))


def _pass(tr: Translator, question: Question) -> AnswerText:
    decline, keep = tr.say("No, thank you"), tr.say("Keep what you have")
    if question.ask is Ask.BUILD:
        later = tr.say("You can build on a later turn")
        return AnswerText(tr.say("Not now"), f"monastery-{question.buildings}", (later,))
    if question.ask is Ask.VISIT:
        return AnswerText(decline, str(question.place), (keep,))
    if question.ask is Ask.OFFER:
        return AnswerText(decline, "scales", (*_title(tr, question), keep))
    picture = "river" if question.ask is Ask.PLACE else "windfall"
    return AnswerText(decline, picture, (tr.say("The board stays as it is"),))
