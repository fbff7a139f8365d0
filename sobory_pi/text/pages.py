"""A page to read, as the guide, the lessons and the menu's answers are made of."""

from typing import NamedTuple

from sobory_pi.game.board import Cell


class PageText(NamedTuple):
    """A title and paragraphs, with a picture or a map."""

    title: str
    body: tuple[str, ...]
    picture: str = ""
    cells: tuple[Cell, ...] = ()
    """The cells that it names. An output with no board of its own shows them on a map."""
    shows_figures: bool = False
    """The map is of where every figure stands."""
    continues: bool = False
    """It goes on from the page before, so an output with room may join the two."""
    essential: bool = False
    """It belongs in the shortest guide."""
