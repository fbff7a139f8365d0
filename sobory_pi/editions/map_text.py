"""A map as it was typed, turned into rows of our symbols."""

from collections.abc import Iterator, Sequence

from sobory_pi.editions.problems import Problem
from sobory_pi.errors import quoted
from sobory_pi.game.board import ARCH_SYMBOLS, NO_CELL, PLACE_SYMBOLS
from sobory_pi.parsing.letters import latin, plain

LONGEST_DRAWN_SIDE = 64
"""With its margins."""
_SYMBOLS = (*PLACE_SYMBOLS, *ARCH_SYMBOLS, NO_CELL)
_BY_CAPITAL = {symbol.upper(): symbol for symbol in _SYMBOLS} | dict.fromkeys("·•", ".")
_CYRILLIC_ER = "\u0420"
_LIKELY = {
    **dict.fromkeys(",O0О*", "."),
    **dict.fromkeys("_XХ#~", NO_CELL),
    # The first letters of the Ukrainian words.
    **dict(zip("КПЄЯФЧЗГЖБ", "PPEFFRGGYB", strict=True)),
}


def read_drawing(lines: Sequence[str]) -> tuple[list[str], list[Problem]]:
    """Too large a drawing has no rows. Unknown symbols stay in them."""
    typed = [row for line in lines if (row := "".join(plain(line).split()))]
    width, height, most = max(map(len, typed), default=0), len(typed), LONGEST_DRAWN_SIDE
    if max(width, height) > most:
        cause = f"the map is {width:,} × {height:,} symbols."
        return [], [Problem(cause, f"The most is {most} × {most}, with its margins.", part="board")]
    rows = ["".join(_BY_CAPITAL.get(latin(mark.upper()), mark) for mark in row) for row in typed]
    return rows, [*_strangers(rows), *_doubts(typed, rows), *_uneven(rows)]


def _marks(rows: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    for number, row in enumerate(rows, 1):
        for place, mark in enumerate(row, 1):
            yield number, place, mark


def _strangers(rows: Sequence[str]) -> Iterator[Problem]:
    for number, place, mark in _marks(rows):
        if mark not in _SYMBOLS:
            cause = (
                f"row {number} of the map has {quoted(mark)} (U+{ord(mark):04X}) in place {place}, "
                "which is no map symbol."
            )
            meant = _LIKELY.get(mark.upper())
            cure = f'Did you mean "{meant}"?' if meant else f"Use one of: {' '.join(_SYMBOLS)}"
            yield Problem(cause, cure, mark, number, place, "board")


def _doubts(typed: Sequence[str], rows: Sequence[str]) -> Iterator[Problem]:
    """A look-alike is read by its look. But one of them sounds like another of our letters."""
    drawn = "".join(rows)
    if "R" in drawn or drawn.count("P") < 2:
        return
    for number, place, mark in _marks(typed):
        if mark.upper() == _CYRILLIC_ER:
            cause = (
                f"row {number} of the map has the Cyrillic {quoted(mark)} in place {place}, which "
                "could be the prince or, as the map has none, the red arch."
            )
            yield Problem(cause, 'Type a Latin "P" or "R".', mark, number, place, "board")


def _uneven(rows: Sequence[str]) -> Iterator[Problem]:
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            cause = (
                f"row {number} of the map has {len(row)} symbols, but row "
                f"{lengths.index(usual) + 1} has {usual}: {quoted(' '.join(row))}."
            )
            yield Problem(cause, f'Fill the gaps with "{NO_CELL}".', row, number, part="board")
