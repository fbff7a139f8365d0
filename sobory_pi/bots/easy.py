"""Plods from errand to errand, with no eye for points, and sometimes takes a wrong turning."""

import random

from sobory_pi.bots import normal
from sobory_pi.bots.errands import errands
from sobory_pi.game.actions import PERISH
from sobory_pi.game.state import Ask, Game

_WRONG_TURNINGS = 0.2


def answer(game: Game, rng: random.Random) -> str:
    match game.ask:
        case Ask.MOVE if rng.random() < _WRONG_TURNINGS:
            return rng.choice(game.legal)
        case Ask.MOVE:
            return normal.walk(game, errands(game), rng)
        case Ask.THREAT:
            return rng.choice([action for action in game.legal if action != PERISH])
        case Ask.BUILD:
            return "build"
        case _:
            return normal.answer(game, rng)
