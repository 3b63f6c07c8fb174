"""Lanes: a number that holds one value for each of WIDTH samples.

A rule is written as if for one sample, and runs on WIDTH at once. Samples cannot branch apart, so
a comparison gives Flags, and `where` chooses. A LaneArray is indexed by whole numbers from 0.
Rules allocate nothing: their arrays are views of memory that Python owns (see sample.py).

numba turns arithmetic on Lanes into vector instructions. With NUMBA_DISABLE_JIT=1 the same rules
run on NumPy arrays instead, where a debugger can follow them.
"""

from typing import TYPE_CHECKING, Any, TypeAlias

import numba

from baskin77.engine.rules import plain_lanes

if TYPE_CHECKING or numba.config.DISABLE_JIT:
    _values = _arrays = _calls = plain_lanes
else:
    from baskin77.engine.rules import compiled_arrays as _arrays
    from baskin77.engine.rules import compiled_calls as _calls
    from baskin77.engine.rules import compiled_lanes as _values

Lanes: TypeAlias = Any
Flags: TypeAlias = Any
LaneArray: TypeAlias = Any
Numbers: TypeAlias = Any  # an array of plain numbers
Settings: TypeAlias = Any  # a record with the fields of `Options.settings`

# plain_lanes.py says what each of these does.
WIDTH = plain_lanes.WIDTH
spread, where, anywhere = _values.spread, _values.where, _values.anywhere
minimum, maximum = _values.minimum, _values.maximum
sqrt, log, exp, lgamma = _values.sqrt, _values.log, _values.exp, _values.lgamma
as_lanes, as_numbers, by_lane = _arrays.as_lanes, _arrays.as_numbers, _arrays.by_lane
entry_point, menu = _calls.entry_point, _calls.menu
lanewise, in_caller = _calls.lanewise, _calls.in_caller
