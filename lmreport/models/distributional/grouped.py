"""A generalized mixed model has any log density, with normal effects of groups in its mean."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from lmreport.blocks import Array
from lmreport.findings import Finding, warning
from lmreport.linalg.triangle import null_space
from lmreport.models.distributional.fit import DistributionalFit
from lmreport.models.distributional.laplace import Laplace
from lmreport.models.distributional.newton import maximize
from lmreport.models.distributional.problem import DistributionalProblem
from lmreport.models.distributional.quadrature import gradient_error
from lmreport.models.mixed.components import VarianceErrors
from lmreport.models.mixed.effects import RandomEffects
from lmreport.models.mixed.grouped_fit import GroupedFit, GroupedPredictor
from lmreport.models.mixed.identifiability import check_size, check_structure
from lmreport.models.mixed.root_coordinates import rank_of
from lmreport.models.mixed.structure import RandomDesign, learn_groups
from lmreport.models.predictor import Predictor
from lmreport.models.protocols import Likelihood

_FEW_ROWS = 5_000
_ZERO_SD = 1e-5  # in the coordinates' units
_MOST_CORRECTIONS = 20
_LARGEST_SD = 8  # of effects on the log or logit scale, past which nearly every group is at an end of the range
# Laplace's error matters if it is over this share of an estimate, and also over this many standard errors.
_MATERIAL_SHARE, _MATERIAL_ERRORS = 0.1, 0.5
# The variance of the latent error behind each link of a binomial model (Nakagawa and Schielzeth, 2013).
_LATENT = {"logit": np.pi**2 / 3, "probit": 1.0, "cloglog": np.pi**2 / 6}


@dataclass(frozen=True, eq=False)
class LaplaceProblem(DistributionalProblem):
    largest_sd: float = np.inf  # bounds each entry of the covariances' Cholesky factors

    @cached_property
    def grouped(self) -> RandomDesign:
        return learn_groups(self.design, self.frame)

    def one_grouping(self, factor: int) -> RandomDesign:
        """This returns the random terms of one of the groupings, as if there were no other."""
        own = tuple(term.source for term in self.grouped.structure.terms if term.factor == factor)
        return learn_groups(replace(self.design, formula=replace(self.design.formula, random=own)), self.frame)

    @property
    def for_resamples(self) -> Self:
        """An SD that is running off would take many more steps, to reach a value that means nothing."""
        return replace(self, largest_sd=_LARGEST_SD) if self.can_separate else self

    @property
    def can_separate(self) -> bool:
        """The response is discrete, and its mean reaches the ends of its range only as the predictor runs off."""
        return self.family.discrete and bool(np.isfinite(self.link.limits[0]))

    def check(self) -> None:
        super().check()
        # An effect for each row stands for overdispersion, except where one row cannot show any.
        check_structure(self.grouped, self.n, residual=self.binary or not self.family.discrete)

    def fit(self) -> LaplaceFit:
        check_size(self.grouped, self.design.width)
        laplace = Laplace(self.rows, self.density_blocks(self.tables, self.grouped.structure), self.grouped, self.unit)
        point = self.first_point(lambda at: laplace(laplace.start(at)), always_pilot=True)
        size, largest = self.rows.size, np.full(len(point.at) - self.rows.size, self.largest_sd)
        bounds = np.hstack([self.rows.bounds, [-largest, largest]])
        maxima = [maximize(laplace, point, bounds)]
        # A group of zeros has either a low mean or extra zeros, which can give a small table two maxima. The pilot
        # has no groups, so it may already have blamed the zero part, and the second start does without it.
        if self.zeros == "inflated" and self.n <= _FEW_ROWS:
            wide = laplace(np.r_[next(self.starts()), point.at[size:] != 0])
            maxima += [maximize(laplace, wide, bounds)] if wide.exists else []
        best = max(maxima, key=lambda one: (one.converged, round(one.point.value, 6)))
        # Newton's method only approaches a variance of zero.
        at = np.r_[best.point.at[:size], np.where(np.abs(best.point.at[size:]) < _ZERO_SD, 0, best.point.at[size:])]
        if best.converged and (at != best.point.at).any():
            best = replace(best, point=laplace(at, best.point))
        return LaplaceFit(self, best, laplace)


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
        """The effects get errors that include those of all other parameters, as in Kass and Steffey (1989).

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
        """The observed information says nothing of a singular term's errors, so that term gets the expected one."""
        structure, elimination = self.grouped.structure, self.maximum.point.state.elimination
        root = self.laplace.jacobian(self.maximum.point.at) @ self.root[self.problem.rows.size :]
        if self.family.normal:
            root = np.vstack([root, self.dispersion * self.root[self.problem.rows.size - 1]])
        covariance = root @ root.T
        for own, matrix in zip(structure.term_slices, self.effects.covariances):
            if rank_of(matrix / self.problem.unit**2) < len(matrix):
                covariance[own, own] = np.linalg.pinv(elimination.curvature(structure.directions) / 2)[own, own]
        return VarianceErrors(covariance, elimination.traces)

    def findings(self) -> Iterator[Finding]:
        """Where groups are all at one end of the range or the other, the true likelihood has no finite maximum."""
        yield from super().findings()
        if not self.problem.can_separate:
            return
        for grouping, variance in zip(self.grouped.structure.groupings, self.effects.variances):
            if variance > _LARGEST_SD**2:
                yield warning("separation", variant="groups", group=grouping.name, std_dev=float(np.sqrt(variance)))
        if self.converged and self.effects.variances.max() <= _LARGEST_SD**2:
            yield from self._approximation_error()

    def _std_devs(self, at: Array) -> Array:
        matrices = zip(self.grouped.structure.terms, self.laplace.covariances(at))
        return np.sqrt(np.abs(np.concatenate([term.as_written(matrix).diagonal() for term, matrix in matrices])))

    def _steps_to_exact_maximum(self) -> Iterator[Array]:
        """BFGS gives ever better steps to the true likelihood's maximum. The last is NaN if they do not settle.

        A parameter of the zero part or of the family stays put if it is so uncertain that it may lie at a boundary.
        """
        others = self.root[self.problem.mean.size : self.problem.rows.size]
        errors = np.linalg.norm(others, axis=1)
        root = self.root @ null_space(others[errors > 0.5] / errors[errors > 0.5, None])
        start = point = self.maximum.point
        gradient = np.nan_to_num(root.T @ gradient_error(self.laplace, point, self.problem.one_grouping))
        information = np.eye(len(gradient))  # as the steps are in standard errors
        for _ in range(_MOST_CORRECTIONS):
            step = np.linalg.solve(information, gradient)
            yield point.at + root @ step - start.at
            if np.linalg.norm(step) < 0.01:
                return
            step /= max(1, np.abs(root @ step).max())
            if not (point := self.laplace(point.at + root @ step, point)).exists:
                break
            before = gradient
            gradient = root.T @ (point.gradient + gradient_error(self.laplace, point, self.problem.one_grouping))
            if (fall := before - gradient) @ step > 0:
                expected = information @ step
                information += np.outer(fall, fall) / (fall @ step) - np.outer(expected, expected) / (expected @ step)
        yield np.full(self.k, np.nan)

    def _approximation_error(self) -> Iterator[Finding]:
        """This warns of the estimate that the true likelihood would move by the most standard errors, if it matters."""
        at, structure, fixed = self.maximum.point.at, self.grouped.structure, self.coefficients
        std_devs = self._std_devs(at)
        slopes = [(self._std_devs(at + 1e-4 * column) - std_devs) / 1e-4 for column in self.root.T]
        estimates, errors = np.r_[fixed.estimate, std_devs], np.r_[fixed.std_error, np.linalg.norm(slopes, axis=0)]
        steps = self._steps_to_exact_maximum()
        first = next(steps)
        for later in (iter(()), steps):  # the first step alone clears most fits
            *_, step = first, *later
            if np.isnan(step).any():
                yield warning("laplace_error")
                return
            changes = np.r_[self.design.uncentred(self.basis @ step), self._std_devs(at + step) - std_devs]
            shifts = np.where(np.abs(changes) > _MATERIAL_SHARE * np.abs(estimates), np.abs(changes) / errors, 0)
            if not shifts[i := np.nan_to_num(shifts).argmax()] > _MATERIAL_ERRORS:
                return
        terms = [(term.design.names, structure.groupings[term.factor].name) for term in structure.terms]
        names = [*self.design.names, *(f"{name} | {group}" for own, group in terms for name in own)]
        sizes = {"estimate": estimates[i], "corrected": estimates[i] + changes[i], "std_errors": shifts[i]}
        variant = "coefficient" if i < self.design.width else "std_dev"
        yield warning("laplace_error", variant=variant, name=names[i], **{key: float(x) for key, x in sizes.items()})

    def can_contain(self, smaller: Likelihood) -> bool:
        return isinstance(smaller, DistributionalFit) or super().can_contain(smaller)
