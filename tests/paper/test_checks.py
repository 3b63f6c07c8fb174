"""Each sentence that states a result: it is there for his tables, and gone when it is false."""

from typing import NamedTuple

import pytest

from baskin77.reporting.paper.checks import CHECKS
from tests.paper.pages import both, plant, set_to, text

RAW = {"name": "ridge-raw-scale"}
UNLIKE = set_to(reproduces="no")
NOT_RAW = plant("defects", RAW, tables="cannot tell")


def lead(metric, n, rival="every rival", **values):
    return plant("ridge_leads", {"metric": metric, "n": n, "rival": rival}, **values)


def step(name, metric, n, **values):
    return plant("ridge_steps", {"step": name, "metric": metric, "n": n}, **values)


def baseline(method, metric, n, **values):
    return plant("baselines", {"method": method, "metric": metric, "n": n}, **values)


def modern(weights, method, metric, n, **values):
    where = {"weights": weights, "method": method, "metric": metric, "n": n}
    return plant("modern", where, **values)


def first_test(**values):
    return plant("replication", {"test": "given the rest"}, **values)


def reading(threshold_at, metric, n, **values):
    return plant(
        "ridge_readings", {"threshold_at": threshold_at, "metric": metric, "n": n}, **values
    )


def margin(population, **values):
    return plant(
        "ridge_populations", {"population": population, "metric": "i2", "n": 100}, **values
    )


def claim(name, **values):
    return plant("claims", {"claim": name}, **values)


def part(name, verdict, **where):
    return plant("claim_parts", {"claim": name} | where, verdict=verdict)


def effect(n, change):
    return plant("effects", {"method": "ridge", "metric": "i2", "n": n}, change=change)


def places(verdict, **where):
    return plant("ridge_populations", {"n": 100} | where, verdict=verdict)


def blamed(raw, other):
    """Only this many claims are put down to ridge-raw-scale, and to another defect."""

    def change(found):
        names = ["ridge-raw-scale"] * raw + ["bayes2-alias"] * other + [""] * len(found.claims)
        pairs = zip(found.claims, names, strict=False)
        return found._replace(claims=[row._replace(defect=name) for row, name in pairs])

    return change


def strong(count, rho2=0.66):
    def change(found):
        values = [rho2] * count + [0.3] * (15 - count)
        pairs = zip(found.populations, values, strict=True)
        return found._replace(populations=[row._replace(rho2=value) for row, value in pairs])

    return change


class Case(NamedTuple):
    says: list[str]
    requires: str  # its statement in checks.csv has these words
    false_if: list
    still_true_if: list = []


