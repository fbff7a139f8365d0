import csv
import io

import openpyxl
import pytest

from sobory_pi.editions.csv_file import parse_deck, write_csv
from sobory_pi.editions.deck_rows import COLUMNS
from sobory_pi.editions.effect_key import effect_key
from sobory_pi.editions.sheet import column_of
from sobory_pi.editions.sheet_export import sheet_words
from sobory_pi.editions.workbook import read_workbook
from sobory_pi.editions.xlsx_file import write_xlsx
from sobory_pi.languages import LANGUAGES
from tests.game.setups import STANDARD

each_language = pytest.mark.parametrize("language", LANGUAGES)


def exported(language):
    return openpyxl.load_workbook(io.BytesIO(write_xlsx(STANDARD.deck, language)))


def test_a_ukrainian_sheet_has_ukrainian_headers_and_effects():
    header, village, *_ = exported("uk")["Колода"].values
    assert header[:3] == ("Назва", "Кількість", "Ефект")
    assert village[:3] == ("Село", 12, "покладіть село")


@each_language
def test_the_key_explains_every_effect_and_column(language):
    key, words = dict(exported(language).worksheets[1].values), sheet_words(language)
    assert key.items() >= dict(effect_key(language)).items()
    assert all(key[words.headers[column]] for column in COLUMNS)
    assert [column_of(header) for header in words.headers.values()] == list(words.headers)


@each_language
def test_csv_has_the_key_beside_the_cards_and_may_gain_a_total(language):
    text = write_csv(STANDARD.deck, language, with_key=True).decode("utf-8-sig")
    header, *rows = csv.reader(text.splitlines())
    assert [tuple(row[-2:]) for row in rows] == effect_key(language)
    rows[len(STANDARD.deck)][:2] = "Разом", "74"
    csv.writer(edited := io.StringIO()).writerows([header, *rows])
    assert parse_deck(edited.getvalue(), "mine.csv") == STANDARD.deck


def test_i_copy_a_row_and_rewrite_its_title_to_make_a_new_card():
    book = exported("uk")
    book["Колода"].append(["Хутір", *[cell.value for cell in book["Колода"][2][1:]]])
    book.save(file := io.BytesIO())
    deck = dict(read_workbook(file.getvalue(), "mine.xlsx"))
    assert deck.pop("хутір").titles == {"uk": "Хутір"}
    assert deck == STANDARD.deck
