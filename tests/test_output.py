"""Files and report folders are written whole or not at all, and text stays text."""

import errno
import io
import json
import os
from pathlib import Path

import pandas as pd
import pytest

from baskin77.output import check_writable, to_csv, write_whole
from baskin77.reporting.paper.folder import check_folder, write_folder

OLD = {"index.html": "old", "cells.csv": "old", "gone.csv": "old", "edited.csv": "old"}
NEW = {"index.html": "new", "cells.csv": "new", "added.csv": "new"}


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def test_numbers_stay_numbers_and_formulas_become_text():
    numbers = ["-4.33", "+.5", "-1e-3", -2.5]
    formulas = ["=1+1", "-1+1", "+A1", "@SUM(A1)", "-4.33\n=A1", "-", "\t=1"]
    frame = pd.DataFrame({"=name": numbers + formulas, "x": -1.0})
    read = pd.read_csv(io.StringIO(to_csv(frame)))
    assert read["'=name"][:4].astype(float).tolist() == [-4.33, 0.5, -0.001, -2.5]
    assert read["'=name"][4:].tolist() == [f"'{text}" for text in formulas]
    assert (read["x"] == -1).all()


def test_an_unwritable_place_is_named_before_the_work(tmp_path, monkeypatch):
    def denied(path, *_, **__):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", denied)
    monkeypatch.setattr(os, "access", lambda *_: True)  # as on Windows
    target = tmp_path / "mine"
    for attempt in (
        lambda: check_writable(target, False),
        lambda: write_whole(target, ""),
        lambda: check_folder(target, NEW, False),
    ):
        with pytest.raises(PermissionError) as refusal:
            attempt()
        assert refusal.value.filename == str(target)


def test_drafts_are_made_in_a_folder_with_the_usual_permissions(tmp_path, monkeypatch):
    """On Windows a file keeps those of the folder where it was made."""
    (usual := tmp_path / "usual").mkdir()
    modes, replace = set(), Path.replace

    def watched(source, target):
        modes.add(source.parent.stat().st_mode)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", watched)
    write_whole(tmp_path / "file", "text")
    write_folder(usual, NEW, {})
    assert modes == {usual.stat().st_mode}


def test_only_the_old_reports_unedited_files_are_removed(tmp_path):
    write_folder(folder := tmp_path / "report", OLD, {})
    for file in (folder / "edited.csv", folder / "notes.txt"):
        file.write_text("mine", "utf-8")
    (tmp_path / "outside").write_text("old", "utf-8")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["files"]["../outside"] = manifest["files"]["gone.csv"]
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    write_folder(folder, NEW, {})
    found = contents(folder)
    assert set(json.loads(found.pop("manifest.json"))["files"]) == set(NEW)
    assert found == NEW | {"edited.csv": "mine", "notes.txt": "mine"}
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
