"""`sobory check` says what a file means, whatever its name and layout."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from sobory_pi.config import load_config
from sobory_pi.editions import load_edition
from sobory_pi.editions.board_file import format_map
from sobory_pi.editions.effect_text import format_effect
from sobory_pi.editions.files import FileKind, kind_of, read_any
from sobory_pi.errors import ConfigError, FileError, Message, quoted
from sobory_pi.game.board import Board, arch_of
from sobory_pi.game.cards import Deck
from sobory_pi.game.record import Edition
from sobory_pi.parsing import decode, read_bytes
from sobory_pi.render.wiring import wiring_of

_NON_COMMENT_LINE = re.compile(r"^[^\S\n]*[^\s#]", re.MULTILINE)


def configure(parser: argparse.ArgumentParser) -> None:
    purpose = "a deck, a board, an edition or a configuration"
    parser.add_argument("file", type=Path, metavar="FILE", help=purpose)


def run(options: argparse.Namespace) -> int:
    print("\n".join(_describe(options.file)))
    return 0


def _describe(path: Path) -> Iterator[str]:
    data = read_bytes(path, FileError)
    kind = kind_of(data, str(path))
    if kind is FileKind.CONFIGURATION or (kind is None and path.suffix.lower() == ".toml"):
        yield from _describe_config(path)
        if not _NON_COMMENT_LINE.search(decode(data, str(path), FileError)):
            # Not on standard output, where files that mean the same print the same.
            sys.stderr.write(
                f"sobory: {path} is empty or has only notes, so these are the defaults. "
                "If it should hold a board or settings, save it again.\n"
            )
        return
    match read_any(data, str(path)):
        case Edition(board, deck, name):
            yield f"An edition called {quoted(name)}." if name else "An edition with no name."
            yield from _describe_board(board)
            yield from _describe_deck(deck)
        case Board() as board:
            yield from _describe_board(board)
        case deck:
            yield from _describe_deck(deck)


def _describe_deck(deck: Deck) -> Iterator[str]:
    yield f"A deck. Cards: {sum(card.count for card in deck.values())}."
    if deck == load_edition().deck:
        yield "This is the standard deck: our reconstruction, not the publisher's list of cards."
    for _, card in sorted(deck.items()):
        texts = {f"text {language}": text for language, text in sorted(card.texts.items())}
        notes = {**dict(sorted(card.titles.items())), **texts, "source": card.source}
        noted = "".join(f"; {key}: {text}" for key, text in notes.items() if text)
        yield f"{card.count:4} × {card.id}: {format_effect(card.effect)}{noted}"


def _describe_board(board: Board) -> Iterator[str]:
    yield f"A board. Cells of unexplored land: {len(board.land)}."
    if board == load_edition().board:
        yield "This is the standard board: our reconstruction, not the publisher's layout."
    yield from (f"    {row}" for row in format_map(board))
    for place in sorted({board.places[cell] for cell in board.city}):
        yield f"{place}: {', '.join(cell for cell in board.city if board.places[cell] is place)}"
    for arch in map(arch_of, board.seats):
        yield f"{arch}: beside {', '.join(board.neighbours[arch])}"


def _describe_config(path: Path) -> Iterator[str]:
    config = load_config(path)
    board = load_edition(config.edition.board, config.edition.deck).board
    try:
        strip = wiring_of(board, config).strip
    except ConfigError as error:
        raise ConfigError(Message("at.file", name=path, problem=error.problems[0])) from None
    yield f"A configuration. LEDs on the strip: {len(strip)}."
    yield from _config_lines(config, "")


def _config_lines(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, Struct):
        for name, inner in asdict(value).items():
            yield from _config_lines(inner, f"{key}.{name}" if key else name)
    elif value is None:
        yield f"# {key} is not set"
    else:
        plain = os.path.realpath(value) if isinstance(value, Path) else value
        yield f"{key} = {json.dumps(plain, ensure_ascii=False)}"
