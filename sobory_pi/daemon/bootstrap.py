"""Sets the table up from the configuration, the shelf and what was saved."""

import time
from contextlib import suppress

from sobory_pi.config import Config
from sobory_pi.daemon.options import DaemonOptions
from sobory_pi.daemon.playable_editions import PlayableEditions
from sobory_pi.errors import SaveError
from sobory_pi.game.record import Record
from sobory_pi.render.wiring import most_leds
from sobory_pi.saves.writer import RestoredState, SaveWriter
from sobory_pi.table.screens.dialogs import notice
from sobory_pi.table.settings import Settings, read_settings
from sobory_pi.table.sitting import MOST_SHELVED, TableOptions
from sobory_pi.table.table import Table

# A fast table is for programs, which can't wait a second for each of a bot's decisions.
FAST_THINKING_MS = 20
SEARCHED = 50


def unfinished_games(keeper: SaveWriter) -> list[Record]:
    """It reads the disk and replays them, so the table does not wait for it."""
    summaries = [game for game in keeper.games(SEARCHED) if game.actions and not game.finished]
    records = []
    for summary in summaries[: MOST_SHELVED + 1]:
        with suppress(SaveError):
            records.append(keeper.load(summary.uid))
    return records


def set_table(
    config: Config, options: DaemonOptions, stock: PlayableEditions, opened: RestoredState
) -> Table:
    fittings = TableOptions(
        stock.default,
        tuple(config.buttons.pins),
        config.idle.dim_after_s,
        config.idle.sleep_after_s,
        options.fast,
        options.seed,
        most_leds(config),
        config.pico.settle_ms / 1000 if config.pico.sensors else None,
        FAST_THINKING_MS if options.fast else TableOptions.thinking_ms,
    )
    chosen = {"language": options.language} if options.language else {}
    settings = read_settings(opened.settings | chosen, Settings(config.language))
    table = Table(fittings, settings, time.monotonic(), opened.record if opened.at_table else None)
    sitting, say = table.sitting, table.sitting.tr.say
    sitting.shelve(filter(None, [opened.record]))
    configured_is_bad = bool(stock.problems)
    sitting.editions, sitting.unfit = stock.take()
    if configured_is_bad or settings.edition not in ("", *sitting.editions):
        advice = say("The standard one stands in. “sobory check” says why.")
        notice(sitting, say("Bad board or deck"), advice)
        sitting.adjust(edition=settings.edition if settings.edition in sitting.editions else "")
    return table
