"""The search of any kind of model is repeated by refitting it to copies of the rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Frame
from lmreport.errors import DataError
from lmreport.families import FAMILIES, Family
from lmreport.models import Contrasts, Fitted, Predictor, Problem
from lmreport.selection.resampling.cross_validation import held_out_deviances
from lmreport.selection.resampling.draws import Draws, Replicates, replicate
from lmreport.selection.resampling.groups import repeated, reweighted, with_copies_apart
from lmreport.selection.scoring.candidate_columns import Scope
from lmreport.selection.scoring.refit_scorer import RefitScorer
from lmreport.selection.searches.methods import run_search
from lmreport.selection.searches.ranking import TooLarge
from lmreport.selection.searches.search import Progress, Search
from lmreport.spec import SelectionSpec

_WORTH_SPREADING = 5e8  # of work, past which the resamples go to the runner


class RefitResampler:
    def __init__(self, spec: SelectionSpec, scope: Scope, draws: Draws, intercept: bool, squared: bool) -> None:
        """`intercept` says whether the null model has one, and `squared` whether squares replace the deviance."""
        self.spec, self.scope, self.draws, self.intercept, self.squared = spec, scope, draws, intercept, squared
        self.design = with_copies_apart(scope.largest, np.concatenate(draws.units))

    def run(self, work: float, progress: Progress) -> Replicates:
        """`work` is that of one resample."""
        rows, total = self.scope.largest.frame.rows, len(self.draws)
        spread = len(rows.parts) == 1 and total * work > _WORTH_SPREADING
        return replicate(self.repeat, total, 1, progress, rows.runner.tasks if spread else map)

    def _problem(self, counts: Array) -> Problem:
        """The problem is the largest candidate, on rows that hold each unit `counts` times."""
        largest, by_block = self.scope.largest, [counts[units] for units in self.draws.units]
        if self.draws.cases is None:
            copy, sizes = partial(repeated, largest.design.clusters), [int(own.sum()) for own in by_block]
        else:
            copy = partial(reweighted, str(largest.design.response.weights))
            sizes = list(map(np.count_nonzero, by_block))
        rows = largest.tables.map_each(partial(copy, counts=own) for own in by_block).cache()
        frame = replace(largest.frame, rows=rows, n=sum(sizes), largest=max(sizes))
        return replace(largest.for_resamples, design=self.design, frame=frame)

    def repeat(self, numbers: range) -> Replicates:
        """The search is repeated on one resample, which is the only one in `numbers`."""
        try:
            with np.errstate(all="ignore"):
                if found := self._search(self.draws.counts(numbers)[0], numbers.start >= self.draws.bootstrap):
                    return found
        except TooLarge:
            raise
        except DataError:
            pass  # these rows cannot support even the null model
        terms, beta = np.zeros((1, len(self.design.terms)), bool), np.zeros((1, self.scope.width))
        return Replicates(usable=np.array([False]), terms=terms, beta=beta, deviances=np.full((1, 2), np.nan))

    def _search(self, counts: Array, is_fold: bool) -> Replicates | None:
        scorer = RefitScorer(self.scope, self._problem(counts))
        scorer.distinct = np.minimum(scorer.n, np.count_nonzero(counts[np.concatenate(self.draws.units)]))
        search = Search.of(self.spec, scorer)
        models = run_search(search)
        if not (search.usable(models).all() and (chosen := scorer.fitted(owner := models.candidates.owner[0]))):
            return None
        beta, held_out = scorer.coefficients(owner), np.full(2, np.nan)
        if is_fold:
            null = scorer.null if self.intercept else scorer.problem.with_terms((), intercept=False).fit()
            held_out = deviances(chosen, null, self._problem(1.0 - counts).frame, self.squared)
        return Replicates(usable=np.array([True]), terms=models.terms, beta=beta[None], deviances=held_out[None])


def deviances(chosen: Fitted, null: Fitted, frame: Frame, squared: bool) -> Array:
    """This returns the deviance of these rows under each model's prediction for new groups.

    Random effects are zero there. Absorbed effects are estimated from these rows, so the fit within groups is judged.
    """
    family = FAMILIES["gaussian"] if squared else chosen.family
    links = [fitted.link_in_new_groups(frame) for fitted in (chosen, null)]
    predictors, total_weight = (chosen.predictor, null.predictor), chosen.problem.total_weight
    rows = replace(chosen.problem, frame=frame).tables
    return rows.reduce(partial(_deviances, predictors, links, family, total_weight))


def _deviances(
    predictors: Sequence[Predictor],
    links: Sequence[Callable[[Table], Contrasts]],
    family: Family,
    total_weight: float,
    table: Table,
) -> Array:
    chosen, rows = predictors[0], [link_of(table) for link_of in links]
    y, weight, _ = chosen.design.response(table)
    mu = np.array([p.link.mean(own.at(p.estimator.beta)) for p, own in zip(predictors, rows)])
    unseen = chosen.estimator.moved_by(rows[0].rows, chosen.estimator.aliased)
    return held_out_deviances(family, y, mu, total_weight, unseen) @ weight
