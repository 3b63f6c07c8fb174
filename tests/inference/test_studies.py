"""The runs behind the bank, against the engine's public functions."""

import numpy as np
from pytest import approx

import baskin77
from baskin77.engine.draws import Stream, generator
from baskin77.engine.options import AS_PROGRAMMED
from baskin77.inference import studies
from baskin77.inference.long_run import scores_of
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
    found = scores_of(studies.long_run(generator(5, Stream.SIMULATION, 25, 10, 0), MATRICES, 48))
    for fit, options in {
        "bayes2 as programmed": {"defects": "all", "method": "bayes2"},
        "any/least-squares": MEANT,
        "one/ridge": MEANT | {"ridge_threshold_at": "one", "ridge_k_weights": "ridge"},
        "forward n-2": MEANT | {"method": "forward", "forward_df": "n-2"},
        "no dropping": MEANT | {"ridge_threshold": 0, "ridge_sign_rule": False},
        "sign rule only": MEANT | {"ridge_threshold": 0},
        "lasso": MEANT | {"method": "lasso"},
        "raw trace": MEANT | {"ridge_trace_scale": "raw"},
    }.items():
        run = baskin77.simulate(list(MATRICES), n=25, samples=48, seed=5, **options)
        values = np.transpose([found(fit, metric)[:, 0] for metric in METRICS])
        assert values == approx(run.values[:, 0], rel=1e-5)
