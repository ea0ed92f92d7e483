"""The searches as a textbook states them: every candidate is fitted by the engine, from scratch."""

import itertools
import re
from collections import Counter
from functools import cache

import numpy as np
import scipy.linalg
import scipy.stats

from lmreport.models import Contrasts
from lmreport.selection.check import criterion_of

CRITERIA = ("aic", "aicc", "bic")
TIE = 1e-7


def factors_of(term):
    """`I(x^2):g` is x, x and g."""
    powers = (re.fullmatch(r"I\((\w+)\^(\d)\)", label) or (None, label, 1) for label in term)
    return sum((Counter({power[1]: int(power[2])}) for power in powers), Counter())


@cache
def is_lower(lower, term):
    return factors_of(lower) < factors_of(term)


def matrix(fitted):
    return np.vstack([block.X for block in fitted.problem.blocks])


def restriction(larger, smaller):
    """Contrasts of the larger model's coefficients that are zero exactly within the smaller model."""
    kept = matrix(larger)[:, larger.kept]
    Q, R = np.linalg.qr(kept)
    inner = matrix(smaller)[:, smaller.kept] + (0 if smaller.design.intercept else smaller.design.shift[smaller.kept])
    beyond = scipy.linalg.null_space((Q.T @ np.linalg.qr(inner)[0]).T, 1e-6) if smaller.rank else np.eye(larger.rank)
    contrasts = np.zeros((beyond.shape[1], larger.design.width))
    contrasts[:, larger.kept] = beyond.T @ R
    return contrasts


def p_value(test, larger, smaller):
    df = larger.rank - smaller.rank
    if test == "wald":
        return larger.wald("", Contrasts(restriction(larger, smaller))).p_value
    if test == "f":
        statistic = (smaller.deviance - larger.deviance) / df / larger.dispersion
        return scipy.stats.f.sf(statistic, df, larger.df_residual)
    if larger.problem.firth:
        (rise,) = larger.deviance_increases([Contrasts(restriction(larger, smaller))])
        return scipy.stats.chi2.sf(rise, df)
    return scipy.stats.chi2.sf(2 * (larger.log_likelihood - smaller.log_likelihood), df)


class Naive:
    def __init__(self, problem, spec):
        self.problem, self.spec, self.rule, self.terms = (
            problem,
            spec,
            criterion_of(spec, type(problem)),
            problem.design.terms,
        )
        self.fit = cache(lambda model: problem.with_terms(model).fit())
        named = {term for term in self.terms if ":".join(term) in spec.keep}
        self.keep = frozenset(named | {lower for lower in self.terms for term in named if is_lower(lower, term)})
        self.steps = []

    def labels(self, model):
        return tuple(":".join(term) for term in self.terms if term in model)

    def is_whole(self, model):
        return all(lower in model for term in model for lower in self.terms if is_lower(lower, term))

    def run(self):
        spec, model = self.spec, self.keep
        full = spec.method in ("backward", "minimal") or spec.start == "full"
        for order in sorted({len(term) for term in self.terms}) if spec.staged else [None]:
            free = [term for term in self.terms if term not in model and order in (None, len(term))]
            free = [t for t in free if all(s in model or s in free for s in self.terms if is_lower(s, t))]
            model = self.descend(model | {*free} if full else model, free)
        return model

    def descend(self, model, free):
        seen = {model}
        while (move := self.best_move(model, free)) and model ^ {move[0]} not in seen:
            self.steps.append(("drop" if move[0] in model else "add", ":".join(move[0]), move[1]))
            seen.add(model := model ^ {move[0]})
        return model

    def best_move(self, model, free):
        here, method = self.fit(model), self.spec.method
        there = {term: self.fit(model ^ {term}) for term in free if self.is_whole(model ^ {term})}
        drops = [term for term in there if term in model and method != "forward"]
        adds = [term for term in there if term not in model and method in ("forward", "stepwise")]
        adds = [term for term in adds if here.rank < there[term].rank < here.n]
        if self.rule in CRITERIA:
            values = {term: there[term].criterion(self.rule) for term in there if term in drops + adds}
            if redundant := [term for term in drops if there[term].rank == here.rank]:
                return redundant[-1], values[redundant[-1]]
            return first_best(values, lambda value: value - here.criterion(self.rule))
        for tier in self.tiers(drops):
            if redundant := [term for term in tier if there[term].rank == here.rank]:
                return redundant[-1], np.nan
            values = {term: p_value(self.rule, here, there[term]) for term in tier}
            if move := first_best(values, lambda p: np.log(self.spec.remove_level / p)):
                return move
        values = {term: p_value(self.rule, there[term], here) for term in adds}
        return first_best(values, lambda p: np.log(p / self.spec.enter))

    def tiers(self, drops):
        def tier(term):
            return (len(term), factors_of(term).total() > len(term)) if self.spec.method == "minimal" else 0

        return [[term for term in drops if tier(term) == one] for one in sorted(set(map(tier, drops)), reverse=True)]

    def simplify(self, fitted):
        """The merges and the intercept of a minimal adequate model."""
        while self.spec.merge_levels:
            merges = {
                f"{v.label}: {v.levels[i]} + {v.levels[j]}": self.refit(
                    fitted, fitted.design.with_variable(v.merge(i, j))
                )
                for v in fitted.design.variables.values()
                for i, j in itertools.combinations(range(len(v.levels)), 2)
                if len(v.levels) > 2
            }
            if not (move := self.least_significant(fitted, merges)):
                break
            self.steps.append(("merge", *move))
            fitted = merges[move[0]]
        if self.spec.drop_intercept and fitted.design.terms:
            without = {"(Intercept)": self.refit(fitted, fitted.design.with_terms(fitted.design.terms, False))}
            if move := self.least_significant(fitted, without):
                self.steps.append(("drop", *move))
                fitted = without[move[0]]
        return fitted

    def refit(self, fitted, design):
        return type(fitted.problem)(design, *(getattr(fitted.problem, key) for key in KEYS)).fit()

    def least_significant(self, fitted, smaller):
        values = {name: p_value(self.rule, fitted, one) for name, one in smaller.items() if one.rank < fitted.rank}
        return first_best(values, lambda p: np.log(self.spec.remove_level / p))

    def all_subsets(self):
        """Every model in which each term adds a column, best first."""
        free = [term for term in self.terms if term not in self.keep]
        subsets = (self.keep | {*some} for size in range(len(free) + 1) for some in itertools.combinations(free, size))
        models = [model for model in subsets if self.is_whole(model) and self.fit(model).df_residual > 0]
        models = [model for model in models if not any(self.is_redundant(model, term) for term in model - self.keep)]
        values = {model: self.fit(model).criterion(self.rule) for model in models}
        return sorted(((value, self.labels(model)) for model, value in values.items() if value < np.inf))

    def is_redundant(self, model, term):
        return self.is_whole(model - {term}) and self.fit(model - {term}).rank == self.fit(model).rank


KEYS = ("frame", "family", "link", "std_errors", "firth")


def first_best(values, loss):
    losses = {key: loss(value) for key, value in values.items() if not np.isnan(value)}
    least = min(losses.values(), default=0)
    return next(((key, values[key]) for key in losses if least < -TIE and losses[key] <= least + TIE), None)
