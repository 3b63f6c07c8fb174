"""Results too slow to compute on demand, each kept with its command and seed."""

import json
from typing import Any

from baskin77.inputs.deck import read_deck
from baskin77.output import to_json, write_whole
from baskin77.study.design import DATA, POPULATIONS
from baskin77.study.population import Population

FOLDER = DATA / "stored"
ENSEMBLE_DECK = FOLDER / "ensemble.deck"

NAMES = ("synthetic", "ensemble", "replays", "evidence")  # in the order in which they are made


def record(name: str) -> dict[str, Any]:
    """command, seed and results"""
    return dict(json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))


def save(name: str, seed: int, results: Any) -> None:
    command = f"python scripts/recompute.py {name}"
    content = {"command": command, "seed": seed, "results": results}
    write_whole(FOLDER / f"{name}.json", to_json(content))


def ensemble() -> list[list[Population]]:
    """Sets of 15 inferred populations. Their spread is a sensitivity range, not a posterior."""
    matrices, size = read_deck(ENSEMBLE_DECK), len(POPULATIONS)
    return [
        [Population(*pair) for pair in zip(POPULATIONS, matrices[i : i + size], strict=True)]
        for i in range(0, len(matrices), size)
    ]
