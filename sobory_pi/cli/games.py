"""`sobory games` lists, exports, imports, replays and resumes saved games."""

import argparse
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sobory_pi.cli.shared import Subcommands, chosen_data_directory
from sobory_pi.errors import quoted
from sobory_pi.game.actions import Verb, format_action, is_intervention, parse_action
from sobory_pi.game.cards import Deck
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode, Record
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour, Thing
from sobory_pi.languages import SOURCE_LANGUAGE
from sobory_pi.saves.database import GameSummary
from sobory_pi.saves.format import read_game, replay, write_game
from sobory_pi.saves.store import GameStore

_HEADING = "Game  State         Actions  Players"
_PLAYERS_OWN = {
    PlayMode.THEIR_CARDS: "paper cards",
    PlayMode.THEIR_DIE: "a real die",
    PlayMode.THEIR_BOTH: "paper cards and a real die",
}


def configure(parser: argparse.ArgumentParser) -> None:
    subcommands = Subcommands(parser, _list)
    subcommands.add("list", _list, "list the games, newest first (the default)")
    export = subcommands.add("export", _export, "write a game to a new JSON file")
    adding = subcommands.add("import", _import, "add an exported game")
    replay = subcommands.add("replay", _replay, "print a game turn by turn, and its score")
    resume = subcommands.add("resume", _resume, "put a game back on the table at its next start")
    for command in export, replay, resume:
        command.add_argument("game", metavar="GAME", help="its number in the list, or its uid")
    export.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="by default sobory-game-NUMBER.json"
    )
    adding.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    options.handler(GameStore(chosen_data_directory(options)), options)
    return 0


def _list(store: GameStore, _: argparse.Namespace) -> None:
    games, on_table = store.games()
    folder = store.directory
    print(f"Games in {folder}:\n{_HEADING}" if games else f"No games in {folder}.")
    for game in games:
        print(_list_line(game, on_table=game.uid == on_table))


def _export(store: GameStore, options: argparse.Namespace) -> None:
    number, record = store.find(options.game)
    file = options.file or Path(f"sobory-game-{number}.json")
    write_game(record, file)
    print(f"Game {number} is in {file}.")


def _import(store: GameStore, options: argparse.Namespace) -> None:
    number, is_new = store.add(read_game(options.file))
    print(f"Imported as game {number}." if is_new else f"It is here already, as game {number}.")


def _replay(store: GameStore, options: argparse.Namespace) -> None:
    _, record = store.find(options.game)
    print("\n".join(_transcript(record)))


def _resume(store: GameStore, options: argparse.Namespace) -> None:
    number, record = store.find(options.game)
    store.put_on_table(record)
    print(f"Game {number} will be on the table at its next start.")


def _list_line(game: GameSummary, *, on_table: bool) -> str:
    state = "finished" if game.finished else "on the table" if on_table else "unfinished"
    players = [
        _player(colour, game)
        + (f" {game.scores[colour]}" if colour in game.scores else "")
        + (" (won)" if colour in game.winners else "")
        for colour in game.order
    ]
    who = "dice and deck only" if game.mode is PlayMode.DICE_AND_DECK else ", ".join(players)
    who += f"; with {_PLAYERS_OWN[game.mode]}" if game.mode in _PLAYERS_OWN else ""
    return f"{game.number:4}  {state:12}  {game.actions:7}  {who}"


def _transcript(record: Record) -> Iterator[str]:
    played, deck = replay(record), record.setup.edition.deck
    if name := record.setup.edition.name:
        yield f"Edition: {quoted(name)}."
    if record.setup.mode in _PLAYERS_OWN:
        yield f"Played with {_PLAYERS_OWN[record.setup.mode]}."
    if not isinstance(played, Match):
        yield "Dice and deck only, so the table kept no turns and no score."
        for number, action in enumerate(record.history, 1):
            yield f"{number:4}  {_action_text(action, deck)}"
        yield f"Cards left: {played.cards_left}."
        return
    yield f"Players: {', '.join(_player(colour, record) for colour in record.setup.order)}."
    for turn, same_turn in groupby(played.steps, lambda step: step.before.turn):
        steps = list(same_turn)
        who = _player(steps[0].before.player.colour, record)
        yield f"Turn {turn}, {who}: {', '.join(_action_text(step.action, deck) for step in steps)}"
    yield "Final score:" if played.finished else "The game is unfinished. The score so far:"
    yield from _score_lines(played.game, record)


def _score_lines(game: Game, record: Record) -> Iterator[str]:
    for player in sorted(game.players, key=game.rank, reverse=True):
        note = ", won" if player.colour in game.winners else ", left" if player.left else ""
        yield (
            f"  {_player(player.colour, record)}: {player.score} (buildings {player.buildings}, "
            f"icons {player.holds[Thing.ICON]}, lives {player.holds[Thing.LIFE]}){note}"
        )


def _action_text(action: str, deck: Deck) -> str:
    parsed = parse_action(action)
    if parsed.verb is not Verb.CARD:
        return f"[{action}]" if is_intervention(action) else action
    card = deck[parsed.card_id]
    title = card.titles.get(SOURCE_LANGUAGE) or next(iter(card.titles.values()), card.id)
    return format_action(Verb.CARD, quoted(title))


def _player(colour: Colour, game: Record | GameSummary) -> str:
    if colour in game.bots:
        return f"{colour} (bot {quoted(game.bots[colour])})"
    return f"{colour} {quoted(game.names[colour])}" if game.names.get(colour) else colour
