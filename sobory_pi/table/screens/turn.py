"""A question of the full game, with the news that led to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sobory_pi.bots.hints import Hint, hint
from sobory_pi.game.actions import is_intervention
from sobory_pi.game.board import Cell
from sobory_pi.game.match import Match
from sobory_pi.game.state import Ask, Game, Roll
from sobory_pi.table import bearings
from sobory_pi.table.chores import figures_to_move, tokens_to_lay
from sobory_pi.table.jobs import Job, luck_for
from sobory_pi.table.keys import STEPS, Key, Press
from sobory_pi.table.lighting import pointing, sensed
from sobory_pi.table.scene import Glow, Light, Lights, Panel
from sobory_pi.table.screens.base import Option, Screen
from sobory_pi.table.screens.glance import Glance
from sobory_pi.table.sitting import Sitting
from sobory_pi.table.wording.choices import ROLL, Choice, describe, ending, heading
from sobory_pi.table.wording.corrections import lay_errand
from sobory_pi.table.wording.entries import entries
from sobory_pi.table.wording.guidance import guidance
from sobory_pi.table.wording.hints import reason_in_words
from sobory_pi.table.wording.holdings import supplies
from sobory_pi.table.wording.news import News, latest_news, news_lines, taken_back
from sobory_pi.text.icons import ICON
from sobory_pi.text.translator import Translator


def frame_of(tr: Translator, game: Game) -> Panel:
    """What stays on the display through a turn: who, what is asked, cards left and supplies."""
    corner = f"{ICON['card']}{game.cards_left}"
    return Panel(heading(tr, game), corner, footer=(supplies(game.player),))


class Turn(Screen):
    name = "game"

    def __init__(self, sitting: Sitting, match: Match, undone_from: Game | None = None) -> None:
        super().__init__(sitting)
        self.match, self.game, self._undone_from = match, match.game, undone_from
        self._worded: tuple[Translator, list[Option]] | None = None
        self._asked_at = sitting.now
        self._turned_at: float | None = None
        self.glance: Glance | None = None
        self._hinting: Job | None = None
        self.hint: Hint | None = None

    @property
    def news(self) -> News | None:
        if self._undone_from:
            return taken_back(self.tr, self._undone_from, self.game)
        return latest_news(self.tr, self.match.steps)

    @property
    def unread(self) -> tuple[str, ...]:
        """The news and what else must not be missed, until somebody turns the ring."""
        if self._turned_at is not None:
            return ()
        tr, game, news = self.tr, self.game, self.news
        tokens = tokens_to_lay(self.match, self.sitting.bots)
        chores = [lay_errand(tr, token, cell) for cell, token in tokens.items()]
        told = news_lines(tr, news, game.player.colour) if news else ()
        return (*ending(tr, game), *told, *chores) if told or chores else ()

    @property
    def guidance(self) -> tuple[str, ...]:
        """What the sensors find wrong. Turning the ring puts it aside until a figure moves."""
        figures = self.sitting.figures
        if figures is None or (
            self._turned_at is not None and self._turned_at >= figures.touched_at
        ):
            return ()
        return guidance(self.tr, figures.reading)

    @property
    def targets(self) -> dict[Cell, str]:
        """The other cells that can be chosen, each with its action."""
        cells = {bearings.cell_of(self.game, action): action for action in self.game.legal}
        return {cell: a for cell, a in cells.items() if cell and cell != self.game.player.cell}

    @property
    def job(self) -> Job | None:
        return self._hinting

    @property
    def can_hint(self) -> bool:
        game = self.game
        return game.ask not in (Ask.DIE, Ask.CARD) and game.player.colour not in self.sitting.bots

    def ask_for_hint(self) -> None:
        def found(advice: Hint) -> None:
            self.hint, self._hinting = advice, None
            self.point_at(advice.action)

        ms = self.sitting.fittings.thinking_ms / 2
        self._hinting = Job(partial(hint, self.game, luck_for(self.match), ms), found)
        self.sitting.close_all()

    def options(self) -> Sequence[Option]:
        if self._worded is None or self._worded[0] is not self.tr:
            options = [
                Option(
                    action, choice.label, partial(self._play, action), choice.detail, choice.picture
                )
                for action, choice in self._choices().items()
            ]
            self._worded = self.tr, options
        return self._worded[1]

    def press(self, press: Press) -> None:
        game, sitting = self.game, self.sitting
        # Anybody may answer what a bot can't, such as which paper card came up.
        if press.seat and game.player.colour not in (press.seat, *sitting.bots):
            self.glance = self.glance if press.repeat else Glance(press.seat, sitting.now)
            return
        self.glance = None
        if press.key is Key.OK:
            if not sitting.too_soon:
                super().press(press)
            return
        self._turned_at, self._hinting = sitting.now, None
        if press.repeat and game.ask is Ask.PLACE:
            start = bearings.cell_of(game, self.chosen.id) or game.player.cell
            self.cursor = self.targets[
                bearings.row_jump(game, self.targets, start, STEPS[press.key])
            ]
        else:
            super().press(press)

    def point_at(self, action: str) -> None:
        """Moves the cursor as a hand on the ring would, so that the news gives way."""
        self.cursor, self._turned_at = action, self.sitting.now

    def panel(self) -> Panel:
        tr, chosen, figures = self.tr, self.chosen, self.sitting.figures
        panel = replace(frame_of(tr, self.game), choice=chosen.label)
        if self.glance:
            return self.glance.over(panel, tr, self.game)
        if self._hinting:
            return replace(panel, picture="book", body=(tr.say("Thinking…"),))
        if self.hint and self.hint.action == chosen.id:
            return replace(panel, body=(reason_in_words(tr, self.hint.reason),))
        unread, advice = self.unread, self.guidance
        # A card stays readable while the figure has yet to follow the move that drew it.
        if advice and figures and (not unread or figures.touched_at > self._asked_at):
            return replace(panel, body=advice)
        if unread:
            news = self.news
            body = *unread, *advice
            # With more to say than the news, the picture gives up its room.
            alone = news and len(body) == 1 + len(news.lines)
            return replace(panel, picture=news.picture if news and alone else "", body=body)
        return replace(panel, picture=chosen.picture, body=chosen.detail)

    def lights(self) -> Lights:
        game, figures, bots = self.game, self.sitting.figures, self.sitting.bots
        calling, homes = [game.player.cell] if self.glance else [], {}
        if self._turned_at is None:
            calling += [*(self.news.cells if self.news else ()), *tokens_to_lay(self.match, bots)]
            homes = figures_to_move(self.match, bots)
        lights = pointing(game, calling, Glow.CALLING)
        lights |= dict.fromkeys(self.targets, Light(Glow.TARGET))
        cell = bearings.cell_of(game, self.chosen.id) or game.player.cell
        lights[cell] = Light(Glow.CHOSEN, game.player.colour if cell == game.player.cell else None)
        if figures and figures.switches.cells:
            return lights | sensed(game, figures.reading, guiding=bool(self.guidance))
        return lights | {home: Light(Glow.HOME, seat) for home, seat in homes.items()}

    def due(self) -> float | None:
        return self.glance.ends if self.glance else None

    def tick(self) -> None:
        if self.glance and self.sitting.now >= self.glance.ends:
            self.glance = None

    def _choices(self) -> dict[str, Choice]:
        game, fated = self.game, self.match.chance()
        if game.ask in (Ask.DIE, Ask.CARD) and not fated:
            return entries(self.tr, game)
        ring = [ROLL] if fated else bearings.ring(game, self.match.steps)
        return {action: describe(self.tr, game, action) for action in ring}

    def _play(self, action: str) -> None:
        match = self.match.copy()
        if action != ROLL:
            (match.intervene if is_intervention(action) else match.act)(action)
        # The move draws the card, and the `ok` that chose a visit throws its die.
        follows = action == ROLL or match.game.ask is Ask.CARD or match.game.roll is Roll.VISIT
        if follows and (fated := match.chance()):
            match.act(fated)
        self.sitting.propose(match, animated=True)
