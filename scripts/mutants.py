"""The mutants of a file: each is its source with one small change, by cosmic-ray's operators."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import parso
from cosmic_ray.plugins import get_operator, operator_names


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


def is_python(mutant: Mutant) -> bool:
    """Some operators break the syntax, and catching that would be no credit to the tests."""
    try:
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
