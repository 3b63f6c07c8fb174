"""A user's file, plain or gzipped, or a pipe, or `-` for standard input: its text or its sheet."""

import gzip
import io
import sys
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from baskin77.errors import InputError
from baskin77.inputs.workbook import Sheet, read_sheet

MAX_BYTES = 10_000_000  # decks, matrices and tables; observations have a limit of their own


class Text(NamedTuple):
    content: str
    place: str  # what messages call it
    file: Path | None = None  # that holds it in UTF-8, which pandas can read on several cores

    def lines(self, most_characters: int | None = None) -> list[str]:
        """Without their ends."""
        return self.content[:most_characters].replace("\r\n", "\n").replace("\r", "\n").split("\n")


def read_file(path: Path, limit: int = MAX_BYTES, wanted: Collection[str] = ()) -> Text | Sheet:
    """The `wanted` names choose among a workbook's sheets."""
    from bs4 import UnicodeDammit  # slow to import, and the bundled deck does without

    place = "standard input" if str(path) == "-" else str(path)
    data = _read_bytes(path, limit)
    is_stored = path.is_file() and str(path) != "-"
    if data.startswith(b"\x1f\x8b"):
        is_stored = False
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{place}: a damaged gzip file ({error})") from None
    _check_size(len(data), limit, place)
    if not data:
        raise InputError(f"{place}: the file is empty")
    if data.startswith(b"PK\x03\x04"):
        return read_sheet(data, limit, wanted, place)

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    content = (decoded.unicode_markup or "").removesuffix("\x1a")  # DOS's end of file
    if "\0" in content:
        raise InputError(
            f"{place}: not text, nor .xlsx; save a file of SPSS, Stata, SAS, R or old Excel as CSV"
        )
    is_stored &= decoded.original_encoding == "utf-8" and not data.endswith(b"\x1a")
    return Text(content, place, path.resolve() if is_stored else None)


def _read_bytes(path: Path, limit: int) -> bytes:
    if str(path) == "-":
        return sys.stdin.buffer.read(limit + 1)
    if not (path.is_file() or path.is_fifo()):
        raise InputError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    _check_size(path.stat().st_size, limit, str(path))
    with path.open("rb") as file:
        return file.read(-1 if path.is_file() else limit + 1)


def _check_size(size: int, limit: int, place: str) -> None:
    if size > limit:
        raise InputError(f"{place}: larger than the limit of {limit // 1_000_000:,} MB")
