"""The end of a game: who won, and what each score is made of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sobory_pi.game.match import Match
from sobory_pi.game.state import Game, Player
from sobory_pi.table.keys import Press
from sobory_pi.table.lighting import pointing
from sobory_pi.table.scene import Animation, Glow, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.holdings import score_parts, score_sum
from sobory_pi.table.wording.news import News, latest_news, news_lines
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator

ALTERNATE_S = 4.0


def ranked(game: Game) -> list[Player]:
    return sorted(game.playing, key=game.rank, reverse=True)


def standings(tr: Translator, game: Game) -> tuple[str, ...]:
    return tuple(f"{tr.player(player.colour)}\t{score_sum(player)}" for player in ranked(game))


def verdict(tr: Translator, game: Game) -> str:
    first, *others = game.winners
    if others:
        return tr.say("{crown} Shared win: {names}", names=" ".join(ICON[c] for c in game.winners))
    return tr.say("{crown} {name} wins!", name=tr.name(first))


class Score(Screen):
    name = "over"

    def __init__(self, sitting: Sitting, match: Match) -> None:
        super().__init__(sitting)
        self._match, self._game = match, match.game
        self._since = sitting.now
        # A last card or roll takes turns with the score until somebody acts.
        drawn = self.news is not None and self.news.animation in (Animation.FLIP, Animation.TUMBLE)
        self._alternating = drawn and not sitting.fittings.fast

    @property
    def news(self) -> News | None:
        return latest_news(self.tr, self._match.steps)

    def options(self) -> Sequence[Option]:
        tr, game, onward = self.tr, self._game, self._leaf
        options = [Option("score", tr.say("Final score"), onward, standings(tr, game))]
        for player in ranked(game):
            label = f"{tr.player(player.colour)}: {tr.points(player.score)}"
            parts, picture = score_parts(tr, player), f"monastery-{player.buildings}"
            options.append(Option(f"score {player.colour}", label, onward, parts, picture))
        if news := self.news:
            lines = news_lines(tr, news, None)
            options.append(
                Option("last turn", tr.say("The last turn"), onward, lines, news.picture)
            )
        order = self._match.setup.order
        again = partial(self.sitting.start, self._match.setup.mode, (*order[1:], order[0]))
        rematch = tr.say("The same players. {name} goes first.", name=tr.name(order[1]))
        if len(game.playing) == len(order) and set(order) <= set(self.sitting.edition.board.seats):
            options.append(Option("again", tr.say("Play again"), again, (rematch,), "card-back"))
        seats = tr.say("Take seats afresh. This game is kept.")
        return [
            *options,
            Option("new game", tr.say("New game"), self.sitting.clear_table, (seats,), "arch"),
        ]

    def press(self, press: Press) -> None:
        self._alternating = False
        super().press(press)

    def panel(self) -> Panel:
        panel = self.asking(verdict(self.tr, self._game))
        if self._alternating and self._spells() % 2 == 0 and (news := self.news):
            return replace(panel, picture=news.picture, body=news_lines(self.tr, news, None))
        return panel

    def lights(self) -> Lights:
        game = self._game
        winners = [game.player_of(colour) for colour in game.winners]
        return pointing(game, [winner.cell for winner in winners], Glow.CHOSEN)

    def due(self) -> float | None:
        return self._since + (self._spells() + 1) * ALTERNATE_S if self._alternating else None

    def _leaf(self) -> None:
        """`ok` goes round the results only, so that tapping it can't start another game."""
        self.turn(1)
        if self.cursor in ("again", "new game"):
            self.cursor = ""

    def _spells(self) -> int:
        return int((self.sitting.now - self._since) / ALTERNATE_S + 1e-9)
