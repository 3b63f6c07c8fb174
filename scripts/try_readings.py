"""Put each other reading of the scan to the published tables, and store the verdicts.

The report shows them. Each takes gfortran and about half a minute, which is why they are stored.
"""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

import baskin77
from baskin77.output import to_csv, write_whole
from baskin77.study.design import DATA
from legacy import listing
from legacy.build import SOURCES


def verdict(reading: dict[str, str]) -> dict[str, Any]:
    """What `audit --listing` says of one row of legacy/alternatives.csv."""
    source = SOURCES / reading["file"]
    edited = source.read_text("ascii").replace(reading["old"], reading["new"])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, source.name).write_text(edited, "ascii")
        found = baskin77.audit(listing=folder).findings
    (row,) = found.listing
    return {
        "name": reading["name"],
        "tables": str(row.tables),
        "z_ours": round(row.z_ours, 1),
        "z_other": round(row.z_other, 1),
        "replays": found.replays["studies"],
        "seed": found.seed,
    }


if __name__ == "__main__":
    verdicts = []
    for each in listing.alternatives():
        verdicts.append(verdict(each))
        print(verdicts[-1], flush=True)
    write_whole(DATA / "alternative_verdicts.csv", to_csv(pd.DataFrame(verdicts)))
