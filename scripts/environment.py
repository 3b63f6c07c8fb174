"""Sets up a fresh clone with the standard library alone: .venv, and the system's compilers.

An old Python must get as far as the version check, so this file keeps to old syntax.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    print(
        "baskin77 needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".\n"
        "Install one from python.org or with `brew install python` (macOS), and run this again "
        "with it. docs/install.md has the details.",
        file=sys.stderr,
    )
    sys.exit(2)

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each package manager: how it installs, and its names for what we need.
_MANAGERS = {
    "apt-get": ("install -y", {"gfortran": "gfortran", "cc": "gcc", "headers": "python3-dev"}),
    "dnf": ("install -y", {"gfortran": "gcc-gfortran", "cc": "gcc", "headers": "python3-devel"}),
    "pacman": ("-S --noconfirm", {"gfortran": "gcc-fortran", "cc": "gcc", "headers": "python"}),
    "brew": ("install", {"gfortran": "gcc", "cc": "gcc", "headers": "python"}),
}


def call(*command: str | Path) -> int:
    words = [str(word) for word in command]
    print("+", shlex.join(words), flush=True)
    try:
        return subprocess.run(words, check=False).returncode
    except OSError as error:
        print(error, file=sys.stderr)
        return 2


def install_project(extras: str = "") -> None:
    """Exits with 2 on failure, since 1 would say that the port differs or that a test failed."""
    if not any(PYTHON.parent.glob("pip*")):
        if shutil.which("apt-get") and not Path(sysconfig.get_path("stdlib"), "ensurepip").exists():
            _install("apt-get", ["python3-venv"])  # Debian ships venv's pip separately
        if call(sys.executable, "-m", "venv", ROOT / ".venv"):
            sys.exit(2)
    options = ["--quiet", "--disable-pip-version-check", "--editable"]
    if call(PYTHON, "-m", "pip", "install", *options, f"{ROOT}{extras}"):
        sys.exit(2)


def install_compilers() -> None:
    """Install what is missing, if that can be done. The tests that need it skip without it."""
    missing = [] if shutil.which("gfortran") else ["gfortran"]
    if not (shutil.which("cc") or shutil.which("gcc")):
        missing.append("cc")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        missing.append("headers")
    if not missing:
        return
    # MSYS2 puts a pacman on Windows, but its packages of these names are not for Windows' Python.
    manager = next(filter(shutil.which, _MANAGERS), None) if os.name != "nt" else None
    if not (manager and _install(manager, sorted({_MANAGERS[manager][1][m] for m in missing}))):
        print(
            f"Could not install: {', '.join(missing)}. Going on, but the Fortran cannot be tested; "
            "docs/install.md says what to install.",
            flush=True,
        )


def _install(manager: str, packages: list[str]) -> bool:
    print(f"Installing with {manager}: {', '.join(packages)}", flush=True)
    sudo = ["sudo"] if manager != "brew" and os.geteuid() != 0 else []
    if manager == "apt-get":
        call(*sudo, manager, "update", "-qq")
    return call(*sudo, manager, *_MANAGERS[manager][0].split(), *packages) == 0
