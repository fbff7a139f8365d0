"""The report in English, as the text and the page both tell it."""

from dataclasses import asdict, dataclass
from typing import assert_never

from sobory_pi.balance.playing import DEFAULT_RULES, Ending
from sobory_pi.balance.report import BalanceReport, BalanceWarning, Share

_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth"}


@dataclass(frozen=True)
class Bar:
    """One bar of a chart."""

    label: str
    share: float
    interval: tuple[float, float] | None = None
    fair: float | None = None

    @property
    def figures(self) -> str:
        within = " ({:.1%} to {:.1%})".format(*self.interval) if self.interval else ""
        return f"{self.share:.1%}{within}"


def amount(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def summary(report: BalanceReport) -> str:
    usual = asdict(DEFAULT_RULES)
    rules = [f"{k}={str(v).lower()}" for k, v in report.rules.items() if v != usual[k]]
    return (
        f"{amount(report.games, 'game')} between {', '.join(report.bots)}"
        + (f" with {', '.join(rules)}" if rules else "")
        + f": {amount(report.actions, 'action')} from seed {report.seed}."
    )


def warnings(report: BalanceReport) -> list[str]:
    return [_warning(warning, report) for warning in report.warnings]


def length(report: BalanceReport) -> str:
    rounds = report.rounds
    usual = f"from {rounds.tenth} to " * (rounds.tenth != rounds.ninetieth) + str(rounds.ninetieth)
    mean = amount(round(rounds.mean), "round")
    return f"A game lasts {mean} on average. Four in five last {usual}."


def _ending(ending: Ending, report: BalanceReport) -> str:
    match ending:
        case Ending.GOAL:
            return f"{report.rules['goal']} built"
        case Ending.DECK:
            return "deck ran out"
        case Ending.CUT_SHORT:
            return f"cut at {report.rounds.cap} rounds"
        case _:
            assert_never(ending)


def charts(report: BalanceReport) -> dict[str, list[Bar]]:
    fair = 1 / report.players
    levels = [_bar(w.name, w, report.bots.count(w.name) * fair) for w in report.wins_by_level]
    return {
        **({"Wins by level": levels} if len(levels) > 1 else {}),
        "Wins by seat": [_bar(wins.name, wins, fair) for wins in report.wins_by_seat],
        "Wins by turn order": [_bar(_ORDINALS[w.name], w, fair) for w in report.wins_by_order],
        "How games end": [_bar(_ending(Ending(end.name), report), end) for end in report.endings],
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
    lines += [f"Warning: {line}" for line in warnings(report)] or ["No warnings."]
    return "\n".join(lines)


def _bar(label: str, share: Share, fair: float | None = None) -> Bar:
    return Bar(label, share.share, (share.low, share.high), fair)


def _warning(warning: BalanceWarning, report: BalanceReport) -> str:
    name, games = warning.name, amount(warning.games, "game")
    share = f"{warning.count / warning.games:.0%} of {games}"
    fair = f"where {1 / report.players:.0%} is fair"
    cure = "Add cards to the deck, above all ones that give what builders lack."
    match warning.code:
        case "goal_never_built":
            return f"The {name} can't be built: nobody managed it in {games}. {cure}"
        case "goal_rarely_built":
            return f"The {name} can hardly be built: only in {warning.count:.0f} of {games}. {cure}"
        case "seat_favoured":
            return (
                f"The {name} seat is favoured: it wins {share}, {fair}. "
                "Give every arch the same way to the city, and as much land."
            )
        case "order_favoured":
            return (
                f"Whoever plays {_ORDINALS[name]} is favoured, and wins {share}, {fair}. "
                "A longer game evens this out."
            )
        case "endless":
            return (
                f"Games may never end: {share} were cut at {report.rounds.cap} rounds. "
                "Check that the board has more land than the deck has tokens to lay."
            )
        case _:
            assert_never(warning.code)
