"""Generalized mixed models: any log density, with normal effects of groups in its mean."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmreport.blocks import Array
from lmreport.findings import Finding, warning
from lmreport.models.distributional.fit import DistributionalFit
from lmreport.models.distributional.laplace import Laplace
from lmreport.models.distributional.newton import maximize
from lmreport.models.distributional.problem import DistributionalProblem
from lmreport.models.mixed.components import VarianceErrors
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.grouped_fit import GroupedFit, GroupedPredictor
from lmreport.models.mixed.identifiability import check_size, check_structure
from lmreport.models.mixed.structure import RandomDesign, learn_groups
from lmreport.models.predictor import Predictor
from lmreport.models.protocols import Likelihood

_FEW_ROWS = 5_000
_LARGEST_SD = 8  # of effects on the log or logit scale, past which nearly every group is at an end of the range
# The variance of the latent error behind each link of a binomial model (Nakagawa and Schielzeth, 2013).
_LATENT = {"logit": np.pi**2 / 3, "probit": 1.0, "cloglog": np.pi**2 / 6}


@dataclass(frozen=True, eq=False)
class LaplaceProblem(DistributionalProblem):
    @cached_property
    def grouped(self) -> RandomDesign:
        return learn_groups(self.design, self.frame)

    def check(self) -> None:
        super().check()
        # An effect for each row stands for overdispersion, except where one row cannot show any.
        check_structure(self.grouped, self.n, residual=self.binary or not self.family.discrete)

    def fit(self) -> LaplaceFit:
        check_size(self.grouped, self.design.width)
        laplace = Laplace(self.rows, self.density_blocks(self.tables, self.grouped.structure), self.grouped, self.unit)
        point = self.first_point(lambda at: laplace(laplace.start(at)), always_pilot=True)
        size, unbounded = self.rows.size, np.full(len(point.at) - self.rows.size, np.inf)
        bounds = np.hstack([self.rows.bounds, [-unbounded, unbounded]])
        maxima = [maximize(laplace, point, bounds)]
        # A group of zeros has either a low mean or extra zeros, which can give a small table two maxima.
        if self.zeros == "inflated" and self.n <= _FEW_ROWS:
            wide = laplace(np.r_[point.at[:size], point.at[size:] != 0])
            maxima += [maximize(laplace, wide, bounds)] if wide.exists else []
        return LaplaceFit(self, max(maxima, key=lambda one: (one.converged, round(one.point.value, 6))), laplace)


@dataclass(frozen=True, eq=False)
class LaplaceFit(DistributionalFit, GroupedFit):
    problem: LaplaceProblem
    laplace: Laplace

    method = "laplace"

    @property
    def kind(self) -> str:
        return f"{self.problem.zeros or 'generalized'}_mixed"

    @property
    def grouped(self) -> RandomDesign:
        return self.problem.grouped

    @cached_property
    def _mode_slopes(self) -> Array:
        return self.laplace.mode_slopes(self.maximum.point)

    @cached_property
    def effects(self) -> RandomEffects:
        point, linear = self.maximum.point, sum(self.problem.rows.widths)
        modes, kept = point.state, self.kept[:linear]
        sensitivity = np.zeros((len(modes.effects), self.design.width))
        sensitivity[:, kept] = -self._mode_slopes[:, :linear] @ np.linalg.inv(self.basis[kept, :linear])
        return RandomEffects(
            structure=self.grouped.structure,
            covariances=tuple(self.laplace.covariances(point.at)),
            modes=modes.effects,
            conditional=modes.elimination.conditional,
            sensitivity=sensitivity,
        )

    def _with_errors_of_variances(self, effects: RandomEffects) -> RandomEffects:
        """Return effects whose errors include those of all other parameters, as in Kass and Steffey (1989).

        The part of those errors that follows the coefficients' joins the sensitivity, and the rest the conditional
        covariance.
        """
        scales, layout = self.estimator.scales, self.grouped.structure.layout
        root, errors = self.estimator.covariance.root * scales[:, None], self._mode_slopes @ self.root
        following = errors @ np.linalg.pinv(root, rcond=1e-10)
        rest, conditional = layout.split(errors - following @ root), []
        for pair, ((f, g), blocks) in enumerate(zip(layout.pairs, effects.conditional)):
            first, second = layout.cells(pair)
            conditional.append(blocks + np.einsum("cak,cbk->cab", rest[f][first], rest[g][second]))
        return replace(effects, conditional=tuple(conditional), sensitivity=-following * scales)

    @cached_property
    def linear_predictor(self) -> Predictor:
        effects = self._with_errors_of_variances(self.effects) if self.converged else self.effects
        return GroupedPredictor(self.design, self.family, self.link, self.estimator, self.dispersion, effects)

    @cached_property
    def unexplained(self) -> float:
        """A row's own variance is a binomial link's latent one, or else the log-normal or delta approximation."""
        family, link = self.family, self.link
        if self.problem.zeros:
            return np.nan
        if family.support == "proportion" and link.name in _LATENT:
            return _LATENT[link.name] * self.n / self.problem.total_weight
        mu = np.array([self.problem.mean_response])
        variance = self.dispersion * family.variance(mu) / link.slope(link.link(mu), mu) ** 2
        return float(np.log1p(variance[0]) if link.name == "log" else variance[0])

    @property
    def uncertainty(self) -> VarianceErrors:
        point, size = self.maximum.point, self.problem.rows.size
        root = self.laplace.jacobian(point.at) @ self.root[size:]
        if self.family.name == "gaussian":
            root = np.vstack([root, self.dispersion * self.root[size - 1]])
        return VarianceErrors(root @ root.T, point.state.elimination.traces)

    def findings(self) -> Iterator[Finding]:
        """Where groups are all at one end of the range or the other, the true likelihood has no finite maximum."""
        yield from super().findings()
        if self.family.discrete and np.isfinite(self.link.limits[0]):
            for grouping, variance in zip(self.grouped.structure.groupings, self.effects.variances):
                if variance > _LARGEST_SD**2:
                    yield warning("separation", variant="groups", group=grouping.name, std_dev=float(np.sqrt(variance)))

    def can_contain(self, smaller: Likelihood) -> bool:
        return isinstance(smaller, DistributionalFit) or super().can_contain(smaller)
