"""A cache that is damaged or cannot be written costs time, never the result."""

import errno
import os
from pathlib import Path

import pytest

import legacy
from baskin77.cache import cache_folder, temporary_folder
from baskin77.programs.diff import diff_live_or_stored
from legacy import build
from tests.helpers import ROOT, python

COMPILED = """
from baskin77.jit import cached

def double(x):
    return 2 * x

double = cached(double, [])
print(double(21), "cached" if double.stats.cache_hits else "compiled")
"""


@pytest.fixture
def compiled(tmp_path):
    """Runs a small compiled function in a new process."""
    (tmp_path / "small.py").write_text(COMPILED, "utf-8")

    def run(code="import small", **environment):
        usual = {"PYTHONPATH": ROOT, "NUMBA_CACHE_DIR": "", "NUMBA_DISABLE_JIT": 0}
        done = python("-c", code, cwd=tmp_path, **usual | environment)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


def flip_a_bit(content):
    at = len(content) // 4
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def test_damaged_numba_code_is_compiled_again_and_kept(compiled, tmp_path):
    assert compiled() == "42 compiled"
    for damage in (lambda _: b"", lambda content: content[:99], flip_a_bit):
        (file,) = tmp_path.glob("__pycache__/*.nbc")
        file.write_bytes(damage(file.read_bytes()))
        assert compiled() == "42 compiled"
    assert compiled() == "42 cached"


def test_code_from_another_numba_or_processor_is_not_loaded(compiled):
    assert compiled() == "42 compiled"
    assert compiled(NUMBA_CPU_NAME="generic") == "42 compiled"
    upgraded = "import numba; numba.__version__ += '.1'; import small"
    assert compiled(upgraded) == "42 compiled"
    assert compiled() == "42 cached"


def test_numba_needs_neither_a_writable_install_nor_a_home(compiled, tmp_path):
    # A file in the way stops even the superuser, whom permissions do not.
    (blocked := tmp_path / "__pycache__").touch()
    assert compiled(BASKIN77_CACHE=blocked, HOME=blocked, XDG_CACHE_HOME=blocked) == "42 compiled"
    twice = [compiled(BASKIN77_CACHE=tmp_path / "cache") for _ in range(2)]
    assert twice == ["42 compiled", "42 cached"]


def test_the_cache_is_the_users_choice_or_else_temporary(tmp_path, monkeypatch):
    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path / "new" / "cache"))
    assert cache_folder() == tmp_path / "new" / "cache"
    (tmp_path / "file").touch()
    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path / "file" / "cache"))
    assert cache_folder() == temporary_folder() and cache_folder().is_dir()


@pytest.mark.usefixtures("fortran")
def test_a_damaged_fortran_build_is_compiled_again_and_kept(tmp_path):
    def run():
        command = "run", "--program", "legacy", "--n", 25, "--samples", 1
        done = python("-m", "baskin77", *command, BASKIN77_CACHE=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout, "Compiling" in done.stderr

    printout, _ = run()
    (file,) = tmp_path.glob("*/*")
    file.write_bytes(file.read_bytes()[:5000])
    assert [run(), run()] == [(printout, True), (printout, False)]


@pytest.mark.usefixtures("fortran")
def test_the_fortran_runs_when_the_cache_is_full(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path))
    monkeypatch.setattr(build, "write_whole", full)
    assert legacy.compiler(build.load.__wrapped__())["version"].startswith("GCC")


@pytest.mark.usefixtures("fortran")
def test_on_windows_the_dlls_are_sought_and_a_failure_to_load_falls_back(monkeypatch, caplog):
    def no_dll(_):
        raise ImportError("DLL load failed")

    sought = []
    monkeypatch.setattr(os, "add_dll_directory", sought.append, raising=False)
    monkeypatch.setattr(build, "_import", no_dll)
    monkeypatch.setattr(build, "_keep", lambda *_: False)
    monkeypatch.setattr(legacy, "load", build.load.__wrapped__)
    with caplog.at_level("INFO", "baskin77"):
        comparison = diff_live_or_stored(1, progress=False)
    assert comparison.against == "stored goldens" and comparison.identical
    assert "cannot load it: DLL load failed" in caplog.text
    assert list(Path(sought[0]).glob("gfortran*"))


@pytest.mark.usefixtures("fortran")
def test_loading_a_fortran_build_again_leaves_the_others_as_they_were():
    load = build.load.__wrapped__  # as when one edit is tried twice, from two scratch folders
    optimised = load(build.OPTIMISED)
    checked = load(build.CHECKED)
    load(build.OPTIMISED)
    assert "-O2" in legacy.compiler(optimised)["flags"]
    assert "-O0" in legacy.compiler(checked)["flags"]
