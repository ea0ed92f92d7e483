"""Logarithms of tail areas still rank tests whose p-values are below the smallest float."""

from __future__ import annotations

import numpy as np
import scipy

from lmreport.blocks import Array
from lmreport.distributions import chi_squared_p_value, f_p_value

_UNDERFLOW = 1e-290


def log_p_value(chi_squared: Array, df: Array, df_residual: Array) -> Array:
    """This returns log p of F = chi-squared / df, or of chi-squared itself where `df_residual` is infinite."""
    known = np.isinf(df_residual)
    p = np.empty(len(df))
    p[known] = chi_squared_p_value(chi_squared[known], df[known])
    p[~known] = f_p_value((chi_squared / df)[~known], df[~known], df_residual[~known])
    log_p = np.log(p)
    if (far := p < _UNDERFLOW).any():
        x, a, b = chi_squared[far] / 2, df[far] / 2, df_residual[far] / 2
        log_p[far] = np.where(known[far], _far_gamma_tail(x, a), _far_beta_tail(x, a, b))
    return log_p


def _far_gamma_tail(x: Array, a: Array) -> Array:
    """The log tail comes from the continued fraction's first convergent, which suffices this far out."""
    return np.asarray(a * np.log(x) - x - scipy.special.gammaln(a) - np.log(x + 1 - a))


def _far_beta_tail(x: Array, a: Array, b: Array) -> Array:
    leading = -b * np.log1p(x / b) - a * np.log1p(b / x) - np.log(b) - scipy.special.betaln(a, b)
    return np.asarray(leading - np.log1p(-(a + b) / (b + 1) * b / (b + x)))
