"""Reads what follows a verb, which may be a list: `gain 1 bread, 2 wax and an icon`."""

import re
from collections.abc import Callable
from typing import TypeVar

from sobory_pi.editions.effect_reader import WordReader
from sobory_pi.editions.effect_spellings import NOUNS
from sobory_pi.editions.effect_ukrainian import ACCUSATIVES
from sobory_pi.game import cards
from sobory_pi.game.board import Place
from sobory_pi.game.cards import TOKENS, Effect
from sobory_pi.game.things import SUPPLIES, Kind, Thing

LARGEST_AMOUNT = 999
MOST_REPEATS = 9
"""The most moves to miss, and the most things to pick one at a time."""
PAYABLE = tuple(thing for thing in Thing if thing is not Thing.MONK)
_YOUR = re.compile(r"\b(your|ваш|тв[оі]|св[оі])")

Item = TypeVar("Item")
Price = dict[Thing, int]


def joined(kind: type[cards.Series | cards.Either], effects: list[Effect]) -> Effect:
    """Returns a series or a choice that holds none of its own kind, or else the only effect."""
    parts = [p for one in effects for p in (cards.parts(one) if isinstance(one, kind) else [one])]
    return kind(tuple(parts)) if len(parts) > 1 else parts[0]


def read_gains(words: WordReader) -> Effect:
    return _effects(words, _gain, _is_a_thing_ahead)


def read_losses(words: WordReader) -> Effect:
    return _effects(words, _loss, _is_a_thing_ahead)


def read_tokens(words: WordReader) -> Effect:
    return _effects(words, _token, _is_a_token_ahead)


def read_prices(words: WordReader) -> list[Price]:
    """Returns one price, or several of which the player may pay any one."""
    items, is_choice = _items(words, _part_of_price, _is_a_thing_ahead)
    return [dict([item]) for item in items] if is_choice else [dict(items)]


def _effects(
    words: WordReader,
    read: Callable[[WordReader, list[Effect]], Effect],
    goes_on: Callable[[WordReader], bool],
) -> Effect:
    effects, is_choice = _items(words, read, goes_on)
    return joined(cards.Either if is_choice else cards.Series, effects)


def _items(
    words: WordReader,
    read: Callable[[WordReader, list[Item]], Item],
    goes_on: Callable[[WordReader], bool],
) -> tuple[list[Item], bool]:
    """Returns a list's items, and whether it is a choice. Commas mean what its last joint does."""
    items, joints = [read(words, [])], list[str]()
    while words.peek() in ("and", "or", "then") and goes_on(words):
        if words.spelling.lower() in ("but", "але"):
            words.fail("effect.exception", ahead=2)
        joints.append("," if words.spelling == "," else words.peek())
        if "or" in joints and (joints[-1] != "or" or not {*joints} <= {",", "or"}):
            words.fail("effect.unclear_list", ahead=3)
        words.take(words.peek())
        items.append(read(words, items))
    return items, "or" in joints


def _is_a_thing_ahead(words: WordReader) -> bool:
    word = words.peek(1)
    return word in (*NOUNS, "any", "all") or (word[0].isdigit() and not word.endswith(":"))


def _is_a_token_ahead(words: WordReader) -> bool:
    return words.peek(1) in TOKENS


def _gain(words: WordReader, earlier: list[Effect]) -> Effect:
    _refuse_unclear_amount(words, earlier)
    # "It takes 2 of your bread" has a verb of gaining.
    gaps = (0, 1) if words.peek()[0].isdigit() else (0,)
    if any(_YOUR.search(words.skipped_before(ahead)) for ahead in gaps):
        words.fail("effect.gain_or_lose", ahead=2)
    return _amount_of(words, cards.Gain, cards.GainAny)


def _loss(words: WordReader, earlier: list[Effect]) -> Effect:
    _refuse_unclear_amount(words, earlier)
    noun = words.peek(1) if words.peek()[0].isdigit() or words.peek() == "all" else words.peek()
    if noun == "move":
        return read_wait(words)
    if noun == "building":
        if not words.take("1") and words.peek() != "building":
            words.fail("effect.many_buildings", ahead=2)
        words.take("building")
        return cards.LoseBuilding()
    shares_all = earlier and isinstance(earlier[-1], cards.LoseAll) and _lacks_an_amount(words)
    if words.take("all") or shares_all:
        known: list[Thing | Kind] = [*Thing, *Kind]
        return cards.LoseAll(words.one_of(known, "effect.unknown_supply"))
    # "Lose your goods" may be one of them or all.
    if _lacks_an_amount(words) and _YOUR.search(words.skipped_before(0)):
        words.fail("effect.unclear_amount", word=words.spelling)
    return _amount_of(words, cards.Lose, cards.LoseAny)


def read_wait(words: WordReader) -> Effect:
    moves = words.amount(MOST_REPEATS)
    words.take("move")
    return cards.Wait(moves)


def _amount_of(
    words: WordReader,
    named: type[cards.Gain | cards.Lose],
    picked: type[cards.GainAny | cards.LoseAny],
) -> Effect:
    words.take("any")
    ahead = {words.peek(), words.peek(1) if words.peek()[0].isdigit() else ""}
    if not ahead & {"any", *Kind}:
        amount = words.amount(LARGEST_AMOUNT)
        return named(amount, words.one_of(list(Thing), "effect.unknown_supply"))
    amount = words.amount(MOST_REPEATS)
    words.take("any")
    return picked(amount, words.one_of(list(Kind), "effect.unknown_kind"))


def _lacks_an_amount(words: WordReader) -> bool:
    """Whether a noun is next that doesn't say how many, as "wax" and "icons" don't."""
    noun = words.peek()
    if noun not in (*Thing, *Kind):
        return False
    what = Kind(noun) if noun in list(Kind) else Thing(noun)
    singulars = (noun, ACCUSATIVES[what].one, "ікону", "ченця", "товар")
    return what in SUPPLIES or words.spelling.lower() not in singulars


def _refuse_unclear_amount(words: WordReader, earlier: list[Effect]) -> None:
    """Refuses "2 bread and wax", which may be one wax or two."""
    if earlier and getattr(earlier[-1], "amount", 1) > 1 and _lacks_an_amount(words):
        words.fail("effect.unclear_amount", word=words.spelling)


def _token(words: WordReader, earlier: list[Effect]) -> Effect:
    is_here = words.take("here")
    words.take("1")
    place = words.one_of(TOKENS, "effect.unknown_token")
    is_here |= words.take("here")
    # "Here" may be meant for the whole list, and it changes where a river goes.
    has_river = place is Place.RIVER or cards.Lay(Place.RIVER) in earlier
    if earlier and has_river:
        words.fail("effect.river_in_list", ahead=0)
    if place is not Place.RIVER:
        return cards.Lay(place)
    if is_here:
        return cards.LayRiverHere()
    words.take("anywhere")
    return cards.Lay(place)


def _part_of_price(words: WordReader, earlier: list[tuple[Thing, int]]) -> tuple[Thing, int]:
    amount = words.amount(LARGEST_AMOUNT)
    spelling, thing = words.spelling, words.one_of(PAYABLE, "effect.unpayable")
    if thing in dict(earlier):
        words.fail("effect.repeated_price", ahead=0, thing=spelling)
    return thing, amount
