"""The runs behind the bank, against the engine's public functions."""

import numpy as np
from pytest import approx

import baskin77
from baskin77.engine.draws import Stream, generator
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.plan import Populations
from baskin77.inference import studies
from baskin77.inputs.populations import study_deck
from baskin77.study.design import DEFECTS, METRICS

MATRICES = np.array([population.matrix for population in study_deck()[12:]])
MEANT = {"defects": "no-intercept-error", "method": "ridge"}


def test_tables_are_a_replay():
    programs = [AS_PROGRAMMED, *studies.OTHER_PROGRAMS.values()]
    for nested in (False, True):
        found = studies.tables(generator(5, Stream.REPLAY, 0), MATRICES, nested, programs)
        asked = {
            0: {"defects": "all"},
            1: {"defects": DEFECTS[1:]},
            -1: {"defects": "all", "entry": 0.1},
        }
        for at, options in asked.items():
            replay = baskin77.replay(list(MATRICES), seed=5, nested=nested, **options)
            assert found[at] == approx(replay.table_cells[0])


def test_each_fit_is_what_its_name_says():
    found = studies.invert_i2(
        studies.long_run(generator(5, Stream.SIMULATION, 25, 10, 0), MATRICES, 48)
    )
    assert found.shape == (3, 4, 20, 9)
    for fit, options in {
        "bayes2 as programmed": {"defects": "all", "method": "bayes2"},
        "any/least-squares": MEANT,
        "one/ridge": MEANT | {"ridge_threshold_at": "one", "ridge_k_weights": "ridge"},
        "forward n-2": MEANT | {"method": "forward", "forward_df": "n-2"},
        "no dropping": MEANT | {"ridge_threshold": 0, "ridge_sign_rule": False},
        "raw trace": MEANT | {"ridge_trace_scale": "raw"},
    }.items():
        run = baskin77.simulate(list(MATRICES), n=25, samples=48, seed=5, **options)
        assert found[:, 0, list(studies.FITS).index(fit), :7] == approx(run.values[:, 0], rel=1e-5)


def test_suppressors_change_and_nothing_else():
    before, after = (
        Populations.of(MATRICES),
        Populations.of(studies.with_suppressors(MATRICES, 0.5)),
    )
    assert after.rho2 == approx(before.rho2)
    assert (after.correlations[:, :10, :10] == MATRICES[:, :10, :10]).all()
    ratios = after.weights / before.weights / np.where(before.weights < 0, 0.5, 1)
    assert ratios.std(axis=1) == approx([0] * 3, abs=1e-9) and (before.weights < 0).any()


def test_only_i2_is_inverted():
    means = np.full((2, len(METRICS)), 4.0)
    assert studies.invert_i2(means)[1].tolist() == [0.25 if m == "i2" else 4 for m in METRICS]
