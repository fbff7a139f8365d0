"""How to put right what the sensors find wrong."""

from sobory_pi.game.board import arch_of
from sobory_pi.table.sensing.figures import SensorReading
from sobory_pi.text.translator import Translator


def guidance(tr: Translator, reading: SensorReading) -> tuple[str, ...]:
    say, lines = tr.say, []
    for seat, cell in reading.astray.items():
        where = (
            say("figure to its arch")
            if cell == arch_of(seat)
            else say("figure to {cell}", cell=cell)
        )
        lines.append(f"{tr.player(seat)}: {where}")
    if reading.wrong:
        lines.append(say("Must be empty: {cells}", cells=_listed(tr, reading.wrong)))
    if reading.faulty:
        lines.append(
            say("Faulty sensor: {cells}. See the menu.", cells=_listed(tr, reading.faulty))
        )
    return tuple(lines)


def _listed(tr: Translator, cells: frozenset[str]) -> str:
    return ", ".join(map(tr.cell, sorted(cells)))
