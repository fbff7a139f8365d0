"""The message catalogues. They are read from the .po files, so no compiled copy can go stale."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

from sobory_pi.languages import LANGUAGES, SOURCE_LANGUAGE

LOCALE = Path(__file__).parent.parent / "locale"


@cache
def catalogue(language: str, domain: str = "table") -> NullTranslations:
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    return GNUTranslations(BytesIO(_read(language, domain).to_binary()))


@cache
def page_words(domain: str) -> dict[str, dict[str, str]]:
    """Every language's translations, for a page that does its own wording."""
    return {
        language: {each.msgid: each.msgstr for each in _read(language, domain).translated_entries()}
        for language in LANGUAGES
        if language != SOURCE_LANGUAGE
    } | {SOURCE_LANGUAGE: {}}


def phrase(message: str) -> str:
    """Marks text for the catalogue where it is written, to be translated where it is said."""
    return message


def counted(one: str, many: str) -> tuple[str, str]:
    """Marks text with a number in it for the catalogue, as `phrase` does."""
    return one, many


def _read(language: str, domain: str) -> polib.POFile:
    return polib.pofile(str(LOCALE / language / f"{domain}.po"))
