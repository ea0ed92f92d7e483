"""This module has what every fitted model with random effects does alike, whatever its family."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lmreport.blocks import Array, Moments, Table
from lmreport.design import Block
from lmreport.findings import Finding, note, warning
from lmreport.formula import RandomTerm
from lmreport.linalg.contrasts import Contrasts
from lmreport.linalg.grouped import Cellwise
from lmreport.models.estimates import Estimates
from lmreport.models.glm.fit import GlmFit
from lmreport.models.groups import GroupEffects, GroupInfluence
from lmreport.models.mixed.components import VarianceErrors, variance_results
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.influence import group_influence
from lmreport.models.mixed.root_coordinates import rank_of
from lmreport.models.mixed.structure import RandomDesign, RandomStructure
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
        population = super().at(table)
        return Contrasts(population.rows, population.constant + self.effects.on(table).shift)

    def estimates_of(self, contrasts: Contrasts, table: Table, slope: Array | float = 1.0) -> Estimates:
        """The error includes that of the groups' effects, which partly offsets that of the coefficients."""
        own = self.effects.on(table)
        rows, sensitivity = contrasts.rows.copy(), own.sensitivity
        rows[:, : sensitivity.shape[1]] -= sensitivity * np.reshape(slope, (-1, 1))
        fixed = np.linalg.norm(rows @ self.estimator.covariance.root, axis=1)
        error = np.sqrt(fixed**2 + slope**2 * np.maximum(own.conditional_variance, 0))
        estimate = self.estimator.values(contrasts)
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
    def grouped(self) -> RandomDesign: ...

    @property
    @abstractmethod
    def effects(self) -> RandomEffects: ...

    @property
    @abstractmethod
    def unexplained(self) -> float:
        """A row has this variance of its own on the link's scale, besides that of its groups."""

    @property
    @abstractmethod
    def uncertainty(self) -> VarianceErrors: ...

    @property
    def plain_root(self) -> Array:
        """The plain root is that of the coefficients' covariance, without Kenward and Roger's inflation."""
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
        """The ICC and both R² are those of Nakagawa et al. (2017)."""
        fixed = self.problem.blocks.reduce(partial(_linear_predictor, self.estimator.beta)).sd ** 2
        between, total = self.group_variance, fixed + self.group_variance + self.unexplained
        return replace(
            super().statistics(),
            icc=float(between / (between + self.unexplained)),
            r_squared_marginal=float(fixed / total),
            r_squared_conditional=float((fixed + between) / total),
        )

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        residual = self.dispersion if self.family.normal else None
        uncertainty = self.uncertainty if self.converged else None
        return variance_results(self.grouped, self.effects, residual, self.unexplained, uncertainty, confidence)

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
        for term, whitened in zip(structure.terms, self.effects.covariances):
            if self.converged and (rank := rank_of(whitened / np.nan_to_num(self.unexplained, nan=1))) < term.width:
                variant = "variance" if not rank else "correlation" if rank == 1 else "dependent"
                group, effects = structure.groupings[term.factor].name, list(term.design.names)
                yield note("singular_fit", variant=variant, grouping=group, effects=effects)

    @cached_property
    def group_effects(self) -> tuple[GroupEffects, ...]:
        found = []
        for t, (term, whitened) in enumerate(zip(self.grouped.structure.terms, self.effects.covariances)):
            grouping, (modes, spreads) = self.grouped.structure.groupings[term.factor], self.effects.by_group(t)
            std_devs = np.sqrt(np.maximum(term.as_written(whitened).diagonal(), 0))
            for name, estimate, spread, std_dev in zip(term.design.names, modes.T, spreads.T, std_devs):
                found.append(GroupEffects(grouping, name, estimate, spread, float(std_dev)))
        return tuple(found)

    def group_influence(self) -> tuple[GroupInfluence, ...]:
        return group_influence(self.problem.tables, self._weighted, self.effects, self.plain_root, self.dispersion)

    @property
    def _weighted(self) -> Observer:
        """This observer's working weights include the weights that count as repeated rows."""
        return self.observer if self.parts else Observer(self.predictor, self.observer.root, self.dispersion)

    def added_score(self, columns: Callable[[Table], Array]) -> tuple[Array, Array]:
        """The variances are held at their estimates, and the model's own columns are regressed out."""
        structure, rank = self.grouped.structure, self.observer.root.shape[1]
        sums = partial(_added_sums, self._weighted, structure, columns)
        gram, with_groups, products, scores = self.problem.tables.reduce(sums)
        relative = structure.covariances([matrix / self.dispersion for matrix in self.effects.covariances])
        information = products - with_groups.T @ self.grouped.eliminator(gram, relative).solve(with_groups)
        slopes = np.linalg.lstsq(information[:rank, :rank], information[:rank, rank:])[0]
        remaining = information[rank:, rank:] - information[rank:, :rank] @ slopes
        return (scores[rank:] - scores[:rank] @ slopes) / self.dispersion, remaining / self.dispersion


def _linear_predictor(beta: Array, block: Block) -> Moments:
    return Moments.of(block.X @ beta)


def _added_sums(
    observer: Observer, structure: RandomStructure, columns: Callable[[Table], Array], table: Table
) -> tuple[Cellwise, Array, Array, Array]:
    """The sums are Z′wZ, and the weighted products of all columns with Z, with themselves and with the residuals."""
    block, working = observer.working(table)
    both = np.hstack([block.X @ observer.root, columns(table)])
    weighted, groups = both * working.weight[:, None], structure(table)
    return groups.gram(working.weight), groups.transposed(weighted), both.T @ weighted, working.residual @ weighted


def _covers(larger: RandomTerm, smaller: RandomTerm) -> bool:
    ours, theirs = ({*map(frozenset, term.effects.terms)} for term in (larger, smaller))
    constant = larger.effects.intercept >= smaller.effects.intercept
    return set(larger.grouping) == set(smaller.grouping) and ours >= theirs and constant
