"""Tries the method where the truth is known: make up a study, fit N = 50, predict the rest."""

import numpy as np

from baskin77.arrays import Matrix
from baskin77.engine.draws import generator
from baskin77.engine.options import AS_PROGRAMMED, Options
from baskin77.engine.replay import replay_variants
from baskin77.engine.workers import in_order
from baskin77.inference.compare import FITTED, UNFITTED, Yardstick, measures
from baskin77.inference.fit import fit
from baskin77.inference.model import Model
from baskin77.inference.prior import predictor_matrices
from baskin77.study.bands import BANDS, VALIDITY_BANDS, mean_correlation
from baskin77.study.cells import rounded
from baskin77.study.design import CELLS, FITTED_N, METHODS, POPULATIONS, PREDICTORS, SIZES
from baskin77.study.population import Population, with_criterion

REPLAYS = 200


def made_up_study(key: tuple[int, ...], options: Options) -> tuple[list[Population], Matrix]:
    """Populations and their rounded tables. Validities are uniform, unlike the fit's prior."""
    rng = generator(*key)
    matrices, populations = predictor_matrices(rng), []
    for name in POPULATIONS:
        centres = np.array([mean_correlation(level) for level in VALIDITY_BANDS[name]])
        limits = np.array([BANDS[level] for level in VALIDITY_BANDS[name]]).T
        while True:
            reach, order = rng.uniform(0.06, 0.16), rng.permutation(PREDICTORS)
            validities = rng.uniform(*np.clip([centres - reach, centres + reach], *limits))
            population = with_criterion(name, matrices[name[0]], validities[order].round(2))
            if population.rho2 < 0.99:
                populations.append(population)
                break
    return populations, rounded(replay_variants(populations, [options], 1, key)[0].table_cells[0])


def trial(key: tuple[int, ...]) -> dict[str, float]:
    truth, tables = made_up_study((*key, 0), AS_PROGRAMMED)
    found = fit(POPULATIONS, [FITTED_N], tables[:, FITTED], (*key, 1)).populations
    result: dict[str, float] = {}
    for label, populations in (("", found), ("truth_", truth)):
        replays = replay_variants(populations, [AS_PROGRAMMED], REPLAYS, (*key, 2))[0]
        z = Yardstick.of(replays.table_cells).z(tables)[:, UNFITTED].ravel()
        result |= {label + name: float(value) for name, value in measures(z).items()}
    errors = [a.rho2 - b.rho2 for a, b in zip(found, truth, strict=True)]
    result["rho2_error"] = float(np.abs(errors).max())
    return result | _corrected_gaps(truth, found, (*key, 3))


def _corrected_gaps(
    truth: list[Population], found: list[Population], key: tuple[int, ...]
) -> dict[str, float]:
    """Do the fitted populations give the true corrected gaps between ridge and its rivals?"""
    model = Model(Options(), SIZES, 8192, key)
    result: dict[str, float] = {}
    cells = np.reshape(
        list(in_order(model.cells, truth + found, None)), (2, len(truth), len(SIZES), len(CELLS))
    )
    for metric in ("mse", "i1", "i2"):
        rivals = [CELLS.index((method, metric)) for method in METHODS if method != "ridge"]
        true, fitted = cells[..., [CELLS.index(("ridge", metric))]] - cells[..., rivals]
        result |= {
            f"{metric}_gap": np.sqrt(np.mean(true**2)),
            f"{metric}_gap_error": np.sqrt(np.mean((fitted - true) ** 2)),
            f"{metric}_same_sign": np.mean(true * fitted > 0),
            f"{metric}_same_sign_of_means": np.mean(true.mean(axis=0) * fitted.mean(axis=0) > 0),
        }
        for j, n in enumerate(SIZES):  # signed, so that a bias would show
            result[f"{metric}_mean_gap_error_{n}"] = np.mean(fitted[:, j] - true[:, j])
    return {name: float(value) for name, value in result.items()}
