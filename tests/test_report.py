"""The report, on disk and in a real browser."""

import dataclasses
import hashlib
import json
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from baskin77 import InputError
from baskin77.programs.diff import diff_stored
from baskin77.reporting.build import FILES, write_report
from legacy import listing
from tests.conftest import require
from tests.helpers import cli, python, refusal


@pytest.fixture(scope="module")
def written(audit, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), audit, diff_stored(), False)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=require("chromium"))


@pytest.fixture(scope="module")
def page(browser, written, tmp_path_factory):
    """The HTML file alone, offline."""
    alone = shutil.copy(written.index, tmp_path_factory.mktemp("alone"))
    page, requests = browser.new_page(offline=True, viewport={"width": 1280, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"file://{alone}")
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    return page


def test_the_first_screen_has_the_verdict_and_one_picture(page, audit):
    opening = page.locator(".opening")
    box = opening.bounding_box()
    assert box["y"] + box["height"] < 800 and opening.locator("img").count() == 1
    assert all(verdict in " ".join(opening.inner_text().split()) for verdict in audit.summary)


def test_every_picture_is_drawn_and_every_link_leads_somewhere(page):
    assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => '#' + e.id)")
    links = page.evaluate("[...document.links].map(a => a.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert set(links) <= {*ids, *FILES, "manifest.json"}
    assert not {"nan", "None", "inf"} & set(page.locator("body").text_content().split())


def test_it_shows_every_cell_claim_and_statement(page, audit):
    assert (page.locator("table.grid").count(), page.locator(".fitted").count()) == (21, 7)
    assert page.locator(".grid td").count() == 1170
    assert page.locator(".grid td:not([class=''])").count() == (~audit.cells["inside"]).sum()
    assert page.locator("#table-10c .above3").first.inner_text().startswith(".950")
    assert page.locator(".claim").count() == len(audit.claims)
    assert page.locator(".statement").count() == len(listing.statements())
    assert page.locator("#MAIN0208 pre").all_inner_texts()[-1].strip() == "zkk = p * totl / besq"


def test_it_fits_a_phone_and_a_sheet_of_paper(page):
    try:
        for media, width in (("screen", 360), ("print", 688)):  # A4, less its margins
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, media
    finally:
        page.emulate_media(media="screen")
        page.set_viewport_size({"width": 1280, "height": 800})


def test_the_manifest_and_the_data(written, audit):
    folder = written.index.parent
    manifest = json.loads((folder / "manifest.json").read_text())
    on_disk = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES}
    assert manifest["files"] == on_disk
    assert {"legacy/appendix_e/main.f", "baskin77/data/printed.csv"} <= set(manifest["inputs"])
    assert "-O2" in manifest["fortran"]["flags"] and 1977 in manifest["seeds"].values()
    pd.testing.assert_frame_equal(pd.read_csv(folder / "cells.csv"), audit.cells, check_dtype=False)


def test_a_difference_is_shown_as_text_on_the_first_screen(audit, tmp_path):
    differing = dataclasses.replace(diff_stored(), difference="<b>sample 3</b>")
    html = write_report(tmp_path, audit, differing, False).index.read_text()
    assert "DIFFERS from" in html.split("<nav>")[0] and "&lt;b&gt;sample 3" in html


def test_only_a_reports_own_unedited_files_are_replaced(written, audit, tmp_path):
    folder = shutil.copytree(written.index.parent, tmp_path / "report")
    (folder / "notes.txt").write_text("mine")
    again = write_report(folder, audit, written.comparison, False)
    assert again.index.read_bytes() == written.index.read_bytes()
    (folder / "claims.csv").write_text("mine")
    assert "claims.csv: was edited" in refusal("report", "-o", folder)
    assert "is a file" in refusal("report", "-o", folder / "notes.txt" / "inside")
    with pytest.raises(InputError):
        write_report(folder, audit, written.comparison, False)
    assert (folder / "claims.csv").read_text() == "mine"
    write_report(folder, audit, written.comparison, True)
    assert (folder / "claims.csv").read_text() != (folder / "notes.txt").read_text() == "mine"


@pytest.mark.usefixtures("fortran")
def test_the_same_seed_gives_the_same_numbers_with_or_without_a_compiler(tmp_path):
    command = "report", "--replays", 40, "-o"
    assert cli(*command, tmp_path / "live").exit_code == 0
    result = python("-m", "baskin77", *command, tmp_path / "stored", "--workers=1", PATH=tmp_path)
    assert result.returncode == 0, result.stderr
    live, stored = ([(tmp_path / d / f).read_text() for f in FILES] for d in ("live", "stored"))
    assert live[1:] == stored[1:]
    assert "could not be compiled" in stored[0] and "could not be compiled" not in live[0]
