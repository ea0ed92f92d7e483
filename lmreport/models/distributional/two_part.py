"""This module has the two parts of a model with a zero part, and the whole response that they make."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from lmreport.blocks import Array, Table
from lmreport.design import Block
from lmreport.design.two_part import TwoPartDesign
from lmreport.families import FAMILIES, LINKS, Family
from lmreport.families.taylor import Taylor, log1m_exp, log1p_exp, monomials
from lmreport.linalg.contrasts import Contrasts
from lmreport.models.distributional.likelihood import MEAN, OWN, ZERO
from lmreport.models.estimates import Estimates, Estimator
from lmreport.models.observations import Observations, Observer, Working
from lmreport.models.predictor import Predictor
from lmreport.models.problem import Problem
from lmreport.models.protocols import Fitted

_SLOPES = monomials((MEAN,), (ZERO,), (OWN,))


@dataclass(frozen=True, eq=False)
class PartFit(Fitted):
    """Each of the two parts is a model of its own, which can be tested and reported like any other."""

    problem: Problem  # with the part's own design, family and link; it is never fitted
    whole: Fitted
    place: slice

    kind, method = "glm", "likelihood"

    @property
    def columns(self) -> slice:
        return self.place

    @property
    def converged(self) -> bool:  # type: ignore[override]
        return self.whole.converged

    @property
    def kept(self) -> Array:
        kept = self.whole.kept
        return np.asarray(kept[(kept >= self.columns.start) & (kept < self.columns.stop)] - self.columns.start)

    @property
    def estimator(self) -> Estimator:
        whole, at = self.whole.estimator, self.columns

        def own(directions: Array) -> Array:
            scaled = directions * whole.scales[:, None]
            return directions[at][:, np.linalg.norm(scaled[at], axis=0) > 1e-6 * np.linalg.norm(scaled, axis=0)]

        covariance = replace(whole.covariance, root=whole.covariance.root[at])
        return Estimator(whole.beta[at], covariance, whole.scales[at], own(whole.aliased), own(whole.diverging))


@dataclass(frozen=True, eq=False)
class RowParts:
    """Each array has one value for each row."""

    zero: Array  # the probability that the zero part gives a zero
    mu: Array  # the family's own mean, before any truncation
    above_zero: Array | float  # the probability that the family gives a value above zero, if it is truncated; else 1
    whole: Contrasts  # the link of the expected response
    slope: Array  # of that, in the mean's linear predictor


@dataclass(frozen=True, eq=False)
class TwoPartPredictor(Predictor):
    """The expected response includes the zeros. It is linearized on the scale of the mean's link."""

    design: TwoPartDesign
    zeros: str  # "hurdle" or "inflated"
    linear: Predictor  # whose `at` gives the model matrix, and the offsets with the effects of any groups

    @property
    def truncated(self) -> bool:
        return self.zeros == "hurdle" and self.family.discrete

    @property
    def scoring_family(self) -> Family:
        """The gamma deviance of a zero is infinite, so the Tweedie deviance with a power of 1.5 stands in."""
        return FAMILIES["tweedie"] if self.family.support == "positive" else self.family

    def parts(self, rows: Array, offset: Array | float = 0.0) -> RowParts:
        beta, at = self.estimator.beta, self.design.zero_columns
        eta = Taylor.variable(MEAN, rows[:, : at.start] @ beta[: at.start] + offset, _SLOPES)
        logit = Taylor.variable(ZERO, rows[:, at] @ beta[at], _SLOPES)
        mean, log_above_zero = self.link.expand(eta), Taylor({}, _SLOPES)
        if self.truncated:
            density = self.family.density
            assert density is not None
            free = (Taylor.variable(OWN, value, _SLOPES) for value in beta[at.stop :])
            own = (parameter.constrain(series) for parameter, series in zip(density.parameters, free))
            log_above_zero = log1m_exp(density.kernel(0.0, mean, *own))
        log_whole = mean.log - log_above_zero - log1p_exp(logit)
        whole = np.exp(log_whole.value)
        linked = self.link.link(whole)
        link_slope = whole / self.link.slope(linked, whole)
        slopes = [link_slope * log_whole.derivative(variable) for variable in (MEAN, ZERO, OWN)]
        tangent = rows * slopes[MEAN][:, None]
        tangent[:, at] = rows[:, at] * slopes[ZERO][:, None]
        estimates = [*self.family.parameters.values()][: len(self.design.extra)]
        tangent[:, at.stop :] = slopes[OWN][:, None] * np.isfinite(estimates)
        return RowParts(
            zero=LINKS["logit"].mean(logit.value),
            mu=mean.mu.value,
            above_zero=np.exp(log_above_zero.value),
            whole=Contrasts(tangent, linked - tangent @ beta),
            slope=slopes[MEAN],
        )

    def parts_at(self, table: Table) -> RowParts:
        linear = self.linear.at(table)
        return self.parts(linear.rows, linear.constant)

    def linearize(self, rows: Array, offset: Array | float = 0.0) -> Contrasts:
        return self.parts(rows, offset).whole

    def at(self, table: Table) -> Contrasts:
        return self.parts_at(table).whole

    def typical_mean(self, table: Table) -> Array:
        return self.link.mean(super().at(table).at(self.estimator.beta))

    def estimates(self, table: Table) -> Estimates:
        parts = self.parts_at(table)
        return self.linear.estimates_of(parts.whole, table, parts.slope)


