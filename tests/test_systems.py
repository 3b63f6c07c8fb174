"""The machines that users have, as far as this one can imitate them."""

import os
import runpy
import shutil
import subprocess
import sys

import click
import pytest

from baskin77.cli import main
from tests.helpers import ROOT, cli, python


@pytest.fixture
def environment():
    return runpy.run_path(str(ROOT / "scripts" / "environment.py"))


@pytest.mark.parametrize("script", ["setup_and_report", "setup_and_test"])
def test_an_old_python_is_told_so_before_it_meets_new_syntax(script):
    code = f"""
import pathlib, sys
sys.version_info = (3, 9, 6)
pathlib.Path = None  # then `str | Path` fails, as it does there
import {script}"""
    done = python("-c", code, cwd=ROOT / "scripts")
    assert done.returncode == 2 and "needs Python 3.11 or later" in done.stderr


def test_the_tests_go_on_with_no_package_manager(environment, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    environment["install_compilers"]()
    assert "Could not install: gfortran, cc" in capsys.readouterr().out


def test_a_failed_installation_is_not_status_1(environment, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda words, **_: subprocess.CompletedProcess(words, 1))
    with pytest.raises(SystemExit) as stop:
        environment["install_project"]()
    assert stop.value.code == 2


def test_redirected_output_is_utf8_whatever_the_code_page():
    done = python("-m", "baskin77", "run", "--trace", 1, PYTHONIOENCODING="cp1251")
    assert done.returncode == 0 and "adjusted R²" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
@pytest.mark.parametrize("arguments", [["--help"], ["tables", "--csv"], ["diff", "--stored"]])
def test_a_closed_pipe_is_not_a_difference(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "baskin77", *arguments]
    done = subprocess.run(command, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("shell", "cause"),
    [
        ('ulimit -f 8; "$0" -m baskin77 tables --csv > "$1"', "File too large"),
        ('ulimit -f 8; "$0" -m baskin77 tables > "$1"', "File too large"),
        ('"$0" -m baskin77 tables >&-', "standard output is closed"),
    ],
)
def test_output_that_is_cut_short_is_a_failure(tmp_path, unbuffered, shell, cause):
    command = ["sh", "-c", shell, sys.executable, tmp_path / "tables.csv"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (ZeroDivisionError, 3),
        (EOFError, 3),
        (MemoryError, 2),
        (RuntimeError("can't start new thread"), 2),
        (click.ClickException("bad"), 2),
        (KeyboardInterrupt, 130),
    ],
)
def test_no_failure_is_status_1(monkeypatch, error, status):
    def fail(**_):
        raise error

    monkeypatch.setattr(main.commands["diff"], "callback", fail)
    result = cli("diff")
    assert result.exit_code == status
    assert ("Traceback" in result.stderr) == (status == 3)


def test_a_users_own_port_py_is_not_run(tmp_path):
    for name in ("port.py", "legacy.py"):
        (tmp_path / name).write_text("print('theirs')", "utf-8")
    code = "import baskin77; print(baskin77.diff(stored=True).identical, baskin77.run(samples=1))"
    done = python("-c", code, cwd=tmp_path, PYTHONPATH=ROOT)
    assert done.stdout.startswith("True <Run: 1,170 cells"), done.stderr
    done = python("-c", f"import port; {code}", cwd=tmp_path, PYTHONPATH=ROOT)
    assert "port.py: hides baskin77's own package" in done.stderr
