"""Compiles the Fortran through f2py on first use, into the user's cache."""

import contextlib
import functools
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

from baskin77.cache import cache_folder, digest, temporary_folder
from baskin77.output import write_whole

SOURCES = Path(__file__).parent
OPTIMISED = "-O2"
CHECKED = "-O0 -fcheck=all"
# A fused multiply-add rounds once where the port rounds twice.
_ALWAYS = "-std=legacy -ffp-contract=off"
_MODULE = "appendix_e"
_SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
_HOW_TO_INSTALL = (
    "Install gfortran and a C compiler: `apt-get install gfortran gcc` (Debian, Ubuntu), "
    "`dnf install gcc-gfortran gcc` (Fedora), `brew install gcc` (macOS), or MinGW-w64 with its "
    "bin folder on PATH (Windows). Everything but the Fortran works without them."
)


class BuildError(OSError):
    """The Fortran cannot be compiled or run on this machine."""


def source_files(sources: Path) -> list[Path]:
    found = [path for path in sources.glob("*/*") if path.suffix in {".f", ".f90", ".pyf"}]
    return sorted(found, key=lambda path: path.name)


@functools.cache
def load(flags: str = OPTIMISED, sources: Path = SOURCES) -> ModuleType:
    """The compiled module, built now unless the cache holds one from the same inputs."""
    compiler = shutil.which("gfortran")
    if compiler is None:
        raise BuildError(f"gfortran was not found. {_HOW_TO_INSTALL}")
    files = source_files(sources)
    flags = f"{flags} {_ALWAYS}"
    version = subprocess.run([compiler, "-v"], capture_output=True, check=False).stderr
    inputs = [version, flags, _SUFFIX, np.__version__, *(p.read_bytes() for p in files)]
    folder = cache_folder() / digest(inputs)
    if hasattr(os, "add_dll_directory"):  # Windows does not look for gfortran's DLLs on PATH
        os.add_dll_directory(os.path.dirname(os.path.abspath(compiler)))
    if module := _from_cache(folder):
        return module
    built = _compile(files, compiler, flags, folder)
    code = built.read_bytes()
    # Named after its content, so that damage shows and two processes may build at once.
    _keep(folder / (digest(code) + _SUFFIX), code)
    try:
        return _from_cache(folder) or _import(built)
    except ImportError as error:
        raise BuildError(f"The Fortran compiled, but Python cannot load it: {error}") from error


def _from_cache(folder: Path) -> ModuleType | None:
    for file in folder.glob("*" + _SUFFIX):
        with contextlib.suppress(OSError, ImportError):
            if file.name == digest(file.read_bytes()) + _SUFFIX:
                return _import(file)
    return None


def _compile(files: list[Path], compiler: str, flags: str, cache: Path) -> Path:
    logging.getLogger("baskin77").info("Compiling the Fortran (first use only)")
    # meson and ninja sit beside this Python, which need not be on PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    environment = os.environ | {"PATH": path, "FC": compiler, "FFLAGS": ""}
    # On Windows meson would choose Microsoft's C compiler, which cannot link with gfortran.
    if gcc := shutil.which("gcc", path=os.path.dirname(compiler)):
        environment.setdefault("CC", gcc)
    scratch = Path(tempfile.mkdtemp(dir=temporary_folder()))
    for file in files:
        shutil.copyfile(file, scratch / file.name)
    command = [sys.executable, "-m", "numpy.f2py", "-c", "--backend", "meson"]
    command += [f"--f77flags={flags}", f"--f90flags={flags}", *(p.name for p in files)]
    done = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, check=False)
    if done.returncode:
        log, output = cache / "build.log", done.stdout + done.stderr
        # A log in the temporary folder would be gone before anyone could read it.
        kept = not log.is_relative_to(temporary_folder()) and _keep(log, output)
        cause = f"; see {log}." if kept else f":\n{output.decode(errors='replace')[-2000:]}\n"
        raise BuildError(f"The Fortran did not compile{cause} {_HOW_TO_INSTALL}")
    return scratch / (_MODULE + _SUFFIX)


def _keep(file: Path, content: bytes) -> bool:
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, content)
        return True
    return False


def _import(file: Path) -> ModuleType:
    sys.modules.pop(_MODULE, None)  # or a file loaded before would overwrite the last one's module
    spec = importlib.util.spec_from_file_location(_MODULE, file)
    assert spec is not None
    return importlib.util.module_from_spec(spec)