@dataclass(frozen=True, eq=False)
class TwoPartBlock(Block):
    parts: RowParts


class DensityObserver(Observer):
    """A weight counts as repeated rows, so it does not change what a row's residual should be."""

    def working(self, table: Table) -> tuple[Block, Working]:
        block, working = super().working(table)
        own = block.trials if self.predictor.family.support == "proportion" else np.ones(len(table))
        return replace(block, weight=own), replace(working, weight=working.weight * own / block.weight)

    def cumulative(self, seen: Observations) -> tuple[Array, Array] | None:
        steps = super().cumulative(seen)
        if steps and self.predictor.family.support == "nonnegative":
            return np.where(seen.block.y > 0, steps[0], 0), steps[1]
        return steps


@dataclass(frozen=True, eq=False)
class TwoPartObserver(Observer):
    """Residuals are those of the whole response, over the standard deviation that both parts give it."""

    predictor: TwoPartPredictor

    def working(self, table: Table) -> tuple[Block, Working]:
        predictor, linear = self.predictor, self.predictor.linear.at(table)
        parts, (y, _, trials) = predictor.parts(linear.rows, linear.constant), predictor.design.response(table)
        eta = parts.whole.at(predictor.estimator.beta)
        whole = predictor.link.mean(eta)
        own = predictor.dispersion * predictor.family.variance(parts.mu)
        variance = np.maximum(whole * (own / parts.mu + parts.mu - whole), 1e-12 * whole**2) / predictor.dispersion
        slope, offset = predictor.link.slope(eta, whole), np.broadcast_to(linear.constant, len(table))
        block = TwoPartBlock(parts.whole.rows, y, np.ones(len(y)), trials, offset, table.row, None, parts)
        return block, Working(eta, whole, slope * slope / variance, (y - whole) / slope)

    def term_weights(self, table: Table) -> Array:
        """Behind a hurdle, only the rows above zero inform the mean's terms. Under inflation, any row may."""
        predictor, (y, weight, _) = self.predictor, self.predictor.design.response(table)
        parts, link = predictor.parts_at(table), predictor.link
        mu, variance = parts.mu, predictor.family.variance(parts.mu)
        mean = mu / parts.above_zero
        spread = np.maximum(mean * (variance / mu + mu - mean), 0) if predictor.truncated else variance
        share = y > 0 if predictor.zeros == "hurdle" else 1 - parts.zero
        return np.nan_to_num(weight * share * spread * (link.slope(link.link(mu), mu) / variance) ** 2)

    def cumulative(self, seen: Observations) -> tuple[Array, Array]:
        family, y = self.predictor.family, seen.block.y
        parts, cdf = cast(TwoPartBlock, seen.block).parts, family.cdf
        assert cdf is not None

        def up_to(values: Array) -> Array:
            above = 1 - cdf(np.maximum(values, 0), parts.mu, np.full(len(y), 1 / self.dispersion))
            return np.where(values < 0, 0, 1 - (1 - parts.zero) * np.minimum(above / parts.above_zero, 1))

        at = up_to(y)
        return up_to(y - 1) if family.discrete else np.where(y > 0, at, 0), at
