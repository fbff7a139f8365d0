"""The places that must know a new effect, where mypy can't point at them."""

import re
from pathlib import Path
from typing import get_args

import pytest

from sobory_pi.editions.effect_data import EFFECTS_BY_NAME, effect_from_data, effect_to_data
from sobory_pi.editions.effect_text import parse_effect
from sobory_pi.game.cards import Effect

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/cards.md").read_text("utf-8")
UKRAINIAN_EXAMPLES = re.findall(r"(?m)^\| `[^`]+` \| `([^`]*[а-я][^`]*)` \|", MANUAL)
PAGE = "".join(file.read_text("utf-8") for file in (ROOT / "sobory_pi/editor/page").rglob("*.js"))
NAMES = {kind: name for name, kind in EFFECTS_BY_NAME.items()}


@pytest.mark.parametrize("kind", get_args(Effect))
def test_every_effect_can_be_written_in_a_deck_and_chosen_in_the_editor(kind):
    examples = [effect for effect in map(parse_effect, UKRAINIAN_EXAMPLES) if type(effect) is kind]
    assert examples, (
        "Give it a verb in editions/effect_grammar.py, Ukrainian words in "
        "editions/effect_words.py, and a row in docs/cards.md."
    )
    assert kind in NAMES, "Name it in EFFECTS_BY_NAME, in editions/effect_data.py."
    try:
        assert effect_from_data(effect_to_data(examples[0])) == examples[0]
    except KeyError as field:
        pytest.fail(f"Add a reader for the field {field} in editions/effect_data.py.")
    # The menu offers "any" and "building" under "gain" and "lose".
    entry = re.sub(r"-(any|building)$", "", NAMES[kind])
    is_in_menu = bool(re.search(rf'(?m)^  "?{entry}"?: phrase\(', PAGE))
    assert is_in_menu, (
        "Add it to SIMPLE in editor/page/views/effect.js. If it has fields, give them defaults in "
        "turnedInto (core/effects.js) and controls in details (views/details.js)."
    )
