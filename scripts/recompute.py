"""Recompute the stored results that are named, or all of them, which takes half an hour."""

import sys

from baskin77.inference import recompute, stored
from baskin77.study.design import DEFAULT_SEED

if unknown := set(sys.argv[1:]) - set(stored.NAMES):
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(stored.NAMES)}.")
for name in stored.NAMES:
    if name in sys.argv[1:] or not sys.argv[1:]:
        stored.save(name, DEFAULT_SEED, getattr(recompute, name)(DEFAULT_SEED))
        print(f"Wrote {stored.FOLDER / name}.json", flush=True)
