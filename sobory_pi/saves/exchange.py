"""One game as a JSON file, to take to another table."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from sobory_pi.editions.disk import export
from sobory_pi.editions.edition_file import EditionData, tidy_name
from sobory_pi.errors import EditionError, RulesError, SaveError, quoted
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match
from sobory_pi.game.record import Record
from sobory_pi.parsing import convert, parse_json, read_text
from sobory_pi.saves.errors import explaining
from sobory_pi.saves.format import FORMAT, GameData, refuse_newer, replay

LARGEST_GAME = 2_000_000
"""In bytes. It holds the largest edition and the longest history."""
MOST_ACTIONS = 10_000
LONGEST_NAME = 100


class _GameFile(Struct):
    format: int
    game: GameData
    edition: EditionData


def write_game(record: Record, path: Path) -> None:
    game = _GameFile(FORMAT, GameData.of(record), EditionData.of(record.setup.edition))
    text = json.dumps(msgspec.to_builtins(game), ensure_ascii=False, indent=2) + "\n"
    with explaining(f"{path} can't be written"):
        data = text.encode()
    export(path, data, SaveError)


def read_game(path: Path) -> Record:
    """Only a game that a table could really have played gets through."""
    fields = parse_json(read_text(path, SaveError, LARGEST_GAME), str(path), SaveError)
    refuse_newer(fields.get("format"), str(path))
    if "deck" in fields and "game" not in fields:
        raise SaveError(f'{path} is an edition. Add it with "sobory editions import".')
    if fields.get("format") != FORMAT:
        raise SaveError(
            f'{path} is no saved game: its "format" must be the number {FORMAT}. '
            'Make one with "sobory games export".'
        )
    data = convert(fields, _GameFile, str(path), SaveError)
    try:
        record = data.game.record(data.edition.edition(str(path)))
    except EditionError as error:
        raise SaveError(str(error)) from None
    try:
        _check_fields(record)
        _check_history(record)
    except (EditionError, RulesError, SaveError) as error:
        raise SaveError(f"{path}: {error}") from None
    return record


def _check_fields(record: Record) -> None:
    if not re.fullmatch(r"[\w.:-]{1,100}", record.uid, re.ASCII):
        raise SaveError(f'"uid" can\'t be {quoted(record.uid)}. Use Latin letters and digits.')
    for colour, name in (*record.names.items(), *record.bots.items()):
        if len(name) > LONGEST_NAME:
            raise SaveError(f"{colour}'s name is longer than {LONGEST_NAME} letters. Shorten it.")
    if len(record.history) > MOST_ACTIONS:
        raise SaveError(f"it has more than {MOST_ACTIONS:,} actions, which no real game has.")
    for colour in record.bots:
        if colour not in record.setup.order:
            raise SaveError(f'"bots" has {colour}, who is not in "order". Take that bot out.')
    if record.setup.edition.name:
        tidy_name(record.setup.edition.name)


def _check_history(record: Record) -> None:
    place = ""

    def actions(wanted: Callable[[str], bool] = lambda _: True) -> Iterator[str]:
        nonlocal place
        for number, action in enumerate(record.history, 1):
            place = f"action {number} of the history: "
            if wanted(action):
                yield action

    try:
        played = replay(record, actions())
        if isinstance(played, Match):
            # A match takes any die or card, but dice and deck takes only what the seed brings.
            DiceAndDeck(record.setup, actions(played.is_from_seed))
    except RulesError as error:
        raise SaveError(f"{place}{error}") from None
    if played.finished != record.finished:
        ends = "reaches" if played.finished else "stops before"
        raise SaveError(f'"finished" is wrong: the history {ends} the end of the game.')
