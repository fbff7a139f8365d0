"""Measures the bots against each other, and fails if one misses its target.

python -m tools.bot_league
"""

import argparse
import sys
import time

from sobory_pi.balance import Plan, simulate
from sobory_pi.balance.playing import EFFORT
from sobory_pi.editions import load_edition

TARGETS = {
    ("normal", "random"): (0.92, 1.0),
    ("easy", "normal"): (0.20, 0.35),
    ("strong", "normal"): (0.70, 1.0),
}
"""The least and the most that the first level should win against the second, one to one."""
GAMES = 1100
"""Enough for a 95% interval of ±3 points at any share."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=[first for first, _ in TARGETS])
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--effort", type=int, default=EFFORT)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    missed = False
    for players in options.players:
        for (level, rival), (least, most) in TARGETS.items():
            if level not in options.levels:
                continue
            bots, started = (level, *[rival] * (players - 1)), time.monotonic()
            plan = Plan(load_edition(), bots, options.games, options.seed, effort=options.effort)
            wins = simulate(plan, options.jobs).wins_by_level[0]
            miss = players == 2 and not least <= wins.share <= most
            missed |= miss
            print(
                f"{level} against {players - 1} {rival}: {wins.share:.1%} "
                f"({wins.low:.1%} to {wins.high:.1%}) of {wins.games} games, "
                f"in {time.monotonic() - started:.0f} s" + ("  MISSED" if miss else ""),
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
