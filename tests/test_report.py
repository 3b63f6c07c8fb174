"""The report, on disk and in a real browser."""

import contextlib
import dataclasses
import hashlib
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright
from pytest import approx

import baskin77
import port
from baskin77 import InputError
from baskin77.findings import gather
from baskin77.findings.claims import ledger
from baskin77.findings.labels import Label
from baskin77.programs.diff import diff_stored
from baskin77.reporting import claims, summary
from baskin77.reporting.audit import Audit
from baskin77.reporting.paper import plots, prose
from baskin77.reporting.paper.build import FILES, write_report
from baskin77.reporting.paper.page import Typesetter
from baskin77.study.cells import rounded
from baskin77.study.design import POPULATIONS
from legacy import listing
from tests.conftest import require
from tests.helpers import ROOT, python, refusal

PHONE, PAPER = 360, 665  # pixels; A4, less its margins


@pytest.fixture(scope="module")
def written(audit, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), audit, diff_stored(), False)


@pytest.fixture(scope="module")
def soup(written):
    return BeautifulSoup(written.index.read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def visit(written, tmp_path_factory):
    """Opens the HTML file alone and offline, and checks that it asks for nothing else."""
    alone = Path(shutil.copy(written.index, tmp_path_factory.mktemp("alone"))).as_uri()

    @contextlib.contextmanager
    def opened(width=1280, media="screen", **options):
        size, events = {"width": width, "height": 800}, []
        with browser.new_page(offline=True, viewport=size, **options) as page:
            page.on("request", lambda request: events.append(request.url))
            page.on("pageerror", events.append)
            page.emulate_media(media=media)
            page.goto(alone)
            yield page
        assert events == [alone]

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require("chromium"))
        yield opened


def plain(text):
    """Text without its typography, or the words that explain a defect."""
    text = " ".join(text.split()).replace("’", "'").replace("−", "-").replace("–", "-")
    for words in prose.DEFECTS.values():
        text = text.replace(f" ({words.replace('’', chr(39))})", "")
    return text


def numbers(row):
    return [float(plain(cell.text).strip("*†")) for cell in row.select("td")]


def undefined(html):
    text = BeautifulSoup(html, "html.parser").text.partition("Appendix 6. Data")[0]
    return re.findall(r"\b(?:nan|None|inf)\b(?! in these)|[{}`]|</?code>", text)


def test_the_abstract_and_the_conclusions_have_the_audits_verdicts(soup, audit):
    abstract = plain(soup.select_one("#abstract").text)
    assert summary.reproduction(audit.findings)[0] in abstract
    assert summary.ridge(audit.findings)[0] in abstract
    assert "Monte Carlo" in abstract and not re.search(r"I1|I2|M\.S\.E|ridge-\w", abstract)
    verdicts = [plain(verdict.text) for verdict in soup.select("#conclusions .verdict")]
    assert verdicts == list(audit.conclusions.values())
    assert len(soup.select("#conclusions figure")) == 5


def test_what_stands_follows_the_labels(audit):
    labels = {"Fit": Label.MISREPORTED, "Cost": Label.UNDECIDED}
    planted = [
        row._replace(label=labels.get(row.topic, Label.HOLDS), direction="yes")
        for row in audit.findings.claims
    ]
    assert prose.what_stands(audit.findings._replace(claims=planted)) == (
        "Of his five conclusions, those on weights, weight validity and error validity hold; "
        "that on fit does not follow from his tables; that on cost is undecided."
    )


@pytest.mark.parametrize(
    ("independent", "nested", "said"),
    [(0.4, 0.01, "They do not look"), (0.01, 0.4, "They look"), (0.4, 0.2, "The tables do not")],
)
def test_the_sentence_on_nesting_follows_the_evidence(audit, independent, nested, said):
    worse = {"either": 0.5, "independent": independent, "nested": nested}
    rows = [row._replace(share_worse=worse[row.sizes]) for row in audit.findings.replication]
    assert prose.nesting(audit.findings._replace(replication=rows)).startswith(said)


