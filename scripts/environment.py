"""Sets up a fresh clone with the standard library alone: .venv, and the system's compilers."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each package manager: how it installs, and its names for what we need.
_MANAGERS = {
    "apt-get": ("install -y", {"gfortran": "gfortran", "cc": "gcc", "headers": "python3-dev"}),
    "dnf": ("install -y", {"gfortran": "gcc-gfortran", "cc": "gcc", "headers": "python3-devel"}),
    "pacman": ("-S --noconfirm", {"gfortran": "gcc-fortran", "cc": "gcc", "headers": "python"}),
    "brew": ("install", {"gfortran": "gcc", "cc": "gcc", "headers": "python"}),
}


def call(*command: str | Path) -> None:
    words = [str(word) for word in command]
    print("+", shlex.join(words), flush=True)
    if status := subprocess.run(words, check=False).returncode:
        sys.exit(status)


def install_project(extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("baskin77 needs Python 3.11 or later.")
    if not any(PYTHON.parent.glob("pip*")):
        if shutil.which("apt-get") and not Path(sysconfig.get_path("stdlib"), "ensurepip").exists():
            _install("apt-get", ["python3-venv"])  # Debian ships venv's pip separately
        call(sys.executable, "-m", "venv", ROOT / ".venv")
    options = ["--quiet", "--disable-pip-version-check", "--editable"]
    call(PYTHON, "-m", "pip", "install", *options, f"{ROOT}{extras}")


def install_compilers() -> None:
    missing = [tool for tool in ("gfortran", "cc") if not shutil.which(tool)]
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        missing.append("headers")
    if missing:
        manager = next(filter(shutil.which, _MANAGERS), None)
        if manager is None:
            sys.exit("Install gfortran, a C compiler and Python's headers, then run this again.")
        _install(manager, sorted({_MANAGERS[manager][1][need] for need in missing}))


def _install(manager: str, packages: list[str]) -> None:
    print(f"Installing with {manager}: {', '.join(packages)}", flush=True)
    sudo = ["sudo"] if manager != "brew" and os.geteuid() != 0 else []
    if manager == "apt-get":
        call(*sudo, manager, "update", "-qq")
    call(*sudo, manager, *_MANAGERS[manager][0].split(), *packages)
