"""The "correct" menu, for when the table and the printed board disagree."""

from collections.abc import Callable, Sequence
from functools import partial

from sobory_pi.announcements.cursor_order import row_by_row, row_jump
from sobory_pi.announcements.result import corrected
from sobory_pi.game import corrections
from sobory_pi.game.board import Cell, Token
from sobory_pi.game.corrections import (
    Correction,
    Counted,
    LayToken,
    LiftToken,
    PutFigure,
    SetAmount,
)
from sobory_pi.game.state import Game
from sobory_pi.game.things import Colour
from sobory_pi.table.buttons import STEPS, Press
from sobory_pi.table.commands import Intervention
from sobory_pi.table.lights import Glow, Lights, pointing
from sobory_pi.table.screens.base import Option, Screen, Then
from sobory_pi.table.screens.dialogs import ListScreen
from sobory_pi.table.snapshot import Prompt
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.result import correction_line, counted_name

TITLE = phrase("Correct")


def correction_menu(state: TableState, game: Game) -> Screen:
    """Returns the first of the lists that lead to one correction. A dead end is never listed."""
    tr, say = state.tr, state.tr.say
    seats = [p.colour for p in sorted(game.playing, key=lambda p: p is not game.player)]

    def listing(options: list[Option]) -> Screen:
        return ListScreen(state, "correct", TITLE, lambda _: options, outdated_by_a_move=True)

    def submenu(name: str, label: str, options: list[Option]) -> list[Option]:
        return [Option(name, label, partial(listing, options))] if options else []

    def on_cells(
        name: str,
        label: str,
        cells: list[Cell],
        make: Callable[[Cell], Correction],
        near: Cell = "",
    ) -> list[Option]:
        def picker() -> Screen:
            ring = row_by_row(game.board, game.player.colour, cells, near or game.player.cell)
            return CellPickerScreen(state, game, {cell: make(cell) for cell in ring})

        return [Option(name, label, picker)] if cells else []

    def figure(seat: Colour) -> list[Option]:
        cells, near = corrections.cells_for_figure(game, seat), game.player_of(seat).cell
        return on_cells(seat, tr.player(seat), cells, partial(PutFigure, seat), near)

    def token(laid: Token) -> list[Option]:
        label = tr.place(laid.place) + (f" {ICON[laid.owner]}" if laid.owner else "")
        cells = corrections.cells_for_token(game, laid)
        return on_cells(str(laid), label, cells, partial(LayToken, laid))

    supplies = [o for s in seats for o in submenu(s, tr.player(s), _supplies(state, game, s))]
    tokens = [option for laid in corrections.tokens_to_lay(game) for option in token(laid)]
    return listing(
        [
            *submenu("supply", say("Change a supply"), supplies),
            *submenu("figure", say("Move a figure"), [o for seat in seats for o in figure(seat)]),
            *submenu("lay", say("Lay a token"), tokens),
            *on_cells("lift", say("Lift a token"), corrections.cells_to_lift(game), LiftToken),
        ]
    )


def _supplies(state: TableState, game: Game, seat: Colour) -> list[Option]:
    def picker(what: Counted, present: int) -> Screen:
        amounts = corrections.amounts_for(game, seat, what)
        screen = PickerScreen(state, game, {str(n): SetAmount(seat, what, n) for n in amounts})
        screen.cursor = str(present)
        return screen

    options = []
    for what in corrections.COUNTED:
        n = corrections.amount_of(game.player_of(seat), what)
        label = f"{counted_name(state.tr, what)}: {n}"
        options.append(Option(what, label, partial(picker, what, n)))
    return options


class PickerScreen(Screen):
    """The last step of a correction, where each option is a whole correction."""

    name = "correct"
    outdated_by_a_move = True

    def __init__(self, state: TableState, game: Game, choices: dict[str, Correction]) -> None:
        super().__init__(state)
        self.game = game
        self._options = [
            Option(
                name,
                self.tr.cell(name),
                Intervention(str(choice)),
                (correction_line(self.tr, corrected(game, choice), done=False),),
                needs_a_hold=True,
                cells=() if isinstance(choice, SetAmount) else (choice.cell,),
            )
            for name, choice in choices.items()
        ]

    def options(self) -> Sequence[Option]:
        return self._options

    def content(self) -> Prompt:
        return Prompt(self.tr.say(TITLE))


class CellPickerScreen(PickerScreen):
    """A picker of cells, which lights the chosen one. A held button jumps a row."""

    def content(self) -> Prompt:
        return Prompt(self.tr.say(TITLE), picks_a_cell=True)

    def press(self, press: Press) -> Then:
        if not press.repeat:
            return super().press(press)
        cells = [option.id for option in self.options()]
        self.cursor = row_jump(self.game, cells, self.chosen.id, STEPS[press.key])
        return None

    def lights(self) -> Lights:
        return pointing(self.game, [self.chosen.id], Glow.CHOSEN)
