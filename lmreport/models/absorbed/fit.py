"""A fit with absorbed effects equals the model that has a dummy for each level."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import INTERCEPT, Frame
from lmreport.design.groupings import Grouping
from lmreport.design.learn import learn_variable
from lmreport.errors import DataError
from lmreport.findings import Finding, note, warning
from lmreport.linalg.absorption import CellInverse, Solver
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.indicators import Weighted, cross_products
from lmreport.models.absorbed.confined import suspect_clusters, suspect_rows, unknown_without
from lmreport.models.absorbed.factors import Factors, InformativeFrame
from lmreport.models.absorbed.predictor import AbsorbedInfluence, AbsorbedPredictor, EffectVariances
from lmreport.models.absorbed.problem import AbsorbedModel, AbsorbedProblem
from lmreport.models.absorbed.projection import Projection
from lmreport.models.estimates import Estimator
from lmreport.models.glm.constrained import flat_start, increase_from
from lmreport.models.glm.fit import GlmFit
from lmreport.models.glm.irls import iterate
from lmreport.models.glm.problem import GlmModel
from lmreport.models.groups import AbsorbedFactor, GroupEffects
from lmreport.models.observations import Observer
from lmreport.models.protocols import Fitted, Likelihood, Obstacle, WeightedColumns
from lmreport.models.statistics import FitStatistics

_VARIANCE_CELLS = 2_000_000  # that a predictor keeps for the errors of its predictions
_SHORT_PANEL = 20  # rows for each effect, below which a binary model's slopes are too large by 5% or more


@dataclass(frozen=True, eq=False, kw_only=True)
class AbsorbedFit(GlmFit):
    problem: AbsorbedProblem
    model: AbsorbedModel
    projection: Projection  # at the final weights
    solver: Solver

    @property
    def absorbed_rank(self) -> int:
        return self.problem.connections.rank - 1

    @cached_property
    def null_deviance(self) -> float:
        """The null model has an intercept and no effects."""
        return super().null_deviance + (self.projection.explained if self.problem.linear else 0)

    @property
    def _within_deviance(self) -> float:
        return float(np.square(self.problem.triangle.R[1:, -1]).sum())

    @cached_property
    def _inverse(self) -> CellInverse | None:
        needed = self.problem.std_errors in ("hc2", "hc3")
        inverse = self.solver.inverse() if needed or self.problem.connections.has_cheap_inverse else None
        if needed and inverse is None:
            message = f"`{self.problem.std_errors}` needs each row's leverage, and the factors cross too densely for it"
            raise DataError(message, "use `std_errors: hc1`, or cluster the errors")
        return inverse

    def predictor_with(self, estimator: Estimator) -> AbsorbedPredictor:
        """This predictor serves only the fit's own rows, which need no variances of effects and no redundancies."""
        return AbsorbedPredictor(
            design=self.design,
            family=self.family,
            link=self.link,
            estimator=estimator,
            dispersion=self.dispersion,
            factors=self.model.factors,
            effects=self.model.effects,
            column_effects=self.projection.effects[:, :-1],
            redundancies=np.zeros((len(self.model.effects), 0)),
            variances=None,
        )

    @cached_property
    def predictor(self) -> AbsorbedPredictor:
        gram, variances = self.solver.gram, None
        if not self.problem.robust and len(gram.diagonal) * gram.rest <= _VARIANCE_CELLS and self._inverse:
            variances = EffectVariances(self._inverse.diagonal, self.solver.last_columns(), self.projection.level)
        redundancies = self.problem.connections.redundancies
        return replace(self.predictor_with(self.estimator), redundancies=redundancies, variances=variances)

    def observer_with(self, estimator: Estimator) -> AbsorbedInfluence:
        common = vars(super().observer_with(estimator))
        return AbsorbedInfluence(
            **common, inverse=self._inverse, effects=self.projection.effects, level=self.projection.level
        )

    def resting_on_a_cluster(self, observer: Observer, clusters: Grouping, leverages: Array) -> Array:
        return self._unknown_without(suspect_clusters(self.problem, observer, clusters, leverages))

    def resting_on_a_row(self, observer: Observer) -> Array:
        return self._unknown_without(() if observer.projects else suspect_rows(self.problem, observer))

    def _unknown_without(self, suspects: Iterable[Callable[[Table], Array]]) -> Array:
        return np.hstack([self.root[:, :0], *(unknown_without(self.problem, self.model, rows) for rows in suspects)])

    def absorbed_products(self, columns: WeightedColumns) -> Array | None:
        if not self.observer.projects:
            return None
        sums = self._level_sums(columns)
        level = self.projection.level @ sums
        return np.asarray(sums.T @ self.solver.solve(sums) - np.outer(level, level))

    def less_absorbed(self, columns: WeightedColumns) -> Callable[[Table], Array]:
        return partial(_less_effects, self.model.factors, self.solver.solve(self._level_sums(columns)), columns)

    def _level_sums(self, columns: WeightedColumns) -> Array:
        factors, gram = self.model.factors, self.solver.gram
        return cross_products(self.problem.tables, factors.levels, partial(_on_levels, factors, columns), gram)[1]

    def with_all_rows(self) -> Fitted:
        if not isinstance(frame := self.frame, InformativeFrame):
            return self
        design = self.design
        for label, variable in design.variables.items():
            if variable.is_factor and variable.merged is None:
                design = design.with_variable(learn_variable(label, variable.node, frame.whole)[0])
        return replace(self.problem, design=design, frame=frame.whole, all_rows=True).fit()

    def link_in_new_groups(self, frame: Frame) -> Callable[[Table], Contrasts]:
        """New groups get effects of their own under these slopes, so what is judged is the fit within groups."""
        problem = replace(self.problem, frame=frame, family=self.family, all_rows=True)
        model = AbsorbedModel(
            self.family, self.link, self.model.beta, problem.factors, np.zeros(problem.factors.starts[-1])
        )
        state = iterate(problem, [model], np.eye(self.design.width, 1))
        return partial(_at_own_effects, problem, state.model if state else model)

    def deviance_increases(self, constraints: Sequence[Contrasts]) -> Array:
        if self.problem.linear:
            return super().deviance_increases(constraints)
        return np.maximum(list(map(self._increase, constraints)), 0)

    def _increase(self, constraint: Contrasts) -> float:
        """The refit starts where the deviance's quadratic approximation has its minimum."""
        problem, model, root = self.problem, self.model, self.problem.solution.root
        if constraint.rows[:, 0].any():
            return np.nan  # the intercept is no coefficient of this model
        nearest = root if self.separated else self.root
        step = -nearest @ np.linalg.lstsq(constraint.rows @ nearest, constraint.at(model.beta))[0]
        starts = [
            model.moved(np.r_[step, -self.projection.effects[:, :-1] @ step]),
            replace(model, beta=flat_start(problem, constraint), effects=np.zeros_like(model.effects)),
        ]
        return increase_from(self, list(starts[1:] if self.separated else starts), constraint)

    def can_contain(self, smaller: Likelihood) -> bool:
        return isinstance(smaller, GlmFit) and not smaller.problem.firth

    def excludes(self, smaller: Likelihood) -> Obstacle | None:
        if obstacle := Likelihood.excludes(self, smaller):
            return obstacle
        ours, theirs = (list(map(set, fitted.design.formula.absorbed)) for fitted in (self, smaller))
        if not all(any(factor <= own for own in ours) for factor in theirs):
            return Obstacle("each absorbs a factor that the other does not")
        if self.problem.robust and self.absorbed_rank != smaller.absorbed_rank:
            return Obstacle("they absorb different effects, which robust standard errors cannot test", "effects")
        return None

    def statistics(self) -> FitStatistics:
        """R² counts the effects, and the F test is of the slopes alone."""
        common, null = super().statistics(), np.float64(self.null_deviance)
        share = max(1 - self.deviance / null, 0.0)
        if not self.problem.linear:
            return replace(common, deviance_explained=share)
        within = common.ss_model / self._within_deviance if self._within_deviance > 1e-20 * null else np.nan
        return replace(
            common,
            deviance_explained=share,
            r_squared=share,
            adj_r_squared=1 - (1 - share) * (self.n - 1) / np.float64(self.df_residual),
            r_squared_within=min(within, 1.0),
            ss_model=null - self.deviance,
        )

    def standardizing_factors(self) -> Array:
        """Standard deviations are those of all rows, as they would be beside dummies."""
        factors = Fitted.standardizing_factors(self)
        if self.problem.linear:
            factors /= np.sqrt(self.null_deviance / self.problem.total_weight * self.n / (self.n - 1))
        return factors

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        factors = [self.model.factors.groupings[i].name for i in self.model.factors.written]
        if isinstance(frame := self.frame, InformativeFrame):
            for variant, rows in (("constant_groups", frame.constant), ("single_rows", frame.alone)):
                if rows:
                    yield note("rows_dropped", variant=variant, rows=rows, total=frame.whole.n, factors=factors)
        each = (self.problem.cases or self.n) / (self.absorbed_rank + 1)
        if self.problem.binary and self.family.binomial and self.rank > 1 and each < _SHORT_PANEL:
            yield (warning if each < _SHORT_PANEL / 2 else note)("incidental_parameters", ratio=each)

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        factors, counts = self.model.factors, self.problem.connections.counts.diagonal
        found = [
            AbsorbedFactor(name=grouping.name, levels=len(own), fewest_rows=int(own.min()), most_rows=int(own.max()))
            for grouping, own in zip(factors.groupings, factors.split(counts))
        ]
        return {
            "absorbed": tuple(found[i] for i in factors.written),
            "absorbed_df": self.absorbed_rank + 1,
            "absorbed_leverage": self.observer.projects,
        }

    @cached_property
    def group_effects(self) -> tuple[GroupEffects, ...]:
        """As in fixest, the first factor holds the intercept, and each later one has zero at its first level."""
        factors = self.model.factors
        first, *later = (factors.split(self.model.effects)[i] for i in factors.written)
        groupings = [factors.groupings[i] for i in factors.written]
        references = [own[grouping.display_order[0]] for own, grouping in zip(later, groupings[1:])]
        level = np.nan if self.separated else self.design.uncentred(self.model.beta)[0] + sum(references)
        effects = [first + level, *map(np.subtract, later, references)]
        return tuple(
            GroupEffects(grouping, INTERCEPT, own, np.broadcast_to(np.nan, len(own)), np.nan)
            for grouping, own in zip(groupings, effects)
        )


def _on_levels(factors: Factors, columns: WeightedColumns, table: Table) -> Weighted:
    values, root_weight = columns(table)
    return factors.codes(table), root_weight, values * root_weight, None


def _less_effects(factors: Factors, effects: Array, columns: WeightedColumns, table: Table) -> Array:
    values, root_weight = columns(table)
    return np.asarray(values - factors.at(effects, factors.codes(table)).T * root_weight)


def _at_own_effects(problem: AbsorbedProblem, model: GlmModel, table: Table) -> Contrasts:
    block = problem.factors.block(problem.design, table)
    return Contrasts(np.zeros_like(block.X), model.at(block).eta)
