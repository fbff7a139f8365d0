"""The open question, and each answer with its price and gain."""

from dataclasses import dataclass

from sobory_pi.game.actions import PASS, PERISH, STAY, parse_action
from sobory_pi.game.board import Cell, Place
from sobory_pi.game.cards import Gain, Lose, Nothing, Offer
from sobory_pi.game.choices import option_named
from sobory_pi.game.prices import BUILDINGS, BUILDINGS_TO_END, Deal
from sobory_pi.game.rules import apply
from sobory_pi.game.state import Ask, Game
from sobory_pi.game.things import HELPERS
from sobory_pi.game.visits import deal_named
from sobory_pi.table.bearings import Direction, cell_of, direction, seen_from
from sobory_pi.table.wording.holdings import martyrdom, next_need
from sobory_pi.text.cards import card_picture, effect_picture, own_words
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.effects import capitalised, effect_lines, effect_phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.places import prospect, terms
from sobory_pi.text.translator import Translator, tally

ROLL = "roll"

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
_VISITS = {
    "harvest": (phrase("harvest?"), phrase("Harvest")),
    "hire": (phrase("hire?"), phrase("Hire")),
    "seek": (phrase("ask?"), phrase("Ask")),
    "petition": (phrase("ask?"), phrase("Ask")),
    "recruit": (phrase("recruit?"), phrase("Recruit")),
    "trade": (phrase("trade?"), phrase("Trade")),
}
_DIRECTIONS = {
    Direction.UP: phrase("Ahead"),
    Direction.RIGHT: phrase("Right"),
    Direction.DOWN: phrase("Back"),
    Direction.LEFT: phrase("Left"),
}


@dataclass(frozen=True)
class Choice:
    label: str
    """One line, with the price and gain in signs."""
    picture: str
    detail: tuple[str, ...]


def heading(tr: Translator, game: Game) -> str:
    """Whose turn it is, and what is asked."""
    if game.ask is Ask.VISIT:
        asked = _VISITS[game.legal[0].partition(" ")[0]][0]
    elif game.legal == (STAY,):
        asked = phrase("no move")
    else:
        asked = _QUESTIONS[game.ask]
    return f"{tr.player(game.player.colour)}: {tr.say(asked)}"


def describe(tr: Translator, game: Game, action: str) -> Choice:
    if action == PASS:
        return _pass(tr, game)
    if cell := cell_of(game, action):
        return _on_cell(tr, game, cell)
    if game.ask is Ask.VISIT:
        return _deal(tr, game, deal_named(game, action))
    if game.ask is Ask.TEXT:
        advice = tr.say("Play it, then correct from the menu")
        return Choice(tr.say("Done"), "scroll", (*own_words(tr, game.card), advice))
    if game.ask in (Ask.CHOOSE, Ask.OFFER, Ask.GAIN, Ask.LOSE):
        return _option(tr, game, action)
    if game.ask is Ask.THREAT:
        return _loss(tr, game, action)
    return _build(tr, game) if game.ask is Ask.BUILD else _roll(tr, game)


def ending(tr: Translator, game: Game) -> tuple[str, ...]:
    """A warning, if the open question is whether to build what ends the game."""
    if game.ask is not Ask.BUILD or game.player.buildings + 1 < BUILDINGS_TO_END[game.rules.goal]:
        return ()
    ended = game.copy()
    apply(ended, "build")
    wins = game.player.colour in ended.winners
    return (tr.say("Ends it: you win!") if wins else tr.say("Ends it: you lose!"),)


def _on_cell(tr: Translator, game: Game, cell: Cell) -> Choice:
    if game.ask is Ask.PLACE:
        hint = tr.say("Hold {prev} or {next} to jump a row")
        return Choice(tr.say("River on {cell}", cell=cell), "river", (hint,))
    if game.ask is Ask.CLEAR:
        hint = tr.say("This cell becomes unexplored land again")
        return Choice(tr.say("Clear {cell}", cell=cell), "windfall", (hint,))
    return _stay(tr, game) if cell == game.player.cell else _move(tr, game, cell)


def _move(tr: Translator, game: Game, cell: Cell) -> Choice:
    place = game.place_at(cell)
    name = tr.place(place)
    where = f"{cell} {ICON['card']}" if place is Place.LAND else name
    if place not in (Place.LAND, Place.ARCH):
        name = f"{name}, {cell}"
    detail = name, prospect(tr, game, cell), next_need(tr, game, game.player)
    return Choice(f"{_way_to(tr, game, cell)}: {where}", str(place), detail)


def _way_to(tr: Translator, game: Game, cell: Cell) -> str:
    board, seat, start = game.board, game.player.colour, game.player.cell
    way = direction(board, seat, start, cell)
    abreast = sorted(
        (near for near in board.neighbours[start] if direction(board, seat, start, near) is way),
        key=lambda near: seen_from(board, seat, near),
    )
    # A wide arch opens onto several cells ahead.
    if way is Direction.UP and len(abreast) > 1 and cell in (abreast[0], abreast[-1]):
        side = tr.say("Ahead left") if cell == abreast[0] else tr.say("Ahead right")
        return f"{ICON[way]} {side}"
    return f"{ICON[way]} {tr.say(_DIRECTIONS[way])}"


