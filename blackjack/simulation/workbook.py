"""A sheet as an Excel workbook, in which a number is a number and text is text in any country."""

import io
import re
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..text.width import printable
from .formats import Sheet

LONGEST_TEXT = 32_767  # That Excel takes in one cell.
_SITE = "http://schemas.openxmlformats.org"
_MAIN = f"{_SITE}/spreadsheetml/2006/main"
_LINKS = f"{_SITE}/officeDocument/2006/relationships"
_KIND = "application/vnd.openxmlformats"


def _link(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SITE}/package/2006/relationships">'
        f'<Relationship Id="link" Type="{_LINKS}/{kind}" Target="{target}"/></Relationships>'
    )


FIXED_PARTS = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SITE}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_KIND}-package.relationships+xml"/>'
        '<Override PartName="/xl/workbook.xml"'
        f' ContentType="{_KIND}-officedocument.spreadsheetml.sheet.main+xml"/>'
        '<Override PartName="/xl/worksheets/sheet1.xml"'
        f' ContentType="{_KIND}-officedocument.spreadsheetml.worksheet+xml"/></Types>'
    ),
    "_rels/.rels": _link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": (
        f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">'
        '<sheets><sheet name="Results" sheetId="1" r:id="link"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": _link("worksheet", "worksheets/sheet1.xml"),
}


def as_workbook(sheet: Sheet) -> bytes:
    rows = []
    for number, row in enumerate(sheet, 1):
        cells = [_cell(f"{_letters(column)}{number}", value) for column, value in enumerate(row)]
        rows.append(f'<row r="{number}">{"".join(cells)}</row>')
    worksheet = f'<worksheet xmlns="{_MAIN}"><sheetData>{"".join(rows)}</sheetData></worksheet>'
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, xml in (FIXED_PARTS | {"xl/worksheets/sheet1.xml": worksheet}).items():
            # With no date on them, the same rows make the same file.
            text = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}'
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return data.getvalue()


def _letters(column: int) -> str:
    """A for 0, Z for 25, and AA for 26."""
    before = _letters(column // 26 - 1) if column >= 26 else ""
    return before + chr(ord("A") + column % 26)


def _cell(place: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{int(value)}</v></c>'
    # Excel keeps 15 digits, so a longer seed would be spoilt as a number.
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**15):
        return f'<c r="{place}"><v>{value}</v></c>'
    text = escape(printable(str(value))[:LONGEST_TEXT])
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # Excel would read it as a character.
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
