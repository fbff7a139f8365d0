"""`sobory games`."""

import argparse
from pathlib import Path

from sobory_pi.cli.shared import Tasks, chosen_directory
from sobory_pi.saves.exchange import read_game, write_game
from sobory_pi.saves.store import GameStore
from sobory_pi.saves.transcript import HEADING, describe, tell


def configure(parser: argparse.ArgumentParser) -> None:
    tasks = Tasks(parser, _list)
    tasks.add("list", _list, "list the games, newest first (the default)")
    export = tasks.add("export", _export, "write a game to a new JSON file")
    adding = tasks.add("import", _import, "add an exported game")
    replay = tasks.add("replay", _replay, "print a game turn by turn, and its score")
    resume = tasks.add("resume", _resume, "put a game back on the table at its next start")
    for command in export, replay, resume:
        command.add_argument("game", metavar="GAME", help="its number in the list, or its uid")
    export.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="by default sobory-game-NUMBER.json"
    )
    adding.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    options.task(GameStore(chosen_directory(options)), options)
    return 0


def _list(shelf: GameStore, _: argparse.Namespace) -> None:
    games, on_table = shelf.games()
    print(f"Games in {shelf.directory}:\n{HEADING}" if games else f"No games in {shelf.directory}.")
    for game in games:
        print(describe(game, on_table=game.uid == on_table))


def _export(shelf: GameStore, options: argparse.Namespace) -> None:
    number, record = shelf.find(options.game)
    file = options.file or Path(f"sobory-game-{number}.json")
    write_game(record, file)
    print(f"Game {number} is in {file}.")


def _import(shelf: GameStore, options: argparse.Namespace) -> None:
    number, is_new = shelf.add(read_game(options.file))
    print(f"Imported as game {number}." if is_new else f"It is here already, as game {number}.")


def _replay(shelf: GameStore, options: argparse.Namespace) -> None:
    _, record = shelf.find(options.game)
    print("\n".join(tell(record)))


def _resume(shelf: GameStore, options: argparse.Namespace) -> None:
    number, record = shelf.find(options.game)
    shelf.put_on_table(record)
    print(f"Game {number} will be on the table at its next start.")
