"""A correction in words: what changed, and what the board should now show."""

from sobory_pi.game.board import Cell, Token
from sobory_pi.game.corrections import (
    Correction,
    Counted,
    LayToken,
    LiftToken,
    PutFigure,
    SetAmount,
    amount_of,
)
from sobory_pi.game.state import Game
from sobory_pi.game.things import Thing
from sobory_pi.text.translator import Translator


def lay_errand(tr: Translator, token: Token, cell: Cell) -> str:
    return tr.say("Lay “{token}” on {cell}", token=tr.place(token.place), cell=cell)


def corrected(tr: Translator, before: Game, correction: Correction) -> str:
    match correction:
        case SetAmount(colour, what, amount):
            was = amount_of(before.player_of(colour), what)
            now = tr.say("{amount}, not {was}", amount=_amount(tr, amount, what), was=was)
            return f"{tr.name(colour)}: {now}"
        case PutFigure(colour, cell):
            at_home = cell == before.player_of(colour).arch
            home, away = tr.say("figure to its arch"), tr.say("figure to {cell}", cell=cell)
            return f"{tr.name(colour)}: {home if at_home else away}"
        case LayToken(token, cell):
            owner = f" ({tr.name(token.owner)})" if token.owner else ""
            return lay_errand(tr, token, cell) + owner
        case LiftToken(cell):
            return tr.say("Take the token off {cell}", cell=cell)


def corrected_cells(correction: Correction) -> tuple[Cell, ...]:
    return () if isinstance(correction, SetAmount) else (correction.cell,)


def _amount(tr: Translator, amount: int, what: Counted) -> str:
    return tr.amount(amount, what) if isinstance(what, Thing) else tr.buildings(amount)
