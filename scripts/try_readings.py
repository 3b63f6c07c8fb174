"""Tests each other reading of the scan, in legacy/alternatives.csv, as `audit --listing` would."""

import tempfile
from pathlib import Path

import baskin77
from legacy import listing
from legacy.build import SOURCES

print("| Name | Tables | Cells changed | From ours | From it | Power |\n|---|---|--:|--:|--:|--:|")
for reading in listing.alternatives():
    source = SOURCES / reading["file"]
    with tempfile.TemporaryDirectory() as folder:
        edited = source.read_text("ascii").replace(reading["old"], reading["new"])
        Path(folder, source.name).write_text(edited, "ascii")
        (row,) = baskin77.audit(listing=folder).findings.listing
    numbers = f"{row.cells_changed} | {row.z_ours:.1f} | {row.z_other:.1f} | {row.power:.0%}"
    print(f"| `{reading['name']}` | {row.tables} | {numbers} |", flush=True)
