"""The profile likelihood of Box and Cox (1964) finds the power of a positive response that suits a linear model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from lmreport.blocks import Array
from lmreport.design import INTERCEPT
from lmreport.diagnostics.numeric_codes import within_levels
from lmreport.distributions import t_critical
from lmreport.models import Observations, Observed

ArrayFunction = Callable[[Array], Array]

_WIDEST = 5.0  # λ is sought this far to each side of zero
_NODES = 16  # an even number keeps clear of λ = 0, where the transformation is a limit
_GRID = 2_001
_MOST_COLUMNS = 200  # that need a decomposition of their own
# The usual transformations, in the order in which they are preferred when several lie in λ's interval.
_LADDER = {0.0: "log({})", 0.5: "sqrt({})", -1.0: "1/{}", -0.5: "1/sqrt({})", 2.0: "{}^2", -2.0: "1/{}^2"}


def box_cox(fit: Observed, sample: Observations, confidence: float, shift: float = 0.0) -> Mapping[str, float] | None:
    """`lambda`, `conf_low` and `conf_high` are those of the response plus `shift`. Each is NaN beyond ±5."""
    y = sample.block.y + shift
    if not (fit.problem.linear and fit.reliable and y.min() > 0) or fit.design.offsets or len(np.unique(y)) < 3:
        return None
    residuals_of = _with_groups(fit, sample) if fit.group_effects else _without_groups(fit, sample)
    if residuals_of is None:
        return None
    logs = np.log(y) - np.log(y).mean()  # centred, so that the Jacobian is 1

    def profile(powers: Array) -> Array:
        residuals = residuals_of(np.expm1(np.outer(logs, powers)) / powers * sample.root_weight[:, None])
        return np.asarray(-len(y) / 2 * np.log(np.einsum("ij,ij->j", residuals, residuals)))

    return _estimate(profile, confidence)


def _orthonormal(columns: Array) -> Array:
    variances, axes = np.linalg.eigh(columns.T @ columns)
    return np.asarray(columns @ (axes[:, variances > 1e-11] / np.sqrt(variances[variances > 1e-11])))


def _without_groups(fit: Observed, sample: Observations) -> ArrayFunction | None:
    """The function gives the residuals of weighted responses, (rows, responses), from the model's columns."""
    whole = len(sample.eta) == fit.n
    if not (fit.observer.projects and fit.observer.spans_fit and (whole or fit.rank <= _MOST_COLUMNS)):
        return None
    basis = sample.hat_root if whole else _orthonormal(sample.hat_root)
    return lambda columns: columns - basis @ (basis.T @ columns)


def _with_groups(fit: Observed, sample: Observations) -> ArrayFunction | None:
    """Each grouping counts as a factor. The largest is swept out, and any that it does not subdivide gets dummies."""
    weight = sample.root_weight
    if len(weight) < fit.n or any(effects.term != INTERCEPT for effects in fit.group_effects):
        return None
    codes = (np.unique(effects.groups.codes(fit.frame.sample), return_inverse=True)[1] for effects in fit.group_effects)
    largest, *others = sorted(codes, key=lambda own: -own.max())
    crossed = [own for own in others if len(np.unique(largest * len(own) + own)) > largest.max() + 1]
    if sum(own.max() for own in crossed) > _MOST_COLUMNS:
        return None
    dummies = [np.eye(own.max() + 1)[own] * weight[:, None] / np.linalg.norm(weight) for own in crossed]
    basis = _orthonormal(within_levels(largest, weight, np.hstack([sample.hat_root, *dummies])))
    if largest.max() + basis.shape[1] + 2 >= fit.n:
        return None
    return lambda columns: within_levels(largest, weight, columns) - basis @ (basis.T @ columns)


@cache
def _interpolation() -> tuple[Array, Array]:
    """The matrices, (grid, nodes), take values at Chebyshev's nodes to their polynomial and its slope on [−1, 1]."""
    chebyshev, grid = np.polynomial.chebyshev, np.linspace(-1, 1, _GRID)
    series = np.linalg.inv(chebyshev.chebvander(chebyshev.chebpts1(_NODES), _NODES - 1))
    return chebyshev.chebval(grid, series).T, chebyshev.chebval(grid, chebyshev.chebder(series)).T


def _estimate(profile: ArrayFunction, confidence: float) -> dict[str, float] | None:
    """The profile is interpolated over a range that narrows until it is little more than λ's interval."""
    drop, low, high = t_critical(confidence, np.inf) ** 2 / 2, -_WIDEST, _WIDEST
    for _ in range(8):
        powers = (low + high) / 2 + (high - low) / 2 * np.polynomial.chebyshev.chebpts1(_NODES)
        if not np.isfinite(values := profile(powers)).all():
            low, high = low / 2, high / 2
            continue
        grid = np.linspace(low, high, _GRID)
        to_heights, to_slopes = _interpolation()
        heights = to_heights @ values
        near, margin = grid[heights > heights.max() - 2 * drop], (high - low) / 12
        narrower = max(near[0] - margin, -_WIDEST), min(near[-1] + margin, _WIDEST)
        if narrower[1] - narrower[0] > 0.6 * (high - low) and _is_inside(near, low, high):
            break
        low, high = narrower
    else:
        return None
    top = int(heights.argmax())
    slopes = to_slopes[max(top - 1, 0) :][:3] @ values
    level = heights[top] - drop
    return {
        "lambda": float(np.interp(0, -slopes, grid[top - 1 : top + 2])) if 0 < top < len(grid) - 1 else np.nan,
        "conf_low": float(np.interp(level, heights[: top + 1], grid[: top + 1], left=np.nan)),
        "conf_high": float(np.interp(level, heights[top:][::-1], grid[top:][::-1], left=np.nan)),
    }


def _is_inside(near: Array, low: float, high: float) -> bool:
    """The range cuts off none of the values `near` the maximum, unless it ends where the search does."""
    return bool((near[0] > low or low == -_WIDEST) and (near[-1] < high or high == _WIDEST))


def transformation_for(estimate: Mapping[str, float] | None, response: str) -> str | None:
    """λ points to one of the usual transformations, or to None if it allows the response as it is."""
    if estimate is None or np.isnan(power := estimate["lambda"]):
        return None
    low, high = np.nan_to_num(estimate["conf_low"], nan=-np.inf), np.nan_to_num(estimate["conf_high"], nan=np.inf)
    inside = [usual for usual in _LADDER if low <= usual <= high]
    nearest = min([*_LADDER, 1.0], key=lambda usual: abs(usual - power))
    if low <= 1 <= high or (not inside and (nearest == 1 or abs(nearest - power) > 0.5)):
        return None
    chosen = _LADDER[inside[0] if inside else nearest]
    return chosen.format(response if " + " not in response or "({})" in chosen else f"({response})")
