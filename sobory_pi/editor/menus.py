"""The data that the editor's page starts from: its words, the game's terms and the limits."""

from functools import cache

from sobory_pi.editions import effect_grammar as grammar
from sobory_pi.editions.board_file import LONGEST_SIDE
from sobory_pi.editions.deck_rows import LONGEST_TEXT, LONGEST_TITLE, MOST_CARDS
from sobory_pi.editions.edition_file import LONGEST_NAME
from sobory_pi.game.board import Place, arch_of
from sobory_pi.game.things import Colour, Thing
from sobory_pi.languages import LANGUAGES
from sobory_pi.parsing import LARGEST_FILE
from sobory_pi.text.catalogue import page_words
from sobory_pi.text.effects import capitalised
from sobory_pi.text.translator import Translator


@cache
def menus() -> dict[str, object]:
    return {
        "languages": LANGUAGES,
        "words": page_words("editor"),
        "terms": {language: _terms(Translator(language, {})) for language in LANGUAGES},
        "things": list(Thing),
        "payable": grammar.PAYABLE,
        "tokens": grammar.TOKENS,
        "most": {
            "depth": grammar.DEEPEST,
            "options": grammar.MOST_OPTIONS,
            "amount": grammar.LARGEST_AMOUNT,
            "repeats": grammar.MOST_REPEATS,
            "cards": MOST_CARDS,
            "side": LONGEST_SIDE,
            "name": LONGEST_NAME,
            "titles": LONGEST_TITLE,
            "texts": LONGEST_TEXT,
            "bytes": LARGEST_FILE,
        },
    }


def _terms(tr: Translator) -> dict[str, object]:
    return {
        "things": {thing: tr.thing(thing) for thing in Thing},
        "places": {place: tr.place(place) for place in Place},
        "arches": {seat: capitalised(tr.cell(arch_of(seat))) for seat in Colour},
    }
