"""A game as plain data, the same in the database and in an exported file."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from sobory_pi.editions.edition_file import too_new
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match
from sobory_pi.game.record import Edition, HouseRules, PlayMode, Record, Setup
from sobory_pi.game.things import Colour
from sobory_pi.saves.errors import NewerError

FORMAT = 1
"""Before changing anything that is stored, read "Changing the format" in docs/saves.md."""


class GameData(Struct):
    uid: str
    way: PlayMode
    order: tuple[Colour, ...]
    names: dict[Colour, str]
    bots: dict[Colour, str]
    rules: HouseRules
    seed: int
    finished: bool
    history: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        setup = record.setup
        return cls(
            record.uid,
            setup.mode,
            setup.order,
            dict(record.names),
            dict(record.bots),
            setup.rules,
            setup.seed,
            record.finished,
            record.history,
        )

    def record(self, edition: Edition) -> Record:
        setup = Setup(self.way, edition, self.rules, self.order, self.seed)
        return Record(self.uid, setup, self.history, self.names, self.finished, self.bots)


def refuse_newer(version: object, name: str) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise NewerError(too_new(name, version, FORMAT))


def replay(record: Record, history: Iterable[str] | None = None) -> Match | DiceAndDeck:
    """Raises a RulesError if the history, by default the record's own, can't be played."""
    play = DiceAndDeck if record.setup.mode is PlayMode.DICE_AND_DECK else Match
    return play(record.setup, record.history if history is None else history)
