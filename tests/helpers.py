import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from click.testing import CliRunner

import legacy
from baskin77.cli import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def cli(*arguments):
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


def refusal(*arguments):
    """The message of a command that must be refused, with nothing on stdout."""
    result = cli(*arguments)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr


def python(*arguments, cwd=ROOT, **environment):
    """Run Python in a process of its own."""
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(
        command,
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=400,
    )


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def edited_fortran(folder, file, old, new):
    """The Fortran with one edit, as a program to run."""
    sources = shutil.copytree(ROOT / "legacy", folder / "legacy")
    edit(sources / file, old, new)
    return functools.partial(legacy.run, build=legacy.load(sources=sources))


def least_squares(x, y):
    """Slopes, intercept and RSS, by NumPy's SVD."""
    design = np.column_stack([x, np.ones(len(y))])
    solution = np.linalg.lstsq(design, y, rcond=None)[0]
    return solution[:-1], solution[-1], ((y - design @ solution) ** 2).sum()
