"""Writes the goldens again from the live Fortran. Run it after a change to the listing."""

import json
import platform

import numpy as np

import legacy
from baskin77.programs.goldens import FOLDER, jobs

arrays = {
    f"{field}{i}": value
    for i, job in enumerate(jobs())
    for field, value in job.run(legacy.run)._asdict().items()
}
np.savez_compressed(FOLDER / "outputs.npz", **arrays)
system = f"{platform.system()} {platform.machine()} {' '.join(platform.libc_ver())}"
record = legacy.compiler() | {"platform": system}
(FOLDER / "platform.json").write_text(json.dumps(record, indent=1) + "\n", encoding="ascii")
