"""Turns a matplotlib figure into SVG that takes its colours and its type size from the page."""

import io
import re

import matplotlib as mpl
from matplotlib.figure import Figure

# The accent marks what is corrected, and nothing else. Shapes tell every series apart without it.
INK, GREY, ACCENT, PAPER = "#111111", "#707070", "#c2410c", "#fffffe"
THEMED = {INK: "currentColor", GREY: "var(--grey)", ACCENT: "var(--accent)", PAPER: "var(--paper)"}
EM = 9  # points; all type in a figure has this size
STYLE = {
    **dict.fromkeys(["font.size", "axes.titlesize"], EM),
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.6),
    **dict.fromkeys(["xtick.major.size", "ytick.major.size", "xtick.major.pad"], 2.5),
    "ytick.major.pad": 2,
    "axes.edgecolor": INK,
    "axes.facecolor": "none",
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titley": 1,
    "figure.facecolor": "none",
    "font.sans-serif": ["DejaVu Sans"],  # only to measure by: it comes with matplotlib
    "lines.linewidth": 1.1,
    "lines.markersize": 4.5,
    "lines.markeredgewidth": 0.9,
    "path.simplify": False,
    "svg.fonttype": "none",
}


def standalone(figure: Figure, name: str) -> str:
    """The same numbers give the same text, and another `name` gives other ids."""
    with mpl.rc_context({"svg.hashsalt": name}):
        blank = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(file := io.StringIO(), format="svg", metadata=blank)
    text = file.getvalue().replace("'DejaVu Sans'", "Helvetica, Arial")
    text = re.sub(r'<g id="[^"]*"', "<g", text[text.index("<svg") :])
    return re.sub(r"\s+", " ", re.sub(r"(?<=\d\.\d\d)\d{3,}", "", text)).strip() + "\n"


def inline(figure: Figure, name: str) -> str:
    text = re.sub(r"<style.*?</style>", "", standalone(figure, name))
    for colour, themed in THEMED.items():
        text = text.replace(colour, themed)
    return re.sub(r'^<svg.*?(viewBox="[^"]*").*?>', r"<svg \1>", text)
