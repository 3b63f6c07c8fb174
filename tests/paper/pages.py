"""Plants findings, and reads the page that they give."""

import dataclasses
import functools
import html
import re
from collections import Counter
from unittest import mock

import jinja2

from baskin77.programs.diff import Comparison
from baskin77.reporting.paper import page

AGREEMENT = Comparison("live Fortran", {"flags": "-O2"}, 3, 12_345, 99, None)
DISAGREEMENT = dataclasses.replace(AGREEMENT, difference="<b>sample 3</b>")
ABOUT = {"date": "2031-02-03", "versions": {"baskin77": "9.8"}, "inputs_digest": "abc123"}
LONG = "claims", "defects", "evidence", "tables", "listing"


def plant(table, where=None, **values):
    """A change to findings: these values, in each row of the table that has those in `where`."""

    def matches(row):
        return all(getattr(row, column) == value for column, value in (where or {}).items())

    def change(found):
        old = getattr(found, table)
        assert any(map(matches, old)), (table, where)
        new = [row._replace(**values) if matches(row) else row for row in old]
        return found._replace(**{table: new})

    return change


def set_to(**values):
    return lambda found: found._replace(**values)


def both(*changes):
    return lambda found: functools.reduce(lambda done, change: change(done), changes, found)


def source(found, *appendices, comparison=AGREEMENT):
    """The page with only these appendices, since they are most of the work."""
    with mock.patch.object(page, "_templates", functools.partial(_templates, appendices)):
        return page.render(found, comparison, ABOUT)


def text(found, *appendices, comparison=AGREEMENT):
    return words(source(found, *appendices, comparison=comparison))


def words(markup):
    """With a bar after each cell of a table."""
    markup = re.sub(r"</t[dh]>", " | ", re.sub(r"<style>.*?</style>", "", markup, flags=re.S))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def read(report, name="index.html"):
    return (report.index.parent / name).read_text("utf-8")


def faults(folder):
    """Links that lead nowhere, names used twice, and values that were never filled in."""
    page = (folder / "index.html").read_text("utf-8")
    ids = ["#" + name for name in re.findall(r'\bid="(.*?)"', page)]
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
    broken = set(re.findall(r'\b(?:href|src)="(.*?)"', page)) - {*ids, *files, "data:,"}
    text = words(page.partition('<section id="listing"')[0])
    repeated = Counter(ids) - Counter(set(ids))
    return [*broken, *repeated, *re.findall(r"\b(?:nan|None|inf)\b|[{}`]|docs/", text)]


@functools.cache
def _templates(appendices, whole=page._templates):
    blank = {f"appendix/{name}.html": "" for name in LONG if name not in appendices}
    loader = jinja2.ChoiceLoader([jinja2.DictLoader(blank), whole().loader])
    return whole().overlay(loader=loader)
