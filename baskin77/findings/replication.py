"""Do the printed tables look like one more run of the program on the inferred populations?"""

import numpy as np
import pandas as pd

import port
from baskin77.arrays import Matrix
from baskin77.findings.runs import Runs
from baskin77.inference import stored
from baskin77.inference.compare import BAND, FITTED, UNFITTED, Yardstick, measures
from baskin77.inputs.populations import study_deck
from baskin77.programs.job import Job
from baskin77.programs.run import load_cards
from baskin77.study.bands import PAIRS, VALIDITY_BANDS, outside_band
from baskin77.study.cells import as_frame, leaked_error_variance, rounded, table_cells
from baskin77.study.design import FITTED_N, POPULATIONS, SIZES, table_number


def port_run() -> tuple[Matrix, list[float]]:
    """The port's tables, and its stream's fingerprint at each size."""
    cards, variance = load_cards(None)[1], 1 - study_deck()[0].rho2
    outputs = [Job(cards, n).run(port.run) for n in SIZES]
    prints = [float(o.trace["full"]["rss"][0].mean(dtype=float) / variance) for o in outputs]
    return np.stack([output.averages for output in outputs], axis=1).astype(float), prints


def against_replays(runs: Runs, rerun: Matrix) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The printed tables against the replays: cell by cell, and overall."""
    replays = table_cells(runs.programmed)
    yardstick = Yardstick.of(replays)
    replay_z = yardstick.z(replays)
    return _cells(runs, rerun, yardstick, replay_z), _overall(runs, yardstick, replay_z)


def _cells(runs: Runs, rerun: Matrix, yardstick: Yardstick, replay_z: Matrix) -> pd.DataFrame:
    """`far` marks a z beyond the largest that 95% of replays have among the unfitted cells."""
    limit = np.quantile(abs(replay_z[:, :, UNFITTED]).max(axis=(1, 2, 3)), 0.95)
    z, reach = yardstick.z(runs.printed), BAND * yardstick.error
    columns = {
        "printed": runs.printed,
        "rerun": rerun,
        "expected": yardstick.expected,
        "low": yardstick.expected - reach,
        "high": yardstick.expected + reach,
        "z": z,
        "inside": abs(z) <= BAND,
        "far": abs(z) > limit,
    }
    cells = as_frame(columns)
    cells.insert(0, "table", list(map(table_number, cells["metric"], cells["n"])))
    return cells.assign(fitted=cells["n"] == FITTED_N)


def _overall(runs: Runs, yardstick: Yardstick, replay_z: Matrix) -> pd.DataFrame:
    """`share_worse` is of the replays, whose populations, unlike 1977's, are known exactly."""
    rows = []
    for name, tables, sizes in (
        ("unfitted", runs.printed, UNFITTED),
        ("unfitted, with errata", runs.with_errata, UNFITTED),
        ("fitted, with errata", runs.with_errata, FITTED),
    ):
        z = yardstick.z(tables)[:, sizes].ravel()
        usual = measures(replay_z[:, :, sizes].reshape(len(replay_z), -1))
        for measure, value in measures(z).items():
            worse = usual[measure] <= value if measure == "inside" else usual[measure] >= value
            spread = np.quantile(usual[measure], [0.025, 0.5, 0.975])
            rows.append((name, len(z), measure, float(value), *spread, worse.mean()))
    names = ["cells", "count", "measure", "printed", "low", "median", "high", "share_worse"]
    return pd.DataFrame(rows, columns=names)


def populations(printed: Matrix) -> pd.DataFrame:
    """What the tables pin down and what they leave open, as ranges over the stored ensemble."""
    leak = 1 - leaked_error_variance(rounded(printed))[:, FITTED[0]]
    members, rows = stored.ensemble(), []
    for i, (name, central) in enumerate(zip(POPULATIONS, study_deck(), strict=True)):
        rho2 = [member[i].rho2 for member in members]
        matrices = np.array([member[i].matrix for member in members])
        validities = matrices[:, -1, :-1]
        rows.append(
            {
                "population": name,
                "rho2_leaked": leak[i],
                "rho2": central.rho2,
                "rho2_low": min(rho2),
                "rho2_high": max(rho2),
                "mean_validity_low": validities.mean(axis=1).min(),
                "mean_validity_high": validities.mean(axis=1).max(),
                "single_validity_sd": np.sqrt(validities.var(axis=0, ddof=1).mean()),
                "validity_beyond_band": abs(outside_band(validities, VALIDITY_BANDS[name])).max(),
                "intercorrelations_beyond_band": np.mean(
                    outside_band(matrices[:, *PAIRS], name[0]) != 0
                ),
            }
        )
    return pd.DataFrame(rows)


def stream(stand_in: list[float]) -> pd.DataFrame:
    """The 1977 stream's fingerprint (stored) beside the stand-in generator's (from this run)."""
    found = pd.DataFrame(stored.record("replays")["results"]["fingerprints"])
    found[["in_1977", "stand_in_estimated"]] = found.pop("estimates").tolist()
    found["stand_in"] = stand_in
    return found.assign(z=(found["stand_in"] - found["in_1977"]) / found["error"])


def validation() -> pd.DataFrame:
    """Stored: the method on made-up studies, and each member on the unfitted printed cells."""
    synthetic = pd.DataFrame(stored.record("synthetic")["results"]).add_prefix("synthetic_")
    members = pd.DataFrame(stored.record("replays")["results"]["members"]).add_prefix("member_")
    both = pd.concat(
        [part.agg(["count", "min", "median", "max"]).T for part in (synthetic, members)]
    )
    return both.astype({"count": int}).rename_axis("measure").reset_index()
