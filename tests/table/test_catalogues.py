import re

import pytest

from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE
from tools.catalogues import DOMAINS, messages_in_code, read_catalogue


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
