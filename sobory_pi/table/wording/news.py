"""What has just happened, and what the players must do about it on the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from sobory_pi.game.actions import (
    LAST_ROUND,
    OTHER_CARD,
    PASS,
    PERISH,
    STAY,
    is_chance,
    is_correction,
    is_intervention,
)
from sobory_pi.game.board import Cell
from sobory_pi.game.cards import Card, Gain, Lose, Nothing, Text
from sobory_pi.game.corrections import read_correction
from sobory_pi.game.events import (
    Built,
    Cleared,
    Drew,
    Gained,
    Laid,
    Lost,
    Rolled,
    RollOutcome,
    SentBack,
)
from sobory_pi.game.match import Step
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import Colour
from sobory_pi.table.scene import Animation
from sobory_pi.table.wording.corrections import corrected, corrected_cells, lay_errand
from sobory_pi.table.wording.holdings import martyrdom
from sobory_pi.table.wording.outcomes import consequences, go_back, in_store, why_unchanged
from sobory_pi.text.cards import card_effect, card_picture, own_words
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import capitalised, effect_lines
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import why_nothing
from sobory_pi.text.translator import Translator

OUTCOMES = {
    RollOutcome.GRANTED: phrase("Even: good luck!"),
    RollOutcome.REFUSED: phrase("Odd: no luck this time"),
    RollOutcome.CROSSES: phrase("Even: you go on"),
    RollOutcome.HELD_BY_RIVER: phrase("Odd: stay on the river"),
    RollOutcome.HARMLESS: phrase("You come to no harm"),
    RollOutcome.NOTHING_TO_TAKE: phrase("You have nothing that they could take"),
    RollOutcome.RANSOM: phrase("They want a ransom"),
    RollOutcome.DEATH: phrase("Mortal danger!"),
}


@dataclass(frozen=True)
class News:
    actor: Colour | None
    """Whose news it is, unless it is everybody's or the headline says."""
    picture: str
    headline: str
    lines: tuple[str, ...] = ()
    animation: Animation | None = None
    cells: tuple[Cell, ...] = ()
    """Where a token or a figure must be put or lifted."""


def news_lines(tr: Translator, news: News, on_turn: Colour | None) -> tuple[str, ...]:
    """Names whose news it is, once the turn has passed on."""
    if news.actor is None or news.actor is on_turn:
        return capitalised(news.headline), *news.lines
    return f"{tr.name(news.actor)}: {news.headline}", *news.lines


def latest_news(tr: Translator, steps: Sequence[Step]) -> News | None:
    return news_of(tr, steps[-1]) if steps else None


def news_of(tr: Translator, step: Step) -> News | None:
    """None for an action that speaks for itself."""
    if is_intervention(step.action):
        return _intervention(tr, step)
    actor, events = step.before.player.colour, step.after.events
    cells = tuple(event.cell for event in events if isinstance(event, Laid | Cleared | SentBack))
    match events:
        case [Drew(card), *_]:
            lines = _card_lines(tr, step, card)
            return News(actor, card_picture(card), tr.card(card), lines, Animation.FLIP, cells)
        case [Rolled(face, outcome), *_]:
            lines = _roll_lines(tr, step, outcome)
            headline = tr.say("rolled {face}", face=face)
            return News(actor, f"die-{face}", headline, lines, Animation.TUMBLE)
        case [*_, Built(building)]:
            picture = f"monastery-{step.after.player_of(actor).buildings}"
            lines = (f"+{tr.points(1)}",)
            return News(actor, picture, tr.building(building), lines, Animation.RISE)
        case [_, *_]:
            return _deed(tr, step, cells)
    return None if is_chance(step.action) else _empty_visit(tr, step)


def taken_back(tr: Translator, undone: Game, game: Game) -> News:
    """How to put the board back as it was."""
    errands: list[tuple[Cell, str]] = []
    for cell in undone.tokens.keys() - game.tokens.keys():
        errands.append((cell, tr.say("Take the token off {cell}", cell=cell)))
    for cell in game.tokens.keys() - undone.tokens.keys():
        errands.append((cell, lay_errand(tr, game.tokens[cell], cell)))
    for player in game.playing:
        then = undone.player_of(player.colour)
        if then.left or then.cell != player.cell:
            errands.append((player.cell, f"{ICON[player.colour]} {go_back(tr, player.cell)}"))
    lines, cells = tuple(line for _, line in errands), tuple(cell for cell, _ in errands)
    return News(None, "undo", tr.say("Taken back"), lines, cells=cells)


def _outlook(tr: Translator, step: Step) -> tuple[str, ...]:
    return *consequences(tr, step.after), *in_store(tr, step.after)


def _card_lines(tr: Translator, step: Step, card: Card) -> tuple[str, ...]:
    match card.effect, step.after.events[1:]:
        case Text(), _:
            return card_effect(tr, card)
        case Gain() | Lose(), [Gained(0) | Lost(0) as event]:
            lines = *effect_lines(tr, card.effect), why_unchanged(tr, event)
        case _:
            lines = _outlook(tr, step) or effect_lines(tr, Nothing())
    return *lines, *own_words(tr, card)


def _roll_lines(tr: Translator, step: Step, outcome: RollOutcome) -> tuple[str, ...]:
    if outcome is RollOutcome.AS_THE_CARD_SAYS:
        return _outlook(tr, step) or effect_lines(tr, Nothing())
    after = step.after
    penniless = outcome is RollOutcome.RANSOM and not any(a.startswith("pay ") for a in after.legal)
    why = [tr.say("There is nothing to pay with")] if penniless else []
    return tr.say(OUTCOMES[outcome]), *why, *_outlook(tr, step)


def _deed(tr: Translator, step: Step, cells: tuple[Cell, ...]) -> News:
    """A decision that changed supplies or the board, with no card or die."""
    before, lines = step.before, _outlook(tr, step)
    if step.action == PERISH:
        # Five things to say in three lines, so the supplies go in signs.
        death = tr.say("{name} dies", name=tr.name(before.player.colour))
        return News(None, "chapel", f"{death} {martyrdom(before.player)}", lines[1:], cells=cells)
    if (before.ask is Ask.VISIT and step.action != PASS) or before.card is None:
        place = before.place_at(before.player.cell)
        picture, headline = str(place), tr.place(place)
    else:
        picture, headline = card_picture(before.card), tr.card(before.card)
    return News(before.player.colour, picture, headline, lines, cells=cells)


def _empty_visit(tr: Translator, step: Step) -> News | None:
    before, after = step.before, step.after
    if before.ask is not Ask.MOVE or (step.action == STAY and before.player.must_wait):
        return None
    cell = after.player_of(before.player.colour).cell
    if cell == before.player.cell and cell != before.player.arch:
        return None
    place, reason = before.place_at(cell), why_nothing(tr, before, cell)
    return News(before.player.colour, str(place), tr.place(place), (reason,)) if reason else None


def _intervention(tr: Translator, step: Step) -> News:
    if is_correction(step.action):
        correction = read_correction(step.before, step.action)
        lines = corrected(tr, step.before, correction), *consequences(tr, step.after)
        return News(None, "quill", tr.say("Corrected"), lines, cells=corrected_cells(correction))
    if step.action == OTHER_CARD:
        advice = tr.say("Play it, then correct from the menu")
        return News(None, "card-back", tr.say("Another card"), (advice,))
    if step.action == LAST_ROUND:
        last = tr.name(step.after.playing[-1].colour)
        ending = tr.say("{name} plays last, then we count the score", name=last)
        return News(None, "moon", tr.say("Last round"), (ending,))
    leaver = Colour(step.action.removeprefix("leave "))
    lift = tr.say("Take the figure off the board")
    return News(None, "arch", tr.say("{name} leaves", name=tr.name(leaver)), (lift,))
