"""Dice and deck only: `ok` rolls, `next` draws, and `prev` looks back through the cards."""

from collections.abc import Callable, Sequence
from functools import partial

from sobory_pi.game.dice_and_deck import DiceAndDeck
from sobory_pi.table.keys import Key, Press
from sobory_pi.table.scene import Animation, Glow, Light, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.news import News
from sobory_pi.text.cards import card_effect, card_picture, threat_outcome
from sobory_pi.text.icons import ICON

EARLIER_SHOWN = 2


class Dealer(Screen):
    name = "dice-and-deck"

    def __init__(self, sitting: Sitting, play: DiceAndDeck) -> None:
        super().__init__(sitting)
        self._play, self._drawn = play, play.drawn
        self._looking_back = 0

    @property
    def news(self) -> News | None:
        if not self._play.history:
            return None
        tr, (kind, _, value) = self.tr, self._play.history[-1].partition(" ")
        if kind == "card":
            card = self._drawn[-1]
            return News(
                None, card_picture(card), tr.card(card), card_effect(tr, card), Animation.FLIP
            )
        face = int(value)
        headline = (
            tr.say("{face}: odd", face=face) if face % 2 else tr.say("{face}: even", face=face)
        )
        lines: tuple[str, ...] = ()
        if "".join(self._play.history[-2:-1]).startswith("card "):
            lines = threat_outcome(tr, self._drawn[-1], face)
        return News(None, f"die-{face}", headline, lines, Animation.TUMBLE)

    def options(self) -> Sequence[Option]:
        roll = Option(
            "roll", self.tr.say("Roll the die {die}"), partial(self._do, DiceAndDeck.roll)
        )
        draw = Option(
            "draw", self.tr.say("Draw a card {card}"), partial(self._do, DiceAndDeck.draw)
        )
        return [roll, draw] if self._play.cards_left else [roll]

    def press(self, press: Press) -> None:
        if press.key is Key.PREV:
            self._looking_back = (self._looking_back + 1) % (len(self._drawn) + 1)
        elif not (press.hasty or press.repeat or self.sitting.too_soon):
            wanted = "roll" if press.key is Key.OK else "draw"
            for option in self.options():
                if option.id == wanted:
                    self.choose(option, press.seat)

    def panel(self) -> Panel:
        tr, left = self.tr, self._play.cards_left
        title = tr.say("{ok} roll, {next} card") if left else tr.say("No cards: count up!")
        corner = f"{ICON['card']}{left}"
        if self._looking_back:
            number = len(self._drawn) - self._looking_back + 1
            card = self._drawn[number - 1]
            drawn = tr.say("{prev} Card {number} of {count}", number=number, count=len(self._drawn))
            body = tr.card(card), *card_effect(tr, card), drawn
            return Panel(title, corner, card_picture(card), body)
        if (news := self.news) is None:
            hint = tr.say("{ok} rolls the die, {next} draws a card, {prev} shows the cards drawn")
            return Panel(title, corner, "card-back", (hint,))
        earlier = self._drawn[:-1] if news.animation is Animation.FLIP else self._drawn
        titles = ", ".join(tr.card(card) for card in reversed(earlier[-EARLIER_SHOWN:]))
        recent = [f"{ICON['prev']} {titles}"] if titles else []
        return Panel(title, corner, news.picture, (news.headline, *news.lines, *recent))

    def lights(self) -> Lights:
        """Only a sign of life, in case the display is missing."""
        return dict.fromkeys(self._play.setup.edition.board.city, Light(Glow.CALLING))

    def _do(self, deed: Callable[[DiceAndDeck], None]) -> None:
        play = self._play.copy()
        deed(play)
        self.sitting.propose(play, animated=True)
