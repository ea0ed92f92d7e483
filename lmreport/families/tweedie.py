"""A Tweedie variable with a power between 1 and 2 is a Poisson number of gamma amounts, which may add up to zero."""

from __future__ import annotations

from functools import partial

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.families.continuous import dispersion
from lmreport.families.family import Density, Family, Parameter
from lmreport.families.links import MeanSeries
from lmreport.families.taylor import Taylor, exp, log, log1p_exp

_NEGLIGIBLE = 36  # a term whose log is this far below the largest adds nothing to a sum
_CHUNK = 4096  # rows whose terms are held at a time


def _kernel(y: Array, mean: MeanSeries, phi: Taylor, power: Taylor) -> Taylor:
    rate = exp(mean.log * (2 - power)) * (-1 / (phi * (2 - power)))
    if not np.any(y):
        return rate
    return rate + y * exp(mean.log * (1 - power)) * (1 / (phi * (1 - power)))


def _series_moments(z: Array, shape: float) -> Array:
    """This returns log Σⱼ exp(jz) / (j! Γ(j × shape)) and its derivatives in z, shape, zz, z shape, shape²: (6, rows).

    The terms peak at one j and fall off like a bell (Dunn and Smyth, 2005). Rows with a similar peak share their
    gamma functions, and a wide bell is summed with a stride, which is as exact.
    """
    root_peak = np.exp((z - shape * np.log(shape)) / (2 + 2 * shape))
    reach = np.sqrt(_NEGLIGIBLE / (1 + shape))
    found = np.full((6, len(z)), np.nan)
    if not (root_peak < 1e5).all():
        return found
    order = np.argsort(root_peak, kind="stable")
    edges = np.union1d(np.flatnonzero(np.diff(root_peak[order] // (reach / 4))) + 1, np.arange(0, len(z), _CHUNK))
    for rows in np.split(order, edges)[1:]:
        low, high = root_peak[rows[[0, -1]]]
        stride = max(1, int(low * reach / 12))
        j = np.arange(max(1, int(max(low - reach, 0) ** 2)), (high + reach / np.sqrt(2)) ** 2 + 2, float(stride))
        terms = np.outer(j, z[rows])
        terms -= (scipy.special.gammaln(j + 1) + scipy.special.gammaln(j * shape))[:, None]
        largest = terms.max(axis=0)
        terms -= largest
        slope = -j * scipy.special.digamma(j * shape)
        middle = len(j) // 3
        u, v = j - j[middle], slope - slope[middle]
        curvature = v * v - j * j * scipy.special.zeta(2, j * shape)
        sums = np.array([np.ones_like(j), u, v, u * u, u * v, curvature]) @ np.exp(np.maximum(terms, -700))
        u, v, uu, uv, vv = sums[1:] / sums[0]
        value = largest + np.log(stride * sums[0])
        found[:, rows] = value, u + j[middle], v + slope[middle], uu - u * u, uv - u * v, vv - v * v
    return found


def _normalizer(y: Array, phi: Taylor, power: Taylor) -> Taylor:
    """The series is exact to the second order in the parameters, which is all that a fitter asks of it."""
    positive = y > 0
    log_y = np.log(np.where(positive, y, y.max(initial=0) or 1))
    shape = (2 - power) / (power - 1)
    z = shape * log_y - (shape * log(power - 1) + (1 + shape) * log(phi) + log(2 - power))
    value, by_z, by_shape, zz, across, shapes = _series_moments(z.value, shape.value)
    dz, ds = z.change, shape.change
    change = dz * (dz * (zz / 2) + ds * across + by_z) + ds * (ds * (shapes / 2) + by_shape)
    return (change + (value - log_y)) * positive


def _deviance(power: float, y: Array, mu: Array) -> Array:
    a, b = 1 - power, 2 - power
    return np.asarray(2 * (y**b / (a * b) - y * mu**a / a + mu**b / b))


def _cdf(power: float, y: Array, mu: Array, precision: Array) -> Array:
    """The CDF is the sum, over the Poisson number of amounts, of the chance that so many stay below y."""
    rate, shape = precision * mu ** (2 - power) / (2 - power), (2 - power) / (power - 1)
    scaled = y * precision * mu ** (1 - power) / (power - 1)
    spread = np.sqrt(rate)
    stride = np.maximum(1, np.floor(spread * np.sqrt(power - 1) / 2))
    first = np.maximum(1, np.floor(rate - 8 * spread))
    total = np.exp(-rate) + np.zeros_like(scaled)
    for step in range(int(np.nanmax((rate + 8 * spread + 12 - first) / stride, initial=0)) + 1):
        j = first + step * stride
        chance = np.exp(j * np.log(rate) - rate - scipy.special.gammaln(j + 1))
        total += stride * chance * scipy.special.gammainc(j * shape, scaled)
    return np.asarray(np.minimum(total, 1))


_DENSITY = Density(
    kernel=_kernel,
    normalizer=_normalizer,
    parameters=(
        dispersion(lambda mu: mu**1.5),
        Parameter("power", guess=lambda y, mu: 0.0, bounds=(-6, 6), constrain=lambda free: 1 + exp(-log1p_exp(-free))),
    ),
)


def tweedie(power: float) -> Family:
    """The Tweedie family's variance is the dispersion times μ to this power."""
    return Family(
        "tweedie",
        "nonnegative",
        "log",
        variance=lambda mu: mu**power,
        deviance=partial(_deviance, power),
        density=_DENSITY,
        cdf=partial(_cdf, power),
        estimates_dispersion=True,
        by_irls=False,
        nearest_quasi="quasipoisson",
        parameters={"power": power},
        define=tweedie,
    )