CASES = {
    "reproduces": Case(
        [
            "His tables reproduce: they fit the program",
            "The tables pass, and they also pass a second test",
            "In that sense, the tables reproduce.",
        ],
        "pass both tests",
        [UNLIKE, set_to(reproduces="cannot tell")],
    ),
    "rougher_than_a_rerun": Case(
        [
            "miss by slightly more than those of nearly all the simulated studies, and a strict "
            "test might reject them. We allow misses of up to 1.2, a mark that we set after seeing",
            "almost as well as its own output",
        ],
        "more than in 90% of simulated studies, but by under 1.2",
        [
            first_test(share_worse=0.5),
            first_test(share_worse=0.1),
            first_test(rms_z=1.2),
            first_test(rms_z=1.3),
            UNLIKE,
        ],
        [plant("replication", {"test": "unseen sizes"}, rms_z=1.5)],
    ),
    "catches_a_wrong_program": Case(
        ["the miss grows by about half, and the test catches it."],
        "seldom passes",
        [first_test(power=0.89), first_test(misread_rms_z=1.25), first_test(misread_rms_z=1.75)],
        [first_test(power=0.9), plant("replication", {"test": "unseen sizes"}, power=0)],
    ),
    "some_slips": Case(
        ["but for a few likely typos", "probable slips. A slip is a number miscopied"],
        "probable slips",
        [set_to(suspects=[])],
    ),
    "raw_scale_ran": Case(
        ["They resemble those with it, and rule out those without."],
        "like those of a program with ridge-raw-scale, and unlike those without",
        [plant("defects", RAW, tables="disfavoured"), NOT_RAW, UNLIKE],
        [set_to(reproduces="cannot tell")],
    ),
    "one_defect_mattered": Case(
        [
            "switched off the shrinking, and so ridge dropped less.",
            "3. The defect that mattered",
            "It changes more of his claims than all the other defects together.",
        ],
        "behind more claims than all other defects together; and ridge as run keeps more",
        [
            blamed(2, 3),
            blamed(3, 3),
            NOT_RAW,
            baseline("all/ridge", "i1", 100, predictors=9.9),
            plant("baselines", predictors=8),
        ],
        [blamed(4, 3)],
    ),
    "ran_near_full": Case(
        ["What he ran as ridge was close to full least squares"],
        "within .02 of full least squares",
        [
            step("as programmed", "i2", 100, gain=-0.03),
            step("as programmed", "i1", 50, gain=0.02),
        ],
        [step("as programmed", "i2", 25, gain=0.1)],
    ),
    "raw_scale_cuts_both_ways": Case(
        [
            "The defect held ridge back in small samples, and flattered it in large ones.",
            "The defect flattered ridge in large samples.",
            "Correcting it alone raises ridge’s error validity by",
            "at N = 25, but lowers it by",
        ],
        "raises ridge's error validity at N = 25, and lowers it after",
        [effect(25, -0.1), effect(25, 0), effect(50, 0), effect(100, 0.1), NOT_RAW],
    ),
    "alias_ran": Case(
        ["His tables bear its mark"],
        "like those of a program with bayes2-alias, and unlike those without",
        [plant("defects", {"name": "bayes2-alias"}, tables="disfavoured"), UNLIKE],
        [set_to(reproduces="cannot tell")],
    ),
    "example_is_lenient": Case(
        ["agrees with these, and not with the strict ones."],
        "agrees with the lenient readings",
        [
            plant("readings", {"threshold_at": "any"}, passes=True),
            plant("readings", {"threshold_at": "all"}, passes=False),
        ],
    ),
    "small_not_large": Case(
        [
            "ridge predicts best with 25 cases, but with 100 it makes larger errors than Bayesian",
            "it does in small samples; in the large ones for which he recommended it, it does not.",
            "ridge is the best of his methods at N = 25. At N = 100 it is behind in",
        ],
        "leads on all three measures at N = 25, and trails both Bayesian",
        [
            lead("i2", 100, "bayes1", verdict="yes"),
            lead("i2", 100, "bayes2", verdict="depends on reading"),
            lead("mse", 25, verdict="no"),
            plant("ridge_leads", verdict="no"),
        ],
    ),
    "one_of_five_holds": Case(
        ["three fail, one depends on how his text is read, and one holds."],
        "that on cost holds, three are artefacts",
        [
            claim("i1-ridge", label="holds"),
            both(claim("cost-every", label="artefact"), claim("i2-ridge", label="holds")),
            claim("i2-ridge", label="reversed"),
            claim("i1-ridge", label="undecided"),
        ],
    ),
    "fit_is_artefact": Case(
        [
            "Forward selection does fit worse than both Bayesian methods. But ridge fitted well "
            "only because it hardly shrank: corrected, it fits worse than forward at N = 100."
        ],
        "fit better than forward throughout, and ridge fits worse",
        [
            claim("r2-forward", label="holds"),
            claim("r2-forward", defect="bayes2-alias"),
            part("r2-forward", "no", method="bayes2", scope="H"),
            part("r2-forward", "yes", method="ridge", scope="100"),
        ],
    ),
    "weights_is_artefact": Case(
        [
            "Error in the weights. At N = 100 his tables give ridge a lead of",
            "Corrected, it is behind under every reading: its lead is",
        ],
        "ridge leads in print, and trails corrected",
        [
            lead("mse", 100, verdict="yes"),
            lead("mse", 100, verdict="depends on reading"),
            lead("mse", 100, printed=0),
            lead("mse", 100, printed=-0.1),
            claim("mse-ridge", label="reversed"),
        ],
    ),
    "error_validity_is_artefact": Case(
        [
            "Error validity. At N = 100 his tables give ridge a lead of",
            "Ridge also trails both Bayesian methods where the intercorrelations are high, so it "
            "loses in both of the cases",
        ],
        "leads in print, and trails corrected; it also trails both Bayesian methods where "
        "intercorrelations are high",
        [
            lead("i2", 100, verdict="yes"),
            part("i2-ridge", "yes", rival="bayes2", scope="H"),
            claim("i2-ridge", label="holds"),
        ],
    ),
    "cost_holds": Case(
        [
            "This one holds, and could not have failed: each Bayesian method searches the sample "
            "for the least of the very cost"
        ],
        "cost-every holds",
        [claim("cost-every", label="misreported"), claim("cost-every", label="artefact")],
    ),
    "cost_fails_on_new_cases": Case(
        ["On new cases, at N = 25, both cost more than forward and ridge."],
        "costs more on new cases",
        [part("cost-future", "yes", method="bayes2", rival="ridge", scope="25")],
    ),
    "lead_gone_by_fifty": Case(
        ["Already at N = 50, no reading gives it a clear lead."],
        "leads in error validity under no reading",
        [reading("all", "i2", 50, low=0.001), reading("any", "i2", 50, low=0)],
    ),
    "weight_validity_depends": Case(
        [
            "At N = 25 he was right under every reading, with a lead of",
            "the strict readings put ridge behind, and the lenient ones leave it about level.",
        ],
        "leads at N = 25 under every reading, and at N = 100 trails under the strict ones, and is "
        "within .02 of its closest rival under the lenient",
        [
            claim("i1-ridge", label="holds"),
            claim("i1-ridge", label="artefact"),
            lead("i1", 25, verdict="undecided"),
            reading("any", "i1", 100, high=0),
            reading("one", "i1", 100, high=0.01),
            reading("zero", "i1", 100, lead=0.02),
            reading("all", "i1", 100, lead=-0.03),
        ],
    ),
    "printed_lead_falls": Case(
        [
            "His tables held a warning. He recommended ridge for large samples, yet",
            "its printed lead is smaller at N = 100 than at N = 25.",
        ],
        "lead is smaller at N = 100",
        [
            lead("mse", 100, printed=0.5),
            lead("i1", 100, printed=0),
            lead("i1", 100, printed=-0.1),
            plant("ridge_leads", printed=0.1),
        ],
    ),
    "bayesian_beats_forward": Case(
        [
            "His advice to prefer Bayesian selection to forward selection stands.",
            "has the higher weight validity and, where he said so, the higher error validity.",
        ],
        "i2-bayes hold",
        [
            claim("i1-bayes", label="reversed"),
            claim("i2-bayes", label="artefact"),
            both(claim("i1-bayes", label="reversed"), claim("i2-bayes", label="reversed")),
        ],
    ),
    "populations_differ": Case(
        [
            "ridge has the best error validity in some of them, and is beaten in others.",
            "on average though not everywhere.",
        ],
        "the best error validity in some",
        [places("yes", metric="i2"), places("no", metric="i2")],
        [both(places("no"), places("yes", population="L1"))],
    ),
    "never_best_where_high": Case(
        ["where the intercorrelations are high, but at N = 100 it is clearly best in none"],
        "best on no measure",
        [*(places("yes", population=f"H{i}") for i in range(1, 5)), places("undecided")],
    ),
    "one_population_weighs": Case(
        [
            "One population pulls the mean down hard. In H3, at N = 100, ridge is behind in error",
            "more than twice as far as in any other.",
            "Much of that loss comes from one population.",
            "One of those accounts for much of the loss with 100 cases.",
        ],
        "trails in error validity more than twice as far",
        [
            margin("L1", readings_high=-0.3),
            both(margin("H3", readings_high=-0.5), margin("L1", readings_high=-0.25)),
            both(margin("H3", readings_low=-0.75), margin("L1", readings_low=-0.375)),
            margin("L1", readings_low=-0.5),
            lead("i1", 25, verdict="no"),
        ],
        [
            both(margin("H3", readings_high=-0.5), margin("L1", readings_high=-0.24)),
            both(margin("H3", readings_low=-0.75), margin("L1", readings_low=-0.37)),
        ],
    ),
    "weak_populations_favour_ridge": Case(
        ["Where the predictors are weakest, ridge stays the best in both validities"],
        "best in both validities in the two populations of least",
        [places("no", population="M2"), places("undecided", population="L1", metric="i1")],
        [places("no", population="H2")],
    ),
    "margin_falls_with_signal": Case(
        ["Ridge tends to do worse as the signal rises"],
        "is below -.3",
        [
            plant("ridge_signal", {"metric": "i1"}, readings_high=0.5),
            plant("ridge_signal", {"metric": "i2"}, readings_high=-0.3),
        ],
    ),
    "strong_populations": Case(
        ["His populations lean to the strong side.", "have a ρ² over .65"],
        "most of his populations, the squared multiple correlation is over .65",
        [strong(7), strong(15, rho2=0.65), strong(15, rho2=0.6), UNLIKE],
        [strong(8)],
    ),
    "shrinking_helps": Case(
        ["Shrinking helps. It improves both validities at every sample size, and helps more at N"],
        "improves both validities at every N, and by more at N = 25",
        [
            step("shrinking", "i1", 50, low=-0.01),
            step("shrinking", "i1", 50, low=0),
            step("shrinking", "i2", 100, gain=0.9),
            plant("ridge_steps", gain=0.1),
        ],
    ),
    "dropping_costs": Case(
        ["Dropping hurts: at N = 100 it takes away more error validity than shrinking"],
        "dropping takes more error validity",
        [
            step("dropping", "i2", 100, high=-0.001),
            both(step("dropping", "i2", 100, high=-0.5), step("shrinking", "i2", 100, high=0.5)),
        ],
    ),
    "sign_rule_is_enough": Case(
        ["for changing its sign is enough, by itself, to put ridge behind at N = 100."],
        "ridge trails",
        [baseline("sign rule only", "i2", 100, verdict="yes")],
    ),
    "suppressors_matter": Case(
        [
            "why the rule on signs hurts.",
            "one can have a negative true weight though it correlates positively with the outcome",
            "can turn its weight positive, and his rule then discards it, however large the sample",
            "ridge leads in error validity at N = 100 under every reading, by",
        ],
        "trails in error validity, but without negative weights it leads",
        [
            plant("suppressors", {"factor": 0, "method": "all/ridge", "n": 100}, low=-0.01),
            plant("suppressors", {"factor": 0, "n": 100}, low=0),
            lead("i2", 100, verdict="yes"),
        ],
    ),
    "full_beats_three": Case(
        [
            "dropping did not pay. At N = 50 and 100, full least squares beats forward selection",
            "What they buy is fewer predictors, and not better predictions.",
        ],
        "full least squares leads",
        [baseline("full", "i1", 50, verdict="no"), baseline("full", "i2", 100, verdict="no")],
    ),
    "kindest_result": Case(
        ["the method that he really ran does lead", "shrinks the rest, also leads throughout"],
        "leads on all three measures",
        [
            baseline("ridge as programmed", "mse", 50, verdict="no"),
            baseline("raw trace", "i1", 100, verdict="undecided"),
        ],
    ),
    "dropping_is_to_blame": Case(
        [
            "The dropping that he described is what hurts: if ridge drops nothing, or drops as "
            "his program did, it leads at every sample size."
        ],
        "trails at N = 100, but leads on",
        [
            baseline("no dropping", "i2", 25, verdict="no"),
            baseline("raw trace", "i1", 100, verdict="undecided"),
            lead("i2", 100, "bayes1", verdict="yes"),
        ],
    ),
    "shrink_and_keep": Case(
        ["In his populations, ridge by GCV beats every other method"],
        "ridge by GCV leads every other",
        [modern("his", "ridge_gcv", "i1", 50, best="no")],
    ),
    "lasso_trails_in_small_samples": Case(
        ["At N = 25 the lasso trails the best of his methods", "at N = 50 it has no clear lead"],
        "the lasso trails the best of his",
        [
            modern("his", "lasso", "i2", 25, verdict="yes"),
            modern("his", "lasso", "i1", 50, verdict="yes"),
        ],
        [modern("his", "lasso", "i1", 50, verdict="undecided")],
    ),
    "lasso_if_dropping": Case(
        [
            "the lasso then has a higher error validity than any of his methods",
            "will make smaller errors with the lasso than with his methods.",
        ],
        "the lasso leads the best of his in error validity, and by more than",
        [
            modern("his", "lasso", "i2", 50, verdict="undecided"),
            modern("his", "cp", "i2", 100, lead=0.5),
            plant("modern", lead=0.1),
        ],
    ),
    "sparse_ends_the_lead": Case(
        [
            "ridge by GCV is level with the best of his methods, or behind it.",
            "keeping them all has no clear advantage in error validity.",
        ],
        "leads the best of his in error validity at no N",
        [
            modern("half zero", "ridge_gcv", "i2", 50, verdict="yes"),
            modern("his", "ridge_gcv", "i2", 50, best="no"),
        ],
    ),
    "defect_hid_it": Case(
        ["His tables told another story because his program hardly shrank, and so kept"],
        "all pass",
        [lead("i2", 100, printed=-0.1), NOT_RAW, lead("i1", 25, verdict="no")],
    ),
    "advice_follows": Case(
        [
            "shrinking the weights helps, and it is the dropping that does the harm.",
            "can afford them all, should use ridge by GCV and keep them.",
        ],
        "all pass",
        [
            modern("his", "ridge_gcv", "i1", 25, best="no"),
            step("shrinking", "i1", 50, low=-0.01),
            step("dropping", "i2", 100, high=0.1),
        ],
    ),
}


def test_every_check_has_a_case():
    assert set(CASES) == set(CHECKS)


@pytest.mark.parametrize("name", CASES)
def test_a_check_passes_only_on_its_finding(name, found):
    check, case = CHECKS[name], CASES[name]
    assert check(found)
    assert [check(change(found)) for change in case.false_if] == [False] * len(case.false_if)
    assert all(check(change(found)) for change in case.still_true_if)
    assert case.requires in " ".join(check.__doc__.split())


@pytest.mark.parametrize("name", CASES)
def test_the_opposite_finding_withdraws_the_sentences(name, found, published):
    case = CASES[name]
    planted = text(case.false_if[0](found))
    for sentence in case.says:
        assert sentence in published
        assert sentence not in planted
    notice = "We leave out any sentence that the present findings do not support"
    assert notice in planted and notice not in published
