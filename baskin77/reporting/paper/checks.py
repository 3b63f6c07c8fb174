"""The checks behind the paper's sentences. A sentence is printed only if its check passes.

Each check asserts something, so it fails where the findings are unknown (NaN). Its docstring goes
into checks.csv.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from baskin77.findings.gather import Findings
from baskin77.findings.replication import EQUIVALENT, LEAST_POWER
from baskin77.findings.ridge import EVERY_RIVAL
from baskin77.findings.ridge_causes import AS_RUN
from baskin77.findings.theory import STRONG
from baskin77.inference import studies
from baskin77.reporting.labels import VALIDITIES
from baskin77.reporting.rows import one, rows

Check = Callable[[Findings], bool]
CHECKS: dict[str, Check] = {}
RAW_SCALE = "ridge-raw-scale"
BAYESIAN = "bayes1", "bayes2"
READINGS = tuple(studies.READINGS)
STRICT, LENIENT = ("any", "one"), ("zero", "all")  # where on the trace a small weight is dropped
NEAR = 0.02  # in a validity: what a sentence calls close, or level


def check(function: Check) -> Check:
    CHECKS[function.__name__] = function
    return function


def _verdicts(table: list[Any], **wanted: Any) -> set[str]:
    return {row.verdict for row in rows(table, **wanted)}


def _label(found: Findings, claim: str) -> str:
    return str(one(found.claims, claim=claim).label)


def _made_by_raw_scale(found: Findings, claim: str) -> bool:
    return bool(rows(found.claims, claim=claim, label="artefact", defect=RAW_SCALE))


@check
def reproduces(found: Findings) -> bool:
    """The tables pass both tests of reproduction."""
    return found.reproduces == "yes"


@check
def rougher_than_a_rerun(found: Findings) -> bool:
    """The tables pass. Their cells miss by more than in 90% of simulated studies, but by under 1.2
    standard errors."""
    test = found.replication[0]
    return reproduces(found) and test.share_worse < 0.1 and test.rms_z < EQUIVALENT


@check
def catches_a_wrong_program(found: Findings) -> bool:
    """A program whose forward selection tests at .10 misses by 1.3 to 1.7, and seldom passes."""
    test = found.replication[0]
    return abs(test.misread_rms_z - 1.5) < 0.2 and test.power >= LEAST_POWER


@check
def some_slips(found: Findings) -> bool:
    """Some cells are probable slips."""
    return bool(found.suspects)


@check
def raw_scale_ran(found: Findings) -> bool:
    """The tables are like those of a program with ridge-raw-scale, and unlike those without."""
    return found.reproduces != "no" and one(found.defects, name=RAW_SCALE).tables == "favoured"


@check
def one_defect_mattered(found: Findings) -> bool:
    """ridge-raw-scale ran, and is behind more claims than all other defects together; and ridge
    as run keeps more predictors than under any reading."""
    blamed = [claim.defect for claim in found.claims if claim.defect]
    fits = rows(found.baselines, metric="i1", n=100)
    as_run = one(fits, method=AS_RUN).predictors
    kept_more = all(as_run > fit.predictors for fit in rows(fits, method=READINGS))
    return raw_scale_ran(found) and kept_more and blamed.count(RAW_SCALE) > len(blamed) / 2


@check
def ran_near_full(found: Findings) -> bool:
    """At N = 50 and 100, ridge as run is within .02 of full least squares in both validities."""
    steps = rows(found.ridge_steps, step="as programmed", metric=VALIDITIES, n=(50, 100))
    return all(abs(step.gain) < NEAR for step in steps)


@check
def raw_scale_cuts_both_ways(found: Findings) -> bool:
    """Mending ridge-raw-scale raises ridge's error validity at N = 25, and lowers it after."""
    small, medium, large = rows(found.effects, off=RAW_SCALE, method="ridge", metric="i2")
    return raw_scale_ran(found) and small.change > 0 > max(medium.change, large.change)


@check
def alias_ran(found: Findings) -> bool:
    """The tables are like those of a program with bayes2-alias, and unlike those without."""
    return found.reproduces != "no" and one(found.defects, name="bayes2-alias").tables == "favoured"


@check
def example_is_lenient(found: Findings) -> bool:
    """His worked example agrees with the lenient readings, and with no strict one."""
    return all(row.passes == (row.threshold_at in LENIENT) for row in found.readings)


@check
def small_not_large(found: Findings) -> bool:
    """Under every reading, ridge leads on all three measures at N = 25, and trails both Bayesian
    methods in error validity at N = 100."""
    small = _verdicts(found.ridge_leads, rival=EVERY_RIVAL, n=25)
    large = _verdicts(found.ridge_leads, rival=BAYESIAN, metric="i2", n=100)
    return small == {"yes"} and large == {"no"}


