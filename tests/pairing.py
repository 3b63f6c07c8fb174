"""Finds the port's counterpart of each Fortran statement, from its trailing comment."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import port

_NUMBER = re.compile(r"  # ((?:MAIN|SEMI|GAUS|MESS)\d{4})$")
_UNITS = ("main", "semi", "gauss", "mess")


class Line(NamedTuple):
    number: str
    code: str
    file: str


def port_lines() -> list[Line]:
    """The numbered lines in reading order, with each section of MAIN read where it is called."""
    functions = {}
    for path in Path(port.__file__).parent.glob("*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef):
                functions[node.name] = node, source.splitlines(), path.name

    def read(name: str) -> Iterator[Line]:
        function, lines, file = functions[name]
        nodes = [node for node in ast.walk(function) if isinstance(node, ast.stmt)]
        for node in sorted(nodes, key=lambda node: node.lineno):
            last = node.lineno if hasattr(node, "body") else node.end_lineno
            text = lines[node.lineno - 1 : last]
            if number := _NUMBER.search(text[0]):
                text[0] = text[0][: number.start()]
                yield Line(number[1], "\n".join(line[4:] for line in text), file)
            elif isinstance(call := getattr(node, "value", None), ast.Call):
                callee = ast.unparse(call.func)
                if callee in functions:
                    yield from read(callee)

    return [line for unit in _UNITS for line in read(unit)]
