"""The order of the deck and every roll to come, fixed by a seed."""

from hashlib import sha256

from sobory_pi.game.actions import Verb, format_action, format_card
from sobory_pi.game.cards import Deck


class Chance:
    """The cards and rolls that a seed brings.

    A stored game must meet the same ones after any upgrade, so never change the recipe or the
    labels that it hashes. It avoids `random`, whose shuffle may differ between Python versions.
    """

    def __init__(self, seed: int, deck: Deck) -> None:
        self._seed = seed
        copies = [(card.id, copy) for card in deck.values() for copy in range(card.count)]
        copies.sort(key=lambda pair: self._hash(f"card {pair[0]} {pair[1]}"))
        self.pile = tuple(card_id for card_id, _ in copies)

    def next_die(self, thrown: int) -> str:
        return format_action(Verb.DIE, self._hash(f"die {thrown}") % 6 + 1)

    def next_card(self, drawn: int) -> str:
        return format_card(self.pile[drawn])

    def _hash(self, label: str) -> int:
        return int.from_bytes(sha256(f"{self._seed} {label}".encode()).digest())
