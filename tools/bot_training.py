"""Fits the strong bot's evaluation to games that it plays, by temporal-difference learning.

python -m tools.bot_training
"""

import argparse
import json
import random
from collections import deque
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sobory_pi.bots import heuristic, strong
from sobory_pi.bots.lookahead import Budget, odds
from sobory_pi.bots.strong.evaluation import UNIT, WEIGHTS, Evaluation
from sobory_pi.bots.strong.features import FeatureCache
from sobory_pi.bots.strong.search import without_rivals
from sobory_pi.editions import load_edition
from sobory_pi.game.board import Board
from sobory_pi.game.record import HouseRules
from sobory_pi.game.rules import apply, new_game
from sobory_pi.game.state import CHANCE_ASKS, Ask, Game, Player

Floats = NDArray[np.float32]

STANDARD = load_edition()
HIDDEN = 32
GAMES_A_ROUND = 120
FIRST_GAMES = 1200
"""Between normal bots, so that learning starts from sensible play."""
EPISODES_KEPT = 10_000
EPISODES_A_ROUND = 2000
BATCH = 512
LAST_RATES = (0.0004, 0.0002, 0.0001, 0.00005)
LAMBDA = 0.8
EXPLORING = 0.02
LONGEST_GAME = 110


@dataclass
class Episode:
    """The positions that one player met in one game, and their reward."""

    positions: NDArray[np.int16]
    reward: float


