"""Rerun, port-check and audit David Baskin's 1977 study of predictor selection."""

import importlib
from typing import TYPE_CHECKING, Any

from baskin77.errors import InputError
from baskin77.version import __version__ as __version__

if TYPE_CHECKING:
    from baskin77.engine.replay import replay as replay
    from baskin77.engine.samples import simulate_samples as simulate_samples
    from baskin77.engine.simulate import simulate as simulate
    from baskin77.programs.diff import diff as diff
    from baskin77.programs.run import run as run
    from baskin77.programs.run import trace as trace
    from baskin77.reporting.audit import audit as audit
    from baskin77.reporting.calibrate import calibrate as calibrate
    from baskin77.reporting.paper.build import report as report
    from baskin77.reporting.tables import tables as tables
    from baskin77.selection.select import select as select

# Imported on first use, so that no command waits for another's libraries.
_HOMES = {
    "audit": "reporting.audit",
    "calibrate": "reporting.calibrate",
    "diff": "programs.diff",
    "replay": "engine.replay",
    "report": "reporting.paper.build",
    "run": "programs.run",
    "select": "selection.select",
    "simulate": "engine.simulate",
    "simulate_samples": "engine.samples",
    "tables": "reporting.tables",
    "trace": "programs.run",
}
__all__ = ["InputError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'baskin77' has no attribute {name!r}")
    return getattr(importlib.import_module(f"baskin77.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
