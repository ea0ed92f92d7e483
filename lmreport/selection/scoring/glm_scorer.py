"""This module scores GLMs, and tests with robust errors, by passes over the rows.

Where the deviance is self-concordant, one weighted regression bounds what every move can gain, and few need a refit.
With t a move's one-step change of the linear predictor and M = max |t|, weak duality gives LR ≥ Wald / (1 + M) for a
drop, and LR ≤ score × (1 + M) for an addition with M ≤ 1. A merge of levels is bounded like a drop.

For the negative binomial, that bound B holds only at a fixed θ. Estimating θ again acts much like estimating a normal
variance from m rows, which leaves LR ≈ m log(1 + B / m). Its merges are screened by log(1 + B) / 4, which is a wide
margin and not a proof.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from lmreport.blocks import Array
from lmreport.models.glm.clusters import nested_terms
from lmreport.selection.scoring.batch import Batch, diagonals, dots, in_batches, solved, times
from lmreport.selection.scoring.batched_qr import Decompositions
from lmreport.selection.scoring.candidate_columns import ABSENT, Candidates
from lmreport.selection.scoring.deviance import (
    POISSON_ALPHA,
    SELF_CONCORDANT,
    Evaluations,
    Glm,
    evaluate,
    pearson_sums,
    projected,
    with_firth,
)
from lmreport.selection.scoring.linear_scorer import BatchedScorer
from lmreport.selection.scoring.newton import Minima, Objective, minimize
from lmreport.selection.scoring.projections import merge_contrasts
from lmreport.selection.scoring.samples import Samples, Tile, largest_row_norm, summed
from lmreport.selection.scoring.scorer import Bounds, Fits, Models
from lmreport.selection.scoring.sweeps import Tableaus
from lmreport.selection.scoring.wald import wald_statistics

_WARM_STEPS, _COLD_STEPS = 40, 300
_SHORT = 2e-3  # a squared step, per row, over which the curvature hardly changes


@dataclass(eq=False)
class Expansions(Batch):
    """This holds the second-order expansion of each fitted model's deviance, in the scope's basis."""

    gamma: Array  # the coefficients
    alpha: Array  # 1/θ
    curvature: Array
    score: Array
    columns: Array  # marks the model's own


class GlmScorer(BatchedScorer):
    def __init__(self, samples: Samples, tolerance: float) -> None:
        super().__init__(samples)
        problem = self.scope.problem
        self.glm, self.tolerance, self.firth = Glm.of(problem), tolerance, problem.firth
        self.coordinates = self.scope.coordinates[:-1, :-1]
        self.screens = (problem.family.name, problem.link.name) in SELF_CONCORDANT
        self.screens &= not (self.firth or self.scope.recodes)

    def fit(self, candidates: Candidates, expansion: Expansions | None = None, near: Array | None = None) -> Fits:
        near = candidates.sample if near is None else near
        return in_batches(partial(self._fit, expansion), self.batch_size, candidates, near)

    def _fit(self, expansion: Expansions | None, candidates: Candidates, near: Array) -> Fits:
        found = self.decompose(candidates)
        basis, sample = found.basis(), candidates.sample
        minima = self._minima(sample, found, basis, basis, expansion[near] if expansion else None)
        # The last step is not evaluated. Its predicted decrease is accurate enough to subtract.
        objective = minima.objective - minima.decrease * minima.converged
        deviance = minima.deviance if self.firth else minima.deviance - minima.decrease * minima.converged
        deviance, pearson = np.maximum([deviance, minima.pearson], self.floor)
        log_likelihood = self.log_likelihood(sample, deviance)
        if self.glm.family.parameters:
            log_likelihood = -objective / 2
        objective[~minima.converged] = np.nan
        return Fits(found.rank, deviance, pearson, log_likelihood, objective, times(basis.mT, minima.u), minima.alpha)

    def _minima(
        self, sample: Array, found: Decompositions, basis: Array, penalized: Array, near: Expansions | None
    ) -> Minima:
        """Each model's objective is minimized. A model that does not converge from one start tries the next."""
        within, index = basis @ self.coordinates, np.arange(len(sample))
        at = partial(self._evaluate, sample, penalized @ self.coordinates if self.firth else None)
        short = 0 if self.firth else _SHORT * self.scope.problem.n  # Firth's penalty needs the curvature at every step
        function = Objective(at, partial(self._scale, sample), short, self.tolerance)
        self._count_fits(len(sample))
        best = Minima.at(np.zeros(basis.shape[:2]), np.full(len(sample), POISSON_ALPHA))
        for start, curvature, distance, most in self._starts(sample, found, basis, within, near):
            tried = minimize(function, index, within[index], start[index], curvature[index], distance[index], most)
            better = (tried.converged & ~best.converged[index]) | (tried.objective < best.objective[index])
            best[index[better]] = tried[better]
            # The Poisson limit may be only a local maximum, if the deviance there shows overdispersion.
            doubtful = (tried.alpha < 10 * POISSON_ALPHA) & (tried.deviance > self.samples.n[sample[index]])
            if not len(index := index[~tried.converged | (doubtful & bool(self.glm.family.parameters))]):
                break
            self._count_fits(len(index) + int((~tried.converged).sum()) * most // 10)
        return best

    def _starts(
        self, sample: Array, found: Decompositions, basis: Array, within: Array, near: Expansions | None
    ) -> Iterator[tuple[Minima, Array, Array, int]]:
        """The three starts are a Newton step from a neighbour, IRLS's first regression, and the mean response."""
        if near:
            curvature, target = projected(within, near.curvature), times(near.curvature, near.gamma) + near.score
            u = solved(curvature, times(within, target)[..., None])[..., 0]
            step = times(within.mT, u) - near.gamma
            distance = dots(step, times(near.curvature, step))
            yield Minima.at(u, near.alpha), curvature, distance, _WARM_STEPS
        roots = self.samples.roots[sample, :-1]
        for beta, alpha in ((found.beta(), POISSON_ALPHA), (self.scope.problem.flat, 2.0)):
            u = times(basis, times(roots, times(roots.mT, beta)))
            yield Minima.at(u, np.full(len(u), alpha)), found.R, np.full(len(u), np.inf), _COLD_STEPS

    def _evaluate(
        self, sample: Array, penalized: Array | None, index: Array, gamma: Array, alpha: Array, curved: Array
    ) -> Evaluations:
        plain = evaluate(self.samples, self.glm, sample[index], gamma, alpha, curved)
        if penalized is None:
            return plain
        return with_firth(self.samples, self.glm, sample[index], gamma, penalized[index], plain)

    def _scale(self, sample: Array, index: Array, deviance: Array) -> Array:
        if not self.glm.family.estimates_dispersion:
            return np.ones(len(index))
        return np.asarray(np.maximum(deviance, self.floor) / self.samples.n[sample[index]])

    def _count_fits(self, count: int) -> None:
        rank, slow = self.coordinates.shape[1], 1 if self.screens else 5 if self.firth else 2
        self.work += count * slow * (20_000 + 100 * rank**2 + self.scope.problem.n * (50 + rank**2 / 8))

    def pearson(self, candidates: Candidates, fits: Fits) -> Array:
        models = candidates.sample, fits.beta @ self.coordinates
        return summed(self.samples.rows, partial(pearson_sums, self.glm), *models)[0]

    def coefficients(self, candidates: Candidates, fits: Fits) -> Array:
        return fits.beta

    def expand(self, candidates: Candidates, fits: Fits, before: Expansions | None = None) -> Expansions:
        gamma = fits.beta @ self.coordinates
        point = evaluate(self.samples, self.glm, candidates.sample, gamma, fits.alpha, np.ones(len(gamma), bool))
        return Expansions(gamma, fits.alpha, point.curvature, point.score, candidates.owner != ABSENT)

    def bounds(self, expansion: Expansions, here: Models, rows: Array, terms: Array) -> Bounds:
        fits, sample, adding = here.fits, here.candidates.sample, ~here.terms[rows, terms]
        moved, never = fits[rows], np.zeros(len(rows), bool)
        if not self.screens:
            return Bounds.unknown(moved)
        tableaus, lengths = self._tableaus(expansion, fits)
        changes = tableaus.rss_changes(self.scope, rows, terms, changes=True)
        largest = self._largest_change((changes.change / lengths[rows]) @ self.coordinates)
        decrease = np.where(adding, changes.decrease * (1 + largest), changes.decrease / (1 + largest))
        moved.rank, moved.deviance = self.moved_rank(here, rows, terms), moved.deviance - decrease
        moved.log_likelihood = self.log_likelihood(sample[rows], moved.deviance)
        moved.pearson = np.where(adding, self.floor, moved.pearson)
        return Bounds(moved, changes.trusted & (moved.deviance > self.floor) & ~(adding & (largest > 1)), never)

    def merge_bounds(self, expansion: Expansions, here: Models, rows: Array, there: Candidates) -> Bounds:
        moved, pair = Bounds.unknown(here.fits[rows]), (self.glm.family.name, self.glm.link.name)
        if self.firth or pair not in {*SELF_CONCORDANT, ("negative_binomial", "log")}:
            return moved
        self.work += len(rows) * self.scope.width * (100 + self.scope.problem.n / 4)
        basis = self.decompose(here.candidates).basis()
        within = basis @ self.coordinates
        values, axes = np.linalg.eigh(projected(within, expansion.curvature))
        whitening = axes / np.sqrt(values)[:, None]
        directions = whitening.mT @ within  # in the scope's basis, each of unit information
        effects = times(directions, times(expansion.curvature, expansion.gamma) + expansion.score)
        # Each coefficient's row has its loadings on the effects, and then its covariances with the scope's basis.
        loadings = basis.mT @ whitening
        both = np.concatenate([loadings, loadings @ directions], axis=2)
        for at, contrasts, estimable in merge_contrasts(self.samples, here.candidates, basis, rows, there.owner, both):
            loadings, covariances = np.split(contrasts * estimable[..., None], [basis.shape[1]], axis=2)
            estimates, variance = times(loadings, effects[rows[at]]), loadings @ loadings.mT
            diagonals(variance)[~estimable] = 1
            multipliers = solved(variance, estimates[..., None])[..., 0]
            # The 1.01 in place of 1 allows for rounding errors, which a separated level makes large.
            least = dots(multipliers, estimates) / (1.01 + self._largest_change(times(covariances.mT, multipliers)))
            moved.fits.rank[at] -= estimable.sum(axis=1)
            moved.fits.deviance[at] += np.log1p(least) / 4 if self.glm.family.parameters else least
            moved.bounded[at] = np.isfinite(least + moved.fits.objective[at]) & ((~estimable).sum(axis=1) <= 1)
        if self.glm.family.parameters:
            moved.fits.log_likelihood -= (moved.fits.deviance - here.fits.deviance[rows]) / 2
        else:
            moved.fits.log_likelihood = self.log_likelihood(there.sample, moved.fits.deviance)
        return moved

    def _tableaus(self, expansion: Expansions, fits: Fits) -> tuple[Tableaus, Array]:
        """This returns the tableaus of IRLS's next regression, and the lengths that scale their columns."""
        products = np.zeros((len(expansion), self.scope.width + 1, self.scope.width + 1))
        weighted = self.coordinates @ expansion.curvature @ self.coordinates.T
        # A column that a resample has lost is rounding error, which scaling must not bring to unit length.
        squares = dots(self.coordinates, self.coordinates)
        typical = diagonals(expansion.curvature).max(axis=1, initial=0)[:, None] * squares
        lengths = np.sqrt(np.maximum(diagonals(weighted), 1e-4 * typical + 1e-300))
        products[:, :-1, :-1] = weighted / lengths[:, None] / lengths[:, :, None]
        target = times(expansion.curvature, expansion.gamma) + expansion.score
        products[:, -1, :-1] = products[:, :-1, -1] = target @ self.coordinates.T / lengths
        tableaus = Tableaus.of(products)
        tableaus.inflation[np.isnan(fits.objective) | (fits.rank < expansion.columns.sum(axis=1))] = np.inf
        tableaus.move_to(expansion.columns)
        return tableaus, lengths

    @cached_property
    def _largest_row_norm(self) -> float:
        return self.samples.rows.reduce(largest_row_norm, max)

    def _largest_change(self, steps: Array) -> Array:
        """Each step gets a bound on max |Q step|: by Cauchy–Schwarz if no row has much leverage, or else by a pass."""
        if self._largest_row_norm < 0.2:
            return np.asarray(np.sqrt(dots(steps, steps)) * self._largest_row_norm)
        return self.samples.rows.reduce(partial(_largest_changes, np.nan_to_num(steps)), np.maximum)

    def restriction(
        self, test: str, larger: Candidates, fits: Fits, rows: Array, smaller: Candidates
    ) -> tuple[Array, Array, Array]:
        tests = in_batches(partial(self._restriction, test, larger, fits), self.batch_size, rows, smaller)
        return tests[:, 0], tests[:, 1].astype(int), tests[:, 2]

    def _nested_parameters(self, candidates: Candidates) -> Array:
        """Each candidate gets the rank of its terms that are nested in the clusters, less one for the constant."""
        scope, counts = self.scope, np.zeros(len(candidates), int)
        if not (nested := nested_terms(scope.largest) if scope.largest.linear and scope.design.clusters else {}):
            return counts
        for i, (sample, owner) in enumerate(zip(candidates.sample, candidates.owner)):
            design = scope.design_owned(owner, scope.largest.design)
            whole = [t for t in design.terms if t in nested and all(design.variables[v].merged is None for v in t)]
            model = np.array([[any(set(term) <= set(own) for own in whole) for term in scope.hierarchy.terms]])
            counts[i] = self.decompose(scope.candidates(np.array([sample]), model)).rank[0] - 1 if whole else 0
        return counts

    def _restriction(self, test: str, larger: Candidates, fits: Fits, rows: Array, smaller: Candidates) -> Array:
        distinct, rows = np.unique(rows, return_inverse=True)
        larger, fits = larger[distinct], fits[distinct]
        outer, inner = self.decompose(larger).basis(), self.decompose(smaller)
        df = fits.rank[rows] - inner.rank
        if test == "wald":
            nested = self._nested_parameters(larger)
            statistic, df_residual = wald_statistics(self.samples, larger.sample, fits, outer, rows, inner, nested)
            return np.column_stack([statistic, df, df_residual])
        # Firth's smaller model is fitted under the larger one's penalty (Heinze and Schemper, 2002).
        minima = self._minima(smaller.sample, inner, inner.basis(), outer[rows], None)
        return np.column_stack([minima.objective - fits.objective[rows], df, np.full(len(df), np.inf)])


def _largest_changes(steps: Array, block: Tile) -> Array:
    largest = np.zeros(len(steps))
    for tile in block.pieces(max(16, 50_000 // len(steps))):
        changes = tile.Q.T @ steps.T
        np.maximum(largest, np.abs(changes, out=changes).max(axis=0, initial=0), out=largest)
    return largest