@dataclass
class Network:
    """The network in training.

    It takes a feature as a row of bits, set up to its value, so that near values learn alike.
    """

    tops: dict[str, int]
    rng: np.random.Generator
    steps: int = 0
    weights: list[Floats] = field(init=False)

    def __post_init__(self) -> None:
        bits = [(at, n) for at, top in enumerate(self.tops.values()) for n in range(top + 1)]
        self._feature, self._from = np.array(bits, dtype=np.int16).T
        shapes = {(len(bits), HIDDEN): 0.05, (HIDDEN,): 0.2}
        self.weights = [self.rng.normal(0, sd, size).astype("f") for size, sd in shapes.items()]
        self._moments = [(np.zeros_like(w), np.zeros_like(w)) for w in self.weights]
        self._average = [w.copy() for w in self.weights]
        self._usual = np.zeros(len(bits), "f")

    def centre_on(self, positions: NDArray[np.int16]) -> None:
        self._usual = np.where(self._from > 0, self._inputs(positions).mean(0), 0).astype("f")

    def chances(self, positions: NDArray[np.int16]) -> Floats:
        return self._forward(self._inputs(positions), self._average)[1]

    def learn(self, positions: NDArray[np.int16], targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        inputs = self._inputs(positions)
        hidden, chances = self._forward(inputs, self.weights)
        error = (chances - targets) / len(targets)
        slopes = inputs.T @ (np.outer(error, self.weights[1]) * (hidden > 0)), hidden.T @ error
        self.steps += 1
        for weight, slope, (mean, square), average in zip(
            self.weights, slopes, self._moments, self._average, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += max(0.002, 1 / self.steps) * (slope**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.02 * weight)
            average += 0.01 * (weight - average)

    def as_data(self) -> tuple[dict[str, list[list[int]]], list[int]]:
        first, output = self._average
        tables = [first[self._feature == at].cumsum(0) for at in range(len(self.tops))]
        tables[0] -= self._usual @ first
        rows = [np.rint(table * UNIT).astype(int).tolist() for table in tables]
        return dict(zip(self.tops, rows, strict=True)), np.rint(output * UNIT).astype(int).tolist()

    def _inputs(self, positions: NDArray[np.int16]) -> Floats:
        inputs: Floats = (positions[:, self._feature] >= self._from) - self._usual
        return inputs

    def _forward(self, inputs: Floats, weights: list[Floats]) -> tuple[Floats, Floats]:
        hidden = np.maximum(inputs @ weights[0], 0)
        return hidden, (1 + np.tanh(hidden @ weights[1] / 2)) / 2


def any_game(rng: random.Random) -> Game:
    """A new game: mostly of the standard edition, but of others too, which bots also play."""
    board, deck, rules = STANDARD.board, STANDARD.deck, HouseRules()
    if rng.random() < 0.25:
        deck = {key: replace(c, count=rng.randint(0, 2 * c.count)) for key, c in deck.items()}
    if rng.random() < 0.15:
        board = _any_board(rng)
    if rng.random() < 0.2:
        rules = HouseRules(
            river=rng.choice(["cross", "hold"]),
            martyrdom=rng.choice(["choice", "rolled"]),
            tie_break=rng.choice(["shared", "buildings"]),
            goal=rng.choice(["temple", "walls"]),
        )
    return new_game(board, deck, rules, rng.sample(board.seats, rng.choice([2] * 6 + [3, 4])))


def _any_board(rng: random.Random) -> Board:
    width, height = rng.randint(5, 11), rng.randint(5, 11)
    cells = "".join(rng.sample("PEFA".ljust(width * height, "."), width * height))
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    sides = [f"B{row}Y" if y == height // 2 else f"-{row}-" for y, row in enumerate(rows)]
    return Board(["G".center(width + 2, "-"), *sides, "R".center(width + 2, "-")])


def play(evaluation: Evaluation | None, rng: random.Random) -> list[Episode]:
    """Plays a game, and returns the episodes of those who used `evaluation`, or else of all."""
    game = any_game(rng)
    seats = range(len(game.players))
    learners = {rng.choice(seats), *(s for s in seats if not evaluation or rng.random() < 0.5)}
    seen: dict[int, list[list[int]]] = {seat: [] for seat in learners}
    while game.ask is not Ask.OVER and game.turn < LONGEST_GAME * len(seats):
        action = _act(game, evaluation if game.on_turn in learners else None, rng)
        if game.on_turn in learners:
            # The positions that the search evaluates, seen exactly as it sees them.
            view = without_rivals(game)
            apply(view, action)
            if view.ask is Ask.CARD or view.turn > game.turn:
                seen[game.on_turn].append([*_features(game, view).values()])
        apply(game, action)
    return [Episode(np.array(seen[s], np.int16), _reward(game, game.players[s])) for s in learners]


def _features(game: Game, view: Game) -> dict[str, int]:
    parts = FeatureCache(game, lambda features: features).parts(view)
    return {name: value for part in parts for name, value in part.items()}


def _act(game: Game, evaluation: Evaluation | None, rng: random.Random) -> str:
    if game.ask in CHANCE_ASKS:
        actions, chances = zip(*odds(game), strict=True)
        return str(rng.choices(actions, chances)[0])
    if len(game.legal) == 1 or (evaluation and rng.random() < EXPLORING):
        return rng.choice(game.legal)
    if evaluation is None:
        return heuristic.normal_answer(game, rng)
    return strong.answer(game, rng, Budget(effort=0), evaluation)


def _reward(game: Game, player: Player) -> float:
    """The share of the win, plus a little for the margin, so that a decided game still teaches."""
    margin = player.score - max(other.score for other in game.players if other is not player)
    share = 1 / len(game.winners) if player.colour in game.winners else 0
    return 0.7 * share + 0.3 * min(max(0.5 + margin / 12, 0), 1)


def train(network: Network, episodes: list[Episode], rate: float) -> None:
    targets: list[float] = []
    for episode in episodes:
        target, backwards = episode.reward, []
        for chance in reversed(network.chances(episode.positions).tolist()):
            backwards.append(target)
            target = chance + LAMBDA * (target - chance)
        targets += reversed(backwards)
    positions = np.concatenate([episode.positions for episode in episodes])
    wanted = np.array(targets, "f")
    for batch in np.array_split(network.rng.permutation(len(wanted)), len(wanted) // BATCH):
        network.learn(positions[batch], wanted[batch], rate)


def write(network: Network, file: Path) -> None:
    rows, output = network.as_data()
    text = json.dumps({"output": output, "rows": rows}, separators=(",", ":"))
    file.write_text(text.replace("]],", "]],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    rng = random.Random(options.seed)

    episodes = deque(
        (episode for _ in range(FIRST_GAMES) for episode in play(None, rng)), EPISODES_KEPT
    )
    positions = np.concatenate([episode.positions for episode in episodes])
    tops = np.quantile(positions, 0.998, axis=0).clip(1, 30).astype(int).tolist()
    game = any_game(rng)
    names = _features(game, game)
    network = Network(dict(zip(names, tops, strict=True)), np.random.default_rng(options.seed))
    network.centre_on(positions[::10])
    for _ in range(12):
        train(network, rng.sample(episodes, EPISODES_A_ROUND), 0.002)

    for done in range(options.rounds):
        evaluation = Evaluation(*network.as_data())
        episodes.extend(episode for _ in range(GAMES_A_ROUND) for episode in play(evaluation, rng))
        rate = 0.0016 - 0.0009 * done / options.rounds
        train(network, rng.sample(episodes, EPISODES_A_ROUND), rate)
        print(f"Round {done + 1} of {options.rounds}", flush=True)
    for rate in LAST_RATES:
        train(network, list(episodes), rate)
    write(network, options.out)


if __name__ == "__main__":
    main()
