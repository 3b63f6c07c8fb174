"""Appendix E of David Baskin's dissertation (copyright 1977), statement for statement in Python.

It keeps his names, his single precision and his defects. Each trailing comment names the
Fortran statement that the line stands for; docs/port.md has the rules and the glossary.
"""

import numpy as np
from numpy.typing import NDArray

from imsl_shims.kinds import Reals
from port.host import Host
from port.main import main

__all__ = ["run"]


def run(
    cards: list[str], nr: int, nun: int, seed: float, tape: Reals, *, compiled: bool = True
) -> tuple[str, Reals, NDArray[np.int32], int]:
    """Run the program, compiled or as plain Python. The rest is as for `legacy.run`."""
    npop = len(cards) // 6
    host = Host(cards, npop, nun, tape)
    with np.errstate(all="ignore"):
        ifail = main(npop, nr, nun, seed, host, compiled)
    return "".join(host.paper), host.averages, host.trace.statuses.reshape(npop, nun), ifail
