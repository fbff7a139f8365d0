"""Dice and deck only, where the players keep the rules themselves."""

from collections.abc import Sequence

from sobory_pi.announcements.result import dice_and_deck_result
from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.table.buttons import Key, Press
from sobory_pi.table.commands import Choose, RollOrDraw
from sobory_pi.table.lights import Glow, Light, Lights
from sobory_pi.table.screens.base import Option, Screen, Then
from sobory_pi.table.snapshot import DiceAndDeckView
from sobory_pi.table.state import TableState


class DiceAndDeckScreen(Screen):
    """`ok` rolls, `next` draws, and `prev` looks back through the cards."""

    name = "dice-and-deck"

    def __init__(self, state: TableState, play: DiceAndDeck) -> None:
        super().__init__(state)
        self._play, self.result = play, dice_and_deck_result(play)
        self._looking_back = 0

    def options(self) -> Sequence[Option]:
        roll = Option("roll", self.tr.say("Roll the die"), RollOrDraw(draw=False))
        draw = Option("draw", self.tr.say("Draw a card"), RollOrDraw(draw=True))
        return [roll, draw] if self._play.cards_left else [roll]

    def content(self) -> DiceAndDeckView:
        return DiceAndDeckView(self._play, self._looking_back)

    def press(self, press: Press) -> Then:
        if press.key is Key.PREV:
            self._looking_back = (self._looking_back + 1) % (len(self._play.drawn) + 1)
            return None
        if press.key is Key.OK:
            return Choose("roll")
        return Choose("draw") if self._play.cards_left else None

    def lights(self) -> Lights:
        """Pulses the city as a sign of life, in case the display is missing."""
        return dict.fromkeys(self._play.setup.edition.board.city, Light(Glow.CALLING))
