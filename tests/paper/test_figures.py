"""Each figure plots the findings, and its file and CSV are what the page shows."""

import io
import math
from xml.etree import ElementTree

import pandas as pd
import pytest
from pytest import approx

from baskin77.reporting.paper.drawing import Figure, Series, round_ticks
from baskin77.reporting.paper.figures import figures
from baskin77.reporting.paper.page import figure_file
from tests.paper.pages import both, plant, words


def small(**options):
    data = pd.read_csv(
        io.StringIO("panel,series,x,y,low,high\nA,a,10,1\nA,a,1000,-1\nB,b,10,,0,.5\nB,b,100,,-1,2")
    )
    series = {"a": Series("dashes", "ink", "square"), "b": Series("band", "accent")}
    return Figure("Title", data, series, "Across", "Up", x_ticks=(10, 100), **options)


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (0, 6, [0, 1, 2, 3, 4, 5, 6]),
        (0, 6.1, [0, 2, 4, 6, 8]),
        (0, 13, [0, 5, 10, 15]),
        (0, 55, [0, 10, 20, 30, 40, 50, 60]),
        (-0.12, 0.09, [-0.15, -0.1, -0.05, 0, 0.05, 0.1]),
        (0, 0, [0, 1]),
    ],
)
def test_ticks_are_round_and_take_in_the_data(low, high, ticks):
    assert round_ticks(low, high) == approx(ticks)


def test_larger_values_lie_further_up_and_further_right():
    figure = small()
    assert [figure.down(y) for y in (-1, 0, 0.5, 2)] == [206, 151.3, 124, 42]
    assert [figure.across(x) for x in (10, 100, 505, 1000)] == [68, 90.7, 193, 318]
    assert [small(log_x=True).across(x) for x in (10, 100, 1000)] == [68, 193, 318]


@pytest.mark.parametrize("heights", [[5, 6], [-6, -5]])
def test_the_vertical_axis_always_shows_zero(heights):
    data = pd.DataFrame({"panel": "A", "series": "a", "x": [1, 2], "y": heights})
    assert Figure("", data, {}, "", "", (1, 2)).y_ticks == list(
        range(min(0, *heights), max(0, *heights) + 1)
    )


def test_a_saved_figure_is_a_whole_picture_of_its_rows():
    svg = figure_file(small(log_x=True, subtitles={"A": "Gloss"}))
    root = ElementTree.fromstring(svg)
    assert (root.tag, root.get("viewBox")) == ("{http://www.w3.org/2000/svg}svg", "0 0 700 346")
    shown = words(svg)
    assert shown.startswith("Title Title A Gloss Across Up 10 100 −1 −.5 0 .5 1 1.5 2 B Across")
    assert shown.endswith("a b")
    assert 'stroke-dasharray="5 4" points="68.0,96.7 318.0,206.0 "' in svg
    assert 'points="68.0,124.0 193.0,42.0 193.0,206.0 68.0,151.3 "' in svg
    assert '<path d="M68.0 96.7m-3.2-3.2h6.4' in svg


def test_the_opening_figure_plots_the_lead_on_the_closest_rival(found):
    closest = {"rival": "every rival", "metric": "i2", "n": 50}
    values = {"printed": 1, "readings_low": 2, "readings_high": 3, "outer_low": 4, "outer_high": 5}
    figure = figures(plant("ridge_leads", closest, **values)(found))["lead"]
    data = figure.data.query("panel == 'Error validity' and x == 50").fillna(0)
    assert data[["series", "y", "low", "high"]].values.tolist() == [
        ["In his tables", 1, 0, 0],
        ["With the defects corrected", 0, 2, 3],
        ["95% limits of the corrected lead", 0, 4, 5],
    ]
    assert len(figure.data) == 18 and figure.across(50) == 193
    assert figure.subtitles["Error validity"] == "Are the errors of prediction small?"


def test_the_second_figure_counts_the_misses_beside_a_normal_curve(found):
    change = both(
        plant("cells", z=0.26, expected_z=-0.74),
        plant("cells", {"table": "5a"}, z=40, expected_z=-40),
    )
    figure = figures(change(found))["cells"]
    seen = figure.data.query("series == 'Cells that miss by this much' and y > 0")
    assert seen[["panel", "x", "y"]].values.tolist() == [
        ["Predicted from all the other cells", 0.5, 1110],
        ["Predicted from all the other cells", 4, 60],
        ["Predicted from N = 50 alone", -4, 60],
        ["Predicted from N = 50 alone", -0.5, 720],
    ]
    middle = figure.data.query("series == 'Expected by chance' and x == 0")["y"]
    share = math.erf(0.25 / math.sqrt(2))
    assert middle.tolist() == approx([1170 * share, 780 * share])
    assert figure.title == "How far the printed cells lie from our predictions"
    assert "cells −4 −2 0 2 4 0" in words(figure_file(figure))


def test_the_third_figure_plots_each_margin_against_its_signal(found):
    where = {"population": "L3", "metric": "i1", "n": 50}
    figure = figures(plant("ridge_populations", where, signal=77, lead=0.5)(found))["signal"]
    assert ["Weight validity", "N = 50", 77, 0.5, "L3"] in figure.data.values.tolist()
    assert len(figure.data) == 90 and set(figure.data["series"]) == set(figure.series)
    assert figure.log_x and "margin 10 100 1000 10000 " in words(figure_file(figure))