def test_a_summary_that_does_not_confirm_the_mean_is_named(audit):
    found = audit.findings
    every = " ".join(row.reading for row in found.readings)
    verdicts = [r._replace(ahead_by_mean=every, behind_by_mean="") for r in found.ridge_verdicts]
    doubted = ("i1", 50, "median")
    rows = [row._replace(low=-1 if row[2:5] == doubted else 1) for row in found.ridge_readings]
    standings = prose.ridge_standings(found._replace(ridge_verdicts=verdicts, ridge_readings=rows))
    divisions = [division for _, division in standings["weight validity"]]
    assert divisions == ["8 ahead", "8 ahead; not confirmed by the median", "8 ahead"]


def test_a_crossing_outside_the_sizes_tried_is_not_given_as_a_number(audit):
    first = audit.findings.ridge_crossings[0]
    rows = [first._replace(n=n) for n in (60, np.nan, 25)]
    said = prose.crossings(audit.findings._replace(ridge_crossings=rows))
    assert said.endswith("of 25 or less to over 200 in weight validity.")


def test_a_figures_marks_are_the_gaps_that_its_claim_is_about(audit):
    named, at = {claim.id: claim for claim in ledger()}, (0, POPULATIONS.index("L1"))
    # In his Tables 6a, 9a and 5a; and in 5a again, with a slip read
    assert plots.population_leads(audit, named["mse-ridge"])[0][at] == approx(0.272 - 0.639)
    assert plots.population_leads(audit, named["i1-ridge"])[0][at] == approx(0.334 - 0.328)
    printed, corrected, low, high = plots.population_leads(audit, named["r2-levels"])
    assert printed[at] == approx(0.311 - 0.281)
    assert printed[0, POPULATIONS.index("H1")] == approx(0.816 - 0.773, abs=0.005)
    assert (low <= corrected).all() and (corrected <= high).all() and (low < high).any()


def test_each_defect_is_explained_where_it_is_first_named(soup):
    assert list(prose.DEFECTS) == [row["name"] for row in listing.defects()]
    text = " ".join(soup.main.text.split())
    for name, words in prose.DEFECTS.items():
        assert text.partition(name)[2].lstrip(" (:").startswith(words), name


def test_sentences_are_typeset_as_text():
    assert Typesetter()("<b> `k` -4.3, N - p, 63-67, r2-25-range") == (
        "&lt;b&gt; <code>k</code> −4.3, N − p, 63–67, "
        '<a href="#claim-r2-25-range"><code>r2-25-range</code></a>'
    )


def test_every_link_leads_somewhere_and_every_figure_names_its_data(soup, written):
    ids = ["#" + element["id"] for element in soup.select("[id]")]
    assert len(ids) == len(set(ids))
    links = {a.get("href") or a["xlink:href"] for a in soup.select("a, use")}
    assert links <= {*ids, *FILES, "manifest.json"}
    assert all(caption.select("a[href$='.csv']") for caption in soup.select("figcaption"))
    titles = [title.text.split(".")[0] for title in soup.select("figcaption b:first-child")]
    assert titles == [f"Figure {i + 1}" for i in range(len(soup.select("figure")))]
    assert not undefined(written.index.read_text("utf-8"))


def test_every_cell_shows_what_its_z_compares(soup, audit):
    assert len(soup.select(".printed")) == len(soup.select(".corrected")) == 21
    for table, cells in audit.cells.groupby("table"):
        fixed = audit.corrected[audit.corrected["table"] == table]
        bodies = (
            soup.find(id=f"{kind}-{table}").select("tbody") for kind in ("table", "corrected")
        )
        for method, before, after in zip(cells["method"].unique(), *bodies, strict=True):
            own, new = (rows[rows["method"] == method] for rows in (cells, fixed))
            printed, implied, error, z = map(numbers, before.select("tr"))
            unit = 10.0 ** -len(before.td.text.partition(".")[2])
            assert printed == own["printed"].tolist() and z == approx(own["z"].tolist(), abs=0.051)
            assert implied == approx(own["implied"].tolist(), abs=unit / 19)
            assert error == approx(own["implied_se"].tolist(), abs=unit / 19)
            assert numbers(after.tr) == approx(new["corrected"].tolist(), abs=unit / 1.9)
    marks, slips = "".join(t.text for t in soup.select(".printed")), len(audit.suspects)
    assert (marks.count("†"), marks.count("*")) == (slips, (~audit.cells["inside"]).sum() - slips)


