"""A small neural network that turns a position's features into a chance to win."""

import json
import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import tanh
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by tools/bot_training.py."""
UNIT = 256
"""Weights are whole numbers, in which this stands for 1."""


class Evaluation:
    """The network, with its weights.

    Each value of a feature has a row of weights, and the hidden layer is the sum of the rows.
    A row is packed into one long integer, 32 bits a weight, so one addition adds a whole row.
    """

    def __init__(self, rows: Mapping[str, Sequence[Sequence[int]]], output: Sequence[int]) -> None:
        self._rows = {name: [*map(_packed, table)] for name, table in rows.items()}
        self._output = output
        self._layer = struct.Struct(f"<{len(output)}i")
        self._sign_bits = _packed([1 << 31] * len(output))

    def weigh(self, features: Mapping[str, int]) -> int:
        """What some of the features add to the hidden layer."""
        total = 0
        for name, value in features.items():
            table = self._rows[name]
            total += table[value] if value < len(table) else table[-1]
        return total

    def chance_to_win(self, weighed: Iterable[int]) -> float:
        # Starting each sum at half its range keeps a negative one from borrowing from the next.
        total = sum(weighed, self._sign_bits) ^ self._sign_bits
        hidden = self._layer.unpack(total.to_bytes(self._layer.size, "little"))
        log_odds: int = sum([h * w for h, w in zip(hidden, self._output, strict=True) if h > 0])
        return (1 + tanh(log_odds / UNIT**2 / 2)) / 2


@cache
def fitted() -> Evaluation:
    return Evaluation(**json.loads(WEIGHTS.read_bytes()))


def _packed(row: Sequence[int]) -> int:
    return sum(weight << 32 * at for at, weight in enumerate(row))
