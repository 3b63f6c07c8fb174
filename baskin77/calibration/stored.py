"""Results too slow to compute on demand, each kept with its command, seed and input hashes."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from baskin77.inputs.deck import read_deck
from baskin77.output import to_json, write_whole
from baskin77.populations import Population
from baskin77.study import DATA, POPULATIONS

FOLDER = DATA / "stored"
ENSEMBLE_DECK = FOLDER / "ensemble.deck"

_PROSE = re.compile(r'(^ *|  )# .*|^ *"{3}(?s:.*?)"{3}', re.MULTILINE)
_ENGINE = "batch draws kernel lanes linear options replay ridge scoring stepwise subsets"
_FIT = "constraints fit model unknown"
_TABLES = "data/printed.csv data/errata.csv"
_DECKS = "data/populations.deck data/stored/ensemble.deck"
# In the order in which they must be made: the calibration's modules, and the data, that each reads.
INPUTS = {
    "synthetic": (f"{_FIT} compare synthetic", ""),
    "ensemble": (f"{_FIT} ensemble", f"data/printed.csv {_DECKS}"),
    "replays": ("compare fingerprint model", f"{_TABLES} {_DECKS}"),
    "evidence": (f"{_FIT} evidence", f"{_TABLES} data/populations.deck"),
}


def hashes(name: str, package: Path = DATA.parent) -> dict[str, str]:
    """Comments, docstrings and blank lines of source files do not count."""
    modules, data = INPUTS[name]
    files = [f"engine/{module}.py" for module in _ENGINE.split()]
    files += [f"calibration/{module}.py" for module in f"{modules} recompute".split()]
    found = {}
    for file in files + data.split():
        text = (package / file).read_text(encoding="utf-8")
        lines = _PROSE.sub("", text).split("\n")
        found[file] = hashlib.sha256("\n".join(filter(None, lines)).encode()).hexdigest()
    return found


def record(name: str) -> dict[str, Any]:
    """command, seed, inputs and results"""
    return dict(json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))


def changed_inputs(name: str, package: Path = DATA.parent) -> list[str]:
    recorded = record(name)["inputs"]
    return [file for file, digest in hashes(name, package).items() if recorded.get(file) != digest]


def save(name: str, seed: int, results: Any) -> None:
    command = f"python scripts/recompute.py {name}"
    content = {"command": command, "seed": seed, "inputs": hashes(name), "results": results}
    write_whole(FOLDER / f"{name}.json", to_json(content))


def ensemble() -> list[list[Population]]:
    """Sets of 15 inferred populations. Their spread is a sensitivity range, not a posterior."""
    matrices, size = read_deck(ENSEMBLE_DECK), len(POPULATIONS)
    return [
        [Population(*pair) for pair in zip(POPULATIONS, matrices[i : i + size], strict=True)]
        for i in range(0, len(matrices), size)
    ]
