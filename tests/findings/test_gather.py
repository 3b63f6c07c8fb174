"""The whole audit of made-up studies."""

import numpy as np
import pandas as pd
import pytest

from baskin77.findings import gather
from baskin77.findings.columns import notes
from baskin77.inference.studies import OTHER_PROGRAMS
from baskin77.reporting.audit import TABLES
from baskin77.study.design import CELLS
from tests.planted import PRINTED, edited, made_up


def labels(found):
    return [row.label for row in found.claims]


def test_a_slip_changes_no_verdict(bank):
    clean = made_up(bank, 3)[1]
    slipped = edited(clean, ("L1", 25, "bayes1", "cost1", 99))
    before, after = (gather.gather(tables, bank, []) for tables in (clean, slipped))
    assert (before.reproduces, after.reproduces, len(after.suspects)) == ("yes", "yes", 1)
    assert labels(before) == labels(after) and before.ridge_verdicts == after.ridge_verdicts
    assert after.corrected == gather.corrected_cells(slipped, bank, reading=0)
    assert after.edited_cells == (slipped != PRINTED).sum()
    blamed = {row.defect for row in after.claims}
    assert "ridge-raw-scale" in blamed and "no-intercept-error" not in blamed
    for name, row in TABLES.items():
        assert list(notes(row)) == list(row._fields) and row.__doc__
        assert bool(getattr(after, name)) == (name not in ("listing", "patterns")), name
    assert {row.claim for row in after.claim_readings} == {
        row.claim for row in after.claim_figures if not np.isnan(row.stated)
    }


def test_a_cell_mistyped_as_zero_is_no_base_for_a_percentage(bank):
    clean = made_up(bank, 3)[1]
    slipped = edited(clean, ("L1", 25, "forward", "i1", 0))
    assert labels(gather.gather(slipped, bank, [])) == labels(gather.gather(clean, bank, []))


def test_nothing_is_inferred_from_another_programs_tables(bank):
    found = gather.gather(made_up(bank, 3, OTHER_PROGRAMS["ridge-raw-scale"])[1], bank, [])
    assert found.reproduces == "no" and {row.verdict for row in found.ridge_verdicts} == {
        "undecided"
    }
    assert [row.name for row in found.defects if row.tables == "disfavoured"] == ["ridge-raw-scale"]
    assert pd.DataFrame(found.corrected)["corrected"].isna().all()


@pytest.mark.parametrize("shift", [-0.2, 0.01])
def test_a_row_that_is_off_together_is_another_program_and_no_slips(bank, shift):
    tables = made_up(bank, 3)[1]
    tables[:, 2, CELLS.index(("ridge", "i1"))] += shift
    found = gather.gather(tables, bank, [])
    assert found.reproduces == "no" and found.suspects == []
    assert ("ridge", "9c", 15) in [row[:3] for row in found.patterns]
    assert pd.DataFrame(found.cells)["slip_probability"].isna().all()


def test_tables_that_disfavour_a_defect_are_not_said_to_reproduce(bank):
    found = gather.gather(made_up(bank, 3, OTHER_PROGRAMS["ridge-uncentred"])[1], bank, [])
    assert found.reproduces != "yes"
