"""Compiles the Fortran through f2py on first use, into the user's cache."""

import functools
import hashlib
import importlib.util
import logging
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

import numpy as np
import platformdirs

SOURCES = Path(__file__).parent
OPTIMISED = "-O2"
CHECKED = "-O0 -fcheck=all"
# A fused multiply-add rounds once where the port rounds twice.
_ALWAYS = "-std=legacy -ffp-contract=off"
_MODULE = "appendix_e"
_FILE = _MODULE + sysconfig.get_config_var("EXT_SUFFIX")
_HOW_TO_INSTALL = (
    "Install gfortran and a C compiler with your system's package manager: "
    "`apt-get install gfortran gcc` (Debian, Ubuntu), `dnf install gcc-gfortran gcc` (Fedora) "
    "or `brew install gcc` (macOS). Everything but the Fortran works without them."
)


class BuildError(OSError):
    """The Fortran cannot be compiled on this machine."""


@functools.cache
def load(flags: str = OPTIMISED, sources: Path = SOURCES) -> ModuleType:
    """The compiled module, built now unless the cache holds one from the same inputs."""
    compiler = shutil.which("gfortran")
    if compiler is None:
        raise BuildError(f"gfortran was not found. {_HOW_TO_INSTALL}")
    files = sorted(p for p in sources.glob("*/*") if p.suffix in {".f", ".f90", ".pyf"})
    flags = f"{flags} {_ALWAYS}"
    version = subprocess.run([compiler, "-v"], capture_output=True, check=False).stderr
    inputs = [version, flags, _FILE, np.__version__, *(p.read_bytes() for p in files)]
    cache = os.environ.get("BASKIN77_CACHE") or platformdirs.user_cache_dir("baskin77")
    target = Path(cache).absolute() / hashlib.sha256(repr(inputs).encode()).hexdigest()[:16] / _FILE
    if not target.exists():
        _compile(files, compiler, flags, target)
    spec = importlib.util.spec_from_file_location(_MODULE, target)
    assert spec is not None
    return importlib.util.module_from_spec(spec)


def _compile(files: list[Path], compiler: str, flags: str, target: Path) -> None:
    logging.getLogger("baskin77").info("Compiling the Fortran (first use only)")
    target.parent.mkdir(parents=True, exist_ok=True)
    # meson and ninja sit beside this Python, which need not be on PATH.
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = os.environ | {"PATH": path, "FC": compiler, "FFLAGS": ""}
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        for file in files:
            shutil.copy(file, scratch)
        command = [sys.executable, "-m", "numpy.f2py", "-c", "--backend", "meson"]
        command += [f"--f77flags={flags}", f"--f90flags={flags}", *(p.name for p in files)]
        done = subprocess.run(
            command, cwd=scratch, env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode:
            log = target.with_name("build.log")
            log.write_text(done.stdout + done.stderr, encoding="utf-8")
            raise BuildError(f"The Fortran did not compile; see {log}. {_HOW_TO_INSTALL}")
        # One atomic step, so that two processes may build at once.
        Path(scratch, _FILE).replace(target)
