"""Reads the sheets of an .ods workbook.

calamine gives the values. It leaves out merged cells, and shows a formula's error as a blank,
so those two are taken from the XML.
"""

import io
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from sobory_pi.editions.deck_rows import SpoiltCell
from sobory_pi.editions.merged_cells import Merge
from sobory_pi.editions.sheet import refuse_beyond_limits
from sobory_pi.editions.worksheet import Worksheet
from sobory_pi.errors import FileError, Problem

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_ods(data: bytes, name: str) -> list[Worksheet]:
    with ZipFile(io.BytesIO(data)) as parts:
        if b"encryption-data" in parts.read("META-INF/manifest.xml"):
            raise FileError(Problem("workbook.password", name=name))
        content = fromstring(parts.read("content.xml"))
    if content.find("{*}body/{*}text") is not None:
        raise FileError(Problem("file.is_docx", name=name))
    # This comes first, because calamine makes room for every cell up to the last one in use.
    tables = content.iterfind("{*}body/{*}spreadsheet/{*}table")
    worksheets = [_without_values(table, name) for table in tables]
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        states = {one.name: one.visible for one in book.sheets_metadata}
        for worksheet in worksheets:
            worksheet.is_hidden = states[worksheet.title] != SheetVisibleEnum.Visible
            rows = book.get_sheet_by_name(worksheet.title).to_python(skip_empty_area=False)
            for number, values in enumerate(rows, 1):
                for index, value in enumerate(values):
                    if value != "":
                        worksheet.put(number, index, value)
    return worksheets


def _without_values(table: Element, name: str) -> Worksheet:
    """Returns a sheet with only its merges and its spoilt formulas. Refuses too large a one."""
    worksheet = Worksheet(name, table.attrib[f"{_TABLE}name"], is_hidden=False)
    for cell, rows, columns in _cells_in_use(table):
        refuse_beyond_limits(name, rows[-1], columns[-1] + 1)
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        spoilt = _spoilt_formula(cell)
        for row, index in product(rows, columns):
            if height * width > 1:
                merge = Merge(range(row, row + height), range(index, index + width))
                worksheet.merges.append(merge)
            if spoilt is not None:
                worksheet.put(row, index, spoilt)
    return worksheet


def _cells_in_use(table: Element) -> Iterator[tuple[Element, range, range]]:
    """Yields each cell that holds something, with the rows and columns that it is repeated in."""
    rows = range(1)
    for row in table.iter(f"{_TABLE}table-row"):
        rows, columns = range(rows.stop, rows.stop + _number(row, "rows-repeated")), range(0)
        for cell in row:
            columns = range(columns.stop, columns.stop + _number(cell, "columns-repeated"))
            if _value_types(cell) or cell.get(f"{_TABLE}formula"):
                yield cell, rows, columns


def _spoilt_formula(cell: Element) -> SpoiltCell | None:
    shown, types = cell.find("{*}p"), _value_types(cell)
    formula = cell.get(f"{_TABLE}formula", "").removeprefix("of:")
    if "error" in types:
        return SpoiltCell.of(cell.findtext("{*}p") or formula, "cell.formula_error")
    return SpoiltCell.of(formula, "cell.no_result") if shown is None and not types else None


def _value_types(cell: Element) -> set[str]:
    """Returns the standard's type of the cell, and LibreOffice's own, which alone knows errors."""
    return {value for key, value in cell.attrib.items() if key.endswith("}value-type")}


def _number(element: Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))
