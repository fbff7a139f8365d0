"""The "correct" menu, for when the table and the cardboard disagree."""

from collections.abc import Callable, Sequence
from functools import partial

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
from sobory_pi.game.match import Match
from sobory_pi.game.things import Colour, Thing
from sobory_pi.table import bearings
from sobory_pi.table.keys import STEPS, Press
from sobory_pi.table.lighting import pointing
from sobory_pi.table.scene import Glow, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.dialogs import Listing
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.corrections import corrected
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON

TITLE = phrase("Correct")


class Corrections:
    """Leads from list to list until one correction is chosen. A dead end is never listed."""

    def __init__(self, sitting: Sitting, match: Match) -> None:
        self._sitting, self._match, self._game = sitting, match, match.game
        self._voice = sitting.tr

    def first_list(self) -> Screen:
        say, game = self._voice.say, self._game
        kinds = [
            self._leads_to("supply", say("Change a supply"), self._players(self._counted)),
            self._leads_to("figure", say("Move a figure"), self._figures()),
            self._leads_to(
                "lay",
                say("Lay a token"),
                [o for t in corrections.tokens_to_lay(game) for o in self._token(t)],
            ),
            self._cells("lift", say("Lift a token"), corrections.cells_to_lift(game), LiftToken),
        ]
        return self._listing([option for kind in kinds for option in kind])

    def _listing(self, options: list[Option]) -> Screen:
        return Listing(self._sitting, "correct", TITLE, lambda _: options)

    def _leads_to(self, name: str, label: str, options: list[Option]) -> list[Option]:
        return (
            [Option(name, label, lambda: self._sitting.open(self._listing(options)))]
            if options
            else []
        )

    def _seats(self) -> list[Colour]:
        return [
            p.colour for p in sorted(self._game.playing, key=lambda p: p is not self._game.player)
        ]

    def _players(self, options_of: Callable[[Colour], list[Option]]) -> list[Option]:
        return [
            o
            for seat in self._seats()
            for o in self._leads_to(seat, self._voice.player(seat), options_of(seat))
        ]

    def _counted(self, seat: Colour) -> list[Option]:
        tr, player, options = self._voice, self._game.player_of(seat), []
        for what in corrections.COUNTED:
            n = corrections.amount_of(player, what)
            label = (
                f"{ICON[what]} {tr.amount(n, what)}"
                if isinstance(what, Thing)
                else f"{ICON['building']} {tr.buildings(n)}"
            )
            options.append(Option(what, label, partial(self._amounts, seat, what)))
        return options

    def _amounts(self, seat: Colour, what: Counted) -> None:
        amounts = corrections.amounts_for(self._game, seat, what)
        picker = Picker(
            self._sitting, self._match, {str(n): SetAmount(seat, what, n) for n in amounts}
        )
        picker.cursor = str(corrections.amount_of(self._game.player_of(seat), what))
        self._sitting.open(picker)

    def _figures(self) -> list[Option]:
        return [
            option
            for seat in self._seats()
            for option in self._cells(
                seat,
                self._voice.player(seat),
                corrections.cells_for_figure(self._game, seat),
                partial(PutFigure, seat),
                self._game.player_of(seat).cell,
            )
        ]

    def _token(self, token: Token) -> list[Option]:
        owner = f": {self._voice.player(token.owner)}" if token.owner else ""
        cells = corrections.cells_for_token(self._game, token)
        return self._cells(
            str(token), self._voice.place(token.place) + owner, cells, partial(LayToken, token)
        )

    def _cells(
        self,
        name: str,
        label: str,
        cells: list[Cell],
        correction: Callable[[Cell], Correction],
        near: Cell = "",
    ) -> list[Option]:
        def pick() -> None:
            player = self._game.player
            ring = bearings.row_by_row(self._game.board, player.colour, cells, near or player.cell)
            self._sitting.open(
                CellPicker(self._sitting, self._match, {cell: correction(cell) for cell in ring})
            )

        return [Option(name, label, pick)] if cells else []


class Picker(Screen):
    name = "correct"

    def __init__(self, sitting: Sitting, match: Match, choices: dict[str, Correction]) -> None:
        super().__init__(sitting)
        self.game, tr = match.game, sitting.tr
        self._options = [
            Option(
                name,
                tr.cell(name),
                partial(sitting.intervene, match, str(choice)),
                (corrected(tr, match.game, choice),),
            )
            for name, choice in choices.items()
        ]

    def options(self) -> Sequence[Option]:
        return self._options

    def panel(self) -> Panel:
        return self.asking(self.tr.say(TITLE))


class CellPicker(Picker):
    def press(self, press: Press) -> None:
        if press.repeat:
            cells = [option.id for option in self.options()]
            self.cursor = bearings.row_jump(self.game, cells, self.chosen.id, STEPS[press.key])
        else:
            super().press(press)

    def lights(self) -> Lights:
        return pointing(self.game, [self.chosen.id], Glow.CHOSEN)
