"""The listing, its ledgers, and the port's claim to follow it line for line."""

import re
from pathlib import Path

import port
from baskin77.study.design import DEFECTS
from baskin77.study.pages import SECTIONS
from legacy import listing
from tests import test_defects
from tests.helpers import ROOT
from tests.pairing import port_lines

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


def tokens(code):
    """Names, numbers and operators, without what the two languages spell differently."""
    code = re.sub(r"(\w*\((?:[^()]|\([^()]*\))*\)|\w+)\*\*2", r"\1*\1", code.lower())
    code = re.sub(r"\b(s|best|np)\.|\b(real|int)(?=\()|\b_|_\b", "", code).replace("//", "/")
    found = re.findall(r"[a-z]\w*|[\d.]+|[^\s()\[\]:]", code)
    return [token if token[0] not in ".0123456789" else float(token) for token in found]


def test_assignments_and_loops_have_the_same_names_numbers_and_operators():
    checked = 0
    for statement, line in zip(EXECUTABLE, port_lines(), strict=True):
        expected = statement.text[6:]
        if loop := re.fullmatch(r"DO \d+ (\w+)=(\w+),(\w+)", expected):
            index, first, last = loop.groups()
            stop = int(last) + 1 if last.isdigit() else f"{last} + 1"
            expected = f"for {index} in range({first}, {stop})"
        elif not re.match(r"(?!IF|CALL|READ|WRITE).*=", expected):
            continue
        assert tokens(line.code) == tokens(expected), line
        checked += 1
    assert checked > 300


def test_arrays_have_the_dimensions_of_the_listing():
    declarations = "".join(s.text for s in STATEMENTS[:12] if "DIMENSION" in s.text)
    declared = dict(re.findall(r"(\w+)\((.*?)\)", declarations.lower().replace("nrows", "nr")))
    source = "".join(path.read_text("utf-8") for path in Path(port.__file__).parent.glob("*.py"))
    made = re.findall(r"^ +([\w, ]+) = ((?:vector|integers|matrix)\(.*)", source, re.M)
    for names, calls in made:
        for name, size in zip(names.split(", "), re.findall(r"\w\((.*?)\)", calls), strict=True):
            assert size.replace(" ", "") == declared.get(name, size), name
    assert len(made) > 10


def test_the_repair_ledger_is_complete_in_form():
    repairs = listing.repairs()
    assert {r["statement"] for r in repairs} <= NUMBERS
    assert {r["kind"] for r in repairs} == {"scan damage", "lost line", "hosting"}
    assert {r["confidence"] for r in repairs} <= {"certain", "high", "medium", "low"}
    for repair in repairs:
        blank = [column for column, text in repair.items() if not text]
        assert blank == (["page"] if repair["statement"].startswith("HOST") else [])
    hosting = {r["statement"] for r in repairs if r["kind"] == "hosting"}
    assert {number for number in NUMBERS if number.startswith("HOST")} <= hosting


def test_every_defect_is_marked_in_both_programs_and_has_a_test():
    defects = listing.defects()
    assert tuple(d["name"] for d in defects if d["switch"] == "yes") == DEFECTS
    assert {number for d in defects for number in d["statements"].split()} <= NUMBERS
    for folder, pattern in (("legacy/appendix_e", "*.f"), ("port", "*.py")):
        text = "".join(path.read_text("utf-8") for path in (ROOT / folder).glob(pattern))
        assert set(re.findall(r"Defect ([\w-]+):", text)) == {d["name"] for d in defects}
    for defect in defects:
        assert hasattr(test_defects, "test_" + defect["name"].replace("-", "_"))


def test_every_defect_has_a_kind_and_the_pages_of_a_section():
    kinds = {"against his text", "as his text, but unsound", "design or hygiene"}
    assert {d["kind"] for d in listing.defects()} == kinds
    assert {d["page"] for d in listing.defects()} <= set(SECTIONS.values())


def test_each_other_reading_is_one_edit_at_a_repaired_or_defective_statement():
    noted = {r["statement"] for r in listing.repairs()}
    noted |= {number for d in listing.defects() for number in d["statements"].split()}
    for reading in listing.alternatives():
        assert reading["statement"] in noted
        assert (ROOT / "legacy" / reading["file"]).read_text("ascii").count(reading["old"]) == 1


def test_imports_go_one_way():
    """All that the programs take from baskin77 is its caches of compiled code."""
    barred = {
        "legacy": r"baskin77(?!\.(cache|output) )|port|imsl_shims",
        "port": "baskin77|legacy",
        "imsl_shims": r"baskin77(?!\.jit )|legacy|port",
    }
    for package, others in barred.items():
        for path in (ROOT / package).glob("*.py"):
            assert not re.search(
                rf"^\s*(from|import) ({others})\b", path.read_text("utf-8"), re.M
            ), path
