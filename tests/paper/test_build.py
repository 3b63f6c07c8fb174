"""The folder that a report writes."""

import contextlib
import hashlib
import io
import json
import re

import pandas as pd
import pytest

from baskin77 import InputError
from baskin77.reporting.paper import build
from baskin77.reporting.paper.figures import figures
from tests.helpers import ROOT
from tests.paper.pages import AGREEMENT, faults, read, words


def test_the_folder_stands_alone(written):
    assert faults(written.index.parent) == []
    page = read(written)
    assert "<script" not in page
    assert re.findall(r"<b>Figure&nbsp;(\d)", page) == ["1", "2", "3"]
    assert (
        " ".join(re.findall(r"<caption>Table&nbsp;(\w+)", page)) == "I II III IV V VI VII VIII IX X"
    )
    assert set(re.findall(r'href="#(work-.*?)"', page)) == set(re.findall(r'id="(work-.*?)"', page))


def test_each_caption_links_to_its_figure_and_to_the_values_plotted(written, found):
    for name, figure in figures(found).items():
        caption = re.search(rf'id="figure-{name}".*?<figcaption>(.*?)</fig', read(written), re.S)[1]
        assert f'"figures/{name}.svg"' in caption and f'"figures/{name}.csv"' in caption
        saved = pd.read_csv(io.StringIO(read(written, f"figures/{name}.csv")))
        pd.testing.assert_frame_equal(saved, figure.data, check_dtype=False)
        shapes = re.findall(r'<path d="M[^"]*z"/>', read(written, f"figures/{name}.svg"))
        assert shapes and all(shape in read(written) for shape in shapes)


def test_every_column_is_explained_and_every_number_parses(written, audit):
    folder = written.index.parent
    columns = pd.read_csv(folder / "columns.csv").query("column != '(a row)'")
    explained = {file: list(own["column"]) for file, own in columns.groupby("file")}
    tables = {path.name: pd.read_csv(path) for path in folder.glob("*.csv")}
    assert explained == {name: list(each) for name, each in tables.items() if name != "columns.csv"}
    assert set(audit.tables) - {name.removesuffix(".csv") for name in tables} == {"listing"}
    numeric = audit.claim_figures.select_dtypes("number")
    pd.testing.assert_frame_equal(tables["claim_figures.csv"][list(numeric)], numeric)
    assert tables["checks.csv"]["passed"].all()
    assert "How far his tables lie from our reading" in read(written, "columns.csv")


def test_the_manifest_covers_every_source_and_output(written):
    folder = written.index.parent
    manifest = json.loads(read(written, "manifest.json"))
    on_disk = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in build.FILES
    }
    assert manifest["files"] == on_disk
    sources = {
        path.relative_to(ROOT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for package in ("baskin77", "imsl_shims", "legacy", "port")
        for path in (ROOT / package).rglob("[!.]*.*")
        if "__pycache__" not in path.parts and path.name != "py.typed"
    }
    assert manifest["inputs"] == sources
    assert manifest["inputs_digest"] in read(written)
    assert manifest["fortran"] == {"compared_with": "live Fortran", "flags": "-O2"}
    assert {"baskin77", "python", "numpy"} <= set(manifest["versions"])
    assert 1977 in manifest["seeds"].values()


def test_report_passes_its_options_on_and_spares_an_edited_file(audit, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(build, "audit", lambda tables, **rest: calls.append(rest) or audit)
    monkeypatch.setattr(
        build, "diff_meanwhile", lambda *_: contextlib.nullcontext(lambda: AGREEMENT)
    )
    monkeypatch.setattr(build, "render", lambda *_: "page")
    (tmp_path / "claims.csv").write_text("mine", "utf-8")
    with pytest.raises(InputError, match="claims.csv: was edited, or is not from a report"):
        build.report(tmp_path)
    with pytest.raises(InputError, match="must be a folder"):
        build.report(None)
    assert calls == [] and (tmp_path / "claims.csv").read_text("utf-8") == "mine"
    report = build.report(str(tmp_path), replays=50, seed=4, force=True)
    assert calls == [{"replays": 50, "seed": 4, "workers": None, "progress": False}]
    assert read(report, "claims.csv") != "mine" and read(report) == "page"
    assert repr(report) == f"<Report: {tmp_path / 'index.html'}>"
    shown = words(report._repr_html_())
    assert shown.startswith("index |") and "tables reproduce | yes | port identical | True" in shown