def _stay(tr: Translator, game: Game) -> Choice:
    player = game.player
    place, need = game.place_at(player.cell), next_need(tr, game, player)
    if player.must_wait:
        return Choice(tr.say("Wait"), "storm", (tr.say("You miss this move"), need))
    if place is Place.ARCH:
        detail = tr.place(place), prospect(tr, game, player.cell), need
    elif player.river_paid:
        detail = tr.place(place), tr.say("Stay on the river"), need
    else:
        detail = tr.place(place), tr.say("No way is open"), need
    return Choice(tr.say("Stay"), str(place), detail)


def _deal(tr: Translator, game: Game, deal: Deal) -> Choice:
    place = game.place_at(game.player.cell)
    verb = tr.say(_VISITS[deal.action.partition(" ")[0]][1])
    gain = f"+{tr.amount(deal.amount, deal.gives)}"
    if deal.needs_even_roll:
        gain = tr.say("On an even roll: {gain}", gain=gain)
    price = tr.costs(deal.price) or tr.say("It costs nothing")
    return Choice(f"{verb} {terms(deal)}", str(place), (tr.place(place), price, gain))


def _loss(tr: Translator, game: Game, action: str) -> Choice:
    assert game.card is not None
    if action == PERISH:
        label = " ".join((tr.say("Perish"), martyrdom(game.player)))
        detail = tr.say("A life is worth a point, but the figure goes back to its arch")
        return Choice(label, "chapel", (detail,))
    thing = parse_action(action).thing
    verb = tr.say("Call for help") if thing in HELPERS else tr.say("Pay ransom")
    outcome = tr.card(game.card), f"−{tr.amount(1, thing)}", tr.say("You come to no harm")
    return Choice(f"{verb} −1{ICON[thing]}", card_picture(game.card), outcome)


def _option(tr: Translator, game: Game, action: str) -> Choice:
    effect = option_named(game, action)
    label = effect_phrase(tr, effect, in_icons=not isinstance(effect, Gain | Lose))
    if isinstance(effect, Offer):
        gains = () if effect.reward == Nothing() else effect_lines(tr, effect.reward)
        label = tr.say("Pay {terms}", terms=label.removeprefix("−"))
        detail = tr.costs(effect.price), *gains
    else:
        detail = effect_lines(tr, effect)
    if game.ask in (Ask.GAIN, Ask.LOSE):
        detail = *detail, next_need(tr, game, game.player)
    return Choice(capitalised(label), effect_picture(effect), (*_title(tr, game), *detail))


def _title(tr: Translator, game: Game) -> list[str]:
    return [tr.card(game.card)] if game.card else []


def _build(tr: Translator, game: Game) -> Choice:
    built = game.player.buildings + 1
    building = BUILDINGS[built - 1]
    label = f"{tr.building(building)} {tally(building.price)}{ICON['gives']}{ICON['building']}"
    detail = tr.building(building), *(ending(tr, game) or [f"+{tr.points(1)}"])
    return Choice(label, f"monastery-{built}", detail)


def _roll(tr: Translator, game: Game) -> Choice:
    label = tr.say("Roll the die {die}")
    if game.ask is Ask.CARD:
        return Choice(tr.say("Draw a card {card}"), "card-back", (tr.place(Place.LAND),))
    if game.deal:
        gain = f"+{tr.amount(game.deal.amount, game.deal.gives)}"
        return Choice(label, "dice", (tr.say("On an even roll: {gain}", gain=gain),))
    if game.card and game.effect:
        detail = tr.card(game.card), *effect_lines(tr, game.effect)
        return Choice(label, card_picture(game.card), detail)
    detail = tr.place(Place.RIVER), tr.say("Even: you go on"), tr.say("Odd: you stay")
    return Choice(label, "river", detail)


def _pass(tr: Translator, game: Game) -> Choice:
    player = game.player
    if game.ask is Ask.BUILD:
        later = tr.say("You can build on a later turn")
        return Choice(tr.say("Not now"), f"monastery-{player.buildings}", (later,))
    if game.ask is Ask.VISIT:
        place = game.place_at(player.cell)
        detail = tr.place(place), tr.say("Keep what you have"), next_need(tr, game, player)
        return Choice(tr.say("No, thank you"), str(place), detail)
    if game.ask is Ask.OFFER:
        kept = *_title(tr, game), tr.say("Keep what you have"), next_need(tr, game, player)
        return Choice(tr.say("No, thank you"), "scales", kept)
    picture = "river" if game.ask is Ask.PLACE else "windfall"
    return Choice(tr.say("No, thank you"), picture, (tr.say("The board stays as it is"),))