def test_every_claim_has_its_verdict(soup, audit):
    for row in audit.findings.claims:
        assert plain(claims.verdict(audit.findings, row)).replace("rho^2", "ρ²") in plain(
            soup.find(id=f"claim-{row.claim}").text
        )


def test_the_listing_has_every_line_of_both_programs(soup):
    fortran = [line for s in listing.statements() for line in (*s.comments, s.text)]
    assert [code.text for code in soup.select(".fortran pre code")] == fortran
    shown = {}
    for element in soup.select(".python h4, .python pre"):
        if element.name == "h4":
            lines = shown[element.text.rpartition("/")[2]] = []
        else:
            lines.append(element.code.text + (f"  # {element.a.text}" if element.a else ""))
    files = Path(port.__file__).parent.glob("*.py")
    assert shown == {path.name: path.read_text("utf-8").splitlines() for path in files}
    assert len(soup.select(".fortran .note")) == len(listing.repairs())


def test_the_first_screen_has_the_abstract_and_the_contents_are_always_in_reach(visit):
    with visit() as page:
        assert page.locator("#figure-opening .panels").bounding_box()["y"] < 650
        page.locator("#MESS0040").scroll_into_view_if_needed()
        assert 0 < page.locator(".back").bounding_box()["y"] < 800
        page.click(".back")
        assert 0 <= page.locator("#contents").bounding_box()["y"] < 100


def test_claims_can_be_filtered_and_are_all_there_without_a_script(visit, audit):
    with visit() as page:
        page.select_option("#label", "misreported")
        shown = page.locator(".claim:visible").evaluate_all("all => all.map(c => c.id.slice(6))")
        assert shown == audit.claims.query("label == 'misreported'")["claim"].tolist()
        page.click("#conclusions a[href='#claim-i1-bayes']")
        assert page.locator("#claim-i1-bayes").is_visible()
    with visit(java_script_enabled=False) as page:
        assert page.locator(".claim:visible").count() == len(audit.claims)
        assert page.locator("#label").is_hidden()


