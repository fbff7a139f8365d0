"""Pages that answer a question about the game on the table."""

from sobory_pi.game.board import Cell, Token
from sobory_pi.game.match import Match
from sobory_pi.game.state import Game, Player, lacks, next_building
from sobory_pi.table.lighting import pointing
from sobory_pi.table.scene import Glow, Panel
from sobory_pi.table.screens.dialogs import Page
from sobory_pi.table.screens.score import ranked, standings
from sobory_pi.table.wording.chronicle import chronicle
from sobory_pi.table.wording.holdings import (
    next_need,
    score_parts,
    source_cell,
    supplies,
    where_to_get,
)
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

RECENT_TURNS = 12


def standings_pages(tr: Translator, match: Match) -> list[Page]:
    game = match.game
    pages = [Page(Panel(tr.say("Standings"), body=standings(tr, game)))]
    for player in ranked(game):
        title = f"{tr.player(player.colour)}: {tr.points(player.score)}"
        body, footer = score_parts(tr, player), (supplies(player),)
        pages.append(Page(Panel(title, "", f"monastery-{player.buildings}", body, footer=footer)))
    return pages


def needs_pages(tr: Translator, match: Match) -> list[Page]:
    """The player on turn comes first."""
    game = match.game
    players = sorted(game.playing, key=lambda player: player is not game.player)
    return [page for player in players for page in _needs_of(tr, game, player)]


def recent_pages(tr: Translator, match: Match) -> list[Page]:
    pages = []
    for entry in reversed(chronicle(tr, match.steps)[-RECENT_TURNS:]):
        title = tr.say("Turn {turn}: {name}", turn=entry.turn, name=tr.player(entry.colour))
        pages.append(Page(Panel(title, body=(", ".join(entry.deeds),))))
    return pages or [Page(Panel(tr.say("Recent moves"), body=(tr.say("Nobody has moved yet"),)))]


def position_pages(tr: Translator, match: Match) -> list[Page]:
    """For a table that was bumped: the figures, then each kind of token, lit in turn."""
    game = match.game
    figures = tuple(f"{tr.player(p.colour)}\t{tr.cell(p.cell)}" for p in game.playing)
    lit = pointing(game, [player.cell for player in game.playing], Glow.CHOSEN)
    pages = [Page(Panel(tr.say("Figures"), body=figures), lit)]
    cells_of: dict[Token, list[Cell]] = {}
    for cell, token in sorted(game.tokens.items(), key=lambda pair: (str(pair[1]), pair[0])):
        cells_of.setdefault(token, []).append(cell)
    for token, cells in cells_of.items():
        owner = [tr.player(token.owner)] if token.owner else []
        panel = Panel(tr.place(token.place), "", str(token.place), (*owner, ", ".join(cells)))
        pages.append(Page(panel, pointing(game, cells, Glow.CHOSEN)))
    return pages


def _needs_of(tr: Translator, game: Game, player: Player) -> list[Page]:
    title, need, footer = (
        tr.player(player.colour),
        next_need(tr, game, player),
        (supplies(player),),
    )
    building = next_building(game, player)
    pages = []
    for thing, amount in (lacks(player, building) if building else {}).items():
        body = (
            need,
            f"{ICON[thing]} {tr.amount(amount, thing)}",
            where_to_get(tr, game, player, thing),
        )
        cell = source_cell(game, player, thing)
        lights = pointing(game, [cell] if cell else [], Glow.CHOSEN)
        pages.append(Page(Panel(title, body=body, footer=footer), lights))
    return pages or [Page(Panel(title, body=(need,), footer=footer))]
