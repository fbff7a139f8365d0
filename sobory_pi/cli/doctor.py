"""`sobory doctor` prints the result of each check of this Pi."""

import argparse
import textwrap
from collections import Counter
from collections.abc import Iterable

from sobory_pi.install.doctor import examine
from sobory_pi.install.doctor.context import CheckContext
from sobory_pi.install.doctor.findings import Finding, Verdict

_MARGIN = " " * 24
_WRAPPER = textwrap.TextWrapper(100 - len(_MARGIN), break_long_words=False, break_on_hyphens=False)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and exits with 1 if a check fails. With sudo it sees more."


def run(options: argparse.Namespace) -> int:
    return report(examine(CheckContext()))


def report(findings: Iterable[Finding]) -> int:
    counts: Counter[Verdict] = Counter()
    for finding in findings:
        counts[finding.verdict] += 1
        _print(f"{finding.verdict:6}{finding.subject:18}", finding.seen)
        if finding.cure:
            _print(_MARGIN, f"{'Cure: ' * (finding.verdict is Verdict.FAILED)}{finding.cure}")
    passed, failed, unknown = (counts[verdict] for verdict in Verdict)
    print(f"\n{passed} passed, {failed} failed, {unknown} can't be known from here.")
    return 1 if failed else 0


def _print(margin: str, text: str) -> None:
    print(margin + f"\n{_MARGIN}".join(_WRAPPER.wrap(text)))