@check
def one_of_five_holds(found: Findings) -> bool:
    """Of his five conclusions, that on cost holds, three are artefacts, and one depends on
    reading."""
    labels = Counter(claim.label for claim in rows(found.claims, main=True))
    return cost_holds(found) and labels == {"holds": 1, "artefact": 3, "depends on reading": 1}


@check
def fit_is_artefact(found: Findings) -> bool:
    """ridge-raw-scale made r2-forward: the Bayesian methods fit better than forward throughout,
    and ridge fits worse at N = 100."""
    parts = rows(found.claim_parts, claim="r2-forward")
    return (
        _made_by_raw_scale(found, "r2-forward")
        and _verdicts(parts, method=BAYESIAN) == {"yes"}
        and _verdicts(parts, method="ridge", scope="100") == {"no"}
    )


@check
def weights_is_artefact(found: Findings) -> bool:
    """ridge-raw-scale made mse-ridge: at N = 100 ridge leads in print, and trails corrected."""
    return _made_by_raw_scale(found, "mse-ridge") and _turns_round(found, "mse")


@check
def error_validity_is_artefact(found: Findings) -> bool:
    """ridge-raw-scale made i2-ridge: at N = 100 ridge leads in print, and trails corrected; it
    also trails both Bayesian methods where intercorrelations are high."""
    high = _verdicts(found.claim_parts, claim="i2-ridge", rival=BAYESIAN, scope="H")
    return _made_by_raw_scale(found, "i2-ridge") and _turns_round(found, "i2") and high == {"no"}


def _turns_round(found: Findings, metric: str) -> bool:
    lead = one(found.ridge_leads, rival=EVERY_RIVAL, metric=metric, n=100)
    return bool(lead.printed > 0 and lead.verdict == "no")


@check
def cost_holds(found: Findings) -> bool:
    """cost-every holds."""
    return _label(found, "cost-every") == "holds"


@check
def cost_fails_on_new_cases(found: Findings) -> bool:
    """At N = 25, each Bayesian method costs more on new cases than forward and ridge."""
    return _verdicts(found.claim_parts, claim="cost-future", scope="25") == {"no"}


@check
def lead_gone_by_fifty(found: Findings) -> bool:
    """At N = 50, ridge leads in error validity under no reading."""
    return all(row.low < 0 for row in rows(found.ridge_readings, metric="i2", n=50))


@check
def weight_validity_depends(found: Findings) -> bool:
    """i1-ridge depends on reading: ridge leads at N = 25 under every reading, and at N = 100
    trails under the strict ones, and is within .02 of its closest rival under the lenient."""
    depends = _label(found, "i1-ridge") == "depends on reading"
    ahead = _verdicts(found.ridge_leads, rival=EVERY_RIVAL, metric="i1", n=25) == {"yes"}
    large = rows(found.ridge_readings, metric="i1", n=100)
    behind = all(row.high < 0 for row in rows(large, threshold_at=STRICT))
    level = all(abs(row.lead) < NEAR for row in rows(large, threshold_at=LENIENT))
    return depends and ahead and behind and level


@check
def printed_lead_falls(found: Findings) -> bool:
    """In his own tables, ridge's lead is smaller at N = 100 than at 25 on all three measures."""
    small = rows(found.ridge_leads, rival=EVERY_RIVAL, n=25)
    large = rows(found.ridge_leads, rival=EVERY_RIVAL, n=100)
    return all(a.printed > b.printed > 0 for a, b in zip(small, large, strict=True))


@check
def bayesian_beats_forward(found: Findings) -> bool:
    """i1-bayes and i2-bayes hold."""
    return _label(found, "i1-bayes") == _label(found, "i2-bayes") == "holds"


@check
def populations_differ(found: Findings) -> bool:
    """At N = 100, ridge has the best error validity in some populations and is beaten in others."""
    return {"yes", "no"} <= _verdicts(found.ridge_populations, metric="i2", n=100)


@check
def never_best_where_high(found: Findings) -> bool:
    """At N = 100 ridge is best on no measure in H1-H4 under every reading, and beaten on some."""
    verdicts = _verdicts(found.ridge_populations, population=("H1", "H2", "H3", "H4"), n=100)
    return "no" in verdicts and "yes" not in verdicts


@check
def one_population_weighs(found: Findings) -> bool:
    """small_not_large passes; and at N = 100, ridge trails in error validity more than twice as far
    in one population as in any other, under both its kindest and its harshest reading."""
    own = rows(found.ridge_populations, metric="i2", n=100)
    worst, *others = sorted(own, key=lambda row: row.lead)
    kindest = all(worst.readings_high < 2 * row.readings_high for row in others)
    harshest = all(worst.readings_low < 2 * row.readings_low for row in others)
    return small_not_large(found) and kindest and harshest


@check
def weak_populations_favour_ridge(found: Findings) -> bool:
    """At N = 100, ridge is best in both validities in the two populations of least ρ²."""
    weakest = sorted(found.populations, key=lambda population: population.rho2)[:2]
    names = tuple(population.population for population in weakest)
    return _verdicts(found.ridge_populations, population=names, metric=VALIDITIES, n=100) == {"yes"}


