"""Small pictures inside a line of text.

Each is one private-use character, so a line stays a string through translation and wrapping.
`printable` keeps such characters out of users' text.
"""

from sobory_pi.game.things import Colour, Thing

NAMES = (
    *Thing,
    *Colour,
    *("building", "card", "die", "crown", "tick", "gives", "unsaved", "hourglass"),
    *("up", "right", "down", "left", "prev", "ok", "next", "menu"),
    "unplugged",
)
ICON = {str(name): chr(0xE000 + number) for number, name in enumerate(NAMES)}
ICON_NAME = {character: name for name, character in ICON.items()}
ALL_LIT = "all lit"
"""The name of the self-test's picture, which lights every pixel."""


def printable(text: str) -> str:
    """Returns a user's text on one line, with no icon or other unprintable character."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
