"""How a method came to its choice, with the statistics of each step."""

from typing import NamedTuple

from baskin77.engine.rules.methods import METHODS
from baskin77.selection.coding import Coded
from baskin77.selection.estimates import f_test
from baskin77.selection.methods import Choice, Settings, threshold_share
from baskin77.selection.results import Step

Statistics = dict[str, float]


class Account(NamedTuple):
    coded: Coded  # the whole sample
    settings: Settings
    names: list[str]  # of the predictors

    def of(self, name: str, choice: Choice) -> tuple[list[Step], Statistics]:
        """A method's steps, and the details of its choice."""
        method = METHODS[name]
        details = {method.tuning: choice.tuning} if method.tuning else {}
        if method.steps == "moves":
            return self._moves(choice)
        if method.steps == "subsets":
            return self._subsets(name, choice)
        if method.steps == "drops":
            share = threshold_share(self.coded, self.settings)
            details["threshold"] = share * self.settings.options.ridge_threshold
            return self._drops(choice), details
        return [], details

    def _named(self, terms: list[int]) -> list[str]:
        members = (j for term in terms for j in self.settings.terms[term].predictors)
        return [self.names[j] for j in sorted(members)]

    def _fit(self, terms: set[int] | range) -> tuple[float, int]:
        """R^2 and the degrees of freedom."""
        return self.coded.least_squares(sorted(terms))[1:]

    def _moves(self, choice: Choice) -> tuple[list[Step], Statistics]:
        model = set(choice.terms)
        for term in choice.moves:  # back to the start
            model ^= {term}
        fit, full, n = self._fit(model), self._fit(range(len(self.settings.terms))), self.coded.n

        def of_the_rest() -> Statistics:
            """Summerfield and Lubin's second F: do those left out add anything together?"""
            if fit[1] == full[1] or n < len(self.names) + 2:
                return {}
            f, p = f_test(full, fit, n)
            return {"left_out_f": f, "left_out_p": p}

        steps = []
        for term in choice.moves:
            model ^= {term}
            before, fit = fit, self._fit(model)
            f, p = f_test(fit, before, n) if term in model else f_test(before, fit, n)
            statistics = {"r2": fit[0], "f": f, "df": abs(fit[1] - before[1]), "p": p}
            action = "enter" if term in model else "remove"
            steps.append(Step(action, self._named([term]), statistics | of_the_rest()))
        return steps, of_the_rest()

    def _drops(self, choice: Choice) -> list[Step]:
        steps = []
        for term in sorted(set(range(len(self.settings.terms))) - set(choice.terms)):
            by_sign = self.settings.options.ridge_sign_rule and choice.changes_sign[term]
            action = "drop (changes sign)" if by_sign else "drop (small weight)"
            steps.append(Step(action, self._named([term])))
        return steps

    def _subsets(self, name: str, choice: Choice) -> tuple[list[Step], Statistics]:
        terms, forced, n = self.settings.terms, self.settings.forced, self.coded.n
        price = choice.tuning / (n - 1)  # in units of R^2
        costs = [
            self.settings.costs.get(term.name, price * len(self.coded.variables([place])))
            for place, term in enumerate(terms)
        ]

        def scored(model: list[int]) -> tuple[Statistics, int]:
            r2, df = self._fit(set(model))
            statistics = {"r2": r2}
            if name == "cp" and price > 0:  # the price is twice the error variance
                statistics["cp"] = 2 * (1 - r2) / price - n + 2 * (df + 1)
            if METHODS[name].tuning == "price":
                statistics["cost"] = 1 - r2 + sum(costs[term] for term in model)
            return statistics, df

        steps = []
        for code in choice.codes[: len(terms) - forced + 1].astype(int).tolist():
            bits = (code << forced) | ((1 << forced) - 1)
            model = [term for term in range(len(terms)) if bits >> term & 1]
            statistics, df = scored(model)
            if df <= n - 2:
                steps.append(Step("best of its size", self._named(model), statistics))
        details, _ = scored(choice.terms)
        del details["r2"]
        if "cost" in details:
            details["price"] = price
        return steps, details
