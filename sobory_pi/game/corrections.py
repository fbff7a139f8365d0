"""Putting the table's books right when they disagree with the cardboard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeVar

from sobory_pi.errors import RulesError, quoted, suggest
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
_FORMS = "correct red bread 2, correct red cell b3, correct lay village red b3, correct lift b3"


@dataclass(frozen=True)
class SetAmount:
    colour: Colour
    what: Counted
    amount: int

    def __str__(self) -> str:
        return f"correct {self.colour} {self.what} {self.amount}"


@dataclass(frozen=True)
class PutFigure:
    colour: Colour
    cell: Cell

    def __str__(self) -> str:
        return f"correct {self.colour} cell {self.cell}"


@dataclass(frozen=True)
class LayToken:
    token: Token
    cell: Cell

    def __str__(self) -> str:
        return f"correct lay {self.token} {self.cell}"


@dataclass(frozen=True)
class LiftToken:
    cell: Cell

    def __str__(self) -> str:
        return f"correct lift {self.cell}"


Correction = SetAmount | PutFigure | LayToken | LiftToken
"""Its `str` is the action."""


def amount_of(player: Player, what: Counted) -> int:
    return player.holds[what] if isinstance(what, Thing) else player.buildings


def amounts_for(game: Game, colour: Colour, what: Counted) -> range:
    """The present amount is among them. The building that ends the game can only be built."""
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
    """Refuses one that this game does not allow."""
    try:
        return _read(game, action.split(" ")[1:])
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


def _read(game: Game, words: list[str]) -> Correction:
    colours = [player.colour for player in game.playing]
    match words:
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
    raise RulesError(f"it is no correction. These are: {_FORMS}.")


def _among(word: str, allowed: Sequence[Word], fault: str) -> Word:
    if word not in allowed:
        cure = suggest(word, allowed) if allowed else "Nor will any other do."
        raise RulesError(f"{quoted(word)} {fault}. {cure}")
    return next(option for option in allowed if option == word)
