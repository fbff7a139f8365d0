"""Pages that answer a question about the game on the table."""

from itertools import islice

from sobory_pi.announcements.prospects import need_of
from sobory_pi.game.board import Cell, Token
from sobory_pi.game.match import Match
from sobory_pi.game.state import Game, Player
from sobory_pi.table.lights import Glow, pointing, position
from sobory_pi.table.screens.dialogs import LitPage
from sobory_pi.text import holdings, needs
from sobory_pi.text.log import cells_named, latest_turns
from sobory_pi.text.pages import PageText
from sobory_pi.text.result import counted_name
from sobory_pi.text.translator import Translator

RECENT_TURNS = 12


def standings_pages(tr: Translator, match: Match) -> list[LitPage]:
    game = match.game
    pages = [PageText(tr.say("Standings"), holdings.standings(tr, game))]
    for player in holdings.ranked(game):
        title, picture = tr.player(player.colour), f"monastery-{player.buildings}"
        pages.append(PageText(title, holdings.score_parts(tr, player), picture))
        pages.append(PageText(title, (holdings.supplies_line(tr, player),), continues=True))
    left = tr.count("{n} card is left", "{n} cards are left", game.cards_left)
    pages.append(PageText(tr.say("Sobornyk"), (left,), "card-back"))
    return [LitPage(page) for page in pages]


def needs_pages(tr: Translator, match: Match) -> list[LitPage]:
    """Returns a page for each thing that each player lacks, starting with the one on turn."""
    game = match.game
    players = sorted(game.playing, key=lambda player: player is not game.player)
    return [page for player in players for page in _needs_of(tr, game, player)]


def recent_pages(tr: Translator, match: Match) -> list[LitPage]:
    pages = []
    for entry in islice(latest_turns(tr, match.steps), RECENT_TURNS):
        line = tr.say("Turn {turn}: {what}", turn=entry.turn, what=", ".join(entry.phrases))
        cells = cells_named(entry.steps)
        text = PageText(tr.player(entry.seat), (line,), cells=cells)
        pages.append(LitPage(text, pointing(match.game, cells, Glow.CHOSEN)))
    return pages or [LitPage(PageText(tr.say("Recent moves"), (tr.say("Nobody has moved yet"),)))]


def position_pages(tr: Translator, match: Match) -> list[LitPage]:
    """Returns the figures, then each kind of token, lit in turn, for a board that was bumped."""
    game = match.game
    figures = holdings.positions(tr, game)
    lit = pointing(game, [player.cell for player in game.playing], Glow.CHOSEN)
    pages = [LitPage(PageText(tr.say("Figures"), figures, shows_figures=True), lit)]
    cells_of: dict[Token, list[Cell]] = {}
    for cell, token in sorted(game.tokens.items(), key=lambda pair: (str(pair[1]), pair[0])):
        cells_of.setdefault(token, []).append(cell)
    last_place = None
    for token, cells in cells_of.items():
        owner = [tr.player(token.owner)] if token.owner else []
        body, place = (*owner, ", ".join(cells)), token.place
        text = PageText(
            tr.place(place), body, str(place), tuple(cells), continues=place is last_place
        )
        last_place = place
        pages.append(LitPage(text, pointing(game, cells, Glow.CHOSEN)))
    return pages


def _needs_of(tr: Translator, game: Game, player: Player) -> list[LitPage]:
    need, title = need_of(game, player), tr.player(player.colour)
    picture = f"monastery-{player.buildings + bool(need.building)}"
    pages = [LitPage(PageText(title, (needs.need_line(tr, need),), picture), position(game))]
    for thing in need.lacking:
        body = f"{counted_name(tr, thing)}:", needs.where_to_get(tr, game, player, thing)
        cells = tuple(filter(None, [needs.source_cell(game, player, thing)]))
        text = PageText(title, body, cells=cells, continues=True)
        pages.append(LitPage(text, pointing(game, cells, Glow.CHOSEN)))
    return pages
