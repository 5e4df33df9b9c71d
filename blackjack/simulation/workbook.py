"""A sheet as an Excel workbook, in which a number is a number and text is text in any country."""

import io
import re
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..text.width import printable, width
from .formats import Sheet

LONGEST_TEXT = 32_767  # That Excel takes in one cell.
MARGIN, WIDEST_COLUMN = 3, 60  # In characters.
TWO_DECIMALS, FOUR_DECIMALS = 1, 2  # Their places among the styles.
_SITE = "http://schemas.openxmlformats.org"
_MAIN = f"{_SITE}/spreadsheetml/2006/main"
_LINKS = f"{_SITE}/officeDocument/2006/relationships"
_KIND = "application/vnd.openxmlformats"
_SHEET_KIND = f"{_KIND}-officedocument.spreadsheetml"


def _links(targets: dict[str, str]) -> str:
    """A part's links, each to the target of its kind."""
    links = [
        f'<Relationship Id="{kind}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    ]
    start = f'<Relationships xmlns="{_SITE}/package/2006/relationships">'
    return f"{start}{''.join(links)}</Relationships>"


FIXED_PARTS = {
    "[Content_Types].xml": (
        f'<Types xmlns="{_SITE}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_KIND}-package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_SHEET_KIND}.sheet.main+xml"/>'
        f'<Override PartName="/xl/styles.xml" ContentType="{_SHEET_KIND}.styles+xml"/>'
        '<Override PartName="/xl/worksheets/sheet1.xml"'
        f' ContentType="{_SHEET_KIND}.worksheet+xml"/></Types>'
    ),
    "_rels/.rels": _links({"officeDocument": "xl/workbook.xml"}),
    "xl/workbook.xml": (
        f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">'
        '<sheets><sheet name="Results" sheetId="1" r:id="worksheet"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": _links(
        {"worksheet": "worksheets/sheet1.xml", "styles": "styles.xml"}
    ),
    # The three styles show a figure as it is, with two decimals, and with four.
    "xl/styles.xml": (
        f'<styleSheet xmlns="{_MAIN}">'
        '<numFmts count="1"><numFmt numFmtId="164" formatCode="0.0000"/></numFmts>'
        '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
        '<fills count="1"><fill><patternFill patternType="none"/></fill></fills>'
        '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
        '<cellXfs count="3"><xf/><xf numFmtId="2" applyNumberFormat="1"/>'
        '<xf numFmtId="164" applyNumberFormat="1"/></cellXfs>'
        '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
        "</styleSheet>"
    ),
}


def as_workbook(sheet: Sheet) -> bytes:
    columns = list(zip_longest(*sheet))
    styles = list(map(_style_for, columns))
    rows = []
    for number, row in enumerate(sheet, 1):
        cells = [
            _cell(f"{_letters(column)}{number}", value, styles[column])
            for column, value in enumerate(row)
        ]
        rows.append(f'<row r="{number}">{"".join(cells)}</row>')
    widths = [
        f'<col min="{number}" max="{number}" width="{_width_of(column)}" customWidth="1"/>'
        for number, column in enumerate(columns, 1)
    ]
    body = f"<cols>{''.join(widths)}</cols><sheetData>{''.join(rows)}</sheetData>"
    worksheet = f'<worksheet xmlns="{_MAIN}">{body}</worksheet>'
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, xml in (FIXED_PARTS | {"xl/worksheets/sheet1.xml": worksheet}).items():
            # With no date on them, the same rows make the same file.
            text = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}'
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return data.getvalue()


def _style_for(column: Sequence[object]) -> int:
    """The cells keep every digit, and only show fewer. A column of small figures shows more."""
    sizes = [abs(value) for value in column if isinstance(value, float)]
    return FOUR_DECIMALS if max(sizes, default=0) < 1 else TWO_DECIMALS


def _width_of(column: Sequence[object]) -> int:
    texts = [f"{value:.4f}" if isinstance(value, float) else str(value) for value in column]
    return min(max(map(width, texts)) + MARGIN, WIDEST_COLUMN)


def _letters(column: int) -> str:
    """A for 0, Z for 25, and AA for 26."""
    before = _letters(column // 26 - 1) if column >= 26 else ""
    return before + chr(ord("A") + column % 26)


def _cell(place: str, value: object, style: int) -> str:
    if value in (None, ""):
        return ""
    if isinstance(value, bool):
        return f'<c r="{place}" t="b"><v>{int(value)}</v></c>'
    if isinstance(value, float):
        return f'<c r="{place}" s="{style}"><v>{value}</v></c>'
    # Excel keeps 15 digits, so a longer seed would be spoilt as a number.
    if isinstance(value, int) and abs(value) < 10**15:
        return f'<c r="{place}"><v>{value}</v></c>'
    text = escape(printable(str(value))[:LONGEST_TEXT])
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)  # Excel would read it as a character.
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
