"""A user's file as lines of text."""

from pathlib import Path

from baskin77.errors import InputError

MAX_BYTES = 10_000_000  # decks, matrices and tables; observations have a limit of their own


def not_utf8(path: Path) -> InputError:
    return InputError(f"{path}: not UTF-8 text; save it again as UTF-8 (in Excel, 'CSV UTF-8')")


def check_size(path: Path, limit: int) -> None:
    if not path.is_file():
        raise InputError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    if path.stat().st_size > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 1_000_000:,} MB")


def read_lines(path: Path) -> list[str]:
    check_size(path, MAX_BYTES)
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise not_utf8(path) from None
