"""The design of the 1977 study, and the names that the project gives its parts."""

from pathlib import Path

DATA = Path(__file__).parent.parent / "data"

POPULATIONS = tuple(
    f"{level}{i + 1}" for level, count in {"L": 5, "M": 6, "H": 4}.items() for i in range(count)
)
SIZES = (25, 50, 100)
FITTED_N = 50  # the bundled populations are inferred from these tables alone
SAMPLES = 200
PREDICTORS = 10
REPLAYS = 1300  # made-up studies, in the bank that the audit judges the printed tables by
LISTING_SEED = 1 / 3
DEFAULT_SEED = 1977

METHODS = ("forward", "ridge", "bayes1", "bayes2")
METRICS = ("adj_r2", "mse", "cost1", "cost2", "i1", "i2", "predictors")
# The 26 cells of a condition: each Bayesian method is shown with its own cost only.
CELLS = tuple(
    (method, metric)
    for method in METHODS
    for metric in METRICS
    if (method, metric) not in {("bayes1", "cost2"), ("bayes2", "cost1")}
)
KEYS = ["population", "n", "method", "metric"]

DECIMALS = dict(zip(METRICS, (3, 3, 2, 2, 3, 3, 1), strict=True))
DEFECTS = (
    "bayes2-alias",
    "ridge-raw-scale",
    "ridge-uncentred",
    "ridge-k-from-weights",
    "ridge-k-cap",
    "r2-mixed-scale",
    "forward-removes",
    "no-empty-subset",
    "no-intercept-error",
)


def table_number(metric: str, n: int) -> str:
    """The dissertation's number for a table, from 5a to 11c."""
    return f"{5 + METRICS.index(metric)}{'abc'[SIZES.index(n)]}"
