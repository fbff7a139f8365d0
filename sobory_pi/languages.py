"""The languages that the table speaks. This is the only list of them."""

from typing import Final, Literal

Language = Literal["uk", "en"]

LANGUAGES: dict[Language, str] = {"uk": "Українська", "en": "English"}
"""Each language's own name for itself, in the order that menus offer them."""
DEFAULT_LANGUAGE: Final = "uk"
SOURCE_LANGUAGE: Final = "en"
"""The language that messages are written in, which therefore needs no catalogue."""
