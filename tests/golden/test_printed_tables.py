"""Both programs against the printed tables, at N = 25 and 100.

Equal digits are impossible: the matrices were never printed and the 1977 stream is lost. The
bundled populations are inferred from the N = 50 tables, so those are not scored.

The threshold. A rerun and the 1977 run each carry a Monte Carlo variance se^2. The populations
were inferred from one more run of 200 samples, so they are allowed a third se^2. Rounding to a
unit u adds u^2 / 12 for each printed number. Each difference, over the root of that sum, is then
held to the two-sided Bonferroni limit for a 1% chance of any false alarm, which is valid however
the cells are correlated. Besides the cells we score ridge's cost minus the Bayesian cost, since
the sample's RSS cancels from it and leaves a much sharper test. Cells in the errata are left out.
"""

import numpy as np
import pytest
from scipy import stats

from baskin77.inputs.populations import study_deck
from baskin77.programs.job import Job
from baskin77.programs.run import load_cards
from baskin77.reporting.paper.csv_files import alternatives
from baskin77.study.design import CELLS, DECIMALS, KEYS, SAMPLES
from baskin77.study.printed import unsuspected
from legacy import listing
from tests.helpers import edited_fortran

FALSE_ALARM = 0.01


def sample_values(fit, metric, mean):
    """Values whose mean has the cell's Monte Carlo error (for I2, by the delta method)."""
    values = fit[{"i1": "w2", "i2": "d2"}.get(metric, metric)].astype(float)
    return values * mean / values.mean() if values.mean() else values


def z_scores(program):
    printed = unsuspected().set_index(KEYS)["value"].to_dict()
    z = {}

    def score(key, difference, values, roundings):
        variance = 3 * values.var(ddof=1) / SAMPLES + roundings * 100.0 ** -DECIMALS[key[-1]] / 12
        z[key] = difference / np.sqrt(variance)

    for n in (25, 100):
        output = Job(load_cards(None)[1], n).run(program)
        for population, means, trace in zip(
            study_deck(), output.averages, output.trace, strict=True
        ):
            gap = {}
            for (method, metric), mean in zip(CELLS, means, strict=True):
                if (key := (population.name, n, method, metric)) in printed:
                    gap[method, metric] = mean - printed[key]
                    score(key, gap[method, metric], sample_values(trace[method], metric, mean), 1)
            for bayes, cost in (("bayes1", "cost1"), ("bayes2", "cost2")):
                key = population.name, n, f"ridge - {bayes}", cost
                paired = trace["ridge"][cost] - trace[bayes][cost]
                score(key, gap["ridge", cost] - gap[bayes, cost], paired, 2)
    return z


def misses(program):
    z = z_scores(program)
    assert len(z) == 780 - 4 + 60  # four of the errata are at these sizes
    limit = stats.norm.isf(FALSE_ALARM / 2 / len(z))
    return {key: round(float(value), 1) for key, value in z.items() if not abs(value) <= limit}


def test_the_program_matches_the_printed_tables(program):
    assert misses(program) == {}


# The statistic that each other reading must spoil
SPOILED = {
    "bayes2-sum-not-zeroed": ("bayes2", "adj_r2"),
    "ridge-cost-not-zeroed": ("ridge", "cost1"),
    "mean-divided-each-row": ("ridge - bayes1", "cost1"),
    "entry-at-10": ("forward", "predictors"),
    "ik-in-ridge-rss": ("ridge", "cost1"),
    "ik-for-iik": ("ridge - bayes2", "cost2"),
    "integer-costs": ("bayes1", "predictors"),
    "alias-keeps-mse": ("bayes2", "i2"),
    "bms2-not-aliased": ("bayes2", "mse"),
    "v2-not-zeroed": ("forward", "adj_r2"),
    "ni-for-n1": ("ridge", "i1"),
    "d2-overwrites-mse": ("ridge", "mse"),
    "costs-exchanged": ("ridge", "cost2"),
}


@pytest.mark.usefixtures("fortran")
@pytest.mark.parametrize("reading", listing.alternatives(), ids=lambda reading: reading["name"])
def test_another_reading_of_the_listing_fails(tmp_path, monkeypatch, reading):
    monkeypatch.setenv("BASKIN77_CACHE", str(tmp_path / "cache"))
    program = edited_fortran(tmp_path, reading["file"], reading["old"], reading["new"])
    assert SPOILED[reading["name"]] in {key[2:] for key in misses(program)}
    assert alternatives().set_index("name")["tables"][reading["name"]] == "disfavoured"  # as stored
