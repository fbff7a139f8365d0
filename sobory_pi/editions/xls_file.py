"""Reads the sheets of an .xls workbook, with xlrd: calamine shows a formula's error as a blank."""

import io
from typing import Any

import xlrd

from sobory_pi.editions.deck_rows import SpoiltCell
from sobory_pi.editions.merged_cells import Merge
from sobory_pi.editions.worksheet import MOST_SHEETS, Worksheet, too_large
from sobory_pi.errors import FileError, Problem

_CODES_BY_PART = {"EncryptedPackage": "workbook.password", "WordDocument": "file.is_docx"}


def read_xls(data: bytes, name: str) -> list[Worksheet]:
    book = _open(data, name)
    if book.nsheets > MOST_SHEETS:
        raise too_large(name)
    worksheets = []
    for source in book:
        worksheets.append(worksheet := Worksheet(name, source.name, bool(source.visibility)))
        for top, below, left, beyond in source.merged_cells:
            worksheet.merges.append(Merge(range(top + 1, below + 1), range(left, beyond)))
        for number, cells in enumerate(source.get_rows(), 1):
            for index, cell in enumerate(cells):
                if cell.value != "":
                    worksheet.put(number, index, _value(cell, book.datemode))
    return worksheets


def _open(data: bytes, name: str) -> Any:
    try:
        # It reads merged cells only with the formatting, and would print its warnings.
        return xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as cause:
        if "encrypted" in str(cause):
            raise FileError(Problem("workbook.password", name=name)) from None
        for part, code in _CODES_BY_PART.items():
            if part.encode("utf-16-le") in data:
                raise FileError(Problem(code, name=name)) from None
        raise


def _value(cell: Any, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return SpoiltCell.of(xlrd.error_text_from_code.get(cell.value, "#"), "cell.formula_error")
    if cell.ctype == xlrd.XL_CELL_DATE:
        try:
            moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        except OverflowError:
            return SpoiltCell.of(f"{cell.value:.15g}", "cell.date")
        return moment.time() if cell.value < 1 else moment
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
