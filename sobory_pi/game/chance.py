"""The order of the deck and every roll to come, fixed by a seed."""

from collections.abc import Sequence
from hashlib import sha256

from sobory_pi.game.cards import Deck


def cards_drawn(history: Sequence[str]) -> int:
    return sum(action.startswith("card ") for action in history)


class Chance:
    """Hashes rather than `random`, whose shuffle may differ between Python versions.

    A stored game must meet the same cards and rolls after any upgrade, so never change the recipe.
    """

    def __init__(self, seed: int, deck: Deck) -> None:
        self._seed = seed
        copies = [(card.id, copy) for card in deck.values() for copy in range(card.count)]
        copies.sort(key=lambda pair: self._number(f"card {pair[0]} {pair[1]}"))
        self.pile = tuple(card_id for card_id, _ in copies)

    def next_die(self, history: Sequence[str]) -> str:
        thrown = sum(action.startswith("die ") for action in history)
        return f"die {self._number(f'die {thrown}') % 6 + 1}"

    def next_card(self, history: Sequence[str]) -> str:
        return f"card {self.pile[cards_drawn(history)]}"

    def _number(self, label: str) -> int:
        return int.from_bytes(sha256(f"{self._seed} {label}".encode()).digest())
