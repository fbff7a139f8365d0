import csv
import io
import struct
import tracemalloc
import zipfile
from datetime import date

import openpyxl
import pytest

from sobory_pi.editions.csv_file import parse_deck, write_csv
from sobory_pi.editions.workbook import read_workbook
from sobory_pi.editions.xlsx_file import write_xlsx
from sobory_pi.errors import FileError

HEADER = ["id", "count", "effect", "title_uk"]
RAIN = [HEADER, ["rain", 12, "wait", "Дощ"]]
HAIL = [HEADER, ["hail", 1, "wait"]]
DECK = parse_deck("id,count,effect,title_uk\nrain,12,wait,Дощ", "clean.csv")
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets, hidden=(), merges=""):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Аркуш{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merges.split():
            sheet.merged_cells.add(cells)  # Unlike merge_cells, it keeps what they cover.
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(data, old, new, method=zipfile.ZIP_DEFLATED):
    """What openpyxl won't write is put into the first sheet's XML."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", method) as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, content.replace(old, new) if name == SHEET else content)
    return file.getvalue()


def with_rows(xml):
    return edited(workbook(RAIN), b"</sheetData>", xml + b"</sheetData>")


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(RAIN),
        lambda: workbook([["Наша колода"], [], *([None, *row] for row in RAIN)]),
        lambda: workbook([HEADER, [" rain\u00a0", "12.0", "WAIT", "Дощ_x000D_\n"]]),
        lambda: workbook([*RAIN, ["Разом", "=SUM(B2:B2)"]]),
        lambda: workbook([[*HEADER, "Змінено", "Частка"], [*RAIN[1], date(2026, 3, 1), "=B2/74"]]),
        lambda: workbook([["Нотатки"]], [], RAIN),
        lambda: workbook(HAIL, RAIN, hidden=[1]),
        lambda: workbook(RAIN, RAIN),
        lambda: edited(workbook(RAIN), b"<v>12</v>", b"<f>3*4</f><v>12.000000000000002</v>"),
        lambda: edited(workbook(RAIN), b"A1:D2", b"A1:A1"),
        lambda: edited(workbook(RAIN), b"A1:D2", b"A1:XFD1048576"),
        lambda: with_rows(b'<row r="90000"><c r="ZZ90000" s="0"/></row>'),
        lambda: with_rows(b'<row r="3"><c r="B3" t="str"><f>""</f><v></v></c></row>'),
    ],
)
def test_however_a_workbook_is_laid_out_it_is_the_same_deck(make):
    assert read_workbook(make(), "mine.xlsx") == DECK


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (
            lambda: workbook([HEADER, ["a", 1, "wait", date(2026, 3, 1)]]),
            'row 2: "2026-03-01" in title_uk has been turned into a date.*"Text"',
        ),
        (lambda: workbook([HEADER, ["a", "=3*4", "wait"]]), r'row 2: "=3\*4" .* no saved result'),
        (lambda: workbook([HEADER, ["a", 1, "wait", "#REF!"]]), "row 2: .*a formula's error"),
        (lambda: workbook([HEADER, ["a", 1.5, "wait"]]), 'row 2: the count "1.5"'),
        (lambda: workbook([["x"]], [HEADER, [], ["a", True, "wait"]]), '"Аркуш2", row 3: the'),
        (lambda: workbook(RAIN, HAIL), 'each of the sheets "Аркуш1", "Аркуш2"'),
        (lambda: workbook([["id,count,effect"], ["a,1,wait"]]), "Text to Columns"),
        (lambda: workbook([]), "no sheet with anything"),
        (lambda: workbook(RAIN)[:2000], "is damaged"),
        (lambda: with_rows(b"<row"), "is damaged"),
        (
            lambda: edited(
                workbook(RAIN), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
            ),
            "is damaged",
        ),
        (lambda: edited(workbook(RAIN), b"rain", b"rain", zipfile.ZIP_LZMA), "is damaged"),
        (lambda: with_rows(b'<row r="5001"><c><v>1</v></c></row>'), "reaches row 5,001"),
        (lambda: with_rows(b'<row><c r="XFD3"><v>1</v></c></row>'), "column 16,384"),
        (lambda: with_rows(b'<row r="99999999999"/>'), "far more than a deck"),
        (lambda: with_rows(b'<row><c r="XFD3"/></row>' * 200), "far more than a deck"),
        (lambda: with_rows(b"<row/>" * 400_000), "far more than a deck"),
        (lambda: workbook(*[RAIN] * 21), "the most is 20 sheets"),
    ],
)
def test_what_a_spreadsheet_has_spoilt_is_named(make, complaint):
    with pytest.raises(FileError, match=f"^mine.xlsx.*{complaint}"):
        read_workbook(make(), "mine.xlsx")


@pytest.mark.parametrize(
    ("declared", "complaint"), [(None, "8,000,000 bytes when unpacked"), (900, "is damaged")]
)
def test_a_workbook_that_unpacks_too_far_is_refused_without_unpacking_it(declared, complaint):
    data = bytearray(with_rows(b" " * 30_000_000))
    if declared:
        # In the zip's directory, a part's unpacked size stands 22 bytes before its name.
        struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, declared)
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=complaint):
            read_workbook(bytes(data), "mine.xlsx")
        _, most_memory = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_memory < 2_000_000


def test_an_exported_csv_may_be_saved_again_as_a_workbook():
    deck = parse_deck("id,count,effect,title_uk\n1-3,2,wait,- Стій!", "mine.csv")
    rows = csv.reader(write_csv(deck).decode("utf-8-sig").splitlines())
    assert read_workbook(workbook(rows), "mine.xlsx") == deck


def test_exported_text_is_text_to_a_spreadsheet_and_counts_are_numbers():
    deck = parse_deck("id,count,effect,title_uk\n1-3,2,wait,=1+1", "mine.csv")
    _, cells = openpyxl.load_workbook(io.BytesIO(write_xlsx(deck))).active["A1:D2"]
    assert [(cell.value, cell.data_type, cell.number_format) for cell in cells] == [
        ("1-3", "s", "@"),
        (2, "n", "General"),
        ("wait", "s", "@"),
        ("=1+1", "s", "@"),
    ]


CARD = ["title", "count", "effect"]


@pytest.mark.parametrize(
    ("rows", "merges", "meant"),
    [
        ([CARD, ["A", 1, "wait"], ["B", 2]], "C2:C3", "A,1,wait\nB,2,wait"),
        ([CARD, ["A", 1, "wait"], ["B", 2, "go home"]], "C2:C3", "A,1,wait\nB,2,wait"),
        ([CARD, ["A", 1, "wait"], [], ["B", 2]], "C2:C1048576", "A,1,wait\nB,2,wait"),
        ([CARD, ["A", 1, "wait"], [None, 2, "go home"]], "A2:A3", "A,1,wait\nA,2,go home"),
        ([CARD, ["A", 1, "wait"], [], ["B", 2]], "A2:A3 B2:B3 C2:C4", "A,1,wait\nB,2,wait"),
        ([CARD, ["Storms"], ["A", 1, "wait"]], "A2:XFD2", "A,1,wait"),
        ([CARD, ["A", 1, "wait"], ["Total", None, None]], "A3:B3", "A,1,wait"),
        ([[None, *CARD], ["Storms"], [None, "A", 1, "wait"]], "A2:D2", "A,1,wait"),
        ([["Card", None, "effect"], CARD[:2], ["A", 1, "wait"]], "A1:B1 C1:C2", "A,1,wait"),
        ([[*CARD, "Notes"], ["A", 1, "wait", "old", "torn"]], "D1:E1", "A,1,wait"),
    ],
)
def test_merged_cells_mean_what_they_show(rows, merges, meant):
    deck = read_workbook(workbook(rows, merges=merges), "mine.xlsx")
    assert deck == parse_deck(f"title,count,effect\n{meant}", "plain.csv")


@pytest.mark.parametrize(
    ("header", "merges"),
    [
        ([["Назва", None, "Кількість", "Ефект"], ["укр.", "англ."]], "A1:B1 C1:C2 D1:D2"),
        ([["Назва"], ["укр.", "англ.", "Кількість", "Ефект"]], "A1:B1"),
    ],
)
def test_one_header_merged_above_two_languages_names_both_titles(header, merges):
    data = workbook([*header, ["Дощ", "Rain", 1, "wait"]], merges=merges)
    assert read_workbook(data, "mine.xlsx")["rain"].titles == {"uk": "Дощ", "en": "Rain"}


@pytest.mark.parametrize(
    ("rows", "merges", "complaint"),
    [
        ([["A", 5, "wait"], ["B"]], "B2:B3 C2:C3", 'the count "5" is merged over rows 2 to 3'),
        ([["A", 5, "wait"], [None, None, "go home"]], "A2:A3 B2:B3", "the count .* is merged"),
        ([["A", None, "wait"]], "A2:B2", '"A" needs a count'),
        ([["A", 1, "wait", "twice"]], "C1:D1", '"twice" is in a column with no header'),
    ],
)
def test_a_merge_that_is_unclear_gets_one_message(rows, merges, complaint):
    with pytest.raises(FileError, match=f"^mine.xlsx, row 2: {complaint}[^\n]*$"):
        read_workbook(workbook([CARD, *rows], merges=merges), "mine.xlsx")
