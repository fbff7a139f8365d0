"""Parsing and formatting of actions, such as `move d4`. Saves and protocols hold them as text."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from sobory_pi.game.board import Cell
from sobory_pi.game.things import Colour, Thing


class Verb(StrEnum):
    """The word or words that an action starts with."""

    MOVE = "move"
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


class Action(NamedTuple):
    """A parsed action. Each property reads the argument of the verbs that take that kind."""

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


_VERBS = {verb.value: verb for verb in Verb}


@lru_cache(maxsize=512)
def parse_action(text: str) -> Action:
    if text in _VERBS:
        return Action(_VERBS[text])
    first, _, argument = text.partition(" ")
    return Action(_VERBS.get(first), argument)


def format_action(verb: Verb, *arguments: object) -> str:
    return " ".join(map(str, (verb, *arguments)))


STAY = format_action(Verb.STAY)
PASS = format_action(Verb.PASS)
PERISH = format_action(Verb.PERISH)
ACCEPT = format_action(Verb.ACCEPT)
DONE = format_action(Verb.DONE)
BUILD = format_action(Verb.BUILD)
LAST_ROUND = format_action(Verb.LAST_ROUND)
OTHER_CARD = format_action(Verb.OTHER_CARD)
"""A paper card that the table's deck lacks."""


def is_chance(action: str) -> bool:
    return parse_action(action).verb in (Verb.DIE, Verb.CARD)


def is_correction(action: str) -> bool:
    return parse_action(action).verb is Verb.CORRECT


def is_intervention(action: str) -> bool:
    """Whether the players agree on it at any moment, rather than answer a question with it."""
    verb = parse_action(action).verb
    return verb in (Verb.LEAVE, Verb.CORRECT, Verb.LAST_ROUND, Verb.OTHER_CARD)
