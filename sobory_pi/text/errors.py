"""Words an error about a file in one language, with the game's terms in it."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from sobory_pi.editions.effect_text import format_effect, parse_effect
from sobory_pi.editions.sheet_export import sheet_words
from sobory_pi.errors import Message, SoboryError, Wording, quoted
from sobory_pi.game.board import Place, arch_of
from sobory_pi.game.things import Colour
from sobory_pi.languages import SOURCE_LANGUAGE, Language
from sobory_pi.text.catalogue import catalogue
from sobory_pi.text.translator import Translator


def worded(error: SoboryError | Message, language: str) -> str:
    """Returns the whole message. A line that is plain text, with no code, stays as it is."""
    if language == SOURCE_LANGUAGE:
        return str(error)
    lines = error.args if isinstance(error, SoboryError) else [error]
    return "\n".join(map(_TranslatedWording(cast(Language, language)).word, lines))


class _TranslatedWording(Wording):
    language: Language

    def __init__(self, language: Language) -> None:
        self.language = language
        self._tr, self._catalogue = Translator(language, {}), catalogue(language, "errors")

    def translate(self, english: str) -> str:
        return self._catalogue.gettext(english)

    def quote(self, text: object) -> str:
        return self.word(Message("name.quoted", word=quoted(text)[1:-1]))

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value = super().get_value(key, args, kwargs)
        if key == "reason" and isinstance(value, str):
            return self.translate(value)
        if key == "column":
            return sheet_words(self.language).headers.get(value, value)
        if key == "example" and value.isascii():
            return format_effect(parse_effect(value), self.language)
        return value

    def format_field(self, value: object, format_spec: str) -> str:
        match value:
            case Place():
                return self._tr.place(value)
            case Colour():
                return self._tr.colour(value)
            case str() if format_spec == "cell" and value in map(arch_of, Colour):
                return self._tr.cell(value)
            case int() if format_spec == ",":
                return f"{value:,}".replace(",", "\N{NO-BREAK SPACE}")
        return super().format_field(value, format_spec)
