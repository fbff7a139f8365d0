"""Has LibreOffice save the workbooks in tests/editions/workbooks, which the tests read.

Run `python -m tools.sample_workbooks` with `soffice` installed (Debian: libreoffice-calc-nogui).
The checked-in files were saved by LibreOffice 7.4. Those called `locked` have a password.
"""

import subprocess
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from sobory_pi.editions import load_edition
from sobory_pi.editions.xlsx_file import write_xlsx

FOLDER = Path(__file__).parent.parent / "tests/editions/workbooks"
FILTERS = {"ods": "calc8", "xls": "MS Excel 97", "xlsx": "Calc MS Excel 2007 XML"}
HEADER = ["Назва", "Кількість", "Ефект"]
BREAD = "отримай 2 хліба"

Rows = Sequence[Sequence[object]]

# LibreOffice's command line can't set a password, so its Basic does the saving.
_MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub SaveAs(source, target, format, password)
  Dim options(1) As New com.sun.star.beans.PropertyValue
  options(0).Name = "FilterName" : options(0).Value = format
  If password &lt;&gt; "" Then options(1).Name = "Password" : options(1).Value = password
  If password &lt;&gt; "" And Right(target, 4) = "xlsx" Then
    Dim secret(1) As New com.sun.star.beans.NamedValue
    secret(0).Name = "OOXPassword" : secret(0).Value = password
    secret(1).Name = "CryptoType" : secret(1).Value = "Standard"
    options(1).Name = "EncryptionData" : options(1).Value = secret()
  End If
  Dim hidden As New com.sun.star.beans.PropertyValue
  hidden.Name = "Hidden" : hidden.Value = True
  book = StarDesktop.loadComponentFromURL(source, "_blank", 0, Array(hidden))
  book.calculateAll()
  book.storeToURL(target, options())
  book.close(True)
End Sub
</script:module>
"""


def _book(rows: Rows, merges: str = "") -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in rows:
        book.worksheets[0].append(list(row))
    for cells in merges.split():
        book.worksheets[0].merge_cells(cells)
    return book


def _plain() -> openpyxl.Workbook:
    """Three cards with a formula, a total, the owner's own column and a hidden older deck."""
    book = _book(
        [
            [None, "Наша колода"],
            [],
            [None, *HEADER, "Змінено"],
            [None, "Пожертва", 3, BREAD, date(2026, 3, 1)],
            [None, "Урожай", "=1+1", BREAD, "=1/0"],
            [None, "Село", 4, "поклади\nсело", '=""'],
            [None, "Разом", "=SUM(C4:C6)"],
        ]
    )
    old = book.create_sheet("Стара")
    old.sheet_state = "hidden"
    old.append(HEADER)
    old.append(["Негода", 1, "чекай"])
    return book


def _merged() -> openpyxl.Workbook:
    """The same cards under a merged title, header and banners. The village is two rows tall."""
    rows: Rows = [
        ["Наша колода"],
        [*HEADER, None, "Примітки"],
        [],
        ["Дари"],
        ["Пожертва", 3, BREAD, None, "з коробки", "нова"],
        ["Урожай", 2],
        ["Жетони"],
        ["Село", 4, "поклади село"],
    ]
    return _book(rows, "A1:F1 A2:A3 B2:B3 C2:D3 E2:F3 A4:F4 C5:D6 A7:D7 A8:A9 B8:B9 C8:D9")


def _spoilt() -> openpyxl.Workbook:
    rows: Rows = [
        HEADER,
        ["Пожертва", 5, BREAD],
        ["Урожай", None, BREAD],
        ["=1/0", 1, BREAD],
        ["Село", date(2026, 3, 1), "поклади село"],
    ]
    return _book(rows, "B2:B3")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        office = ["soffice", f"-env:UserInstallation={work.as_uri()}", "--headless"]
        subprocess.run([*office, "--terminate_after_init"], check=True)
        (work / "user/basic/Standard/Module1.xba").write_text(_MACRO, "utf-8")
        books = {"plain": _plain(), "merged": _merged(), "spoilt": _spoilt(), "locked": _plain()}
        for name, book in books.items():
            book.save(work / f"{name}.xlsx")
        (work / "exported.xlsx").write_bytes(write_xlsx(load_edition().deck, "uk"))
        for source in sorted(work.glob("*.xlsx")):
            password = "sobory" if source.stem == "locked" else ""
            for suffix, form in FILTERS.items():
                target = FOLDER / f"{source.stem}.{suffix}"
                given = f'"{source.as_uri()}","{target.as_uri()}","{form}","{password}"'
                subprocess.run([*office, f"macro:///Standard.Module1.SaveAs({given})"], check=True)


if __name__ == "__main__":
    main()
