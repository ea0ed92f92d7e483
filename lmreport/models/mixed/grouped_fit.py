"""What every fitted model with random effects does alike, whatever its family."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.findings import Finding, note, warning
from lmreport.formula import RandomTerm
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.grouped import Cellwise
from lmreport.models.estimates import Estimates
from lmreport.models.glm.fit import GlmFit
from lmreport.models.groups import GroupEffects, GroupInfluence
from lmreport.models.mixed.added_columns import added_score
from lmreport.models.mixed.components import Uncertainty, explained, variance_results
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.influence import group_influence
from lmreport.models.mixed.optimizer import rank_of
from lmreport.models.mixed.structure import Grouped, RandomStructure
from lmreport.models.observations import Observer
from lmreport.models.predictor import Predictor
from lmreport.models.protocols import Likelihood, Mixed, Obstacle
from lmreport.models.statistics import FitStatistics

_FEW_GROUPS = 5


@dataclass(frozen=True, eq=False)
class GroupedPredictor(Predictor):
    """A row gets the effects of its groups. A group that is new or not named gets the population's value."""

    effects: RandomEffects

    def at(self, table: Table) -> Contrasts:
        design = self.design
        rows = design.matrix(design.values(table), len(table))
        return self.linearize(rows, design.offset(table) + self.effects.on(table).shift)

    def estimates_of(self, contrasts: Contrasts, table: Table, slope: Array | float = 1.0) -> Estimates:
        """The error includes that of the groups' effects, which partly offsets that of the coefficients."""
        own = self.effects.on(table)
        rows, sensitivity = contrasts.rows.copy(), own.sensitivity
        rows[:, : sensitivity.shape[1]] -= sensitivity * np.reshape(slope, (-1, 1))
        error = np.linalg.norm(rows @ self.estimator.covariance.root, axis=1)
        estimate, error = (
            self.estimator.values(contrasts),
            np.sqrt(error**2 + slope**2 * np.maximum(own.conditional_variance, 0)),
        )
        return Estimates(estimate, np.where(np.isnan(estimate), np.nan, error), self.estimator.covariance.df.each(rows))

    def typical_mean(self, table: Table) -> Array:
        return self.link.mean(super().at(table).at(self.estimator.beta))

    def new_group_variance(self, table: Table) -> Array:
        return self.effects.on(table).new_group_variance

    def new_row_variance(self, table: Table) -> Array | float:
        variance = super().new_row_variance(table)
        return variance + self.new_group_variance(table) if self.link.name == "identity" else np.nan


class GroupedFit(Likelihood, Mixed):
    @property
    @abstractmethod
    def grouped(self) -> Grouped: ...

    @property
    @abstractmethod
    def effects(self) -> RandomEffects: ...

    @property
    @abstractmethod
    def unexplained(self) -> float:
        """This is a row's own variance on the link's scale, beside that of its groups."""

    @property
    @abstractmethod
    def uncertainty(self) -> Uncertainty | None: ...

    @property
    def plain_root(self) -> Array:
        """This times its transpose is the coefficients' covariance, with no allowance for estimated variances."""
        return self.estimator.covariance.root

    @property
    def k(self) -> int:
        return super().k + len(self.grouped.structure.parameters)

    @cached_property
    def predictor(self) -> Predictor:
        return GroupedPredictor(self.design, self.family, self.link, self.estimator, self.dispersion, self.effects)

    @property
    def group_variance(self) -> float:
        return float(self.effects.variances.sum())

    def statistics(self) -> FitStatistics:
        beta, between = self.estimator.beta, float(self.effects.variances.sum())
        shares: dict[str, Any] = explained(self.problem.blocks, beta, between, self.unexplained)
        return replace(super().statistics(), **shares)

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        residual = self.dispersion if self.family.name == "gaussian" else None
        uncertainty = self.uncertainty if self.converged else None
        covariances = self.effects.covariances
        return variance_results(self.grouped, covariances, residual, self.unexplained, uncertainty, confidence)

    def can_contain(self, smaller: Likelihood) -> bool:
        """The smaller model is of this kind, or is what this kind becomes without its random effects."""
        return type(smaller) is type(self) or (type(smaller) is GlmFit and not smaller.problem.firth)

    def excludes(self, smaller: Likelihood) -> Obstacle | None:
        if obstacle := super().excludes(smaller):
            return obstacle
        for term in smaller.design.formula.random:
            if not any(_covers(own, term) for own in self.design.formula.random):
                return Obstacle(f"the larger one's random effects do not include `{term.written}`")
        return None

    def findings(self) -> Iterator[Finding]:
        structure = self.grouped.structure
        for grouping in structure.groupings:
            if (count := len(grouping)) < _FEW_GROUPS:
                yield (note if count > 2 else warning)("few_groups", grouping=grouping.name, groups=count)
        for term, whitened in zip(structure.terms, self.effects.covariances) if self.converged else ():
            if (rank := rank_of(whitened / np.nan_to_num(self.unexplained, nan=1))) < term.width:
                variant = "variance" if not rank else "correlation" if rank == 1 else "dependent"
                group, effects = structure.groupings[term.factor].name, list(term.design.names)
                yield note("singular_fit", variant=variant, grouping=group, effects=effects)

    @cached_property
    def group_effects(self) -> tuple[GroupEffects, ...]:
        found = []
        for t, (term, whitened) in enumerate(zip(self.grouped.structure.terms, self.effects.covariances)):
            grouping, (modes, spreads) = self.grouped.structure.groupings[term.factor], self.effects.by_group(t)
            std_devs = np.sqrt(np.maximum((term.basis @ whitened @ term.basis.T).diagonal(), 0))
            for name, estimate, spread, std_dev in zip(term.design.names, modes.T, spreads.T, std_devs):
                found.append(GroupEffects(grouping, name, estimate, spread, float(std_dev)))
        return tuple(found)

    def group_influence(self) -> tuple[GroupInfluence, ...]:
        return group_influence(self.problem.tables, self._weighted, self.effects, self.plain_root, self.dispersion)

    @property
    def _weighted(self) -> Observer:
        """Its working weights include those that count as repeated rows, which a row's own residual leaves out."""
        return self.observer if self.parts else Observer(self.predictor, self.observer.root, self.dispersion)

    def solve_effects(self, sums: Array) -> Array:
        """The result is (G⁻¹ + Z′wZ)⁻¹ times `sums`, at the working weights and with G relative to the dispersion."""
        structure = self.grouped.structure
        gram = self.problem.tables.reduce(partial(_working_gram, self._weighted, structure))
        relative = structure.covariances([matrix / self.dispersion for matrix in self.effects.covariances])
        return self.grouped.eliminator(gram, relative).solve(sums)

    def added_score(self, columns: Callable[[Table], Array]) -> tuple[Array, Array]:
        tables, structure = self.problem.tables, self.grouped.structure
        score, information = added_score(tables, self._weighted, structure, self.solve_effects, columns)
        return score / self.dispersion, information / self.dispersion


def _working_gram(observer: Observer, structure: RandomStructure, table: Table) -> Cellwise:
    return structure(table).gram(observer.working(table)[1].weight)


def _covers(larger: RandomTerm, smaller: RandomTerm) -> bool:
    ours, theirs = ({*map(frozenset, term.effects.terms)} for term in (larger, smaller))
    constant = larger.effects.intercept >= smaller.effects.intercept
    return set(larger.grouping) == set(smaller.grouping) and ours >= theirs and constant
