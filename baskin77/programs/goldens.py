"""Output of the Fortran on a frozen deck, stored so that the port can be checked without it."""

import json
from collections.abc import Iterator

import numpy as np

from baskin77.programs.job import Job, Output
from baskin77.study.design import DATA

FOLDER = DATA / "goldens"


def jobs() -> list[Job]:
    """Each job names the populations of the frozen deck that it runs, counting from 1."""
    cards = (FOLDER / "frozen.deck").read_text(encoding="ascii").splitlines()
    found = []
    for job in json.loads((FOLDER / "jobs.json").read_text(encoding="ascii")):
        chosen = [card for p in job.pop("populations") for card in cards[6 * p - 6 : 6 * p]]
        found.append(Job(chosen, **job))
    return found


def stored() -> Iterator[tuple[Job, Output]]:
    with np.load(FOLDER / "outputs.npz") as arrays:
        for i, job in enumerate(jobs()):
            output = Output(**{field: arrays[f"{field}{i}"] for field in Output._fields})
            yield job, output._replace(printout=str(output.printout))


def written_on() -> dict[str, str]:
    return dict(json.loads((FOLDER / "platform.json").read_text(encoding="ascii")))
