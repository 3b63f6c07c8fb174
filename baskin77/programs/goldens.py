"""Output of the Fortran on a frozen deck, stored so that the port can be checked without it."""

import json
import platform
from collections.abc import Iterator

import numpy as np

import legacy
from baskin77.programs.job import Job, Output
from baskin77.study.design import DATA

FOLDER = DATA / "goldens"


def jobs() -> list[Job]:
    """Each job names the populations of the frozen deck that it runs, counting from 1."""
    cards = (FOLDER / "frozen.deck").read_text(encoding="ascii").splitlines()
    return [
        Job([c for p in job.pop("populations") for c in cards[6 * p - 6 : 6 * p]], **job)
        for job in json.loads((FOLDER / "jobs.json").read_text(encoding="ascii"))
    ]


def stored() -> Iterator[tuple[Job, Output]]:
    with np.load(FOLDER / "outputs.npz") as arrays:
        for i, job in enumerate(jobs()):
            printout, averages, statuses, stop, trace = (arrays[f"{f}{i}"] for f in Output._fields)
            yield job, Output(str(printout), averages, statuses, int(stop), trace)


def written_on() -> dict[str, str]:
    return dict(json.loads((FOLDER / "platform.json").read_text(encoding="ascii")))


def refresh() -> None:
    """Write the goldens again from the live Fortran."""
    arrays = {
        f"{field}{i}": value
        for i, job in enumerate(jobs())
        for field, value in job.run(legacy.run)._asdict().items()
    }
    np.savez_compressed(FOLDER / "outputs.npz", **arrays)
    system = f"{platform.system()} {platform.machine()} {' '.join(platform.libc_ver())}"
    record = legacy.compiler() | {"platform": system}
    (FOLDER / "platform.json").write_text(json.dumps(record, indent=1) + "\n", encoding="ascii")
