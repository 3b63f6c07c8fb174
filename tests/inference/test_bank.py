"""How the bank is put together, and how it is kept."""

import numpy as np
import pytest
from pytest import approx

from baskin77.engine.options import AS_PROGRAMMED
from baskin77.inference import bank as banks
from baskin77.inference import studies
from baskin77.inference.implied import linearised
from baskin77.inference.prior import leaked_rho2
from baskin77.inference.regression import Regression
from baskin77.study.cells import rounded
from tests.planted import PRINTED

RHO2 = leaked_rho2(PRINTED)


def test_no_study_is_both_learned_from_and_held_out(monkeypatch):
    calls, real = [], studies.tables

    def spy(rng, matrices, nested, programs):
        calls.append((matrices, nested, programs, tables := real(rng, matrices, nested, programs)))
        return tables

    monkeypatch.setattr(studies, "tables", spy)
    bank = banks._build(RHO2, 62, 3, 1, False)
    matrices, nested, programs, tables = zip(*calls, strict=True)
    assert len({each.tobytes() for each in matrices}) == 70
    assert nested == (False, True) * 35 and {p[0] for p in programs} == {AS_PROGRAMMED}
    learned, held_out, others = np.split(np.array([each[0] for each in tables]), [48, 62])
    assert (bank.held_out == rounded(held_out)).all() and (bank.programs["ours"] == others).all()
    assert (bank.programs["entry-at-10"] == [each[-1] for each in tables[62:]]).all()
    assert bank.cells.mean == approx(linearised(learned).mean(axis=0).ravel())
    kinds = {"either": learned, "independent": learned[::2], "nested": learned[1::2]}
    for name, some in kinds.items():
        expected = Regression.learn(rounded(some)[:, :, [1]], linearised(rounded(some)))
        assert bank.forecasts[name].weights == approx(expected.weights)
    monkeypatch.undo()
    assert (banks._build(RHO2, 62, 3, 2, False).long_run.errors == bank.long_run.errors).all()


@pytest.fixture
def builds(monkeypatch, tmp_path):
    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path))
    made = []
    monkeypatch.setattr(banks, "_build", lambda *asked: made.append(asked) or len(made))
    return lambda rho2=RHO2, size=40, seed=1, workers=1: banks.bank_for(
        rho2, size, seed, workers, False
    )


def test_it_is_kept_under_all_that_it_depends_on(builds, tmp_path):
    assert [builds(), builds(workers=2), builds(seed=2), builds(size=41), builds(RHO2 / 2)] == [
        1,
        1,
        2,
        3,
        4,
    ]
    assert [builds(seed=seed) for seed in range(3, 9)][-1] == 10
    assert len(list(tmp_path.glob("bank-*"))) == 6


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-2] + b"\x07."])
def test_a_damaged_one_is_built_again(builds, tmp_path, damage):
    builds()
    (file,) = tmp_path.glob("bank-*")
    file.write_bytes(damage(file.read_bytes()))
    assert [builds(), builds()] == [2, 2]


def test_a_quarter_is_held_out_and_a_few_more_run_under_other_programs(bank):
    assert (bank.size, len(bank.held_out)) == (600, 150)
    assert {len(tables) for tables in bank.programs.values()} == {20}
