"""A saved game told in lines of text. Whatever a user wrote is quoted, so it stays text."""

from collections.abc import Iterator
from itertools import groupby

from sobory_pi.errors import quoted
from sobory_pi.game.actions import is_intervention
from sobory_pi.game.cards import Deck
from sobory_pi.game.match import Match, Step
from sobory_pi.game.record import PlayMode, Record
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour, Thing
from sobory_pi.saves.database import Summary
from sobory_pi.saves.format import replay

HEADING = "Game  State         Actions  Players"
_THEIRS = {
    PlayMode.THEIR_CARDS: "paper cards",
    PlayMode.THEIR_DIE: "a real die",
    PlayMode.THEIR_BOTH: "paper cards and a real die",
}


def describe(game: Summary, *, on_table: bool) -> str:
    state = "finished" if game.finished else "on the table" if on_table else "unfinished"
    players = [
        _who(colour, game)
        + (f" {game.scores[colour]}" if colour in game.scores else "")
        + (" (won)" if colour in game.winners else "")
        for colour in game.order
    ]
    who = "dice and deck only" if game.way is PlayMode.DICE_AND_DECK else ", ".join(players)
    who += f"; with {_THEIRS[game.way]}" if game.way in _THEIRS else ""
    return f"{game.number:4}  {state:12}  {game.actions:7}  {who}"


def tell(record: Record) -> Iterator[str]:
    played, deck = replay(record), record.setup.edition.deck
    if name := record.setup.edition.name:
        yield f"Edition: {quoted(name)}."
    if record.setup.mode in _THEIRS:
        yield f"Played with {_THEIRS[record.setup.mode]}."
    if not isinstance(played, Match):
        yield "Dice and deck only, so the table kept no turns and no score."
        for number, action in enumerate(record.history, 1):
            yield f"{number:4}  {_action(action, deck)}"
        yield f"Cards left: {played.cards_left}."
        return
    yield f"Players: {', '.join(_who(colour, record) for colour in record.setup.order)}."
    for turn, same_turn in groupby(played.steps, lambda step: step.before.turn):
        steps = list(same_turn)
        who = _who(steps[0].before.player.colour, record)
        yield f"Turn {turn}, {who}: {', '.join(_step(step, deck) for step in steps)}"
    yield "Final score:" if played.finished else "The game is unfinished. The score so far:"
    yield from _scores(played.game, record)


def _scores(game: Game, record: Record) -> Iterator[str]:
    for player in sorted(game.players, key=game.rank, reverse=True):
        note = ", won" if player.colour in game.winners else ", left" if player.left else ""
        yield (
            f"  {_who(player.colour, record)}: {player.score} (buildings {player.buildings}, "
            f"icons {player.holds[Thing.ICON]}, lives {player.holds[Thing.LIFE]}){note}"
        )


def _step(step: Step, deck: Deck) -> str:
    return f"[{step.action}]" if is_intervention(step.action) else _action(step.action, deck)


def _action(action: str, deck: Deck) -> str:
    if not action.startswith("card "):
        return action
    card = deck[action.removeprefix("card ")]
    return f"card {quoted(card.titles.get('en') or next(iter(card.titles.values()), card.id))}"


def _who(colour: Colour, game: Record | Summary) -> str:
    name = f" {quoted(game.names[colour])}" if game.names.get(colour) else ""
    bot = f" (bot {quoted(game.bots[colour])})" if colour in game.bots else ""
    return f"{colour}{name}{bot}"
