"""The list of unfinished games, from which the family picks one to continue."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sobory_pi.game.record import UnfinishedGame
from sobory_pi.table.commands import Resume
from sobory_pi.table.game_rows import numbered_rows, row_of
from sobory_pi.table.screens.base import Close, Option
from sobory_pi.table.screens.dialogs import ListScreen
from sobory_pi.table.snapshot import Prompt, PromptKind
from sobory_pi.table.state import TableState
from sobory_pi.text.catalogue import phrase


class UnfinishedScreen(ListScreen):
    """Shows one game at a time, which leaves room for its players."""

    def __init__(self, state: TableState) -> None:
        super().__init__(state, "shelved", phrase("Go on with"), self._games)
        self._worded: tuple[object, list[Option]] = None, []

    def content(self) -> Prompt:
        return replace(super().content(), kind=PromptKind.CHOICE)

    def options(self) -> Sequence[Option]:
        others = (self.tr.say("Other games"),)
        return [replace(o, detail=others) if o.id == "more" else o for o in super().options()]

    def _games(self, state: TableState) -> list[Option]:
        """Words the games once, as there may be hundreds."""
        key = state.stored, state.settings.language
        if self._worded[0] != key:
            done = Option("done", state.tr.say("Done"), Close.ALL)
            self._worded = key, games_to_continue(state) or [done]
        return self._worded[1]


def continue_option(state: TableState) -> list[Option]:
    """Returns the lobby's way to the unfinished games. With only one, it needs no list."""
    tr, games = state.tr, state.stored.unfinished_games
    if not games:
        return []
    if len(games) > 1:
        about = (tr.count("{n} game waits for you", "{n} games wait for you", len(games)),)
        return [Option("continue", tr.say("Continue"), UnfinishedScreen(state), about, "onward")]
    row = row_of(tr.language, games[0])
    resume, detail = partial(_resume, games[0]), (row.label, *row.detail)
    return [Option("continue", tr.say("Continue"), resume, detail, "onward")]


def games_to_continue(state: TableState) -> list[Option]:
    """Returns an option for each game that can be continued now, which is only in the lobby."""
    games = () if state.current.latest.play else state.stored.unfinished_games
    return [
        Option(row.id, row.label, partial(_resume, game), row.detail)
        for game, row in zip(games, numbered_rows(state.tr.language, games), strict=True)
    ]


def _resume(game: UnfinishedGame) -> Resume:
    return Resume(game.record())
