"""A full game together with its history and its seed."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass

from sobory_pi.errors import RulesError
from sobory_pi.game.actions import Verb, is_intervention, parse_action
from sobory_pi.game.chance import Chance
from sobory_pi.game.interventions import intervene
from sobory_pi.game.record import Setup
from sobory_pi.game.rules import apply, new_game
from sobory_pi.game.state import Ask, Game


@dataclass(frozen=True)
class Step:
    """One action, between two states that never change again."""

    before: Game
    action: str
    after: Game


class Match:
    """A full game that can be played on, replayed and undone. It alone knows the seed."""

    def __init__(self, setup: Setup, history: Iterable[str] = ()) -> None:
        self.setup = setup
        self.game = new_game(setup.board, setup.edition.deck, setup.rules, setup.order)
        self.steps: list[Step] = []
        self._chance = Chance(setup.seed, setup.edition.deck)
        for action in history:
            self._step(intervene if is_intervention(action) else apply, action)

    @property
    def history(self) -> list[str]:
        return [step.action for step in self.steps]

    @property
    def finished(self) -> bool:
        return self.game.ask is Ask.OVER

    def copy(self) -> "Match":
        twin = copy(self)
        twin.steps = self.steps.copy()
        return twin

    def act(self, action: str) -> None:
        self._step(apply, action)

    def intervene(self, action: str) -> None:
        self._step(intervene, action)

    def chance(self) -> str | None:
        """The seed's answer, if the open question is a die or card that the table gives."""
        if self.game.ask is Ask.DIE and self.setup.mode.our_die:
            return self._chance.next_die(self.history)
        if self.game.ask is Ask.CARD and self.setup.mode.our_deck:
            return self._chance.next_card(self.history)
        return None

    def play_chance(self) -> None:
        """Play the seed's answers, until a question comes that it has none for."""
        while chance := self.chance():
            self.act(chance)

    def is_from_seed(self, action: str) -> bool:
        """Whether it is a die or card that the table gave, and not one that the players entered."""
        mode, verb = self.setup.mode, parse_action(action).verb
        return (verb is Verb.DIE and mode.our_die) or (verb is Verb.CARD and mode.our_deck)

    def last_decision(self) -> list[Step]:
        """The last action that is not from the seed, with all after it."""
        for at in reversed(range(len(self.steps))):
            if not self.is_from_seed(self.steps[at].action):
                return self.steps[at:]
        return []

    def undo(self) -> None:
        taken_back = self.last_decision()
        if not taken_back:
            raise RulesError("There is nothing to undo: nobody has decided anything yet.")
        del self.steps[-len(taken_back) :]
        self.game = taken_back[0].before

    def _step(self, change: Callable[[Game, str], None], action: str) -> None:
        after = self.game.copy()
        change(after, action)
        self.steps.append(Step(self.game, action, after))
        self.game = after
