"""A glimpse of the table, as the sections that a page is sent."""

from collections.abc import Sequence
from dataclasses import replace

from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.game.match import Match
from sobory_pi.game.things import Colour
from sobory_pi.table.remote import Visitor
from sobory_pi.table.screens.guide import guide_pages
from sobory_pi.table.screens.preferences import HOUSE_RULES, SETTINGS, Preference
from sobory_pi.table.screens.seats import LEVELS
from sobory_pi.table.screens.ways import WAYS
from sobory_pi.table.settings import LONGEST_NAME
from sobory_pi.table.wishes import wish_for
from sobory_pi.text.translator import Translator
from sobory_pi.web.views.ask import ask_view, option_view, worded
from sobory_pi.web.views.game import (
    View,
    board_view,
    deck_view,
    game_view,
    log_view,
    names_view,
    news_view,
)
from sobory_pi.web.views.glimpse import Glimpse, Overlay

LONGEST_CALIBRATION_LIST = 3


class Viewer:
    """Words again only what has changed: a turn of the cursor leaves the game and its log alone."""

    def __init__(self) -> None:
        self._last: Glimpse | None = None
        self._sections: View = {}

    def sections(self, seen: Glimpse) -> View:
        last = self._last
        same = last and last.tr is seen.tr and last.play is seen.play
        if not (last and same and last.board == seen.board):
            self._sections = _lasting(seen)
        self._last = seen
        return self._sections | _passing(seen)


def own_section(seen: Glimpse, visitor: Visitor, held: Sequence[Colour]) -> View:
    link = seen.overlay.panel.link if seen.overlay and visitor.at_the_table else ""
    return {
        "at_table": visitor.at_the_table,
        "seat": visitor.seat,
        "may_answer": visitor.at_the_table or visitor.seat in seen.asked,
        "held": held,
        "link": link,
    }


def _lasting(seen: Glimpse) -> View:
    tr, play = seen.tr, seen.play
    rules = play.setup.rules if play else seen.settings.rules
    panels = [page.panel for page in guide_pages(tr, rules)]
    return {
        "names": names_view(tr),
        "board": board_view(tr, seen.board),
        "game": game_view(tr, play.game) if isinstance(play, Match) else None,
        "log": log_view(tr, play.steps) if isinstance(play, Match) else [],
        "deck": deck_view(tr, play) if isinstance(play, DiceAndDeck) else None,
        "guide": [worded(tr, p.title, p.body, p.picture) for p in panels],
        "settings": {
            "table": [_preference(seen, each) for each in SETTINGS],
            "rules": [_preference(seen, each) for each in HOUSE_RULES],
            "names": seen.settings.names,
            "longest_name": LONGEST_NAME,
        },
    }


def _passing(seen: Glimpse) -> View:
    tr, match = seen.tr, seen.play if isinstance(seen.play, Match) else None
    return {
        "table": {
            "language": tr.language,
            "question": seen.question,
            "busy": seen.busy,
            "held": seen.held,
            "saving": seen.saving,
            "screen": seen.base,
            "cursor": seen.cursor,
            "uid": seen.uid,
            "step": len(seen.play.history) if seen.play else 0,
            "seats": seen.seats,
            "taken": seen.taken,
            "bot_seats": seen.bot_seats,
            "errands": [option_view(tr, errand) for errand in seen.errands],
        },
        "ask": ask_view(seen),
        "bots": seen.bots,
        "setup": _setup(seen),
        "news": news_view(tr, seen.news, match.steps if match else []),
        "overlay": _overlay(tr, seen.overlay) if seen.overlay else None,
    }


def _setup(seen: Glimpse) -> View:
    """Who and what the game can be played with."""
    say = seen.tr.say
    return {
        "levels": {level or "none": say(name) for level, (name, _) in LEVELS.items()},
        "ways": [
            {"wish": f"way {way}", "label": say(label), "chosen": way is seen.settings.way}
            for way, label in WAYS.items()
        ],
        "editions": [
            {"wish": f"edition {name}".strip(), "label": label, "chosen": name == seen.edition}
            for name, label in seen.editions.items()
        ],
    }


def _overlay(tr: Translator, overlay: Overlay) -> View:
    panel, chosen, offered = overlay.panel, overlay.chosen, overlay.options
    # Each LED must be seen before it is chosen, so that ring is turned and not listed.
    by_buttons = overlay.name == "calibration" and len(offered) > LONGEST_CALIBRATION_LIST
    same_for_all = len(offered) > 1 and all(option.detail == chosen.detail for option in offered)
    options = [
        option_view(tr, replace(option, detail=()) if same_for_all else option)
        for option in ([chosen] if by_buttons else offered)
    ]
    if panel.link:
        options[0] |= {"detail": [], "picture": ""}
    # The panel of a list, or of a page, only repeats its options.
    repeats = chosen.detail and set(chosen.detail) <= set(panel.body) and not same_for_all
    own = panel.highlight is None and not repeats and not overlay.is_pages
    body, picture = (panel.body, panel.picture) if own else ((), "")
    return {
        "name": overlay.name,
        **worded(tr, panel.title, () if panel.link else body, picture),
        "is_pages": overlay.is_pages,
        "picks_a_cell": overlay.picks_a_cell,
        "by_buttons": by_buttons,
        "options": options,
        "cursor": chosen.id,
    }


def _preference(seen: Glimpse, preference: Preference) -> View:
    say, now = seen.tr.say, seen.preferences[preference.key]
    values = [
        {"wish": wish_for(preference, value), "label": say(label), "chosen": value == now}
        for value, label in preference.values.items()
    ]
    meaning = say(preference.meaning) if preference.meaning else ""
    return {"label": say(preference.label), "meaning": meaning, "values": values}
