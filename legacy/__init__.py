"""Baskin's Appendix E as Fortran, with its 1977 defects, callable from Python."""

import os
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from legacy.build import BuildError, load

__all__ = ["BuildError", "compiler", "load", "run"]


def run(
    cards: list[str],
    nr: int,
    nun: int,
    seed: float,
    tape: NDArray[np.float32],
    *,
    build: ModuleType | None = None,
) -> tuple[str, NDArray[np.float32], NDArray[np.int32], int]:
    """Run the program on six cards a population, with `nun` samples of `nr` rows each.

    The trace goes into `tape`, which starts again when it is full, so room for one sample keeps
    the last. Returns the printout, the 26 averages of each population, the status of each sample,
    and the population that stopped the run (or 0).
    """
    npop = len(cards) // 6
    with tempfile.TemporaryDirectory() as scratch:
        reader, printer = Path(scratch, "cards"), Path(scratch, "paper")
        reader.write_text("\n".join(cards) + "\n", encoding="utf-8")
        statuses, averages, ifail = (build or load()).job(
            os.fsencode(reader), os.fsencode(printer), npop, nr, nun, seed, tape
        )
        if ifail < 0:
            raise BuildError(f"the Fortran cannot open its files in {scratch}")
        return printer.read_text(encoding="ascii"), averages.T, statuses.reshape(npop, nun), ifail


def compiler(build: ModuleType | None = None) -> dict[str, str]:
    """The compiler's version and the options that bear on results, as the build reports them."""
    version, options = (text.decode().strip() for text in (build or load()).compiler())
    words = options.split()
    level = [word for word in words if word.startswith("-O")][-1]  # the last one wins
    flags = [w for w in words if w.startswith(("-ffp", "-fcheck", "-march", "-std"))]
    return {"version": version, "flags": " ".join([level, *flags])}
