"""Python stand-ins for the seven IMSL routines that Appendix E calls.

They take ordinary zero-based float32 arrays, overwrite them as the Fortran does, and return
what Fortran passes back through scalars. A packed matrix is the lower triangle by rows.
No IMSL code was used; docs/shims.md says what is known and what is inferred.
"""

from imsl_shims.linear import leqt1p, linv1p, vmulff
from imsl_shims.normal import ggnrm, ggnrm1
from imsl_shims.stepwise import rlforc, rlstep

__all__ = ["ggnrm", "ggnrm1", "leqt1p", "linv1p", "rlforc", "rlstep", "vmulff"]
