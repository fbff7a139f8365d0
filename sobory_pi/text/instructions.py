"""Words for what the players must do on the board. Each has a verb, and needs no context."""

from typing import assert_never

from sobory_pi.announcements import instructions
from sobory_pi.announcements.instructions import Destination, Instruction
from sobory_pi.game.board import Cell, Place, Token, arch_of
from sobory_pi.game.things import Colour
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

# These are whole phrases, because a colour must agree with its noun, and both with the verb.
_TOKENS = {
    Token(Place.VILLAGE): phrase("a village"),
    Token(Place.SALTWORKS): phrase("a saltworks"),
    Token(Place.FORTRESS): phrase("a fortress"),
    Token(Place.FAIR): phrase("a fair"),
    Token(Place.RIVER): phrase("a river"),
    Token(Place.WINDFALL): phrase("a windfall"),
    Token(Place.CHAPEL): phrase("a chapel"),
    Token(Place.VILLAGE, Colour.RED): phrase("a red village"),
    Token(Place.VILLAGE, Colour.BLUE): phrase("a blue village"),
    Token(Place.VILLAGE, Colour.GREEN): phrase("a green village"),
    Token(Place.VILLAGE, Colour.YELLOW): phrase("a yellow village"),
    Token(Place.SALTWORKS, Colour.RED): phrase("a red saltworks"),
    Token(Place.SALTWORKS, Colour.BLUE): phrase("a blue saltworks"),
    Token(Place.SALTWORKS, Colour.GREEN): phrase("a green saltworks"),
    Token(Place.SALTWORKS, Colour.YELLOW): phrase("a yellow saltworks"),
}
_FIGURES = {
    Colour.RED: phrase("the red figure"),
    Colour.BLUE: phrase("the blue figure"),
    Colour.GREEN: phrase("the green figure"),
    Colour.YELLOW: phrase("the yellow figure"),
}
_MONASTERIES = {
    Colour.RED: phrase("the red monastery"),
    Colour.BLUE: phrase("the blue monastery"),
    Colour.GREEN: phrase("the green monastery"),
    Colour.YELLOW: phrase("the yellow monastery"),
}
_BUILDINGS = {
    "cells": phrase("the cells"),
    "church": phrase("the church"),
    "walls": phrase("the walls"),
    "belfry": phrase("the belfry"),
    "temple": phrase("the temple"),
}
_DESTINATIONS = {
    Destination.ARCH: phrase("Return {figure} to its arch"),
    Destination.BEFORE: phrase("Move {figure} back"),
    Destination.TOKEN: phrase("Put {figure} where that token was"),
}
_CHOICES = {
    Place.RIVER: (phrase("You may lay a river on any free cell"), phrase("You may lay a river")),
    Place.WINDFALL: (phrase("You may clear any one windfall"), phrase("You may clear a windfall")),
}
"""Each at full length, and in brief."""


def token_object(tr: Translator, token: Token) -> str:
    """Returns a token as the object of a verb."""
    return tr.say(_TOKENS[token])


def building_object(tr: Translator, name: str) -> str:
    """Returns a building as the object of a verb."""
    return tr.say(_BUILDINGS[name])


def monastery_object(tr: Translator, seat: Colour) -> str:
    """Returns a seat's monastery as it follows "to" or "out of"."""
    return tr.say(_MONASTERIES[seat])


def instruction_line(tr: Translator, instruction: Instruction, brief: bool = False) -> str:  # noqa: C901
    """Returns the instruction. A `brief` one fits a line, with a seat's shape for its colour."""
    say = tr.say
    match instruction:
        case instructions.TokenToLay(token, cell):
            return say("Lay {token} on {cell}", token=_token(tr, token, brief), cell=cell)
        case instructions.TokenToLift(cell, cleared):
            if cleared:
                return say("Take the windfall off {cell}", cell=cell)
            return say("Take the token off {cell}", cell=cell)
        case instructions.FigureToMove(seat, cell):
            return _move(tr, ICON[seat] if brief else say(_FIGURES[seat]), seat, cell)
        case instructions.TokenToLayHere(_, token):
            return say("Lay {token} here", token=_token(tr, token, brief))
        case instructions.TokenToTakeBack(token):
            return say("Take {token} off the board", token=_token(tr, token, brief))
        case instructions.FigureToSendBack(seat, to):
            return say(_DESTINATIONS[to], figure=ICON[seat] if brief else say(_FIGURES[seat]))
        case instructions.WindfallToPutBack():
            return say("Put back any windfall that you cleared")
        case instructions.PlayersChoice(_, place):
            return say(_CHOICES[place][brief])
        case instructions.FigureToLift(seat):
            figure = ICON[seat] if brief else say(_FIGURES[seat])
            return say("Take {figure} off the board", figure=figure)
        case instructions.BuildingToTake(seat, building):
            where = ICON[seat] if brief else monastery_object(tr, seat)
            what = building_object(tr, building.name)
            return say("Add {building} to {monastery}", building=what, monastery=where)
        case instructions.BuildingToReturn(seat, building):
            what = building_object(tr, building.name)
            return say("{shape} Put {building} away", shape=ICON[seat], building=what)
        case instructions.BoardToCheck():
            return say("Check the figures")
    assert_never(instruction)


def _token(tr: Translator, token: Token, brief: bool) -> str:
    if brief and token.owner:
        return f"{token_object(tr, Token(token.place))} {ICON[token.owner]}"
    return token_object(tr, token)


def _move(tr: Translator, figure: str, seat: Colour, cell: Cell) -> str:
    if cell == arch_of(seat):
        return tr.say("Return {figure} to its arch", figure=figure)
    return tr.say("Move {figure} to {cell}", figure=figure, cell=cell)
