"""The mode of play in which the players keep the rules, and the table only rolls and draws."""

from collections.abc import Iterable
from copy import copy

from sobory_pi.errors import RulesError, quoted
from sobory_pi.game.actions import Verb, parse_action
from sobory_pi.game.cards import Card
from sobory_pi.game.chance import Chance
from sobory_pi.game.record import Progress, Setup


class DiceAndDeck:
    """A game with dice and deck only: its setup, and every roll and card so far."""

    def __init__(self, setup: Setup, history: Iterable[str] = ()) -> None:
        self.setup = setup
        self.history: list[str] = []
        self._cards_drawn = 0
        self._chance = Chance(setup.seed, setup.edition.deck)
        for action in history:
            if parse_action(action).verb is Verb.DIE:
                self.roll()
            elif self.cards_left:
                self.draw()
            else:
                raise RulesError(f"{quoted(action)} can't be played: the deck is empty.")
            if action != self.history[-1]:
                raise RulesError(f"{quoted(action)} is not what this game's seed brings.")

    @property
    def drawn(self) -> list[Card]:
        deck = self.setup.edition.deck
        return [deck[card_id] for card_id in self._chance.pile[: self._cards_drawn]]

    @property
    def cards_left(self) -> int:
        return len(self._chance.pile) - self._cards_drawn

    @property
    def length(self) -> int:
        """How many actions the history has."""
        return len(self.history)

    @property
    def rolls(self) -> int:
        return self.length - self._cards_drawn

    @property
    def last_face(self) -> int | None:
        return parse_action(self._chance.next_die(self.rolls - 1)).number if self.rolls else None

    @property
    def progress(self) -> Progress:
        return Progress(self._cards_drawn)

    @property
    def finished(self) -> bool:
        return not self.cards_left

    def copy(self) -> "DiceAndDeck":
        twin = copy(self)
        twin.history = self.history.copy()
        return twin

    def roll(self) -> None:
        self.history.append(self._chance.next_die(self.rolls))

    def draw(self) -> None:
        if not self.cards_left:
            raise RulesError("There is no card to draw: the deck is empty.")
        self.history.append(self._chance.next_card(self._cards_drawn))
        self._cards_drawn += 1

    def undo(self) -> None:
        if not self.history:
            raise RulesError("There is nothing to undo: nothing was rolled or drawn yet.")
        self._cards_drawn -= parse_action(self.history.pop()).verb is Verb.CARD
