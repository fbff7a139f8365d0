"""The report as one HTML file that loads nothing else."""

from collections import Counter
from html import escape

from sobory_pi.balance import wording
from sobory_pi.balance.report import BalanceReport, Rounds
from sobory_pi.balance.wording import Bar

MARK = "<!doctype html><!-- A Sobory Pi balance report -->"
_STYLE = """
:root { color-scheme: light dark; --bar: #b08a4a; }
body { font: 16px/1.4 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h1 { overflow-wrap: anywhere; font-size: 1.6rem; }
h2 { font-size: 1.1rem; margin-bottom: .4rem; }
main { display: grid; gap: 0 3rem; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); }
@media (min-width: 44rem) { main { grid-template-columns: 1fr 1fr; } }
svg { width: 100%; font-size: 14px; fill: currentColor; }
rect { fill: var(--bar); }
.track { fill: #8882; }
line { stroke: currentColor; stroke-width: 1.5; }
.fair { stroke-dasharray: 3 3; stroke-width: 1; }
.red { --bar: #d9584d; } .blue { --bar: #5b8fd9; }
.green { --bar: #55a868; } .yellow { --bar: #e0b92e; }
.verdict { padding: .6rem 1rem; border-left: .3rem solid #55a868; background: #8882; }
.warning { border-color: #d9584d; }
"""
_WIDTH, _ROW = 420, 40
_COLUMNS, _TALL = 25, 110


def as_html(report: BalanceReport, title: str) -> str:
    warnings = [f'<p class="verdict warning">{escape(w)}</p>' for w in wording.warnings(report)]
    charts = {heading: _bars(bars) for heading, bars in wording.charts(report).items()}
    charts["Rounds in a game"] = f"{_lengths(report.rounds)}<p>{wording.length(report)}</p>"
    sections = [f"<section><h2>{name}</h2>{chart}</section>" for name, chart in charts.items()]
    verdicts = "\n".join(warnings) or '<p class="verdict">No warnings.</p>'
    main = "\n".join(["<main>", *sections, "</main>"])
    return f"""{MARK}
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><style>{_STYLE}</style>
<h1>{escape(title)}</h1><p>{escape(wording.summary(report))}</p>
{verdicts}
{main}<p>A solid line spans the 95% interval, and a dashed one marks a fair share.
A shared win is split among its winners.</p></html>
"""


def _bars(bars: list[Bar]) -> str:
    rows = "".join(_bar(bar, at * _ROW) for at, bar in enumerate(bars))
    return f'<svg viewBox="0 0 {_WIDTH} {len(bars) * _ROW}">{rows}</svg>'


def _bar(bar: Bar, top: int) -> str:
    label = escape(bar.label)
    marks = ""
    if bar.interval:
        marks += '<line x1="{:.1%}" x2="{:.1%}" y1="26" y2="26"/>'.format(*bar.interval)
    if bar.fair:
        marks += f'<line class="fair" x1="{bar.fair:.1%}" x2="{bar.fair:.1%}" y1="17" y2="36"/>'
    return (
        f'<g class="{label}" transform="translate(0 {top})"><text y="14">{label}</text>'
        f'<text x="100%" y="14" text-anchor="end">{bar.figures}</text>'
        '<rect class="track" y="20" width="100%" height="12"/>'
        f'<rect y="20" width="{bar.share:.1%}" height="12"/>{marks}</g>'
    )


def _lengths(rounds: Rounds) -> str:
    span = (rounds.most - rounds.least) // _COLUMNS + 1
    counts: Counter[int] = Counter()
    for length, games in rounds.games:
        counts[(length - rounds.least) // span] += games
    width, columns = _WIDTH / (max(counts) + 1), []
    for at, games in counts.items():
        height, shortest = _TALL * games / max(counts.values()), rounds.least + at * span
        title = f"From {wording.amount(shortest, 'round')}: {games}"
        columns.append(
            f'<rect x="{at * width:.1f}" y="{_TALL - height:.1f}" width="{width - 1:.1f}" '
            f'height="{height:.1f}"><title>{title}</title></rect>'
        )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_TALL + 20}">{"".join(columns)}'
        f'<text y="{_TALL + 16}">{rounds.least}</text>'
        f'<text x="100%" y="{_TALL + 16}" text-anchor="end">{rounds.most}</text></svg>'
    )
