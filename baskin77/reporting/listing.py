"""The Fortran beside the port, statement by statement, with the two ledgers attached."""

from collections import defaultdict
from typing import Any

from baskin77.programs.pairing import port_lines
from legacy import listing


def side_by_side() -> list[dict[str, Any]]:
    python, repairs, defects = defaultdict(list), defaultdict(list), defaultdict(list)
    for line in port_lines():
        python[line.number].append(line.code)
    for repair in listing.repairs():
        repairs[repair["statement"]].append(repair)
    for defect in listing.defects():
        for number in defect["statements"].split():
            defects[number].append(defect["name"])
    return [
        {
            "number": statement.number,
            "comments": "\n".join(statement.comments),
            "fortran": statement.text,
            "python": "\n".join(python[statement.number]),
            "repairs": repairs[statement.number],
            "defects": defects[statement.number],
        }
        for statement in listing.statements()
    ]