@check
def margin_falls_with_signal(found: Findings) -> bool:
    """In both validities, the rank correlation of margin and signal is below -.3 in any reading."""
    signals = rows(found.ridge_signal, metric=VALIDITIES, scope="")
    return all(row.readings_high < -0.3 for row in signals)


@check
def strong_populations(found: Findings) -> bool:
    """In most of his populations, the squared multiple correlation is over .65."""
    strong = [population for population in found.populations if population.rho2 > STRONG]
    return alias_ran(found) and len(strong) > len(found.populations) / 2


@check
def shrinking_helps(found: Findings) -> bool:
    """Shrinking improves both validities at every N, and by more at N = 25 than at 100."""
    steps = rows(found.ridge_steps, step="shrinking", metric=VALIDITIES)
    pairs = zip(rows(steps, n=25), rows(steps, n=100), strict=True)
    return all(step.low > 0 for step in steps) and all(a.gain > b.gain for a, b in pairs)


@check
def dropping_costs(found: Findings) -> bool:
    """At N = 100, dropping takes more error validity than shrinking gives, under every reading."""
    steps = rows(found.ridge_steps, metric="i2", n=100)
    gained = one(steps, step="shrinking").high
    return all(-step.high > gained for step in rows(steps, step="dropping"))


@check
def sign_rule_is_enough(found: Findings) -> bool:
    """With the rule on signs alone, ridge trails in error validity at N = 100."""
    return _verdicts(found.baselines, method="sign rule only", metric="i2", n=100) == {"no"}


@check
def suppressors_matter(found: Findings) -> bool:
    """At N = 100 ridge trails in error validity, but without negative weights it leads under
    every reading."""
    without = rows(found.suppressors, factor=0, method=READINGS, metric="i2", n=100)
    return _turns_round(found, "i2") and all(row.low > 0 for row in without)


@check
def full_beats_three(found: Findings) -> bool:
    """At N = 50 and 100, full least squares leads forward and both Bayesian methods in both
    validities."""
    return _verdicts(found.baselines, method="full", metric=VALIDITIES, n=(50, 100)) == {"yes"}


@check
def kindest_result(found: Findings) -> bool:
    """Ridge as run, and with only its refit mended, leads on all three measures at every N."""
    return _verdicts(found.baselines, method=(AS_RUN, "raw trace")) == {"yes"}


@check
def dropping_is_to_blame(found: Findings) -> bool:
    """Corrected ridge trails at N = 100, but leads on all three measures at every N if it drops
    nothing, or drops as his program did."""
    gentler = _verdicts(found.baselines, method=("no dropping", "raw trace"))
    return small_not_large(found) and gentler == {"yes"}


@check
def shrink_and_keep(found: Findings) -> bool:
    """On his populations, ridge by GCV leads every other method in both validities at every N."""
    own = rows(found.modern, weights="his", method="ridge_gcv", metric=VALIDITIES)
    return {row.best for row in own} == {"yes"}


@check
def lasso_trails_in_small_samples(found: Findings) -> bool:
    """On his populations, the lasso trails the best of his in both validities at N = 25, and does
    not lead in weight validity at N = 50."""
    lasso = rows(found.modern, weights="his", method="lasso")
    trails = _verdicts(lasso, metric=VALIDITIES, n=25) == {"no"}
    return trails and one(lasso, metric="i1", n=50).verdict != "yes"


@check
def lasso_if_dropping(found: Findings) -> bool:
    """On his populations, at N = 50 and 100, the lasso leads the best of his in error validity,
    and by more than Cp, backward or stepwise selection."""
    own = rows(found.modern, weights="his", metric="i2", n=(50, 100))
    others = rows(own, method=("cp", "backward", "stepwise"))
    ahead = all(one(own, method="lasso", n=row.n).lead > row.lead for row in others)
    return ahead and _verdicts(own, method="lasso") == {"yes"}


@check
def sparse_ends_the_lead(found: Findings) -> bool:
    """shrink_and_keep passes; but with half the weights zero, ridge by GCV leads the best of his in
    error validity at no N."""
    sparse = _verdicts(found.modern, weights="half zero", method="ridge_gcv", metric="i2")
    return shrink_and_keep(found) and "yes" not in sparse


@check
def defect_hid_it(found: Findings) -> bool:
    """small_not_large, one_defect_mattered and error_validity_is_artefact all pass."""
    blamed = one_defect_mattered(found) and error_validity_is_artefact(found)
    return small_not_large(found) and blamed


@check
def advice_follows(found: Findings) -> bool:
    """shrinking_helps, dropping_costs and shrink_and_keep all pass."""
    return shrinking_helps(found) and dropping_costs(found) and shrink_and_keep(found)
