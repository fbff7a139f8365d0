"""Pages that answer a question about the game on the table."""

from sobory_pi.announcements.prospects import need_of
from sobory_pi.game.board import Cell, Token
from sobory_pi.game.match import Match
from sobory_pi.game.state import Game, Player
from sobory_pi.table.lights import Glow, pointing
from sobory_pi.table.screens.dialogs import LitPage
from sobory_pi.text import holdings
from sobory_pi.text.icons import ICON
from sobory_pi.text.log import game_log
from sobory_pi.text.pages import PageText
from sobory_pi.text.translator import Translator

RECENT_TURNS = 12


def standings_pages(tr: Translator, match: Match) -> list[LitPage]:
    pages = [PageText(tr.say("Standings"), holdings.standings(tr, match.game))]
    for player in holdings.ranked(match.game):
        title = f"{tr.player(player.colour)}: {tr.points(player.score)}"
        body, footer = holdings.score_parts(tr, player), (holdings.supplies(player),)
        pages.append(PageText(title, body, f"monastery-{player.buildings}", footer))
    return [LitPage(page) for page in pages]


def needs_pages(tr: Translator, match: Match) -> list[LitPage]:
    """Returns a page for each thing that each player lacks, starting with the one on turn."""
    game = match.game
    players = sorted(game.playing, key=lambda player: player is not game.player)
    return [page for player in players for page in _needs_of(tr, game, player)]


def recent_pages(tr: Translator, match: Match) -> list[LitPage]:
    pages = []
    for entry in reversed(game_log(tr, match.steps)[-RECENT_TURNS:]):
        title = tr.say("Turn {turn}: {name}", turn=entry.turn, name=tr.player(entry.seat))
        pages.append(LitPage(PageText(title, (", ".join(entry.phrases),))))
    return pages or [LitPage(PageText(tr.say("Recent moves"), (tr.say("Nobody has moved yet"),)))]


def position_pages(tr: Translator, match: Match) -> list[LitPage]:
    """Returns the figures, then each kind of token, lit in turn, for a board that was bumped."""
    game = match.game
    figures = tuple(f"{tr.player(p.colour)}\t{tr.cell(p.cell)}" for p in game.playing)
    lit = pointing(game, [player.cell for player in game.playing], Glow.CHOSEN)
    pages = [LitPage(PageText(tr.say("Figures"), figures), lit)]
    cells_of: dict[Token, list[Cell]] = {}
    for cell, token in sorted(game.tokens.items(), key=lambda pair: (str(pair[1]), pair[0])):
        cells_of.setdefault(token, []).append(cell)
    last_place = None
    for token, cells in cells_of.items():
        owner = [tr.player(token.owner)] if token.owner else []
        body, place = (*owner, ", ".join(cells)), token.place
        text = PageText(tr.place(place), body, str(place), continues=place is last_place)
        last_place = place
        pages.append(LitPage(text, pointing(game, cells, Glow.CHOSEN)))
    return pages


def _needs_of(tr: Translator, game: Game, player: Player) -> list[LitPage]:
    need, title, footer = need_of(game, player), tr.player(player.colour), holdings.supplies(player)
    summary = holdings.need_line(tr, need)
    pages: list[LitPage] = []
    for thing, amount in need.lacking.items():
        source = holdings.where_to_get(tr, game, player, thing)
        body = summary, f"{ICON[thing]} {tr.amount(amount, thing)}", source
        cell = holdings.source_cell(game, player, thing)
        lights = pointing(game, [cell] if cell else [], Glow.CHOSEN)
        pages.append(
            LitPage(PageText(title, body, footer=(footer,), continues=bool(pages)), lights)
        )
    return pages or [LitPage(PageText(title, (summary,), footer=(footer,)))]
