"""Lanes: a number that holds one value for each of WIDTH samples.

A rule is written as if for one sample, and runs on WIDTH at once. Samples cannot branch apart, so
a comparison gives Flags, and `where` chooses. A LaneArray is indexed by whole numbers from 0.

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

# plain_lanes.py says what each of these does.
WIDTH, TAG_BITS = _kind.WIDTH, _kind.TAG_BITS
entry_point, lanewise, in_caller = _kind.entry_point, _kind.lanewise, _kind.in_caller
as_lanes, empty, spread = _kind.as_lanes, _kind.empty, _kind.spread
where, anywhere, sqrt, minimum = _kind.where, _kind.anywhere, _kind.sqrt, _kind.minimum
tagged, tag_of, menu = _kind.tagged, _kind.tag_of, _kind.menu
