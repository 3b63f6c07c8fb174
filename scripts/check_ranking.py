"""How good is the method that `simulate --criterion` picks, where the truth is known?

Each sample stands for a user's data. The loss is how far the picked method's I2 falls short of
the best method's, in the population that the sample really came from.
"""

import numpy as np
import pandas as pd

import baskin77
from baskin77.inputs.populations import study_deck
from baskin77.study.population import Population, with_criterion

SAMPLES = 10  # from each population
rng = np.random.default_rng(1977)


def sparse(population: Population) -> Population:
    """The same predictors and rho squared, with all but three of the weights set to zero."""
    predictors = population.matrix[:-1, :-1]
    weights = population.weights * (rng.permutation(10) < 3)
    weights *= np.sqrt(population.rho2 / (weights @ predictors @ weights))
    return with_criterion(population.name, predictors, predictors @ weights)


def losses(population: Population, n: int) -> list[dict[str, float]]:
    found = []
    for _ in range(SAMPLES):
        data = pd.DataFrame(rng.normal(size=(n, 11)) @ population.root.T).add_prefix("v")
        picked = baskin77.simulate(data, criterion="v10").ranking["method"]
        unshrunk = baskin77.simulate(data.corr(), criterion="v10", n=n).ranking["method"]
        truth = baskin77.simulate(population, n=n, samples=2000, method=picked, metric="i2")
        behind = truth.ranking.set_index("method")["behind"]
        found.append({"picked": behind[picked[0]], "unshrunk": behind[unshrunk[0]], **behind})
    return found


kinds = {"bundled": study_deck(), "3 weights of 10": [sparse(each) for each in study_deck()]}
table = {
    (kind, n): pd.DataFrame([row for each in populations for row in losses(each, n)]).mean()
    for kind, populations in kinds.items()
    for n in (25, 100)
}
print(f"Mean loss of I2\n{pd.DataFrame(table).round(3)}")
