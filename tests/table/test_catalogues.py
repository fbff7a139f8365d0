import ast
import re

import pytest

from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE
from tools.catalogues import DOMAINS, KEYWORDS, PACKAGE, messages_in_code, read_catalogue


def fields(text):
    """Returns each field with its format, such as the "q" that quotes somebody's text."""
    return set(re.findall(r"\{(\w+(?::[\w,]+)?)\}", text))


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE}))
@pytest.mark.parametrize("domain", DOMAINS)
def test_every_message_has_a_translation_with_the_same_fields(domain, language):
    catalogue = read_catalogue(language, domain)
    translated = {message.id: message for message in catalogue if message.id}
    assert set(translated) == {message.id for message in messages_in_code(domain) if message.id}
    for source, message in translated.items():
        forms = message.string if message.pluralizable else [message.string]
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1)
        for form in forms:
            assert form, source
            assert fields(form) == fields(source[-1] if message.pluralizable else source)


def test_no_message_hides_in_an_f_string():
    """Babel can't see one there on Python 3.11, so it would stay in English."""
    hidden = [
        call.args[0].value
        for file in PACKAGE.rglob("*.py")
        for string in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in KEYWORDS
        if call.args and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []
