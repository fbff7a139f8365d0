"""Corrections, which change the position when it disagrees with the printed board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeVar, assert_never

from sobory_pi.errors import RulesError, quoted, suggest
from sobory_pi.game.actions import Verb, format_action, parse_action
from sobory_pi.game.board import Cell, Place, Token
from sobory_pi.game.laying import OWNED, cuts_off, free_land
from sobory_pi.game.prices import BUILDINGS_TO_END
from sobory_pi.game.state import Game, Player
from sobory_pi.game.things import CAPS, Colour, Thing

BUILT: Final = "buildings"
Counted = Thing | Literal["buildings"]
COUNTED: tuple[Counted, ...] = (*Thing, BUILT)
LARGEST_RISE = 99
Word = TypeVar("Word", bound=str)

_UNOWNED = (Place.FORTRESS, Place.FAIR, Place.RIVER, Place.WINDFALL, Place.CHAPEL)


@dataclass(frozen=True)
class SetAmount:
    """The correction that sets how much of a thing, or how many buildings, a player has."""

    colour: Colour
    what: Counted
    amount: int

    def __str__(self) -> str:
        return format_action(Verb.CORRECT, self.colour, self.what, self.amount)


@dataclass(frozen=True)
class PutFigure:
    """The correction that puts a player's figure on a cell."""

    colour: Colour
    cell: Cell

    def __str__(self) -> str:
        return format_action(Verb.CORRECT, self.colour, "cell", self.cell)


@dataclass(frozen=True)
class LayToken:
    """The correction that lays a token on a cell."""

    token: Token
    cell: Cell

    def __str__(self) -> str:
        return format_action(Verb.CORRECT, "lay", self.token, self.cell)


@dataclass(frozen=True)
class LiftToken:
    """The correction that takes the token off a cell."""

    cell: Cell

    def __str__(self) -> str:
        return format_action(Verb.CORRECT, "lift", self.cell)


Correction = SetAmount | PutFigure | LayToken | LiftToken
"""A change to the position. Its `str` is the action."""


def amount_of(player: Player, what: Counted) -> int:
    return player.holds[what] if isinstance(what, Thing) else player.buildings


def amounts_for(game: Game, colour: Colour, what: Counted) -> range:
    """The amounts that can be set, the present one among them. The last building must be built."""
    if not isinstance(what, Thing):
        return range(BUILDINGS_TO_END[game.rules.goal])
    most = CAPS.get(what, game.player_of(colour).holds[what] + LARGEST_RISE)
    return range(1 if what is Thing.MONK else 0, most + 1)


def cells_for_figure(game: Game, colour: Colour) -> list[Cell]:
    return game.open_to(game.player_of(colour), game.board.places)


def tokens_to_lay(game: Game) -> list[Token]:
    owned = [Token(place, player.colour) for place in OWNED for player in game.players]
    return [*owned, *map(Token, _UNOWNED)]


def cells_for_token(game: Game, token: Token) -> list[Cell]:
    if token.place is Place.WINDFALL:
        return [cell for cell in free_land(game) if not cuts_off(game, cell)]
    return [cell for cell in game.board.land if cell not in game.tokens]


def cells_to_lift(game: Game) -> list[Cell]:
    return [cell for cell in game.board.land if cell in game.tokens]


def read_correction(game: Game, action: str) -> Correction:
    """The correction that an action spells. Raises `RulesError` unless this game allows it."""
    try:
        return _checked(game, parse_action(action).argument.split(" "))
    except RulesError as error:
        raise RulesError(f"{quoted(action)} is not possible now: {error}") from None


def correct(game: Game, correction: Correction) -> None:
    match correction:
        case SetAmount(colour, Thing() as thing, amount):
            game.player_of(colour).holds[thing] = amount
        case SetAmount(colour, _, amount):
            game.player_of(colour).buildings = amount
        case PutFigure(colour, cell):
            game.player_of(colour).cell = cell
        case LayToken(token, cell):
            game.tokens[cell] = token
        case LiftToken(cell):
            del game.tokens[cell]
        case _:
            assert_never(correction)


def _checked(game: Game, words: list[str]) -> Correction:
    colours = [player.colour for player in game.playing]
    match words:
        case ["lift" | "lay", *_] | [_, "cell", _] if not game.board.has_map:
            raise RulesError("a game with no map has no cells. Only amounts can be corrected.")
        case ["lift", cell]:
            return LiftToken(_among(cell, cells_to_lift(game), "holds no token"))
        case ["lay", *named, cell]:
            tokens = {str(token): token for token in tokens_to_lay(game)}
            token = tokens[_among(" ".join(named), list(tokens), "is no token of this game")]
            return LayToken(token, _among(cell, cells_for_token(game, token), "can't take it"))
        case [who, "cell", cell]:
            colour = _among(who, colours, "is not playing")
            return PutFigure(colour, _among(cell, cells_for_figure(game, colour), "is not free"))
        case [who, name, number]:
            colour = _among(who, colours, "is not playing")
            what = _among(name, COUNTED, "is not counted")
            amounts = amounts_for(game, colour, what)
            if not re.fullmatch(r"0|[1-9][0-9]{0,8}", number) or int(number) not in amounts:
                raise RulesError(f"the number must be from {amounts[0]} to {amounts[-1]}.")
            return SetAmount(colour, what, int(number))
    raise RulesError(
        "it is no correction. These are: "
        "correct red bread 2, correct red cell b3, correct lay village red b3, correct lift b3."
    )


def _among(word: str, allowed: Sequence[Word], fault: str) -> Word:
    if word not in allowed:
        cure = suggest(word, allowed) if allowed else "Nor will any other do."
        raise RulesError(f"{quoted(word)} {fault}. {cure}")
    return next(option for option in allowed if option == word)
