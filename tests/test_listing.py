"""The listing, its ledgers, and the port's claim to follow it line for line."""

import re

from baskin77.programs.pairing import port_lines
from baskin77.study import DEFECTS
from legacy import listing
from tests import test_defects
from tests.helpers import ROOT

STATEMENTS = listing.statements()
NUMBERS = {statement.number for statement in STATEMENTS}
DECLARATION = re.compile(r"(DIMENSION|DOUBLE PRECISION|REAL |FORMAT|SUBROUTINE|END$)")
EXECUTABLE = [
    s for s in STATEMENTS if not s.number.startswith("HOST") and not DECLARATION.match(s.text[6:])
]


def test_each_unit_is_numbered_to_its_printed_length():
    lengths = {"MAIN": 352, "SEMI": 13, "GAUS": 9, "MESS": 43}
    expected = [f"{unit}{i + 1:04d}" for unit, length in lengths.items() for i in range(length)]
    assert [s.number for s in STATEMENTS if not s.number.startswith("HOST")] == expected


def test_every_executable_statement_has_its_counterpart_in_order():
    assert [line.number for line in port_lines()] == [s.number for s in EXECUTABLE]


def test_counterparts_assign_the_same_variable_from_the_same_names():
    def names(code):
        words = re.findall(r"(?<![\d.])[a-z][a-z0-9]*", re.sub(r"\b(s|best|np)\.", "", code))
        return list(dict.fromkeys(word for word in words if word not in {"real", "int"}))

    checked = 0
    for statement, line in zip(EXECUTABLE, port_lines(), strict=True):
        if re.match(r"(?!DO |IF|CALL|READ|WRITE).*=", statement.text[6:]):
            assert names(line.code) == names(statement.text[6:].lower()), line
            checked += 1
    assert checked > 250


def test_the_repair_ledger_is_complete_in_form():
    repairs = listing.repairs()
    assert {r["statement"] for r in repairs} <= NUMBERS
    assert {r["kind"] for r in repairs} == {"scan damage", "lost line", "hosting"}
    assert {r["confidence"] for r in repairs} <= {"certain", "high", "medium", "low"}
    assert all(all(repair.values()) for repair in repairs)
    hosting = {r["statement"] for r in repairs if r["kind"] == "hosting"}
    assert {number for number in NUMBERS if number.startswith("HOST")} <= hosting


def test_every_defect_is_marked_in_both_programs_and_has_a_test():
    defects = listing.defects()
    assert tuple(d["name"] for d in defects if d["switch"] == "yes") == DEFECTS
    assert {number for d in defects for number in d["statements"].split()} <= NUMBERS
    for folder, pattern in (("legacy/appendix_e", "*.f"), ("port", "*.py")):
        text = "".join(path.read_text() for path in (ROOT / folder).glob(pattern))
        assert set(re.findall(r"Defect ([\w-]+):", text)) == {d["name"] for d in defects}
    for defect in defects:
        assert hasattr(test_defects, "test_" + defect["name"].replace("-", "_"))


def test_imports_go_one_way():
    barred = {
        "legacy": "baskin77|port|imsl_shims",
        "port": "baskin77|legacy",
        "imsl_shims": "baskin77|legacy|port",
    }
    for package, others in barred.items():
        for path in (ROOT / package).glob("*.py"):
            assert not re.search(rf"^\s*(from|import) ({others})\b", path.read_text(), re.M), path
