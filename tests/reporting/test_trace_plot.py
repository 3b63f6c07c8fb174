"""The picture of a planted ridge trace."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from pytest import approx

from baskin77.reporting.trace_plot import trace_picture

TRACE = pd.DataFrame({"a": [1, 0, 0.5], "b": [0, 0, 0.5], "$c$" * 20: [-1, 0, -0.5]}, [0, 0.5, 1])


@pytest.fixture
def drawn(monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda self, *_, **__: figures.append(self))

    def draw(trace, dropped):
        trace_picture(trace, dropped, "png")
        return figures[-1].axes[0]

    return draw


def test_dropped_curves_are_dashed(drawn):
    axes = drawn(TRACE, ["b"])
    zero, *curves = axes.lines[:4]
    assert list(zero.get_ydata()) == [0, 0] and axes.get_xlim() == (0, 1)
    assert {c.get_ydata()[0]: c.get_linestyle() for c in curves} == {1: "-", 0: "--", -1: "-"}
    assert [c.get_color() for c in curves] == ["C2", "C0", "C1"]
    assert axes.get_title() == "Ridge trace (dashed: dropped)"
    assert drawn(TRACE, []).get_title() == "Ridge trace"


def test_names_stand_apart_beside_the_ends_of_their_curves(drawn):
    axes = drawn(TRACE, [])
    x, heights = np.transpose([text.get_position() for text in axes.texts])
    assert (x > 1).all() and heights.mean() == approx(0.5 / 3)
    assert heights[2] - heights[1] == approx(np.ptp(axes.get_ylim()) / 24)
    assert [len(text.get_text()) for text in axes.texts] == [40, 1, 1]
    assert not any(text.get_parse_math() for text in axes.texts)
    leaders = axes.lines[4:]
    assert [line.get_ydata()[1] for line in leaders] == approx(heights)
    assert all(line.get_xdata()[0] == 1 < line.get_xdata()[1] < x[0] for line in leaders)
    assert not any(line.get_clip_on() for line in leaders)


def test_the_picture_grows_with_the_predictors(drawn):
    wide = pd.DataFrame(np.eye(2, 40)).rename(columns=str)
    assert [drawn(t, []).figure.get_size_inches().tolist() for t in (TRACE, wide)] == [
        [7, 4.5],
        [7, 6],
    ]
