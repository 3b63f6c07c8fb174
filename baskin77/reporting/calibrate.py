"""`baskin77 calibrate`: populations that could have given a set of tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from baskin77.errors import InputError, listed, valid_seed, whole_numbers
from baskin77.inference.calibration.fit import JOINT_ROUNDS, fit
from baskin77.inputs.cells import read_cells
from baskin77.inputs.deck import deck_text
from baskin77.output import progress_bar
from baskin77.study import printed
from baskin77.study.bands import VALIDITY_BANDS, outside_band
from baskin77.study.cells import as_array, as_frame, leaked_error_variance
from baskin77.study.design import CELLS, DEFAULT_SEED, FITTED_N, POPULATIONS
from baskin77.study.population import Population

MIN_N, MAX_N = 20, 10_000  # below 20, squared errors are too heavy-tailed for least squares
MAX_SIZES = 5
POOR_FIT = 2.5  # RMS z; fits to made-up studies stay near 1


@dataclass(frozen=True, repr=False, eq=False)
class Calibration:
    populations: list[Population]  # inferred: many others fit as well
    cells: pd.DataFrame  # population, n, method, metric, value, z, used

    @property
    def deck(self) -> str:
        return deck_text(population.matrix for population in self.populations)

    @property
    def summary(self) -> pd.DataFrame:
        """population, rho2, rms_z (of the cells used), beyond_band (the worst validity)"""
        used, rows = self.cells.query("used"), []
        mean_squares = (used["z"] ** 2).groupby(used["population"]).mean()
        for p in self.populations:
            beyond = outside_band(p.matrix[-1, :-1], VALIDITY_BANDS[p.name])
            rows.append((p.name, p.rho2, mean_squares[p.name] ** 0.5, abs(beyond).max()))
        return pd.DataFrame(rows, columns=["population", "rho2", "rms_z", "beyond_band"])

    @property
    def cautions(self) -> list[str]:
        found = [
            f"Set aside as a likely misprint: {c.population}, N={c.n}, {c.method}, {c.metric} "
            f"= {c.value:g}."
            for c in self.cells.query("not used").itertuples()
        ]
        if poor := self.summary.query(f"rms_z > {POOR_FIT}")["population"].tolist():
            found.append(
                f"Poor fit for {listed(poor)}: these tables are unlike a run of the 1977 program "
                "on populations with the dissertation's eigenvalues and bands."
            )
        return found

    def __repr__(self) -> str:
        return f"<Calibration: {len(self.populations)} population(s), {len(self.cells):,} cells>"

    def _repr_html_(self) -> str:
        return str(self.summary._repr_html_())


def calibrate(
    tables: Any = None,
    *,
    fit_n: int | Iterable[int] = FITTED_N,
    seed: int = DEFAULT_SEED,
    workers: int | None = None,
    progress: bool = False,
) -> Calibration:
    """Fit one set of populations to tables. Many sets fit, and each seed gives another.

    Parameters
    ----------
    tables : path or DataFrame, optional
        Cells for any of the 15 populations, laid out as `tables()` is. By default, as printed.
    fit_n : int or list of int
        Only the cells for these sample sizes are read.
    seed, workers, progress : int; int; bool
        The random seed, the number of threads, and whether to show a progress bar.

    Returns
    -------
    Calibration
        `.populations` for `simulate` or `run`, the same as the text of a `.deck`, how well they
        fit in `.summary` and `.cells`, and `.cautions`.

    Examples
    --------
    >>> import baskin77
    >>> baskin77.calibrate(baskin77.tables().query("population == 'L1'"))
    <Calibration: 1 population(s), 26 cells>
    """
    sizes, seed = sorted(whole_numbers("N to fit", fit_n, MIN_N, MAX_N)), valid_seed(seed)
    if len(sizes) > MAX_SIZES:
        raise InputError(f"at most {MAX_SIZES} sample sizes can be fitted at once")
    cells, place = read_cells(printed.tables() if tables is None else tables)
    if absent := set(sizes) - set(cells["n"]):
        found = listed(sorted(set(cells["n"]))[:20] or ["none"])
        raise InputError(f"{place}: there are no cells for N={min(absent)}; it has N = {found}")
    present = set(cells.loc[cells["n"].isin(sizes), "population"])
    names = [name for name in POPULATIONS if name in present]
    values = as_array(cells, names, sizes)
    _check(values, names, sizes, place)
    with progress_bar("Calibrating", len(names) + JOINT_ROUNDS, progress) as bar:
        result = fit(names, sizes, values, seed, workers=workers, tick=bar.update)
    fitted = as_frame({"value": values, "z": result.z, "used": result.used}, names, sizes)
    return Calibration(result.populations, fitted.dropna(subset="value").reset_index(drop=True))


def _check(values: np.ndarray, names: list[str], sizes: list[int], place: str) -> None:
    for i, j in np.ndindex(values.shape[:2]):
        condition = f"{place}: population {names[i]} at N={sizes[j]}"
        needed = leaked_error_variance(values[i, j]), values[i, j, CELLS.index(("bayes2", "cost2"))]
        if not min(needed) > 0 or np.isnan(needed).any():
            raise InputError(
                f"{condition} needs bayes2's mse, i2 and cost2 above 0; they give rho^2"
            )
        if (count := np.isfinite(values[i, j]).sum()) < len(CELLS) / 2:
            raise InputError(f"{condition} has {count} of its {len(CELLS)} cells; it needs half")
        if (largest := np.nanmax(abs(values[i, j]))) > 1000 * sizes[j]:
            raise InputError(f"{condition} has a cell of {largest:g}, which no run could give")
