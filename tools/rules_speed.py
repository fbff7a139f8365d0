"""Time random play and a copy of the state, beside two other games written in Python.

They are different games, so the ratios are only a guide. The first run installs the two from PyPI,
in a virtual environment of their own.
"""

import argparse
import platform
import random
import site
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path
from statistics import median
from time import thread_time
from typing import Any

from sobory_pi.editions import load_edition
from sobory_pi.game.record import HouseRules
from sobory_pi.game.rules import apply, new_game

PEERS = ("catanatron==3.2.1", "open_spiel==2.0.2")
TIMES_FASTER = 3
SLICE_S = 0.2
STATES_COPIED = 200
CATAN_TURNS = 1000
"""Where catanatron itself gives a game up."""

Play = Callable[[random.Random], Iterator[Any]]
"""Plays game after game at random, chance included, and yields the state after each action."""


@dataclass(frozen=True)
class Engine:
    """A game to be timed: how to play it, and how to copy its state."""

    name: str
    play: Play
    copy: Callable[[Any], Any]


def sobory() -> Engine:
    edition = load_edition()

    def play(rng: random.Random) -> Iterator[Any]:
        while True:
            game = new_game(edition.board, edition.deck, HouseRules(), edition.board.seats)
            while game.legal:
                apply(game, rng.choice(game.legal))
                yield game

    return Engine("Sobory Pi", play, lambda game: game.copy())


def catanatron() -> Engine:
    catan = import_module("catanatron")

    def play(rng: random.Random) -> Iterator[Any]:
        while True:
            players = [catan.RandomPlayer(colour) for colour in catan.Color]
            game = catan.Game(players, seed=rng.getrandbits(32))
            while game.winning_color() is None and game.state.num_turns < CATAN_TURNS:
                game.execute(rng.choice(game.state.playable_actions))
                yield game.state

    return Engine("catanatron", play, lambda state: state.copy())


def dominoes() -> Engine:
    import_module("open_spiel.python.games.block_dominoes")
    game = import_module("pyspiel").load_game("python_block_dominoes")

    def play(rng: random.Random) -> Iterator[Any]:
        while True:
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
                yield state

    return Engine("OpenSpiel's block dominoes", play, lambda state: state.clone())


def install_peers(folder: Path) -> None:
    """Installs the other two games with this same Python, so that all can share one process."""
    done = folder / "installed.txt"
    wanted = f"{sys.version} {PEERS}"
    if not done.is_file() or done.read_text() != wanted:
        venv.create(folder, symlinks=True, with_pip=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "-q", *PEERS], check=True)
        done.write_text(wanted)
    site.addsitedir(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))


def rate(work: Callable[[], int]) -> float:
    """Things done in a second of this thread's own CPU time, which other programs don't take."""
    done, began = 0, thread_time()
    while (spent := thread_time() - began) < SLICE_S:
        done += work()
    return done / spent


class Measurement:
    """One engine's rates of play and of copying, a pair for each round."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.actions: list[float] = []
        self.copies: list[float] = []
        self._play = engine.play(random.Random(1))
        # A prime stride meets every stage of a game.
        self._states = list(map(engine.copy, islice(self._play, 0, STATES_COPIED * 37, 37)))

    def run(self) -> None:
        self.actions.append(rate(lambda: sum(1 for _ in islice(self._play, 1000))))
        self.copies.append(rate(lambda: sum(1 for _ in map(self.engine.copy, self._states))))


def ratio(ours: list[float], *peers: list[float]) -> float:
    """The median of our rate over the best peer's, taken round by round."""
    best: list[float] = [max(rates) for rates in zip(*peers, strict=True)]
    return median(own / peer for own, peer in zip(ours, best, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, 101), default=15, metavar="N")
    parser.add_argument("--peers", type=Path, default=Path("build/peers"), metavar="FOLDER")
    options = parser.parse_args()
    install_peers(options.peers)
    measurements = ours, catan, tiles = [
        Measurement(make()) for make in (sobory, catanatron, dominoes)
    ]
    for _ in range(options.rounds):
        for each in measurements:
            each.run()

    print(f"Python {platform.python_version()} on {platform.machine()}, by CPU time")
    print(f"{f'Median of {options.rounds} rounds':28}{'actions/s':>10}{'µs a copy':>12}")
    for each in measurements:
        actions, copy = median(each.actions), 1e6 / median(each.copies)
        print(f"{each.engine.name:28}{actions:10,.0f}{copy:12.1f}")
    playing = ratio(ours.actions, catan.actions, tiles.actions)
    copying = ratio(ours.copies, catan.copies)
    print(f"Play: {playing:.1f} times as fast as the faster peer (target {TIMES_FASTER}).")
    print(f"Copy: {copying:.1f} times as fast as catanatron (target 1).")
    print("They are different games, so the ratios are only a guide.")
    return 0 if playing >= TIMES_FASTER and copying >= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
