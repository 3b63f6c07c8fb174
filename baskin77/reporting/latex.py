"""LaTeX tables for someone else's paper. They need no package, and fit the page of `article`."""

import re
import textwrap
from collections.abc import Iterable

import pandas as pd

ROWS_TO_A_PAGE = 36
_SYMBOLS = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "[": "{[}",  # after a row's end, these two would be read as its options
        "*": "{*}",
        "²": "$^2$",
        "−": "$-$",
        "±": r"$\pm$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "ρ": r"$\rho$",
        "σ": r"$\sigma$",
    }
)
_END = r"\end{tabular}"
_MINUS = re.compile(r"(?<![\w-])-(?=\.?\d)")
_NUMBER = re.compile(r"[-+−(]*\.?\d|-?$")
# TeX measures the table. If it is too wide for the line, it is set again in smaller type.
_FITTED = r"""\def\body{%s}
\setbox0=\hbox{\body}
\ifdim\wd0>\linewidth \setbox0=\hbox{\footnotesize\setlength{\tabcolsep}{4pt}\body}\fi
\ifdim\wd0>\linewidth \setbox0=\hbox{\scriptsize\setlength{\tabcolsep}{2pt}\body}\fi
\centerline{\box0}"""


def latex_table(frame: pd.DataFrame, *, caption: str, notes: Iterable[str] = ()) -> str:
    """A float with one caption, which LaTeX numbers, and with the notes beneath.

    Cells, headings, caption and notes are plain text, and the index is left out. Long headings
    wrap. Up to about 100 characters fit across; rows past a page go on in a further float.
    """
    floats = []
    for start in range(0, max(len(frame), 1), ROWS_TO_A_PAGE):
        lines = [r"\begin{table}[htbp]"]
        if start:
            lines.append(r"\centerline{\tablename~\thetable, continued}")
        else:
            lines.append(rf"\caption{{{_escaped(caption)}}}")
        rows = frame.iloc[start : start + ROWS_TO_A_PAGE].astype(str)
        lines += [r"\smallskip", _FITTED % _tabular(rows)]
        if start + ROWS_TO_A_PAGE >= len(frame):
            lines += [rf"\smallskip{{\footnotesize\raggedright {_escaped(n)}\par}}" for n in notes]
        floats.append("\n".join([*lines, r"\end{table}", ""]))
    return "".join(floats)


def _tabular(rows: pd.DataFrame) -> str:
    sides, headings = "", []
    for name, cells in rows.items():
        side = "r" if all(_NUMBER.match(cell) for cell in cells) else "l"
        sides += side
        headings.append(_heading(str(name), side, width=max([12, *map(len, cells)])))
    body = [[_escaped(cell) for cell in row] for row in rows.to_numpy()]
    head, *lines = (" & ".join(row) + r" \\" for row in (headings, *body))
    rule = r"\hline"
    return "\n".join([rf"\begin{{tabular}}{{{sides}}}", rule, head, rule, *lines, rule, _END])


def _heading(text: str, side: str, width: int) -> str:
    lines = [_escaped(line) for line in textwrap.wrap(text, width, break_long_words=False)]
    if len(lines) < 2:
        return _escaped(text)
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r" \\ ".join(lines) + _END


def _escaped(text: str) -> str:
    return _MINUS.sub("−", " ".join(text.split())).translate(_SYMBOLS)
