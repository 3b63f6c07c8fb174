"""Which folders a report may be written into, and what it leaves alone."""

import errno
import hashlib
import json
from pathlib import Path

import pytest

from baskin77 import InputError
from baskin77.reporting.paper.folder import check_folder, write_folder
from tests.helpers import refusal

OLD = {"index.html": "old", "cells.csv": "old", "gone.csv": "old", "edited.csv": "old"}
NEW = {"index.html": "new", "cells.csv": "new", "added.csv": "new", "figures/lead.svg": "new"}


def plant(folder, files, **manifest):
    digests = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in files.items()}
    for name, text in (
        files | {"manifest.json": json.dumps(manifest | {"files": digests})}
    ).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*.*") if path.name != "manifest.json")
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize("about", [{"name": "site"}, {"versions": {"site": 1}}, {"versions": "1"}])
def test_someone_elses_manifest_vouches_for_nothing(tmp_path, about):
    site = {"index.html": "my site", "mydata.csv": "a,b"}
    plant(tmp_path, site, **about)
    assert "manifest.json: was not written by baskin77" in refusal("report", "-o", tmp_path)
    assert contents(tmp_path) == site
    check_folder(tmp_path, NEW, force=True)
    write_folder(tmp_path, NEW, {})
    assert contents(tmp_path) == NEW | {"mydata.csv": "a,b"}


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_an_earlier_releases_report_is_replaced_cleanly(tmp_path, version):
    old = {"index.html": "old", "gone.csv": "old", "figures/gone.svg": "old"}
    plant(tmp_path, old, versions={"baskin77": version})
    check_folder(tmp_path, NEW, force=False)
    write_folder(tmp_path, NEW, {})
    assert contents(tmp_path) == NEW


def test_a_users_own_figure_is_not_replaced_unasked(tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "lead.svg").write_text("mine", "utf-8")
    with pytest.raises(InputError, match="lead.svg: was edited, or is not from a report"):
        check_folder(tmp_path, NEW, force=False)


def test_a_file_in_the_place_of_the_figures_folder_is_refused(tmp_path):
    (tmp_path / "figures").write_text("mine", "utf-8")
    with pytest.raises(InputError, match="figures: is a file"):
        check_folder(tmp_path, NEW, force=True)


def test_a_folder_in_the_place_of_a_file_is_refused(tmp_path):
    (tmp_path / "cells.csv").mkdir()
    with pytest.raises(InputError, match="cells.csv: is a folder"):
        check_folder(tmp_path, NEW, force=True)


def test_only_the_old_reports_unedited_files_are_removed(tmp_path):
    write_folder(folder := tmp_path / "report", OLD, {})
    for file in (folder / "edited.csv", folder / "notes.txt"):
        file.write_text("mine", "utf-8")
    (tmp_path / "outside").write_text("old", "utf-8")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["files"]["../outside"] = manifest["files"]["gone.csv"]
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    write_folder(folder, NEW, {})
    assert set(json.loads((folder / "manifest.json").read_bytes())["files"]) == set(NEW)
    assert contents(folder) == NEW | {"edited.csv": "mine", "notes.txt": "mine"}
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("name", ["cells.csv", "gone.csv", "added.csv", "manifest.json"])
def test_a_file_open_in_excel_leaves_the_old_report_whole(tmp_path, monkeypatch, name):
    write_folder(tmp_path, OLD, {})
    before, replace = contents(tmp_path), Path.replace

    def locked(source, target):
        if tmp_path / name in (source, target):
            raise PermissionError(errno.EACCES, "The file is in use", str(source))
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(PermissionError) as refusal:
        patch.setattr(Path, "replace", locked)
        write_folder(tmp_path, NEW, {})
    assert refusal.value.filename == str(tmp_path / name)
    assert contents(tmp_path) == before
    check_folder(tmp_path, NEW, False)


def test_at_every_step_a_retry_would_be_accepted(tmp_path, monkeypatch):
    write_folder(tmp_path, OLD, {})
    steps, replace = [], Path.replace

    def checked(source, target):
        steps.append(replace(source, target))
        check_folder(tmp_path, NEW, False)

    monkeypatch.setattr(Path, "replace", checked)
    write_folder(tmp_path, NEW, {})
    assert len(steps) == len(OLD) + len(NEW) + 2
