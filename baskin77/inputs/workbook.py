"""One sheet of an Excel workbook. Its cells keep their types."""

import io
import re
import zlib
from collections.abc import Collection
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from baskin77.errors import InputError

# A formula with nothing stored. One that gives "" has the type str.
_UNCALCULATED = rb'<c r="(\w+)"(?: s="\d+"| t="n")*><f[^<]*(?:</f>)?(?:<v ?/>|<v>%s</v>)?</c>'


class Sheet(NamedTuple):
    rows: list[list[Any]]  # from A1; an empty cell is ""
    place: str
    notes: list[str]


def read_sheet(data: bytes, limit: int, wanted: Collection[str], place: str) -> Sheet:
    """The first visible sheet that holds one of the `wanted` names, and numbers."""
    names = {name.casefold() for name in wanted}

    def merit(sheet: Any) -> tuple[bool, bool]:
        cells = [cell for row in sheet.to_python(nrows=100) for cell in row]
        has_name = any(str(cell).strip().casefold() in names for cell in cells)
        return has_name, any(isinstance(cell, float) for cell in cells)

    try:
        archive = ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > limit:
            raise InputError(f"{place}: unpacks to over the limit of {limit // 1_000_000:,} MB")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=True)
            for name in visible or book.sheet_names
        )
        sheet = max(sheets, key=merit)
        uncalculated = _uncalculated_cell(archive, book.sheet_names.index(sheet.name))
    except (CalamineError, BadZipFile, zlib.error, KeyError, ElementTree.ParseError):
        raise InputError(
            f"{place}: a zip archive, but not a sound .xlsx workbook; save it as CSV or .xlsx"
        ) from None
    notes = []
    if len(book.sheet_names) > 1:
        notes.append(f"{place}: read the sheet {sheet.name}.")
        place += f", sheet {sheet.name}"
    if uncalculated:
        raise InputError(
            f"{place}, cell {uncalculated}: its formula has no stored value; open the workbook "
            "in a spreadsheet program and save it again"
        )
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:  # a merged cell is on each of its rows
            row[left : left + 1] = rows[top][left : left + 1]
    return Sheet(rows, place, notes)


def _uncalculated_cell(archive: ZipFile, position: int) -> str | None:
    """Programs that write formulas without calculating them store nothing, or else 0."""
    book = archive.read("xl/workbook.xml")
    entry = ElementTree.fromstring(book).findall(".//{*}sheet")[position]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.attrib["Target"] for link in links}
    part = next(parts[value] for key, value in entry.items() if key.endswith("}id"))
    cells = archive.read("xl/" + part.removeprefix("/xl/"))
    stored = b"0?" if b'fullCalcOnLoad="1"' in book else b""
    found = re.search(_UNCALCULATED % stored, cells)
    return found[1].decode() if found else None
