"""The report in English, as the text and the page both tell it."""

from dataclasses import asdict, dataclass

from sobory_pi.balance.playing import RULINGS, Ending
from sobory_pi.balance.report import BalanceReport, BalanceWarning, Share

_PLACES = {"1": "first", "2": "second", "3": "third", "4": "fourth"}


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    interval: tuple[float, float] | None = None
    fair: float | None = None

    @property
    def figures(self) -> str:
        within = " ({:.1%} to {:.1%})".format(*self.interval) if self.interval else ""
        return f"{self.share:.1%}{within}"


def summary(report: BalanceReport) -> str:
    games = "1 game" if report.games == 1 else f"{report.games:,} games"
    usual = asdict(RULINGS)
    rules = [f"{k}={str(v).lower()}" for k, v in report.rules.items() if v != usual[k]]
    return (
        f"{games} between {', '.join(report.bots)}"
        + (f" with {', '.join(rules)}" if rules else "")
        + f": {report.actions:,} actions from seed {report.seed}."
    )


def warnings(report: BalanceReport) -> list[str]:
    return [_warning(caution, report) for caution in report.warnings]


def length(report: BalanceReport) -> str:
    rounds = report.rounds
    return (
        f"A game lasts {rounds.mean:.0f} rounds on average. "
        f"Four in five last from {rounds.tenth} to {rounds.ninetieth}."
    )


def charts(report: BalanceReport) -> dict[str, list[Bar]]:
    fair = 1 / report.players
    endings = {
        Ending.GOAL: f"{report.rules['goal']} built",
        Ending.DECK: "deck ran out",
        Ending.CUT_SHORT: f"cut at {report.rounds.cap} rounds",
    }
    levels = [_bar(w.name, w, report.bots.count(w.name) * fair) for w in report.wins_by_level]
    return {
        **({"Wins by level": levels} if len(levels) > 1 else {}),
        "Wins by seat": [_bar(wins.name, wins, fair) for wins in report.wins_by_seat],
        "Wins by turn order": [_bar(_PLACES[w.name], w, fair) for w in report.wins_by_order],
        "How games end": [_bar(endings[Ending(way.name)], way) for way in report.endings],
        "Ties": [_bar("shared wins", report.ties)],
        "What held builders up, as a share of turns": [
            Bar(lack.thing, lack.share) for lack in report.lacks
        ],
    }


def as_text(report: BalanceReport, title: str) -> str:
    lines = [title, summary(report), length(report), ""]
    for heading, bars in charts(report).items():
        lines.append(heading)
        lines += [f"  {bar.label:<18}{' ' * (bar.share < 0.0995)}{bar.figures}" for bar in bars]
    lines += ["In brackets: 95% intervals. A shared win is split among its winners.", ""]
    return "\n".join(
        lines + ([f"Warning: {line}" for line in warnings(report)] or ["No warnings."])
    )


def _bar(label: str, share: Share, fair: float | None = None) -> Bar:
    return Bar(label, share.share, (share.low, share.high), fair)


def _warning(caution: BalanceWarning, report: BalanceReport) -> str:
    name, games = caution.name, f"{caution.games:,} games"
    share = f"{caution.count / caution.games:.0%} of {games}"
    fair = f"where {1 / report.players:.0%} is fair"
    cure = "Add cards to the deck, above all ones that give what builders lack."
    match caution.code:
        case "goal_never_built":
            return f"The {name} can't be built: nobody managed it in {games}. {cure}"
        case "goal_rarely_built":
            return f"The {name} can hardly be built: only in {caution.count:.0f} of {games}. {cure}"
        case "seat_favoured":
            return (
                f"The {name} seat is favoured: it wins {share}, {fair}. "
                "Give every arch the same way to the city, and as much land."
            )
        case "order_favoured":
            return (
                f"Whoever plays {_PLACES[name]} is favoured, and wins {share}, {fair}. "
                "A longer game evens this out."
            )
        case "endless":
            return (
                f"Games may never end: {share} were cut at {report.rounds.cap} rounds. "
                "Check that the board has more land than the deck has tokens to lay."
            )
