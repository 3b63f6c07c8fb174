"""Every example in the docs and docstrings runs, and the API explains itself."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sysconfig

import click
import pytest

import baskin77
from baskin77.cli import main
from tests.conftest import require
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FUNCTIONS = [name for name in baskin77.__all__ if name != "InputError"]
# What a command prints, and where, is no keyword of its function.
OUTPUT_ONLY = {"csv", "json", "format", "differences", "force", "output", "trace_plot"}


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{i}")
        for page in PAGES
        for i, code in enumerate(
            re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)
        )
        if "scripts/setup_and" not in code  # they run these tests
    ]


@pytest.fixture
def clone(tmp_path, monkeypatch, audit):
    """A scratch folder with the files that examples name. `audit` has filled the cache."""
    for folder in ("tests/data", "legacy/appendix_e"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", blocks("sh"))
def test_a_shell_example_runs(clone, fortran, code):
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    command, environment = [require("bash"), "-ec", code], os.environ | {"PATH": path}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and done.stdout, done.stderr


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(clone, capsys, code):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_itself(clone, fortran, name):
    function = getattr(baskin77, name)
    assert all(f"{part}\n" in function.__doc__ for part in ("Parameters", "Returns", "Examples"))
    keywords = inspect.signature(function).parameters
    assert all(keyword.kind != keyword.VAR_KEYWORD for keyword in keywords.values())
    if command := main.commands.get(name):
        options = (option for option in command.params if isinstance(option, click.Option))
        wanted = {max(option.opts, key=len)[2:].replace("-", "_") for option in options}
        assert wanted - OUTPUT_ONLY <= set(keywords)
        assert all(re.search(rf"\b{keyword}\b", function.__doc__) for keyword in keywords)
    (examples,) = doctest.DocTestFinder().find(function)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_results_are_short_to_show(audit):
    for result in (audit, baskin77.simulate(), baskin77.replay()):
        assert len(repr(result)) < 100 and "<table" in result._repr_html_()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(
            r"^#+ (.*)", (page.parent / (file or page.name)).read_text("utf-8"), re.M
        )
        anchors = [
            re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
        ]
        assert anchor in ["", *anchors], (file, anchor)
