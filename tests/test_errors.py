"""Problems in people's files have a code and values, from which their English is made."""

import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import sobory_pi
from sobory_pi.config import load_config
from sobory_pi.editions.files import read_any
from sobory_pi.editor.translator import REWORDINGS
from sobory_pi.errors import ConfigError, FileError
from sobory_pi.errors.templates import TEMPLATES

PACKAGE = Path(sobory_pi.__file__).parent
BAD_DECK = b"id,count,effect\na,two,gain 2 bred"


def fields_of(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def messages_in(node):
    """Yields the code (None if it is a variable) and the value names of each message made."""
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and call.args:
            maker, names = ast.unparse(call.func), {keyword.arg for keyword in call.keywords}
            code = getattr(call.args[0], "value", None)
            code = code if isinstance(code, str) else None
            if maker in ("Message", "Problem"):
                yield code, names
            elif maker == "self.fail":  # The effect parser adds the text that it stopped at.
                yield code, names - {"ahead"} | {"text"}


def test_every_code_has_an_english_template_whose_fields_match():
    files = [file for file in PACKAGE.rglob("*.py") if file.stem not in ("templates", "translator")]
    texts = [text for file in files if "sobory_pi.errors" in (text := file.read_text("utf-8"))]
    texts.append((PACKAGE / "errors/__init__.py").read_text("utf-8"))
    tree = ast.Module([ast.parse(text) for text in texts], [])
    made = list(messages_in(tree))
    for code, names in made:
        assert code is None or names == fields_of(TEMPLATES[code]), code

    # The other codes reach a message through a variable, as those of a table do.
    written = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert TEMPLATES.keys() - written == set()
    for code in TEMPLATES.keys() - {code for code, _ in made}:
        assert (None, fields_of(TEMPLATES[code])) in made, code
    areas = {code.partition(".")[0] for code in TEMPLATES}
    looks_like_a_code = re.compile(rf"({'|'.join(areas)})\.(?!csv|json|toml|xml)[a-z_]+").fullmatch
    assert {text for text in map(str, written) if looks_like_a_code(text)} <= TEMPLATES.keys()


def test_the_editor_rewords_only_codes_that_exist():
    assert {code for codes in REWORDINGS for code in codes} <= TEMPLATES.keys()


def refusal(data):
    with pytest.raises(FileError) as error:
        read_any(data, "mine.csv")
    return error.value


def test_a_problem_gives_its_code_and_values():
    count, effect = refusal(BAD_DECK).problems
    assert (count.code, count.values) == ("card.bad_count", {"text": "two"})
    assert (effect.code, effect.values["text"]) == ("effect.unknown_supply", "gain 2 bred")
    assert effect.values["cure"].values == {"word": "bread"}


def test_a_line_is_translated_with_its_place_and_cure_but_not_the_users_words():
    catalogue = {
        TEMPLATES["at.row"]: "{name}, рядок {row}: {problem}",
        TEMPLATES["effect.unknown_supply"]: "У {text:q} немає запасу. {cure}",
        TEMPLATES["cure.nearest"]: "Може, «{word}»?",
    }
    line = refusal(BAD_DECK).args[1]
    assert line.worded(catalogue.get) == (
        'mine.csv, рядок 2: У "gain 2 bred" немає запасу. Може, «bread»?'
    )


def test_braces_in_somebodys_text_stay_text():
    assert 'the count "{name}{0}" is not' in str(refusal(b"id,count,effect\na,{name}{0},wait"))


def test_an_error_keeps_its_codes_on_its_way_from_a_child_process():
    error = refusal(BAD_DECK)
    copy = pickle.loads(pickle.dumps(error))
    assert str(copy) == str(error)
    assert [(one.code, one.row, one.column) for one in copy.problems] == [
        ("card.bad_count", 2, "count"),
        ("effect.unknown_supply", 2, "effect"),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("language = en", "toml.bad_line"),
        ("langauge = 1", "key.unknown"),
        ("data = 5", "value.wrong_type"),
        ("buttons.menu = 40", "value.out_of_range"),
        ("leds.edge_rows = [1]", "value.wrong_length"),
        ('pico.serial = ""', "value.length_out_of_range"),
        ("buttons.menu = 2", "config.pin_clash"),
    ],
)
def test_a_mistake_in_the_configuration_has_a_code(tmp_path, text, code):
    (file := tmp_path / "config.toml").write_text(text)
    with pytest.raises(ConfigError) as error:
        load_config(file)
    assert [problem.code for problem in error.value.problems] == [code]
