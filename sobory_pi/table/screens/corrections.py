"""The "correct" menu, for when the table and the printed board disagree."""

from collections.abc import Callable, Sequence
from functools import partial

from sobory_pi.announcements.cursor_order import row_by_row, row_jump
from sobory_pi.announcements.result import corrected
from sobory_pi.game import corrections
from sobory_pi.game.actions import DONE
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
from sobory_pi.table.commands import Intervention, Play
from sobory_pi.table.lights import Glow, Lights, pointing
from sobory_pi.table.screens.base import Option, Screen, Then
from sobory_pi.table.screens.dialogs import ListScreen
from sobory_pi.table.snapshot import Prompt
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON
from sobory_pi.text.result import correction_line, counted_name

TITLE = phrase("Correct")


class CorrectionLists:
    """Makes the lists that lead to one correction. A dead end is never listed."""

    def __init__(self, state: TableState, game: Game, for_a_card: bool = False) -> None:
        self._state, self._game, self._for_a_card = state, game, for_a_card

    def menu(self) -> Screen:
        """Returns the first list. With no map, only supplies can be corrected."""
        game, tr, say = self._game, self._state.tr, self._state.tr.say
        seats = [p.colour for p in sorted(game.playing, key=lambda p: p is not game.player)]
        supplies = [Option(seat, tr.player(seat), partial(self.supplies, seat)) for seat in seats]
        if not game.board.has_map:
            return self._listing(supplies)
        figures = [option for seat in seats for option in self._figure(seat)]
        tokens = [each for laid in corrections.tokens_to_lay(game) for each in self._token(laid)]
        to_lift = corrections.cells_to_lift(game)
        return self._listing(
            [
                *self._submenu("supply", say("Change a supply"), supplies),
                *self._submenu("figure", say("Move a figure"), figures),
                *self._submenu("lay", say("Lay a token"), tokens),
                *self._on_cells("lift", say("Lift a token"), to_lift, LiftToken),
            ]
        )

    def supplies(self, seat: Colour) -> Screen:
        """Returns the list of all that this player holds. A text card may also end there."""
        options = [Option(DONE, self._state.tr.say("Done"), Play(DONE))] * self._for_a_card
        for what in corrections.COUNTED:
            n = corrections.amount_of(self._game.player_of(seat), what)
            label = f"{counted_name(self._state.tr, what)}: {n}"
            options.append(Option(what, label, partial(self._amounts, seat, what, n)))
        return self._listing(options)

    def _amounts(self, seat: Colour, what: Counted, present: int) -> Screen:
        amounts = corrections.amounts_for(self._game, seat, what)
        choices: dict[str, Correction] = {str(n): SetAmount(seat, what, n) for n in amounts}
        screen = PickerScreen(self._state, self._game, choices)
        screen.cursor = str(present)
        return self._as_part_of_the_question(screen)

    def _figure(self, seat: Colour) -> list[Option]:
        game, label = self._game, self._state.tr.player(seat)
        cells, near = corrections.cells_for_figure(game, seat), game.player_of(seat).cell
        return self._on_cells(seat, label, cells, partial(PutFigure, seat), near)

    def _token(self, laid: Token) -> list[Option]:
        label = self._state.tr.place(laid.place) + (f" {ICON[laid.owner]}" if laid.owner else "")
        cells = corrections.cells_for_token(self._game, laid)
        return self._on_cells(str(laid), label, cells, partial(LayToken, laid))

    def _on_cells(
        self,
        name: str,
        label: str,
        cells: list[Cell],
        make: Callable[[Cell], Correction],
        near: Cell = "",
    ) -> list[Option]:
        def picker() -> Screen:
            game = self._game
            ring = row_by_row(game.board, game.player.colour, cells, near or game.player.cell)
            return self._as_part_of_the_question(
                CellPickerScreen(self._state, game, {c: make(c) for c in ring})
            )

        return [Option(name, label, picker)] if cells else []

    def _submenu(self, name: str, label: str, options: list[Option]) -> list[Option]:
        return [Option(name, label, partial(self._listing, options))] if options else []

    def _listing(self, options: list[Option]) -> Screen:
        screen = ListScreen(
            self._state, "correct", TITLE, lambda _: options, outdated_by_a_move=True
        )
        return self._as_part_of_the_question(screen)

    def _as_part_of_the_question(self, screen: Screen) -> Screen:
        screen.part_of_the_question = self._for_a_card
        return screen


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
