"""How the bank is put together, and how it is kept."""

import numpy as np
import pytest
from pytest import approx

from baskin77.engine.draws import Stream, generator
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.inference import bank as banks
from baskin77.inference import studies
from baskin77.inference.implied import linearised
from baskin77.inference.prior import draw_studies, leaked_rho2
from baskin77.inference.regression import Regression
from baskin77.study.cells import rounded
from tests.planted import PRINTED

RHO2 = leaked_rho2(PRINTED)


def test_studies_are_held_out_learned_from_and_varied_as_described(monkeypatch):
    seen = {"tables": [], "long_run": []}
    for name, calls in seen.items():
        real = getattr(studies, name)

        def spy(rng, *rest, real=real, calls=calls):
            calls.append((*rest, result := real(rng, *rest)))
            return result.copy()

        monkeypatch.setattr(studies, name, spy)
    bank = banks._build(RHO2, 62, 3, 1, False)
    matrices, nested, programs, tables = zip(*seen["tables"], strict=True)
    assert (matrices[20] == draw_studies(generator(3, Stream.BANK, 20), RHO2, 20)[0]).all()
    assert nested == (False, True) * 31 and {p[0] for p in programs} == {AS_PROGRAMMED}
    ours = np.array([each[0] for each in tables])
    assert (bank.held_out == rounded(ours[:10])).all() and bank[:2] == (62, 3)
    assert (bank.programs == np.array(tables[:8]).swapaxes(0, 1)).all()
    assert bank.cells.mean == approx(linearised(ours[10:]).mean(axis=0).ravel())
    for name, some in {
        "either": ours[10:],
        "independent": ours[10::2],
        "nested": ours[11::2],
    }.items():
        expected = Regression.learn(rounded(some)[:, :, [1]], linearised(rounded(some)))
        assert bank.forecasts[name].weights == approx(expected.weights)

    used, samples, means = zip(*seen["long_run"], strict=True)
    assert samples == (96,) * 20 + (32,) * (52 + 50) and bank.long_run.errors.shape[2] == 21
    targets = [*means[20:62], *means[62::6]]
    assert bank.long_run.regression.mean == approx(np.mean(targets, axis=0), rel=1e-5)
    assert used[-1] == approx(studies.with_suppressors(matrices[-1], 2))
    assert bank.suppressors[4, :, :, 9] == approx(
        studies.invert_i2(means[-1]).transpose(2, 3, 0, 1)
    )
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


def test_a_sixth_is_held_out_and_a_fifth_of_those_also_run_under_other_programs(bank):
    assert (bank.size, len(bank.held_out)) == (600, 100)
    assert bank.programs.shape[:2] == (1 + len(studies.OTHER_PROGRAMS), 20)
