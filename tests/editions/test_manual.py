import re
from pathlib import Path

import pytest

from sobory_pi.editions.deck_rows import COLUMNS
from sobory_pi.editions.files import read_board, read_deck
from sobory_pi.editions.sheet import column_of
from sobory_pi.errors import FileError

MANUAL = (Path(__file__).parents[2] / "docs/edition.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)\n```", MANUAL, re.DOTALL)[1]


def test_the_examples_can_be_played():
    assert list(read_deck(example("csv").encode(), "cards.csv")) == ["village", "nomads", "song"]
    assert len(read_board(example("toml").encode(), "board.toml").seats) == 4


def test_the_refusal_is_the_real_one():
    spoilt = example("csv").replace(",12,", ",twelve,").replace(",text,", ",,")
    with pytest.raises(FileError) as error:
        read_deck(spoilt.encode(), "cards.csv")
    assert str(error.value) == example("text")


@pytest.mark.parametrize("column", COLUMNS)
def test_every_column_is_listed_with_headers_that_work(column):
    headers = re.search(rf"\| `{column}` \| `(.*?)` \|", MANUAL)[1].split("`, `")
    assert set(map(column_of, headers)) == {column}
