"""Writes results so that text stays text, and no file is half-written or replaced unasked."""

import json
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from baskin77.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def progress_bar(title: str, total: int, shown: bool, items: Any = None) -> Any:
    """A bar on stderr, which appears only if the work turns out to be long."""
    from tqdm import tqdm

    form = "{desc}: {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left"
    pace = 0.1 if sys.stderr.isatty() else 3  # a log needs few updates
    return tqdm(
        items, title, total, False, disable=not shown, delay=1, mininterval=pace, bar_format=form
    )


def to_csv(frame: "pd.DataFrame") -> str:
    """CSV in which a spreadsheet takes no name for a formula. Undefined values read NaN."""
    guarded = frame.replace(r"^([=+\-@\t\r])", r"'\1", regex=True)
    return str(guarded.to_csv(index=False, na_rep="NaN", lineterminator="\n"))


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


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        path.write_bytes(data)
        return
    with tempfile.TemporaryDirectory(dir=path.resolve().parent, prefix=".baskin77") as scratch:
        draft = Path(scratch, "draft")
        draft.write_bytes(data)
        draft.replace(path.resolve())
