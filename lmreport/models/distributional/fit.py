"""The maximum of a log density's sum is given as coefficients, their covariance, and what ran off to a boundary."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design.two_part import ZERO_PREFIX, TwoPartDesign
from lmreport.families import FAMILIES, LINKS, Family
from lmreport.findings import Finding, note, warning
from lmreport.formula import term_label
from lmreport.linalg.eigen import scaled_eigh
from lmreport.models.anova import AnovaRow
from lmreport.models.distributional.coordinates import with_zeros
from lmreport.models.distributional.newton import Maximum
from lmreport.models.distributional.two_part import DensityObserver, PartFit, TwoPartObserver, TwoPartPredictor
from lmreport.models.estimates import CommonDf, Covariance, Estimator
from lmreport.models.observations import Observer
from lmreport.models.predictor import Predictor
from lmreport.models.protocols import Fitted, Likelihood, Observed, Obstacle
from lmreport.models.statistics import FitStatistics, ZeroPart

if TYPE_CHECKING:
    from lmreport.models.distributional.problem import DistributionalProblem

_FLAT = 1e-8  # the information, for each row, of a direction along which the likelihood has levelled off
_LISTED = 10


@dataclass(frozen=True, eq=False)
class DistributionalFit(Likelihood, Observed):
    problem: DistributionalProblem
    maximum: Maximum

    method = "likelihood"

    @property
    def kind(self) -> str:
        return self.problem.zeros or "glm"

    @property
    def converged(self) -> bool:  # type: ignore[override]
        return self.maximum.converged and bool(np.isfinite(self.root).all())

    @property
    def log_likelihood(self) -> float:
        return self.maximum.point.value

    @property
    def _linear(self) -> int:
        """The linear predictors have this many coordinates."""
        return sum(self.problem.rows.widths)

    @cached_property
    def _at_bound(self) -> Array:
        """The mask marks the family's parameters that reached a bound, or a region where the likelihood is flat."""
        own, point = slice(self._linear, self.problem.rows.size), self.maximum.point
        found = self.maximum.held.copy()
        found[own] |= (np.abs(point.information.diagonal()[own]) < 1e-6) & self.maximum.converged
        return found

    @cached_property
    def parameters(self) -> dict[str, float]:
        """The density's parameters have these estimates."""
        rows, at, found = self.problem.rows, self.maximum.point.at, {}
        estimates = zip(rows.density.parameters, rows.parameters(at, frozenset()))
        for i, (parameter, series) in enumerate(estimates, self._linear):
            limit = parameter.limit if self._at_bound[i] and at[i] > 0 else None
            found[parameter.name] = float(series.value if limit is None else limit)
        return found

    @cached_property
    def family(self) -> Family:
        return self.problem.family.at(**{name: self.parameters[name] for name in self.problem.family.parameters})

    @property
    def dispersion(self) -> float:
        return self.parameters.get("dispersion", 1.0)

    @property
    def _extra(self) -> int:
        return len(self.design.extra) if isinstance(self.design, TwoPartDesign) else 0

    @cached_property
    def kept(self) -> Array:
        mean, zero, width = self.problem.mean, self.problem.zero, self.design.width
        zero_kept = mean.design.width + zero.solution.kept if zero else mean.solution.kept[:0]
        return np.r_[mean.solution.kept, zero_kept, np.arange(width - self._extra, width)]

    @property
    def k(self) -> int:
        return len(self.maximum.point.at)

    @cached_property
    def basis(self) -> Array:
        """The basis times the coordinates gives the coefficients, (coefficients, coordinates)."""
        mean, zero = self.problem.mean, self.problem.zero
        return _block_diagonal(mean.basis, zero.basis if zero else None, np.eye(self._extra, self.k - self._linear))

    @cached_property
    def _directions(self) -> tuple[Array, Array]:
        """The data determines the first set of directions of the coordinates. The fit diverges along the second."""
        linear, problem = self._linear, self.problem
        curvatures, axes = np.linalg.eigh(self.maximum.point.information[:linear, :linear])
        flat = (np.abs(curvatures) < _FLAT * min(problem.n, problem.total_weight)) & self.maximum.converged
        directions = np.eye(self.k)
        if flat.any():
            directions[:linear, :linear] = axes
        off = np.r_[flat, self._at_bound[linear:]]
        return directions[:, ~off], directions[:, off]

    @cached_property
    def root(self) -> Array:
        """`root @ root.T` is the covariance of all coordinates. It is NaN unless the point is a maximum."""
        directions = self._directions[0]
        information = directions.T @ self.maximum.information @ directions
        if not (self.maximum.converged and np.isfinite(information).all()):
            return np.full((self.k, 1), np.nan)
        scales = np.sqrt(np.maximum(np.abs(information.diagonal()), 1e-4))
        curvatures, axes = scaled_eigh(information, scales)
        axes = directions @ axes
        # The Cholesky factor of a singular covariance can turn without changing anything.
        sizes = np.square(axes[: self.problem.rows.size]).sum(axis=0) / np.square(axes).sum(axis=0)
        used = (curvatures > 1e-3) | (sizes > 1e-4)
        return np.asarray(axes[:, used] / np.sqrt(curvatures[used]))

    @cached_property
    def estimator(self) -> Estimator:
        mean, zero = self.problem.mean, self.problem.zero
        zero_null, diverging = zero.solution.null if zero else None, self.basis @ self._directions[1]
        return Estimator(
            beta=self.basis @ self.maximum.point.at,
            covariance=Covariance(self.basis @ self.root, CommonDf(np.inf)),
            scales=np.r_[mean.scales, zero.scales if zero else [], np.full(self._extra, np.sqrt(self.n))],
            aliased=_block_diagonal(mean.solution.null, zero_null, np.zeros((self._extra, 0))),
            diverging=diverging[:, diverging.any(axis=0)],
        )

    @cached_property
    def linear_predictor(self) -> Predictor:
        """This predictor gives the model matrix and the offsets, and is the whole one if there is no zero part."""
        return Predictor(self.design, self.family, self.link, self.estimator, self.dispersion)

    @cached_property
    def predictor(self) -> Predictor:
        if not (isinstance(design := self.design, TwoPartDesign) and (zeros := self.problem.zeros)):
            return self.linear_predictor
        common = self.family, self.link, self.estimator, self.dispersion
        return TwoPartPredictor(design, *common, zeros, self.linear_predictor)

    @property
    def observer_type(self) -> type[Observer]:
        return TwoPartObserver if self.problem.zeros else DensityObserver

    @cached_property
    def parts(self) -> Mapping[str, Fitted]:
        if not isinstance(design := self.design, TwoPartDesign):
            return {}
        mean = replace(self.problem, design=design.mean, family=self.family, zeros=None)
        zero = replace(mean, design=design.zero, family=FAMILIES["binomial"], link=LINKS["logit"])
        return {
            "zero": PartFit(zero, self, design.zero_columns),
            "mean": PartFit(mean, self, slice(0, design.mean.width)),
        }

    @cached_property
    def count_pearson(self) -> tuple[float, int]:
        """Whatever the zero part, the counts above zero follow the truncated family, so only they are used."""
        if self.family.support != "count":
            return super().count_pearson
        pearson, rows = self.problem.tables.reduce(partial(_count_pearson, self.predictor))
        return pearson, max(round(rows) - (self.problem.mean.size if self.problem.zeros else self.k), 0)

    def excludes(self, smaller: Likelihood) -> Obstacle | None:
        if (smaller.problem.zeros if isinstance(smaller, DistributionalFit) else None) != self.problem.zeros:
            return Obstacle("they treat zeros differently", "zeros")
        return super().excludes(smaller)

    def anova(self, anova_type: int) -> tuple[AnovaRow, ...]:
        """The terms of a zero part follow those of the mean, and are tested in the same way."""
        if not self.parts:
            return super().anova(anova_type)
        mean, zero = (self.parts[name].anova(anova_type) for name in ("mean", "zero"))
        return mean + tuple(replace(row, name=ZERO_PREFIX + row.name) for row in zero)

    def statistics(self) -> FitStatistics:
        return replace(super().statistics(), **self.family.parameters)

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        if not self.converged:
            return
        columns = self.design.zero_columns if isinstance(self.design, TwoPartDesign) else slice(self.design.width, None)
        lost = [i for i in self.kept if np.isnan(self.coefficients.estimate[i])]
        if names := [self.design.names[i] for i in lost if i < columns.start]:
            yield warning("separation", variant="density", coefficients=names[:_LISTED], count=len(names))
        if names := [self.design.names[i] for i in lost if columns.start <= i < columns.stop]:
            absent = self.problem.zeros == "inflated" and self.zero_part.probability < 1e-6
            values = {"coefficients": names[:_LISTED], "count": len(names)}
            yield (note if absent else warning)("zero_boundary", variant="absent" if absent else self.kind, **values)
        for (name, value), at_bound in zip(self.parameters.items(), self._at_bound[self._linear :]):
            if value == np.inf:
                yield note("poisson_limit")
            elif at_bound and name == "power":
                finding, variant = (note, "gamma") if value > 1.5 else (warning, "poisson")
                yield finding("family_boundary", parameter=name, value=value, variant=variant)
            elif at_bound:
                yield warning("family_boundary", parameter=name, value=value)

    @cached_property
    def zero_part(self) -> ZeroPart:
        assert isinstance(self.predictor, TwoPartPredictor)
        design, problem = self.predictor.design.zero, self.problem
        return ZeroPart(
            kind=self.predictor.zeros,
            formula=f"~ {problem.zero_formula}",
            terms=tuple(map(term_label, design.terms)),
            probability=problem.tables.reduce(partial(_zero_probability, self.predictor)) / problem.total_weight,
            observed=problem.zero_share,
        )

    def own_results(self, confidence: float) -> Mapping[str, Any]:
        return {**super().own_results(confidence), **({"zeros": self.zero_part} if self.problem.zeros else {})}


def _block_diagonal(*matrices: Array | None) -> Array:
    blocks = [block for block in matrices if block is not None]
    return np.block([[a if a is b else np.zeros((len(a), b.shape[1])) for b in blocks] for a in blocks])


def _zero_probability(predictor: TwoPartPredictor, table: Table) -> float:
    return float(predictor.design.response(table)[1] @ predictor.parts_at(table).zero)


def _count_pearson(predictor: Predictor, table: Table) -> tuple[float, float]:
    """This returns Pearson's statistic and the rows behind it, where a weight counts as repeated rows."""
    family, response = predictor.family, predictor.design.response
    if isinstance(predictor, TwoPartPredictor):
        table = with_zeros(response, False, table)
        mu = predictor.parts_at(table).mu
        mean = mu / -np.expm1(family.log_chance_of_zero(mu))
        variance = mean * (family.variance(mu) / mu + mu - mean)
    else:
        mean = predictor.mean(table)
        variance = family.variance(mean)
    y, weight, _ = response(table)
    return float(weight @ ((y - mean) ** 2 / np.maximum(variance, 1e-8))), float(weight.sum())
