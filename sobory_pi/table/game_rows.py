"""Words for the games that can be continued, the same on the display and on the page."""

from collections.abc import Iterable
from typing import NamedTuple

from sobory_pi.game.record import PlayMode, UnfinishedGame
from sobory_pi.table.names import translator_for
from sobory_pi.text.icons import printable


class GameRow(NamedTuple):
    """An unfinished game in a list: the id of its option, its turn, and its players."""

    id: str
    label: str
    detail: tuple[str, ...]


def numbered_rows(language: str, games: Iterable[UnfinishedGame]) -> list[GameRow]:
    """The numbers tell apart two games that the same people left at the same turn."""
    rows = (row_of(language, game) for game in games)
    return [row._replace(label=f"{n}. {row.label}") for n, row in enumerate(rows, 1)]


def row_of(language: str, game: UnfinishedGame) -> GameRow:
    tr, setup = translator_for(language, game.names, game.bots), game.setup
    if setup.mode is PlayMode.DICE_AND_DECK:
        label = tr.say("Dice and deck")
        about = tr.count("{n} card drawn", "{n} cards drawn", game.turn)
    else:
        label = tr.say("Turn {turn}", turn=game.turn)
        about = ", ".join(map(tr.player, setup.order))
    detail = filter(None, (about, printable(setup.edition.name)))
    return GameRow(game_option_id(game), label, tuple(detail))


def game_option_id(game: UnfinishedGame) -> str:
    return f"game {game.uid}"