def test_on_a_phone_row_names_and_keys_stay_in_sight(visit):
    with visit(PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
        assert page.eval_on_selector("#table-7c .scroll", "e => (e.scrollLeft = 999, e.scrollLeft)")
        for selector in ("#table-7c tbody th", ".key li", ".panels svg"):
            boxes = page.locator(selector).evaluate_all(
                "all => all.map(e => e.getBoundingClientRect().toJSON())"
            )
            assert boxes and all(box["left"] >= 0 and box["right"] <= PHONE for box in boxes)


SMALLEST_TYPE = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let least = Infinity;
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement, matrix = element.getScreenCTM?.();
    if (!texts.currentNode.data.trim() || !element.checkVisibility()) continue;
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    least = Math.min(least, parseFloat(getComputedStyle(element).fontSize) * scale * 0.75);
  }
  return least;
}"""


def test_on_paper_nothing_is_cut_off_or_under_8_points(visit):
    with visit(PAPER, "print", color_scheme="dark") as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= PAPER
        assert round(page.evaluate(SMALLEST_TYPE), 2) >= 8
        assert page.locator("#contents ol").first.is_visible()
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
        page.add_style_tag(content=".appendix { display: none }")
        assert 7 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 11


# The checker is slow on thousands of like rows, so it gets a few of each kind.
THIN = """() => {
  const like = ".claim, .printed, .corrected, .wide, #data .entry".split(", ");
  for (const kind of like) [...document.querySelectorAll(kind)].slice(1).forEach(e => e.remove());
}"""


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (PHONE, "dark")])
def test_the_accessibility_checker_finds_nothing(visit, width, scheme):
    with visit(width, color_scheme=scheme) as page:
        red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
        assert (int(red) < 50) == (scheme == "dark")
        ink = "e => getComputedStyle(e).fill == getComputedStyle(document.body).color"
        assert page.eval_on_selector(".panels text", ink)
        page.evaluate(THIN)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()


def test_the_manifest_covers_every_source_and_output(written):
    folder = written.index.parent
    manifest = json.loads((folder / "manifest.json").read_bytes())
    on_disk = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES}
    assert manifest["files"] == on_disk
    sources = {
        path.relative_to(ROOT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for package in ("baskin77", "imsl_shims", "legacy", "port")
        for path in (ROOT / package).rglob("[!.]*.*")
        if "__pycache__" not in path.parts and path.name != "py.typed"
    }
    assert manifest["inputs"] == sources
    assert manifest["inputs_digest"] in written.index.read_text("utf-8")
    assert "-O2" in manifest["fortran"]["flags"] and 1977 in manifest["seeds"].values()


def test_each_csv_has_its_columns_explained_and_numbers_that_parse(written, soup, audit):
    for file in FILES[1:]:
        read, name = pd.read_csv(written.index.parent / file), file.removesuffix(".csv")
        assert [term.text for term in soup.find(id=f"data-{name}").select("dt")] == list(read)
        numeric = audit.tables[name].select_dtypes("number")
        pd.testing.assert_frame_equal(read[list(numeric)], numeric, check_dtype=False)


def test_the_readmes_figure_is_the_opening_one_on_its_own_ground(audit):
    def words(svg):
        return re.findall(r">([^<>]*[a-z][^<>]*)</text>", svg)

    stored = (ROOT / "docs" / "ridge.svg").read_text("utf-8")
    assert words(stored) == words(plots.readme_picture(audit)) != []
    assert "fill: #ffffff" in stored and "currentColor" not in stored


def test_a_difference_is_shown_as_text_and_in_the_abstract(written, tmp_path):
    differing = dataclasses.replace(written.comparison, difference="<b>sample 3</b>")
    html = write_report(tmp_path, written.audit, differing, False).index.read_text("utf-8")
    assert "differs from the" in html.split("<nav")[0] and "&lt;b&gt;sample 3" in html
    assert "agree bit for bit" not in html


def test_tables_of_another_program_get_no_verdict_on_ridge(written, bank, tmp_path):
    other = Audit(gather.gather(rounded(bank.programs[-1, 0]), bank, []))
    assert other.reproduces == "no"
    html = write_report(tmp_path, other, written.comparison, False).index.read_text("utf-8")
    assert "do not reproduce" in html and "With the defects corrected" not in html
    assert not undefined(html)


def test_only_a_reports_own_unedited_files_are_replaced(written, audit, tmp_path):
    folder = shutil.copytree(written.index.parent, tmp_path / "report")
    (folder / "notes.txt").write_bytes(b"mine")
    (folder / "claims.csv").write_bytes(b"mine")
    assert "claims.csv: was edited" in refusal("report", "-o", folder)
    assert "is a file" in refusal("report", "-o", folder / "notes.txt" / "inside")
    with pytest.raises(InputError, match="must be a folder"):
        baskin77.report(None)
    assert (folder / "claims.csv").read_bytes() == b"mine"
    again = write_report(folder, audit, written.comparison, True)
    assert (folder / "claims.csv").read_bytes() != (folder / "notes.txt").read_bytes() == b"mine"
    assert again.index.read_bytes() == written.index.read_bytes()
    assert repr(again) == f"<Report: {again.index}>" and "index.html" in again._repr_html_()


@pytest.mark.usefixtures("fortran")
def test_a_tiny_bank_gives_one_cautious_report_with_or_without_a_compiler(tmp_path):
    command = "-m", "baskin77", "report", "--replays", 40, "--seed", 5, "-o"
    for result in (
        python(*command, tmp_path / "live"),
        python(*command, tmp_path / "stored", PATH=tmp_path),
    ):
        assert result.returncode == 0, result.stderr
    live, stored = (
        [(tmp_path / run / file).read_text("utf-8") for file in FILES] for run in ("live", "stored")
    )
    assert live[1:] == stored[1:]
    assert "could not be compiled" in stored[0] and "could not be compiled" not in live[0]
    assert "cannot tell whether the tables reproduce" in live[0] and not undefined(live[0])
