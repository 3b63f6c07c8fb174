"""Lanes: a number that holds one value for each of WIDTH samples.

A rule is written as if for one sample, and runs on WIDTH at once. Samples cannot branch apart, so
a comparison gives Flags, and `where` chooses. A LaneArray is indexed by whole numbers from 0.
Rules allocate nothing: their arrays are views of memory that Python owns (see sample.py).

numba turns arithmetic on Lanes into vector instructions. With NUMBA_DISABLE_JIT=1 the same rules
run on NumPy arrays instead, where a debugger can follow them.
"""

from typing import TYPE_CHECKING, Any, TypeAlias

import numba

if TYPE_CHECKING or numba.config.DISABLE_JIT:
    from baskin77.engine.rules import plain_lanes as _kind
else:
    from baskin77.engine.rules import compiled_lanes as _kind

Lanes: TypeAlias = Any
Flags: TypeAlias = Any
LaneArray: TypeAlias = Any
Numbers: TypeAlias = Any  # an array of plain numbers
Settings: TypeAlias = Any  # a record with the fields of `Options.settings`

# plain_lanes.py says what each of these does.
WIDTH = _kind.WIDTH
entry_point, lanewise, in_caller = _kind.entry_point, _kind.lanewise, _kind.in_caller
as_lanes, as_numbers, by_lane = _kind.as_lanes, _kind.as_numbers, _kind.by_lane
spread, where, anywhere, menu = _kind.spread, _kind.where, _kind.anywhere, _kind.menu
sqrt, log, exp, lgamma = _kind.sqrt, _kind.log, _kind.exp, _kind.lgamma
