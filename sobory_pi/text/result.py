"""Words for what has just happened, and for what the players must do about it on the board."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from sobory_pi.announcements import result as causes
from sobory_pi.announcements.instructions import (
    FigureToLift,
    FigureToMove,
    Instruction,
    TokenToLay,
    TokenToLift,
)
from sobory_pi.announcements.result import Consequence, Result
from sobory_pi.game import corrections
from sobory_pi.game.board import arch_of
from sobory_pi.game.cards import Card, Gain, Lose, Nothing, Text, Wait
from sobory_pi.game.events import Delayed, Gained, Lost, NoEffect, Razed, RollOutcome
from sobory_pi.game.things import Colour, Thing
from sobory_pi.text.cards import card_effect, card_picture, own_words, threat_outcome
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import afterwards, capitalised, effect_lines, why_no_effect
from sobory_pi.text.holdings import martyrdom
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import prospect_line
from sobory_pi.text.translator import Translator

_ROLL_OUTCOMES = {
    RollOutcome.GRANTED: phrase("Even: good luck!"),
    RollOutcome.REFUSED: phrase("Odd: no luck this time"),
    RollOutcome.CROSSES: phrase("Even: you go on"),
    RollOutcome.HELD_BY_RIVER: phrase("Odd: stay on the river"),
    RollOutcome.HARMLESS: phrase("You come to no harm"),
    RollOutcome.NOTHING_TO_TAKE: phrase("You have nothing that they could take"),
    RollOutcome.RANSOM: phrase("They want a ransom"),
    RollOutcome.DEATH: phrase("Mortal danger!"),
}


class ResultText(NamedTuple):
    """A result in words."""

    seat: Colour | None
    """Whom to name beside the headline. None if that says it, or if it concerns everybody."""
    picture: str
    headline: str
    lines: tuple[str, ...]


def result_text(tr: Translator, result: Result) -> ResultText:  # noqa: C901 - a case for each cause
    say, seat, cause = tr.say, result.seat, result.cause
    name = tr.name(seat) if seat else ""
    match cause:
        case causes.CardDrawn(card):
            return ResultText(seat, card_picture(card), tr.card(card), _card(tr, result, card))
        case causes.DieRolled(face):
            headline = say("rolled {face}", face=face)
            return ResultText(seat, f"die-{face}", headline, _roll(tr, result, cause))
        case causes.CardShown(card):
            return ResultText(None, card_picture(card), tr.card(card), card_effect(tr, card))
        case causes.DieShown(face, card):
            headline = say(phrase("{face}: odd") if face % 2 else phrase("{face}: even"), face=face)
            lines = threat_outcome(tr, card, face) if card else ()
            return ResultText(None, f"die-{face}", headline, lines)
        case causes.BuildingRaised(building, count):
            point = f"+{tr.points(1)}"
            return ResultText(seat, f"monastery-{count}", tr.building(building), (point,))
        case causes.Perished(loses_monk):
            # There are five things to say in three lines, so the supplies go in icons.
            headline = say("{name} dies", name=name) + " " + martyrdom(loses_monk)
            return ResultText(None, "chapel", headline, _others(tr, result.consequences))
        case causes.Visited(place):
            return ResultText(seat, str(place), tr.place(place), _outcome(tr, result))
        case causes.CardAnswered(card):
            return ResultText(seat, card_picture(card), tr.card(card), _outcome(tr, result))
        case causes.VisitImpossible(prospect):
            place = prospect.place
            return ResultText(seat, str(place), tr.place(place), (prospect_line(tr, prospect),))
        case causes.TakenBack():
            lines = tuple(_with_seat(tr, each) for each in result.instructions)
            return ResultText(None, "undo", say("Taken back"), lines)
        case causes.Corrected(correction):
            # The correction's own line gives its instruction, which is the first consequence.
            rest = result.consequences[not isinstance(correction, corrections.SetAmount) :]
            lines = correction_line(tr, cause), *_changes(tr, rest), *_others(tr, rest)
            return ResultText(None, "quill", say("Corrected"), lines)
        case causes.OtherCardDrawn():
            advice = say("Play it, then correct from the menu")
            return ResultText(None, "card-back", say("Another card"), (advice,))
        case causes.LastRoundCalled(last):
            ending = say("{name} plays last, then we count the score", name=tr.name(last))
            return ResultText(None, "moon", say("Last round"), (ending,))
        case causes.PlayerLeft():
            return ResultText(None, "arch", say("{name} leaves", name=name), _outcome(tr, result))
    assert_never(cause)


def result_lines(
    tr: Translator, text: ResultText, on_turn: Colour | None = None
) -> tuple[str, ...]:
    """Returns the headline and the lines, naming whose result it is unless they are on turn."""
    if text.seat is None or text.seat is on_turn:
        return capitalised(text.headline), *text.lines
    return f"{tr.name(text.seat)}: {text.headline}", *text.lines


def instruction_line(tr: Translator, instruction: Instruction) -> str:
    match instruction:
        case TokenToLay(token, cell):
            return tr.say("Lay “{token}” on {cell}", token=tr.place(token.place), cell=cell)
        case TokenToLift(cell, cleared):
            if cleared:
                return tr.say("Take the windfall off {cell}", cell=cell)
            return tr.say("Take the token off {cell}", cell=cell)
        case FigureToMove(seat, cell):
            if cell == arch_of(seat):
                return tr.say("Figure back to its arch")
            return tr.say("Figure back to {cell}", cell=cell)
        case FigureToLift():
            return tr.say("Take the figure off the board")
    assert_never(instruction)


def figure_goes(tr: Translator, seat: Colour, cell: str) -> str:
    """Returns where a seat's figure belongs, to follow the player's name."""
    if cell == arch_of(seat):
        return tr.say("figure to its arch")
    return tr.say("figure to {cell}", cell=cell)


def correction_line(tr: Translator, corrected: causes.Corrected) -> str:
    correction = corrected.correction
    match correction:
        case corrections.SetAmount(seat, what, n):
            amount = tr.amount(n, what) if isinstance(what, Thing) else tr.buildings(n)
            change = tr.say("{amount}, not {was}", amount=amount, was=corrected.was)
            return f"{tr.name(seat)}: {change}"
        case corrections.PutFigure(seat, cell):
            return f"{tr.name(seat)}: {figure_goes(tr, seat, cell)}"
        case corrections.LayToken(token, cell):
            owner = f" ({tr.name(token.owner)})" if token.owner else ""
            return instruction_line(tr, TokenToLay(token, cell)) + owner
        case corrections.LiftToken(cell):
            return instruction_line(tr, TokenToLift(cell))
    assert_never(correction)


def change_phrase(tr: Translator, change: Gained | Lost) -> str:
    return ("+" if isinstance(change, Gained) else "−") + tr.amount(change.amount, change.thing)


def _with_seat(tr: Translator, instruction: Instruction) -> str:
    line = instruction_line(tr, instruction)
    return f"{ICON[instruction.seat]} {line}" if isinstance(instruction, FigureToMove) else line


def _card(tr: Translator, result: Result, card: Card) -> tuple[str, ...]:
    match card.effect, result.consequences:
        case Text(), _:
            return card_effect(tr, card)
        case Gain() | Lose(), [Gained(0) | Lost(0) as change]:
            lines = *effect_lines(tr, card.effect), _why_unchanged(tr, change)
        case _:
            lines = _outcome(tr, result) or effect_lines(tr, Nothing())
    return *lines, *own_words(tr, card)


def _roll(tr: Translator, result: Result, roll: causes.DieRolled) -> tuple[str, ...]:
    if roll.outcome is RollOutcome.AS_THE_CARD_SAYS:
        return _outcome(tr, result) or effect_lines(tr, Nothing())
    penniless = roll.outcome is RollOutcome.RANSOM and not roll.can_pay
    why = [tr.say("There is nothing to pay with")] if penniless else []
    return tr.say(_ROLL_OUTCOMES[roll.outcome]), *why, *_outcome(tr, result)


def _outcome(tr: Translator, result: Result) -> tuple[str, ...]:
    """Returns what came of it, and then what the card still holds."""
    return (
        *_changes(tr, result.consequences),
        *_others(tr, result.consequences),
        *(effect_lines(tr, result.open_effect) if result.open_effect else ()),
        *afterwards(tr, result.later_effects),
    )


def _changes(tr: Translator, consequences: Iterable[Consequence]) -> tuple[str, ...]:
    """Returns one line for all the supplies that changed, or none."""
    phrases = [
        change_phrase(tr, each)
        for each in consequences
        if isinstance(each, Gained | Lost) and each.amount
    ]
    return (", ".join(phrases),) if phrases else ()


def _others(tr: Translator, consequences: Iterable[Consequence]) -> tuple[str, ...]:
    """Returns a line for each consequence that is no change of supplies."""
    lines = []
    for each in consequences:
        match each:
            case Gained(amount, thing) | Lost(amount, thing):
                lines += [] if amount else [f"{ICON[thing]} {_why_unchanged(tr, each)}"]
            case Razed(building):
                lines.append(tr.say("You lose “{what}”", what=tr.building(building)))
            case Delayed(moves):
                lines += effect_lines(tr, Wait(moves))
            case NoEffect(effect):
                lines.append(why_no_effect(tr, effect))
            case _:
                lines.append(instruction_line(tr, each))
    return tuple(lines)


def _why_unchanged(tr: Translator, change: Gained | Lost) -> str:
    if isinstance(change, Gained):
        return tr.say("You can hold no more")
    if change.thing is Thing.MONK:
        return tr.say("Your last monk stays")
    return tr.say("You have none to lose")
