"""The places that must know a new effect, where mypy can't point at them."""

import re
from pathlib import Path
from typing import get_args

import pytest

from sobory_pi.editions import edition_file
from sobory_pi.editions.effect_data import EFFECTS_BY_NAME, effect_from_data, effect_to_data
from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.game.cards import Effect
from sobory_pi.saves import format as save_format
from tests.editions.test_effect_text import VOCABULARY
from tests.game.generated import valid_effect

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/cards.md").read_text("utf-8")
UKRAINIAN_EXAMPLES = re.findall(r"(?m)^\| `[^`]+` \| `([^`]*[а-я][^`]*)` \|", MANUAL)
PAGE = "".join(file.read_text("utf-8") for file in (ROOT / "sobory_pi/editor/page").rglob("*.js"))
NAMES = {kind: name for name, kind in EFFECTS_BY_NAME.items()}
GENERATED = [valid_effect(seed) for seed in range(1000)]
every_effect = pytest.mark.parametrize("kind", get_args(Effect))

FIRST_EFFECTS = """
    gain lose gain-any lose-any lose-building lay clear wait go-home move-again threat text nothing
    series choice roll pay
"""
SECOND_EFFECTS = FIRST_EFFECTS + "lose-all lay-here if-none"
# Never change what a released format holds: add the next number.
EFFECTS_BY_SAVE_FORMAT = {1: FIRST_EFFECTS, 2: SECOND_EFFECTS}
EFFECTS_BY_EDITION_FORMAT = {1: FIRST_EFFECTS, 2: SECOND_EFFECTS}


@every_effect
def test_every_effect_can_be_written_in_a_deck_and_chosen_in_the_editor(kind):
    examples = [effect for effect in map(parse_effect, UKRAINIAN_EXAMPLES) if type(effect) is kind]
    assert examples, (
        "Give it a verb in editions/effect_grammar.py, Ukrainian words in "
        "editions/effect_spellings.py, and a row in docs/cards.md."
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
        "Add it to SIMPLE in editor/page/views/effect.js. Then run "
        "tests/editor/test_page.py -k every_effect, which checks its defaults in convertEffect "
        "(core/effects.js) and its controls in details (views/details.js). The lists that a "
        "control offers come from _menus, in editor/routes.py."
    )


@every_effect
def test_the_property_tests_meet_every_effect(kind):
    def words(text):
        return set(re.findall("[a-z]+", text))

    texts = [format_effect(effect) for effect in GENERATED if type(effect) is kind]
    assert texts, "Add it to written_effect, in tests/game/generated.py."
    missing = min((words(text) - words(VOCABULARY) for text in texts), key=len)
    assert not missing, "Add these words to VOCABULARY, in tests/editions/test_effect_text.py."


@pytest.mark.parametrize(
    ("module", "effects_by_format"),
    [(save_format, EFFECTS_BY_SAVE_FORMAT), (edition_file, EFFECTS_BY_EDITION_FORMAT)],
    ids=["saves", "editions"],
)
def test_the_effects_change_only_with_the_formats_number(module, effects_by_format):
    assert set(EFFECTS_BY_NAME) == set(effects_by_format.get(module.FORMAT, "").split()), (
        f"An earlier release takes a new effect for damage. Raise FORMAT in {module.__name__}, "
        "as docs/saves.md#changing-the-format says, and list the new format's effects here."
    )
