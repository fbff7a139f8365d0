"""Parsing and formatting of actions, such as `move d4`. Saves and protocols hold them as text."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypeVar

from sobory_pi.game.board import LANDINGS, Cell
from sobory_pi.game.things import Colour, Thing

T = TypeVar("T")

_MOST_CACHED = 2048
_LONGEST_CACHED = 100


class Verb(StrEnum):
    """The word or words that an action starts with."""

    MOVE = "move"
    LAND = "land"
    STAY = "stay"
    PASS = "pass"
    HARVEST = "harvest"
    HIRE = "hire"
    SEEK = "seek"
    PETITION = "petition"
    RECRUIT = "recruit"
    TRADE = "trade"
    PAY = "pay"
    USE = "use"
    PERISH = "perish"
    PLACE = "place"
    CLEAR = "clear"
    CHOOSE = "choose"
    ACCEPT = "accept"
    GAIN = "gain"
    LOSE = "lose"
    DONE = "done"
    BUILD = "build"
    DIE = "die"
    CARD = "card"
    LEAVE = "leave"
    CORRECT = "correct"
    LAST_ROUND = "last round"
    OTHER_CARD = "other card"
    UNLISTED = "unlisted"
    REMEMBER = "remember"


class Action(NamedTuple):
    """A parsed action. Each property reads the argument of the verbs that take that kind.

    The rules' busiest paths read `argument` itself, which is faster than a property.
    """

    verb: Verb | None
    """None for text that is no action."""
    argument: str = ""

    @property
    def cell(self) -> Cell:
        return self.argument

    @property
    def card_id(self) -> str:
        return self.argument

    @property
    def number(self) -> int:
        """The face of `die`, or the option of `choose`."""
        return int(self.argument)

    @property
    def thing(self) -> Thing:
        return Thing(self.argument)

    @property
    def seat(self) -> Colour:
        return Colour(self.argument)


def _cached(convert: Callable[[str], T]) -> Callable[[str], T]:
    """`convert` with a cache of bounded size. Unlike `lru_cache`, it keeps no overlong text."""

    class Cache(dict[str, T]):
        def __missing__(self, text: str) -> T:
            converted = convert(text)
            if len(text) <= _LONGEST_CACHED:
                if len(self) >= _MOST_CACHED:
                    self.clear()
                self[text] = converted
            return converted

    return Cache().__getitem__


def format_action(verb: Verb, *arguments: object) -> str:
    return " ".join(map(str, (verb, *arguments)))


def format_actions(verb: Verb, arguments: Iterable[str]) -> list[str]:
    """One action for each argument."""
    start = verb + " "
    return [start + argument for argument in arguments]


# Nearly every turn lists its moves and cards, so these two are cached.
format_move = _cached(partial(format_action, Verb.MOVE))
format_card = _cached(partial(format_action, Verb.CARD))
interned = _cached(str)
"""Returns one object for equal actions, so that a long history is small and quick to compare."""

STAY = format_action(Verb.STAY)
PASS = format_action(Verb.PASS)
HARVEST = format_action(Verb.HARVEST)
PETITION = format_action(Verb.PETITION)
RECRUIT = format_action(Verb.RECRUIT)
PERISH = format_action(Verb.PERISH)
ACCEPT = format_action(Verb.ACCEPT)
DONE = format_action(Verb.DONE)
BUILD = format_action(Verb.BUILD)
LAST_ROUND = format_action(Verb.LAST_ROUND)
OTHER_CARD = format_action(Verb.OTHER_CARD)
"""A paper card that the table's deck lacks, which the players carry out by themselves."""
LAND_ACTIONS = tuple(format_actions(Verb.LAND, LANDINGS))
UNLISTED_VERBS = (Verb.UNLISTED, Verb.REMEMBER)
"""Each plays a paper card that the table's deck lacks. The second also has it learnt."""
DIE_FACES = tuple(format_action(Verb.DIE, face) for face in range(1, 7))

_WITHOUT_ARGUMENT = frozenset(
    [STAY, PASS, HARVEST, PETITION, RECRUIT, PERISH, ACCEPT, DONE, BUILD, LAST_ROUND, OTHER_CARD]
)
_WITH_ARGUMENT = {verb.value: verb for verb in Verb if verb not in _WITHOUT_ARGUMENT}


@_cached
def parse_action(text: str) -> Action:
    """Splits the verb from its argument. Whether the action is legal is for the rules to say."""
    if text in _WITHOUT_ARGUMENT:
        return Action(Verb(text))
    first, space, argument = text.partition(" ")
    if space and first in _WITH_ARGUMENT:
        return Action(_WITH_ARGUMENT[first], argument)
    return Action(None)


def arguments_of(verb: Verb, actions: Iterable[str]) -> list[str]:
    """The argument of each action that has this verb."""
    return [action.argument for action in map(parse_action, actions) if action.verb is verb]


def is_chance(action: str) -> bool:
    """Whether it is a die or a card."""
    return parse_action(action).verb in (Verb.DIE, Verb.CARD)


def is_intervention(action: str) -> bool:
    """Whether the players agree on it at any moment, rather than answer a question with it."""
    verb = parse_action(action).verb
    return verb in (Verb.LEAVE, Verb.CORRECT, Verb.LAST_ROUND, Verb.OTHER_CARD, *UNLISTED_VERBS)
