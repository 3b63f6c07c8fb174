"""Files and report folders are written whole or not at all, and text stays text."""

import errno
import io
import os
from pathlib import Path

import pandas as pd
import pytest

from baskin77.output import check_writable, to_csv, write_whole
from baskin77.reporting.paper.folder import check_folder, write_folder

NEW = {"index.html": "new", "cells.csv": "new", "added.csv": "new"}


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
