"""Under marginality, no interaction or power is in a model without its lower terms (Nelder, 1977)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.errors import SpecError, suggest
from lmreport.formula import Formula, Term, deparse, parse_formula, power_of, term_label


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """A hierarchy is the order among a formula's terms. A model is a row of booleans, one for each term."""

    formula: Formula
    needs: Array  # needs[t, s]: s is one of t's lower terms
    degrees: Array  # the sum of each term's exponents

    @staticmethod
    def of(formula: Formula) -> Hierarchy:
        exponents = [_exponents(formula, term) for term in formula.terms]
        bases: dict[str, Array] = defaultdict(lambda: np.zeros(len(exponents), np.int32))
        degrees = np.array([powers.total() for powers in exponents], int)
        if len(set(degrees.tolist())) < 2:
            return Hierarchy(formula, np.zeros((len(degrees), len(degrees)), bool), degrees)
        for term, powers in enumerate(exponents):
            for base, exponent in powers.items():
                bases[base][term] = exponent
        needs = degrees[:, None] > degrees
        for lower, powers in enumerate(exponents):
            for base, exponent in powers.items():
                needs[:, lower] &= bases[base] >= exponent
        return Hierarchy(formula, needs, degrees)

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.formula.terms

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(term_label, self.terms))

    @cached_property
    def orders(self) -> Array:
        return np.array([len(term) for term in self.terms], int)

    @cached_property
    def _links(self) -> Array | None:
        """The links are `needs` as floats, which multiply faster. They are None if no term needs another."""
        return self.needs.astype(np.float32) if self.needs.any() else None

    def named(self, model: Array) -> tuple[str, ...]:
        return tuple(self.labels[t] for t in np.flatnonzero(model))

    def below(self, models: Array) -> Array:
        """This returns the terms that each model's terms need, (models, terms)."""
        return np.zeros_like(models) if self._links is None else models @ self._links > 0

    def above(self, models: Array) -> Array:
        """This returns the terms that need any of each model's terms, (models, terms)."""
        return np.zeros_like(models) if self._links is None else models @ self._links.T > 0

    def addable(self, models: Array) -> Array:
        return ~models & ~self.above(~models)

    def droppable(self, models: Array) -> Array:
        return models & ~self.below(models)

    def smallest_with(self, texts: Sequence[str]) -> Array:
        """This returns the smallest model that holds the terms that these texts name."""
        terms = {term for text in texts for term in terms_named(text, self.formula)}
        model = np.array([term in terms for term in self.terms], bool)
        return model | self.below(model)


def _exponents(formula: Formula, term: Term) -> Counter[str]:
    exponents: Counter[str] = Counter()
    for label in term:
        power = power_of(formula.variables[label])
        exponents[deparse(power[0]) if power else label] += power[1] if power else 1
    return exponents


def terms_named(text: str, formula: Formula) -> list[Term]:
    """This returns the terms that `text` names, whatever its spacing and the order of its variables."""
    if exact := [term for term in formula.terms if term_label(term).replace("`", "") == text]:
        return exact
    known = {frozenset(term): term for term in formula.terms}
    try:
        named = [frozenset(term) for term in parse_formula(f"`~` ~ {text}").terms]
    except SpecError:
        named = []
    if not named or any(term not in known for term in named):
        hint = suggest(text, map(term_label, formula.terms), "terms")
        raise SpecError(f"`{text}` is not a term of the formula", hint)
    return [known[term] for term in named]
