"""The rules for programs: one JSON request a line, and one reply to each."""

import json
import random
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal, TextIO

from msgspec import UNSET, Meta, Struct, UnsetType

from sobory_pi import bots
from sobory_pi.editions import load_edition
from sobory_pi.errors import RequestError, SoboryError, quoted, suggest
from sobory_pi.game.match import Match
from sobory_pi.game.record import HouseRules, PlayMode, Setup
from sobory_pi.game.report import report
from sobory_pi.game.things import Colour
from sobory_pi.parsing import convert, parse_json

LONGEST_LINE = 65_536


class New(Struct):
    players: tuple[Colour, ...]
    seed: int | UnsetType = UNSET
    chance: Literal["auto", "manual"] = "auto"
    board: str | UnsetType = UNSET
    deck: str | UnsetType = UNSET
    rules: HouseRules = HouseRules()


class Act(Struct):
    action: str


class Intervene(Struct):
    action: str


class State(Struct):
    pass


class Undo(Struct):
    pass


class Advise(Struct):
    level: str
    ms: Annotated[float, Meta(ge=0, le=bots.MOST_MS)] = 1000


_COMMANDS: dict[str, type[Struct]] = {
    "new": New,
    "act": Act,
    "intervene": Intervene,
    "state": State,
    "undo": Undo,
    "advise": Advise,
}


class Referee:
    def __init__(self) -> None:
        self._match: Match | None = None
        self._auto_chance = True

    def answer(self, line: bytes) -> dict[str, Any]:
        try:
            return self._obey(_parse(line))
        except SoboryError as error:
            return {"ok": False, "error": str(error)}

    def _obey(self, request: Struct) -> dict[str, Any]:
        if isinstance(request, New):
            self._match, self._auto_chance = _new_match(request), request.chance == "auto"
        match = self._match
        if match is None:
            raise RequestError('There is no game yet. Start one with "cmd": "new".')
        played = len(match.history)
        if isinstance(request, Undo):
            match.undo()
        elif isinstance(request, Act):
            match.act(request.action)
        elif isinstance(request, Intervene):
            match.intervene(request.action)
        applied = match.history[played:]
        while self._auto_chance and (chance := match.chance()):
            match.act(chance)
            applied.append(chance)
        reply = {
            "ok": True,
            "legal": list(match.game.legal),
            "applied": applied,
            "state": report(match.game),
        }
        if isinstance(request, Advise):
            # Not from the game's seed, so that advice tells nothing of what is to come.
            rng = random.Random("\n".join(match.history))
            reply["advice"] = bots.decide(request.level, match.game, rng, request.ms)
        return reply


def serve(requests: BinaryIO, replies: TextIO) -> None:
    referee = Referee()
    for line in _lines(requests):
        print(json.dumps(referee.answer(line)), file=replies, flush=True)


def _lines(requests: BinaryIO) -> Iterator[bytes]:
    """An overlong line is cut short, so that memory stays bounded."""
    while line := requests.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = requests.readline(LONGEST_LINE + 1)
        yield line


def _parse(line: bytes) -> Struct:
    if len(line.removesuffix(b"\n")) > LONGEST_LINE:
        raise RequestError(f"The line is longer than {LONGEST_LINE:,} bytes.")
    fields = parse_json(line, "The line", RequestError)
    command = fields.pop("cmd", None)
    if not isinstance(command, str):
        raise RequestError(f'The request needs "cmd", as text. {suggest("", _COMMANDS)}')
    if command not in _COMMANDS:
        raise RequestError(f"{quoted(command)} is no command. {suggest(command, _COMMANDS)}")
    return convert(fields, _COMMANDS[command], f'The request "{command}"', RequestError)


def _new_match(request: New) -> Match:
    board, deck = (None if name is UNSET else Path(name) for name in (request.board, request.deck))
    seed = secrets.randbits(48) if request.seed is UNSET else request.seed
    return Match(
        Setup(PlayMode.FULL, load_edition(board, deck), request.rules, request.players, seed)
    )
