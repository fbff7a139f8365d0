"""The editor's words, in the language of the page that asks."""

import re

from sobory_pi.game.board import Place
from sobory_pi.text.catalogue import catalogue, phrase
from sobory_pi.text.translator import Translator

# The readers of editions are the one judge of what is valid, and they speak English of files.
# These are the complaints that menus and a brush can bring about, by a part of their message.
_COMPLAINTS = {
    r"has no (?P<place>prince|bishop|fair|artel)\.": phrase(
        "The city lacks a place: {place}. Paint it on one cell."
    ),
    "the map has no land": phrase("Paint some unexplored land: cards are drawn there."),
    "arches of at least two": phrase("Paint arches of at least two colours."),
    r"(land|arches) is .* The most is (?P<n>\d+)": phrase(
        "The board is too large. The most is {n} × {n} cells."
    ),
    "is drawn in pieces": phrase("This arch is in pieces. Put its cells side by side."),
    "no path leads": phrase(
        "No path leads to the marked cells. Join them to the city by land: "
        "a path can't pass through an arch."
    ),
    "needs an id or a title": phrase("Give the card a title, in either language."),
    "control character|invisible character|encoding|formula's error": phrase(
        "This text has a damaged or invisible character. Type it again."
    ),
    "is longer than": phrase("This is too long. Shorten it."),
    r"cards\. It needs 1 to (?P<n>\d+)": phrase("A deck needs from 1 to {n} cards."),
    "letters. Shorten its texts": phrase("The deck has too much text. Shorten some of it."),
    r"(?P<n>\d) (both a death|a second outcome)": phrase(
        "A roll of {n} has two outcomes. Leave it only one."
    ),
    "is not complete": phrase("Choose the rolls that bring death or a ransom."),
    r"A choice can have (?P<n>\d+)": phrase("A choice can have {n} options at most."),
    "buys nothing": phrase("Nobody would pay for nothing. Choose what the price buys."),
    "nested more than": phrase("Too many effects lie one inside another. Make it simpler."),
    r"(?P<n>\d+) editions is the most": phrase("The table keeps {n} editions. Delete one first."),
    "^There is no edition": phrase("The table no longer has this edition."),
}
_QUOTATION = re.compile(r'"[^"]*"')


class EditorTranslator:
    def __init__(self, language: str) -> None:
        self.tr = Translator(language, {})
        self._catalogue = catalogue(language, "editor")

    def say(self, message: str, **fields: object) -> str:
        return self._catalogue.gettext(message).format_map(fields)

    def reword(self, complaint: object) -> str:
        """One that the page can't bring about stays as it is."""
        own_words = _QUOTATION.sub("", str(complaint))
        for pattern, message in _COMPLAINTS.items():
            if found := re.search(pattern, own_words):
                fields = found.groupdict()
                place = fields.get("place") and self.tr.place(Place(fields["place"]))
                return self.say(message, n=fields.get("n"), place=place)
        return str(complaint)
