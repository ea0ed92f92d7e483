"""The search of a GLM is repeated on batches of resamples. A resample is a count for every row."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Rows
from lmreport.linalg.triangle import null_space
from lmreport.selection.resampling.cross_validation import held_out_deviances
from lmreport.selection.resampling.draws import Draws, Replicates, replicate
from lmreport.selection.scoring.candidate_columns import ABSENT, GlmScope
from lmreport.selection.scoring.deviance import Glm
from lmreport.selection.scoring.linear_scorer import BatchedScorer
from lmreport.selection.scoring.samples import Samples, Tile, summed, whitened
from lmreport.selection.scoring.scorer import Models
from lmreport.selection.searches.methods import run_search
from lmreport.selection.searches.search import Progress, Search, batched_scorer
from lmreport.spec import SelectionSpec

_MEMORY_CELLS = 20_000_000  # rows × columns that are gathered in memory
_TASK_WORK = 3e8  # of one batch of resamples
_BATCH_CELLS, _COUNT_CELLS = 1_000_000, 50_000_000  # of its cross-products, and of its counts
_WORTH_SPREADING = 1e9  # of work, past which the batches go to the runner


class BatchedResampler:
    def __init__(self, spec: SelectionSpec, scope: GlmScope, draws: Draws, intercept: bool) -> None:
        """`intercept` says whether the null model has one."""
        self.spec, self.scope, self.draws, self.intercept = spec, scope, draws, intercept
        self.rows = whitened(scope)
        if scope.problem.n * scope.width <= _MEMORY_CELLS:
            self.rows = Rows.of([Tile.joining(list(self.rows)).with_pairs()])
            self.draws = replace(draws, units=[np.concatenate(draws.units)])

    def run(self, work: float, progress: Progress) -> Replicates:
        """`work` is that of one resample. It fixes the batches, so that no result depends on the runner."""
        total, problem = len(self.draws), self.scope.problem
        most = min(_TASK_WORK / work, _BATCH_CELLS / (self.scope.width + 1) ** 2, _COUNT_CELLS / problem.n)
        spread = len(self.rows.parts) == 1 and total * work > _WORTH_SPREADING
        tasks = problem.frame.rows.runner.tasks if spread else map
        return replicate(self.repeat, total, 2 ** int(np.log2(max(most, 1))), progress, tasks)

    def repeat(self, numbers: range) -> Replicates:
        with np.errstate(all="ignore"):
            counts = self.draws.counts(numbers)
            rows = self.rows.map_each(partial(replace, counts=counts[:, units]) for units in self.draws.units)
            samples = Samples.of(self.scope, rows, len(numbers))
            if self.draws.cases is not None:
                samples = replace(samples, n=samples.distinct)
            scorer = batched_scorer(self.spec, samples, reported=False)
            search = Search.of(self.spec, scorer)
            models = run_search(search)
            beta = scorer.coefficients(models.candidates, models.fits)
            unidentified, unknown = _unidentified(scorer, models)
            deviances = np.full((len(numbers), 2), np.nan)
            if len(folds := np.flatnonzero(np.array(numbers) >= self.draws.bootstrap)):
                deviances[folds] = self._held_out(scorer, models[folds], beta[folds], unidentified[folds])
            beta = np.where(models.candidates.owner == ABSENT, 0, self.scope.design.uncentred(beta.T).T)
            return Replicates(search.usable(models), models.terms, np.where(unknown, np.nan, beta), deviances)

    def _held_out(self, scorer: BatchedScorer, models: Models, beta: Array, unidentified: Array) -> Array:
        """Each fold gets its held-out deviance under its chosen model and under its null model, (folds, 2)."""
        null = replace(models.candidates, owner=np.full(beta.shape, ABSENT))
        null.owner[:, : self.intercept] = 0
        both = np.stack([beta, scorer.coefficients(null, scorer.fit(null))], axis=1)
        deviances = partial(_held_out_deviances, Glm.of(self.scope.problem), self.scope.problem.total_weight)
        gammas = both @ self.scope.coordinates[:-1, :-1]
        return summed(scorer.samples.rows, deviances, null.sample, gammas, models.fits.alpha, unidentified)[0]


def _unidentified(scorer: BatchedScorer, models: Models) -> tuple[Array, Array]:
    """This returns a direction that each resample cannot estimate, and marks the coefficients that it changes.

    The direction is in the scope's basis. It moves the rows of the levels that the resample lacks, and no others.
    """
    scope, owners = scorer.scope, models.candidates.owner
    unidentified, unknown = np.zeros((len(owners), scope.coordinates.shape[1] - 1)), np.zeros(owners.shape, bool)
    for i in np.flatnonzero(models.fits.rank < (owners == np.arange(scope.width)).sum(axis=1)):
        own = np.flatnonzero(owners[i] == np.arange(scope.width))
        columns = (owners[i] == own[:, None]) / scope.problem.scales[own, None]
        lost = null_space((columns @ scorer.samples.roots[models.candidates.sample[i], :-1, :-1]).T).T @ columns
        # Directions that are aliased in the whole data vanish here. Sines mix the rest so that none cancels another.
        seen = lost @ scope.coordinates[:-1, :-1]
        unidentified[i] = np.sin(1 + np.arange(len(seen))) @ seen
        direction = scope.design.uncentred(scope.whitening @ unidentified[i]) * scope.problem.scales
        unknown[i] = (np.abs(direction) > 1e-6) & (owners[i] != ABSENT)
    return unidentified, unknown


def _held_out_deviances(
    glm: Glm, total_weight: float, tile: Tile, sample: Array, gammas: Array, alpha: Array, unidentified: Array
) -> tuple[Array, ...]:
    mu, unseen = glm.link.mean(gammas.transpose(1, 0, 2) @ tile.Q + tile.offset), np.abs(unidentified @ tile.Q) >= 1e-8
    deviances = held_out_deviances(glm.family_at(alpha), tile.y, mu, total_weight, unseen)
    held_out = 1.0 - tile.copies(sample)
    return ((np.where(held_out > 0, held_out * deviances, 0) @ tile.weight).T,)
