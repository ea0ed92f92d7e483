"""Newton's method maximizes a log-likelihood, in coordinates where a step of 1 is a large one.

On the models of the tests, SciPy's L-BFGS-B takes half as long again, and its import as long as five more fits.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmreport.blocks import Array
from lmreport.linalg.eigen import scaled_eigh

_MOST_ITERATIONS = 200
_MOST_HALVINGS = 30
_MOST_SECANT_STEPS = 40  # after which an inexact information is replaced by differences of the gradient
_MOST_DIFFERENCED = 40
_MOST_CUT_SHORT = 8  # steps halved many times, as they are on the way to a pole of the likelihood
_LONGEST_STEP = 2.5
_TOLERANCE = 1e-10  # on the squared length of a step in standard errors
_STALLED = 1e-6  # a step below this that gains nothing is rounding error


@dataclass(frozen=True, eq=False)
class Point:
    """The value is NaN where the likelihood does not exist."""

    at: Array
    value: float
    gradient: Array
    information: Array  # minus the Hessian, or an approximation to it
    exact: bool = True  # whether `information` is minus the Hessian
    state: Any = None  # what the objective can reuse at a point nearby

    @staticmethod
    def undefined(at: Array) -> Point:
        return Point(at, np.nan, np.full(len(at), np.nan), np.full((len(at), len(at)), np.nan))

    @property
    def exists(self) -> bool:
        return bool(np.isfinite(self.value + self.gradient.sum() + self.information.sum()))


Objective = Callable[[Array, Point | None], Point]  # given the coordinates, and a point near them


@dataclass(frozen=True, eq=False)
class Maximum:
    point: Point
    information: Array  # minus the Hessian
    held: Array  # marks the coordinates that press against a bound
    converged: bool


def _step(point: Point, information: Array, free: Array, escape: bool) -> tuple[Array, float]:
    """This returns a step uphill and Newton's decrement, twice its expected gain. `escape` leaves a saddle point."""
    sizes = np.abs(information.diagonal()[free])
    scales = np.sqrt(np.maximum(sizes, 1e-24 * sizes.max(initial=0) + 1e-200))
    curvatures, axes = scaled_eigh(information[np.ix_(free, free)], scales)
    slopes = point.gradient[free] @ axes
    lengths = slopes / np.maximum(np.abs(curvatures), 1e-13)
    decrement = float(slopes @ lengths)
    # Coefficients that are running off must be able to get far enough for the likelihood to level off.
    reach = max(_LONGEST_STEP, np.abs(point.at).max(initial=0) / 4)
    longest = reach / np.abs(axes).max(axis=0, initial=0)
    if escape and decrement < _STALLED and curvatures.min(initial=0) < -1e-3:
        lengths[0] = np.copysign(min(0.3, longest[0]) / 2, slopes[0])
        decrement = max(decrement, -curvatures[0] * lengths[0] ** 2)
    step = np.zeros(len(free))
    step[free] = axes @ np.clip(lengths, -longest, longest)
    return step / max(1, np.abs(step).max(initial=0) / reach), decrement


def _line_search(objective: Objective, point: Point, step: Array, bounds: Array) -> tuple[Point, int] | None:
    """The search returns the first point that gains enough (Armijo's rule), and how often the step was halved."""
    rounding = 1e-13 * abs(point.value) + 1e-10
    for halvings in range(_MOST_HALVINGS):
        at = np.clip(point.at + step / 2**halvings, *bounds)
        trial, expected = objective(at, point), point.gradient @ (at - point.at)
        if trial.exists and trial.value >= point.value + max(expected, 0) / 20 - rounding:
            return trial, halvings
        if trial.exists and halvings > 3 and expected < rounding:
            break
    return None


def _differenced(objective: Objective, point: Point) -> Array:
    """Forward differences of the gradient give minus the Hessian."""
    steps = 3e-5 / np.sqrt(np.maximum(np.abs(point.information.diagonal()), 1))
    slopes = np.array([point.gradient - objective(point.at + h, point).gradient for h in np.diag(steps)])
    slopes /= steps[:, None]
    return np.asarray((slopes + slopes.T) / 2)


def _secant_correction(correction: Array, before: Point, after: Point) -> Array:
    """The correction is what an inexact information lacks, after a symmetric rank-one update along the last step."""
    step, information = after.at - before.at, (before.information + after.information) / 2
    miss = before.gradient - after.gradient - (information + correction) @ step
    scales = np.sqrt(np.abs(information.diagonal()) + 1e-12)
    if abs(miss @ step) <= 1e-2 * np.linalg.norm(miss / scales) * np.linalg.norm(step * scales):
        return correction
    return np.asarray(correction + np.outer(miss, miss) / (miss @ step))


def maximize(objective: Objective, point: Point, bounds: Array, most: int = _MOST_ITERATIONS) -> Maximum:
    """This returns the maximum reached from a point that exists, within `bounds` (2, coordinates).

    An inexact information is improved by secant updates. It is replaced by differences of the gradient at the end,
    and wherever those updates make no headway.
    """
    correction, differencing, previous = np.zeros_like(point.information), False, np.inf
    differenced = cut_short = 0
    for iteration in range(most):
        held = np.where(point.gradient < 0, point.at <= bounds[0], point.at >= bounds[1])
        exact = point.exact or differencing or iteration >= _MOST_SECANT_STEPS
        information = _differenced(objective, point) if exact and not point.exact else point.information + correction
        differenced += exact and not point.exact
        if differenced > _MOST_DIFFERENCED or cut_short > _MOST_CUT_SHORT or not np.isfinite(information).all():
            break
        step, decrement = _step(point, information, ~held, escape=exact)
        settled = decrement < _TOLERANCE or previous <= decrement < _STALLED
        found = None if settled else _line_search(objective, point, step, bounds)
        if found is None and exact:
            if settled and point.exact and decrement > _TOLERANCE**2:
                last = objective(np.clip(point.at + step, *bounds), point)
                point = last if last.exists and last.value > point.value - _STALLED else point
                information = point.information
            return Maximum(point, information, held, converged=decrement < 100 * _STALLED)
        if found is None:
            differencing, previous = True, np.inf
            continue
        cut_short += found[1] > 6
        if not point.exact:
            near = decrement < 30 * len(step) and not found[1]
            correction = _secant_correction(correction, point, found[0]) if near else np.zeros_like(correction)
        point, previous = found[0], decrement if exact else np.inf
    return Maximum(replace(point, exact=False), point.information, np.zeros(len(point.at), bool), converged=False)
