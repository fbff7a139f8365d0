"""Finished games, one step at a time. Everything here may read the disk."""

from functools import lru_cache

from sobory_pi.announcements.result import result_of
from sobory_pi.errors import RequestError, quoted
from sobory_pi.game.match import Match
from sobory_pi.game.record import PlayMode, Record
from sobory_pi.text.translator import Translator
from sobory_pi.web.protocols import SavedGames
from sobory_pi.web.views.game import (
    board_view,
    game_view,
    instructions_view,
    log_view,
    names_view,
    result_view,
)
from sobory_pi.web.views.places import places_view
from sobory_pi.web.views.spans import View

LISTED = 100_000
LOGGED_STEPS = 60


class Replays:
    """Lists the finished games, and shows one after any number of its actions."""

    def __init__(self, saves: SavedGames) -> None:
        self._saves = saves
        self._load = lru_cache(maxsize=2)(self._read)

    def finished(self, language: str) -> list[View]:
        return [
            {
                "uid": game.uid,
                "number": game.number,
                "names": names_view(Translator(language, game.names)),
                "scores": game.scores,
                "winners": game.winners,
            }
            for game in self._saves.games(LISTED)
            if game.winners
        ]

    def frame(self, language: str, uid: str, step: int) -> View:
        """The game after its first `step` actions."""
        if step == 0:
            # Each replay starts here, and an undo may have given the game another ending.
            self._load.cache_clear()
        record, match = self._load(uid)
        if not 0 <= step <= len(match.steps):
            raise RequestError(f"This game's steps go from 0 to {len(match.steps)}.")
        tr, steps = Translator(language, record.names), match.steps[:step]
        game = steps[-1].after if steps else match.steps[0].before
        log = log_view(tr, steps[-LOGGED_STEPS:])
        result = result_of(steps[-1]) if steps else None
        return {
            "step": step,
            "steps": len(match.steps),
            "names": names_view(tr),
            "bots": record.bots,
            "board": board_view(tr, game.board) if game.board.has_map else None,
            "places": places_view(tr, game, steps),
            "game": game_view(tr, game),
            "result": result_view(tr, result, game),
            "instructions": instructions_view(tr, result.instructions if result else ()),
            # The oldest turn may have been cut in two.
            "log": log[1:] if step > LOGGED_STEPS else log,
        }

    def _read(self, uid: str) -> tuple[Record, Match]:
        record = self._saves.load(uid)
        if not record.finished or record.setup.mode is PlayMode.DICE_AND_DECK:
            raise RequestError(f"{quoted(uid)} is not a full game that is over.")
        return record, Match(record.setup, record.history)
