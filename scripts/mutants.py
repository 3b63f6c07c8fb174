"""The mutants of a file: each is its source with one small change, by cosmic-ray's operators."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import parso
from cosmic_ray.plugins import get_operator, operator_names

OPPOSITES = (
    "above/below ahead/behind best/worst better/worse favour/reject helps/hurts higher/lower "
    "holds/fails larger/smaller largest/smallest leads/trails more/less near/far raises/lowers "
    "rises/falls wins/loses yes/no best/beaten kindest/harshest probable/possible goes/stays "
    "gains/costs matches/differs large/small"
)


class Mutant(NamedTuple):
    path: Path
    line: int
    text: str  # that line, as changed
    source: str


def mutants(path: Path, decorators: bool) -> Iterator[Mutant]:
    """Annotations are left alone. `decorators` says whether each may be removed."""
    kinds = [get_operator(name) for name in sorted(operator_names())]
    operators = [
        kind()
        for kind in kinds
        if not kind.arguments() and (decorators or kind.__name__ != "RemoveDecorator")
    ]
    source = path.read_text(encoding="utf-8")
    starts = [0]
    for line in source.split("\n"):
        starts.append(starts[-1] + len(line) + 1)
    for node in _nodes(parso.parse(source)):
        start = (end := starts[node.end_pos[0] - 1] + node.end_pos[1]) - len(node.get_code())
        for operator in operators:
            for index, ((number, _), _) in enumerate(operator.mutation_positions(node)):
                changed = operator.mutate(_copy(node), index)
                if changed is None:  # a decorator, with the blank lines before it
                    text, shown = (
                        source[:start] + source[end:],
                        f"without {node.get_code().strip()}",
                    )
                else:
                    text = source[:start] + changed.get_code() + source[end:]
                    shown = text.split("\n")[number - 1].strip()
                yield Mutant(path, number, shown, text)


def swaps(path: Path) -> Iterator[Mutant]:
    """For each pair of opposite words, the file with the two exchanged in all that users read."""
    source = path.read_text(encoding="utf-8")
    for pair in OPPOSITES.split():
        first, second = pair.split("/")
        other = {first: second, second: first}
        other |= {word.capitalize(): opposite.capitalize() for word, opposite in other.items()}
        words = re.compile(rf"(?<![\w.-])({'|'.join(other)})(?![\w-])")
        text = source
        for start, end in reversed(_prose(path, source)):
            swapped = "".join(other.get(part, part) for part in words.split(text[start:end]))
            text = text[:start] + swapped + text[end:]
        if text != source:
            yield Mutant(path, 1, pair, text)


def _prose(path: Path, source: str) -> list[tuple[int, int]]:
    """Where a template has text, or Python has a string that is no docstring."""
    if path.suffix != ".py":
        outside_comments = re.finditer(r"\{#.*?#\}|((?:(?!\{#).)+)", source, re.DOTALL)
        return [match.span(1) for match in outside_comments if match[1]]
    strings = re.finditer(r'""".*?"""|#[^\n]*|("[^"\n]*")', source, re.DOTALL)
    return [match.span(1) for match in strings if match[1]]


def is_python(mutant: Mutant) -> bool:
    """Some operators break the syntax, and catching that would be no credit to the tests."""
    try:
        if mutant.path.suffix == ".py":
            ast.parse(mutant.source)
    except SyntaxError:
        return False
    return True


def _nodes(node: Any) -> Iterator[Any]:
    yield node
    children = getattr(node, "children", [])
    for before, child in zip([None, *children], children, strict=False):
        annotation = before == "->" or (before == ":" and node.type in {"tfpdef", "annassign"})
        if not annotation:
            yield from _nodes(child)


def _copy(node: Any) -> Any:
    """The operators change a node in place."""
    copy = object.__new__(type(node))
    for kind in type(node).__mro__:
        for slot in getattr(kind, "__slots__", ()):
            setattr(copy, slot, getattr(node, slot))
    if hasattr(node, "children"):
        copy.children = [_copy(child) for child in node.children]
    return copy
