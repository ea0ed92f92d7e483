"""This module defines the interface between searches and fits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.selection.scoring.batch import Batch
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates, Scope


@dataclass(eq=False)
class Fits(Batch):
    rank: Array
    deviance: Array
    pearson: Array
    log_likelihood: Array
    objective: Array  # what an iteration minimized; NaN if it did not converge
    beta: Array  # of the scope's columns; empty unless the scorer starts later fits from them
    alpha: Array  # 1/θ of the negative binomial


@dataclass(eq=False)
class Models(Batch):
    """These are candidates that have been fitted."""

    terms: Array  # (models, terms), of booleans
    candidates: Candidates
    fits: Fits

    @property
    def aliased(self) -> Array:
        """A model is aliased if it has more columns than its rank."""
        return np.asarray(np.count_nonzero(self.candidates.owner != ABSENT, axis=1) > self.fits.rank)


@dataclass(eq=False)
class Bounds(Batch):
    """Bounds are what is known of single moves without fitting them."""

    fits: Fits  # at least as good as the true fits
    bounded: Array  # whether the move has a bound
    exact: Array  # whether the bound is the true fit

    @staticmethod
    def unknown(fits: Fits) -> Bounds:
        return Bounds(fits, bounded=np.zeros(len(fits), bool), exact=np.zeros(len(fits), bool))


class Scorer(ABC):
    """A scorer fits candidates. `work` estimates the arithmetic done from sizes, so budgets agree on every machine."""

    floor = 0.0  # the deviance of a perfect fit
    has_deviance = True  # whether an F test can be made of two `Fits`
    batch_size = 1  # candidates to hold at once

    def __init__(self, scope: Scope, n: Array) -> None:
        self.scope, self.work = scope, 0.0
        self.n = self.distinct = n  # each sample's rows, and its rows without their copies
        self.overdispersion = np.ones(len(n))  # QAIC's ĉ, which divides each sample's log-likelihoods
        self.extra_parameters = scope.largest.family.extra_parameters  # counted in k, beside the rank
        self.spent_df = 0  # taken from the residual degrees of freedom, beside the rank

    @abstractmethod
    def fit(self, candidates: Candidates, expansion: Any = None, near: Array | None = None) -> Fits:
        """Each candidate is fitted, starting from the model of `expansion` that `near` names."""

    @abstractmethod
    def expand(self, candidates: Candidates, fits: Fits, before: Any = None) -> Any:
        """The expansion is what `bounds` needs to know of these models. It may overwrite that of the step `before`."""

    def bounds(self, expansion: Any, here: Models, rows: Array, terms: Array) -> Bounds:
        """This bounds the fit of each expanded model named in `rows`, after its term is added or dropped."""
        return Bounds.unknown(here.fits[rows])

    def merge_bounds(self, expansion: Any, here: Models, rows: Array, there: Candidates) -> Bounds:
        """This bounds the fit of the candidates `there`, which merge levels of the expanded models named in `rows`."""
        return Bounds.unknown(here.fits[rows])

    @abstractmethod
    def ranks(self, candidates: Candidates) -> Array: ...

    def pearson(self, candidates: Candidates, fits: Fits) -> Array:
        """This returns Pearson's statistic, even where `fits` lacks it because the dispersion is fixed."""
        return fits.pearson

    def restriction(
        self, test: str, larger: Candidates, fits: Fits, rows: Array, smaller: Candidates
    ) -> tuple[Array, Array, Array]:
        """Testing `smaller` within the models named in `rows` gives chi-squared, its df and the denominator's df."""
        raise TypeError(f"least squares makes the {test} test from the two fits")
