"""The open question: its answers, a hint or a bot's choice, and what the sensors make of it."""

from collections.abc import Sequence

from sobory_pi.game.match import Match
from sobory_pi.game.state import Ask, Game
from sobory_pi.table.bearings import cell_of
from sobory_pi.table.screens.base import Option
from sobory_pi.table.sensing.figures import SensorReading
from sobory_pi.table.wording.choices import heading
from sobory_pi.table.wording.hints import reason_in_words
from sobory_pi.table.wording.holdings import next_need
from sobory_pi.text.translator import Translator
from sobory_pi.web.views.game import View
from sobory_pi.web.views.glimpse import Glimpse
from sobory_pi.web.views.spans import lines, spans


def ask_view(seen: Glimpse) -> View:
    tr, asking, match = seen.tr, seen.asking, seen.play
    if not (asking and isinstance(match, Match)):
        return {"options": [option_view(tr, option) for option in seen.options]}
    game, hint = match.game, asking.hint
    entered = game.ask if game.ask in (Ask.DIE, Ask.CARD) and not match.chance() else None
    return {
        "heading": spans(tr, heading(tr, game)),
        "options": [_answer(tr, game, option) for option in seen.options],
        "entered": entered,
        "stakes": lines(tr, seen.options[0].detail) if entered is Ask.DIE else [],
        "bot": {"choice": asking.pointed_at} if asking.by_bot else None,
        "can_hint": asking.can_hint,
        "thinking": asking.thinking,
        "hint": hint
        and {"choice": hint.action, "reason": spans(tr, reason_in_words(tr, hint.reason))},
        "guidance": lines(tr, asking.guidance),
        "reading": _reading(asking.reading or SensorReading()),
    }


def worded(tr: Translator, label: str, detail: Sequence[str], picture: str) -> View:
    return {"label": spans(tr, label), "detail": lines(tr, detail), "picture": picture}


def option_view(tr: Translator, option: Option) -> View:
    return {"id": option.id, **worded(tr, option.label, option.detail, option.picture)}


def _answer(tr: Translator, game: Game, option: Option) -> View:
    """Leaves out of the OLED's wording what the page shows elsewhere."""
    cell, label, verb = cell_of(game, option.id), option.label, option.id.partition(" ")[0]
    place = tr.place(game.place_at(cell or game.player.cell))
    known = [place, f"{place}, {cell}", next_need(tr, game, game.player)]
    # Each of their own cards begins by asking which was drawn.
    detail = [line for line in option.detail[verb == "card" :] if line not in known]
    if verb == "move":
        # "Ahead" is as the seat sees it, which on a screen may be down.
        label = place
    on_board = cell is not None and game.ask in (Ask.PLACE, Ask.CLEAR)
    shown = worded(tr, label, () if on_board else detail, option.picture)
    return {"id": option.id, "verb": verb, "cell": cell, "on_board": on_board, **shown}


def _reading(reading: SensorReading) -> View:
    return {
        "pending": reading.target,
        "astray": reading.astray,
        "wrong": sorted(reading.wrong),
        "faulty": sorted(reading.faulty),
    }
