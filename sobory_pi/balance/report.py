"""What a simulation found. The fields are the keys of its JSON, so they are never renamed."""

from bisect import bisect_left
from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from typing import Any, Literal, Self

from sobory_pi.balance.playing import MOST_ROUNDS, Ending, Plan, PlayedGame
from sobory_pi.game.things import Thing

Z_95 = 1.96
_WHOLE_WIN = 12
"""What a win counts as, so that two, three or four winners can share it exactly."""


@dataclass(frozen=True)
class Share:
    """A share of the games, and how sure it is."""

    name: str
    games: int
    count: float
    """A win that two players share counts as a half."""
    share: float
    low: float
    high: float
    """With `low`, the 95% interval."""

    @classmethod
    def of(cls, name: str, count: float, games: int) -> Self:
        low, high = interval(count, games, Z_95)
        return cls(name, games, *(round(n, 4) for n in (count, count / games, low, high)))


def interval(count: float, games: int, z: float) -> tuple[float, float]:
    """Wilson's interval. It is a little too wide for shared wins, which vary less."""
    middle = (count + z**2 / 2) / (games + z**2)
    reach = z * sqrt(count * (games - count) / games + z**2 / 4) / (games + z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


@dataclass(frozen=True)
class BalanceWarning:
    """A fault of the edition, seen `count` times in so many games."""

    code: Literal[
        "goal_never_built", "goal_rarely_built", "seat_favoured", "order_favoured", "endless"
    ]
    name: str
    """The building, the seat or the place in the order. Empty for `endless`."""
    count: float
    games: int


@dataclass(frozen=True)
class Rounds:
    """How many rounds the games lasted."""

    mean: float
    least: int
    tenth: int
    median: int
    ninetieth: int
    most: int
    cap: int
    games: list[list[int]]
    """Pairs of a length and the number of games that had it."""


@dataclass(frozen=True)
class Lack:
    """How many turns ended with the next building lacking a thing."""

    thing: str
    turns: int
    share: float


@dataclass(frozen=True)
class BalanceReport:
    """The findings of one simulation."""

    games: int
    actions: int
    turns: int
    players: int
    bots: list[str]
    effort: int
    seed: int
    edition: str
    rules: dict[str, str | bool]
    wins_by_seat: list[Share]
    wins_by_order: list[Share]
    wins_by_level: list[Share]
    endings: list[Share]
    ties: Share
    rounds: Rounds
    lacks: list[Lack]
    """What held builders up most comes first."""
    warnings: list[BalanceWarning] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


class ReportBuilder:
    """Adds up the games of a plan as they are played."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.games = self._actions = self._turns = self._ties = 0
        # Seats, places in the order and levels share these two, as their names differ.
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()
        self._endings: Counter[Ending] = Counter()
        self._lengths: Counter[int] = Counter()
        self._lacked: Counter[Thing] = Counter()

    def add(self, game: PlayedGame) -> None:
        self.games += 1
        self._actions += game.actions
        self._turns += game.turns
        self._ties += len(game.winners) > 1
        self._endings[game.ending] += 1
        self._lengths[ceil(game.turns / len(game.lineup))] += 1
        self._lacked.update(game.lacked)
        players = [(seat, str(at), level) for at, (seat, level) in enumerate(game.lineup, 1)]
        self._played.update({name for names in players for name in names})
        for names in players:
            if names[0] in game.winners:
                self._won.update(dict.fromkeys(names, _WHOLE_WIN // len(game.winners)))

    def report(self) -> BalanceReport:
        plan = self._plan
        return BalanceReport(
            games=self.games,
            actions=self._actions,
            turns=self._turns,
            players=len(plan.bots),
            bots=list(plan.bots),
            effort=plan.effort,
            seed=plan.seed,
            edition=plan.edition.name,
            rules=asdict(plan.rules),
            wins_by_seat=self._wins([str(seat) for seat in plan.edition.board.seats]),
            wins_by_order=self._wins([str(at + 1) for at in range(len(plan.bots))]),
            wins_by_level=self._wins([*dict.fromkeys(plan.bots)]),
            endings=[Share.of(str(ending), self._endings[ending], self.games) for ending in Ending],
            ties=Share.of("ties", self._ties, self.games),
            rounds=self._rounds(),
            lacks=[
                Lack(str(thing), turns, round(turns / self._turns, 4))
                for thing, turns in self._lacked.most_common()
            ],
        )

    def _wins(self, names: list[str]) -> list[Share]:
        return [
            Share.of(name, self._won[name] / _WHOLE_WIN, self._played[name])
            for name in names
            if self._played[name]
        ]

    def _rounds(self) -> Rounds:
        pairs = sorted(self._lengths.items())
        so_far = list(accumulate(games for _, games in pairs))
        least, tenth, median, ninetieth, most = (
            pairs[bisect_left(so_far, self.games * part / 10)][0] for part in (0, 1, 5, 9, 10)
        )
        mean = round(sum(length * games for length, games in pairs) / self.games, 2)
        return Rounds(mean, least, tenth, median, ninetieth, most, MOST_ROUNDS, [*map(list, pairs)])
