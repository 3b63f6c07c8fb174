"""A user's file as text: plain or gzipped, an Excel workbook, a pipe, or `-` for standard input."""

import csv
import gzip
import io
import mmap
import re
import sys
import warnings
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from baskin77.errors import InputError

MAX_BYTES = 10_000_000  # decks, matrices and tables; observations have a limit of their own

_DOS_END = b"\x1a"
_OTHER_FORMATS = {
    rb"\$FL[23]": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*": "a SAS file",
    rb"(RD[XA]\d\n)?X\n\0": "an R data file",
    rb"PAR1.*\0|ARROW1": "a Parquet or Arrow file",
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected Office file",
    rb"%PDF": "a PDF",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd": "compressed, but not by gzip",
    rb"(?i)\s*<(\?xml|!doctype|html|table)": "HTML or XML",
    rb"\s*(\[\s*)?\{\s*\"": "JSON",
}


class Text(NamedTuple):
    data: bytes | mmap.mmap  # in UTF-8
    place: str  # what messages call it
    from_workbook: bool = False  # if so, the content is CSV with a line for each of the rows
    file: Path | None = None  # that holds just these bytes, if one does

    def lines(self, most: int | None = None, most_bytes: int | None = None) -> list[str]:
        """Without their ends. If there are more bytes, the line that is cut short is left off."""
        lines = self.data[:most_bytes].splitlines()
        cut = len(self.data) > (most_bytes or len(self.data))
        return [line.decode() for line in lines[: len(lines) - cut][:most]]


def read_text(path: Path, limit: int = MAX_BYTES, wanted: Collection[str] = ()) -> Text:
    """Of a workbook's sheets, the first to hold a name in `wanted` is read, or else the first."""
    place = "standard input" if str(path) == "-" else str(path)
    data = stored = _read_bytes(path, limit, place)
    if data[:2] == b"\x1f\x8b":
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{place}: a damaged gzip file ({error})") from None
    _check_size(len(data), limit, place)
    if data[:4] == b"PK\x03\x04":
        return _read_workbook(data[:], limit, wanted, place)
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data[:200], re.DOTALL):
            raise InputError(f"{place}: this is {kind}; save it as CSV or .xlsx")
    # ASCII needs no decoding, and so no copy.
    if np.frombuffer(data, np.int8).min(initial=1) < 1 or data[-1:] == _DOS_END:
        from bs4 import UnicodeDammit

        decoded = UnicodeDammit(data[:], user_encodings=["utf-8", "windows-1252"]).unicode_markup
        data = (decoded or "").encode().removesuffix(_DOS_END)
        if b"\0" in data:
            raise InputError(f"{place}: not text in UTF-8, UTF-16 or Windows-1252, nor .xlsx")
    is_stored = str(path) != "-" and path.is_file() and (data is stored or data == stored[:])
    return Text(data, place, file=path.resolve() if is_stored else None)


def _read_bytes(path: Path, limit: int, place: str) -> bytes | mmap.mmap:
    if str(path) == "-":
        return sys.stdin.buffer.read(limit + 1)
    if not (path.is_file() or path.is_fifo()):
        raise InputError(f"{place}: {'not a regular file' if path.exists() else 'no such file'}")
    _check_size(path.stat().st_size, limit, place)
    with path.open("rb") as file:
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return file.read(-1 if path.is_file() else limit + 1)


def _check_size(size: int, limit: int, place: str) -> None:
    if size > limit:
        raise InputError(f"{place}: larger than the limit of {limit // 1_000_000:,} MB")


def _read_workbook(data: bytes, limit: int, wanted: Collection[str], place: str) -> Text:
    import pandas as pd

    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        _check_size(size, limit, place)
        with warnings.catch_warnings(action="ignore"):  # of styles that openpyxl does not know
            book = pd.read_excel(
                io.BytesIO(data),
                None,
                header=None,
                dtype=object,
                na_filter=False,
                engine="openpyxl",
            )
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(
            f"{place}: a zip archive, but not a sound .xlsx workbook; save it as CSV or .xlsx"
        ) from None
    names = {name.casefold() for name in wanted}

    def rank(sheet: str) -> tuple[bool, bool]:
        cells = {str(cell).strip().casefold() for cell in book[sheet].head(100).to_numpy().flat}
        return bool(cells & names), bool(cells)

    sheet = max(book, key=rank)
    rows = book[sheet].fillna("").to_numpy().tolist()
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
        [" ".join(str(cell).split()) for cell in row] for row in rows
    )
    return Text(
        text.getvalue().encode(), f"{place}, sheet {sheet}" if len(book) > 1 else place, True
    )
