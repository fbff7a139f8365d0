"""What to play next: with whose die and cards, on which edition, or which game again."""

from functools import partial

from sobory_pi.game.chance import cards_drawn
from sobory_pi.game.record import PlayMode
from sobory_pi.table.screens.base import Option
from sobory_pi.table.screens.dialogs import notice
from sobory_pi.table.sitting import Sitting
from sobory_pi.text.catalogue import phrase
from sobory_pi.text.icons import ICON, printable

WAYS = {
    PlayMode.FULL: phrase("The table's die and cards"),
    PlayMode.THEIR_CARDS: phrase("Your own cards"),
    PlayMode.THEIR_DIE: phrase("Your own die"),
    PlayMode.THEIR_BOTH: phrase("Your own die and cards"),
}


def way_items(sitting: Sitting) -> list[Option]:
    return [
        Option(
            way,
            _ticked(sitting.tr.say(label), way is sitting.settings.way),
            partial(_pick, sitting, way=way),
        )
        for way, label in WAYS.items()
    ]


def edition_label(sitting: Sitting, name: str) -> str:
    return printable(name) or sitting.tr.say("Standard edition")


def edition_items(sitting: Sitting) -> list[Option]:
    return [
        Option(
            f"edition {name}".strip(),
            _ticked(edition_label(sitting, name), name == sitting.edition.name),
            partial(_pick_edition, sitting, name),
        )
        for name in ("", *sitting.editions, *sitting.unfit)
    ]


def shelved_items(sitting: Sitting) -> list[Option]:
    options = []
    for record in sitting.shelved:
        who = " ".join(ICON[seat] for seat in record.setup.order) or ICON["die"]
        drawn = sitting.tr.count("{n} card drawn", "{n} cards drawn", cards_drawn(record.history))
        options.append(
            Option(f"game {record.uid}", f"{who}: {drawn}", partial(sitting.resume, record))
        )
    return options


def _ticked(label: str, ticked: bool) -> str:
    return f"{label} {ICON['tick']}" if ticked else label


def _pick(sitting: Sitting, **setting: object) -> None:
    sitting.adjust(**setting)
    sitting.close_all()


def _pick_edition(sitting: Sitting, name: str) -> None:
    say = sitting.tr.say
    if name in sitting.unfit:
        notice(
            sitting,
            say("Too big for the lights"),
            say("Use a smaller board, edge strips or a Pico."),
        )
    else:
        _pick(sitting, edition=name)
