"""Editions as each format stored them. The samples are never edited."""

import json
from pathlib import Path

import pytest

from sobory_pi.editions.edition_file import FORMAT, write_edition
from sobory_pi.editions.store import EditionStore
from sobory_pi.game import cards
from sobory_pi.game.things import Kind, Thing

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_an_edition_of_every_format_opens_whole(number):
    folder = SAMPLES / f"format-{number}"
    (file,) = folder.rglob("*.json")
    stored = json.loads(file.read_bytes())
    assert stored["format"] == number
    edition = EditionStore(folder).load(stored["name"])
    assert json.loads(write_edition(edition)) == stored | {"format": FORMAT}


def test_the_effects_of_format_2_keep_their_meanings():
    deck = EditionStore(SAMPLES / "format-2").load("Дідова коробка").deck
    fire = cards.IfNone(cards.LoseBuilding(), cards.Wait())
    assert [card.effect for card in deck.values()] == [
        cards.IfNone(cards.Lose(1, Thing.BREAD), cards.Lose(1, Thing.RUMOUR)),
        cards.LayRiverHere(),
        cards.Series((cards.LoseAll(Thing.BREAD), cards.LoseAll(Kind.HELPER))),
        cards.Threat((1, 4), (2, 3, 6)),
        cards.ByDie((((1, 6), fire), ((3,), cards.Gain(1, Thing.ICON)))),
    ]
