"""Writes results so that text stays text, and no file is half-written or replaced unasked."""

import contextlib
import json
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from baskin77.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

# Text that starts as a formula does, unless all of it is a plain number
_FORMULA = re.compile(r"(?![+-](?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\Z)[=+\-@\t\r]", re.ASCII)


def progress_bar(title: str, total: int, shown: bool, items: Any = None) -> Any:
    """A bar on stderr, which appears only if the work turns out to be long."""
    from tqdm import tqdm

    # No time left is shown: a first step that compiles would put it at hours.
    form = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    pace = 0.1 if sys.stderr.isatty() else 3  # a log needs few updates
    return tqdm(
        items,
        desc=title,
        total=total,
        leave=False,
        disable=not shown,
        delay=1,
        mininterval=pace,
        bar_format=form,
    )


def data_frame(rows: Iterable[Any], columns: list[str]) -> "pd.DataFrame":
    """pandas is slow to import, so a command that needs no DataFrame should not wait for it."""
    import pandas as pd

    return pd.DataFrame(rows, columns=columns)


def to_csv(frame: "pd.DataFrame") -> str:
    """CSV in which a spreadsheet takes no name for a formula. Undefined values read NaN."""
    guarded = frame.rename(columns=_as_text)
    for name in guarded.select_dtypes(exclude=["number", "bool"]):
        guarded[name] = guarded[name].astype(object).map(_as_text)
    return str(guarded.to_csv(index=False, na_rep="NaN", lineterminator="\n"))


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def to_json(value: Any) -> str:
    """Strict JSON: undefined values become null."""
    loose = json.dumps(value, default=lambda item: item.tolist())
    return json.dumps(json.loads(loose, parse_constant=lambda _: None), indent=1) + "\n"


def check_writable(path: Path, force: bool) -> None:
    """Call before the work starts, so that a refusal costs nothing."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder; give a file name")
    if path.exists() and not force:
        raise InputError(f"{path}: already exists; choose another name, or add --force")
    if not path.absolute().parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    if path.is_file() or not path.exists():
        with reported_as(path):
            check_can_write(path.resolve().parent)


def check_can_write(folder: Path) -> None:
    """Raise OSError if not. Only trying tells: on Windows, os.access ignores permissions."""
    with scratch_folder(folder):
        pass


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        path.write_bytes(data)
        return
    with reported_as(path), scratch_folder(path.resolve().parent) as scratch:
        (scratch / "draft").write_bytes(data)
        (scratch / "draft").replace(path.resolve())


@contextlib.contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder for drafts, which is removed afterwards.

    On Windows, tempfile's would hang in a parent that cannot be written, and would leave the
    files moved out of it readable by their owner alone.
    """
    folder = parent / f".baskin77-{secrets.token_hex(6)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextlib.contextmanager
def reported_as(path: Path) -> Iterator[None]:
    """Name the user's path in any OSError, in place of a draft's."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
