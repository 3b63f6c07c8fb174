"""Runs the 1977 program, as Fortran or as the port, and compares the two."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from baskin77.errors import InputError

# Our other packages have common names. Each is known by a file that it holds.
_MARKS = {"port": "least_squares.py", "legacy": "repairs.csv"}


def _is_ours(name: str, file: str | None) -> bool:
    return file is not None and Path(file).with_name(_MARKS[name]).exists()


class _OurPackages:
    """Passes over a port.py or legacy.py of the user's. An edited copy of ours is still used."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _MARKS:
            return None
        first = PathFinder.find_spec(name)
        if first and _is_ours(name, first.origin):
            return first
        return PathFinder.find_spec(name, [str(Path(__file__).parents[2])])


for _name in _MARKS.keys() & sys.modules.keys():
    _file = getattr(sys.modules[_name], "__file__", None)
    if not _is_ours(_name, _file):
        raise InputError(f"{_file or _name}: hides baskin77's own package `{_name}`; rename it")
sys.meta_path.insert(0, _OurPackages)
