"""Truncated Taylor series in a few variables give a log density's derivatives from its formula alone.

This is forward-mode automatic differentiation (Griewank and Walther, 2008, chapter 13). Each coefficient is a number
or an array with one value for each row.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import scipy

_BASE = 8  # a monomial is an integer whose digits are its exponents, so that multiplying two monomials adds them
_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6)  # B₂, B₄, …
_ASYMPTOTIC_FROM = 8  # where those terms of Stirling's series are exact to about 1e-13


def _monomial(variables: Iterable[int]) -> int:
    return sum(_BASE**variable for variable in variables)


@cache
def monomials(*derivatives: tuple[int, ...]) -> frozenset[int]:
    """A series must keep the returned monomials to give these derivatives. (0, 0, 1) stands for ∂³/∂x₀²∂x₁."""
    return frozenset(
        _monomial(part)
        for variables in ((), *derivatives)
        for size in range(len(variables) + 1)
        for part in itertools.combinations(variables, size)
    )


def _times(a: Any, b: Any) -> Any:
    if isinstance(b, float) and b == 1:
        return a
    return b if isinstance(a, float) and a == 1 else a * b


@dataclass(frozen=True, eq=False, slots=True)
class Taylor:
    terms: dict[int, Any]  # the coefficient of each monomial; one that is absent is zero
    kept: frozenset[int]

    __array_ufunc__ = None  # `array * series` is left to the series

    @staticmethod
    def variable(index: int, value: Any, kept: frozenset[int]) -> Taylor:
        """This returns the series of one variable. It is a constant if no kept monomial has it."""
        monomial = _monomial([index])
        return Taylor({0: value, monomial: 1.0} if monomial in kept else {0: value}, kept)

    @property
    def value(self) -> Any:
        return self.terms.get(0, 0.0)

    @property
    def change(self) -> Taylor:
        """The change is the series less its value."""
        return Taylor({monomial: c for monomial, c in self.terms.items() if monomial}, self.kept)

    def derivative(self, *variables: int) -> Any:
        """This returns the derivative in these variables, or the number 0.0 if the series does not depend on them."""
        factor = math.prod(math.factorial(variables.count(variable)) for variable in set(variables))
        return _times(self.terms.get(_monomial(variables), 0.0), float(factor))

    def __add__(self, other: Any) -> Taylor:
        terms = dict(self.terms)
        for monomial, c in other.terms.items() if isinstance(other, Taylor) else [(0, other)]:
            terms[monomial] = terms[monomial] + c if monomial in terms else c
        return Taylor(terms, self.kept)

    def __sub__(self, other: Any) -> Taylor:
        return self + -other

    def __mul__(self, other: Any) -> Taylor:
        if not isinstance(other, Taylor):
            return Taylor({monomial: _times(c, other) for monomial, c in self.terms.items()}, self.kept)
        terms: dict[int, Any] = {}
        for (first, a), (second, b) in itertools.product(self.terms.items(), other.terms.items()):
            if (monomial := first + second) in self.kept:
                terms[monomial] = terms[monomial] + _times(a, b) if monomial in terms else _times(a, b)
        return Taylor(terms, self.kept)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Taylor:
        return self * -1.0

    def __rsub__(self, other: Any) -> Taylor:
        return -self + other

    def __pow__(self, exponent: float) -> Taylor:
        return self.compose(
            lambda x: (math.prod(exponent - i for i in range(k)) * x ** (exponent - k) for k in range(4))
        )

    def __truediv__(self, other: Any) -> Taylor:
        return self * other**-1.0

    def __rtruediv__(self, other: Any) -> Taylor:
        return self**-1.0 * other

    def compose(self, function: Callable[[Any], Iterator[Any]]) -> Taylor:
        """This returns f of this series. `function` yields f and its first three derivatives, as far as needed."""
        derivatives = function(self.value)
        total, change = Taylor({0: next(derivatives)}, self.kept), self.change
        power, order = change, 1
        while power.terms:
            total += power * next(derivatives)
            order += 1
            power = power * change * (1 / order)
        return total


def _function(derivatives: Callable[[Any], Iterator[Any]]) -> Callable[[Taylor], Taylor]:
    """A generator of f and its derivatives becomes a function of a series."""
    return lambda series: series.compose(derivatives)


@_function
def exp(x: Any) -> Iterator[Any]:
    return itertools.repeat(np.exp(x))


def _log_slopes(x: Any) -> Iterator[Any]:
    yield (reciprocal := 1 / x)
    yield (second := -reciprocal * reciprocal)
    yield -2 * second * reciprocal


@_function
def log(x: Any) -> Iterator[Any]:
    yield np.log(x)
    yield from _log_slopes(x)


@_function
def log1p(x: Any) -> Iterator[Any]:
    yield np.log1p(x)
    yield from _log_slopes(1 + x)


@_function
def log1p_exp(x: Any) -> Iterator[Any]:
    """This computes log(1 + eˣ), without overflow."""
    yield (value := np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x))))
    yield (share := np.exp(x - value))
    yield (variance := share * np.exp(-value))
    yield variance * (1 - 2 * share)


@_function
def log1m_exp(x: Any) -> Iterator[Any]:
    """This computes log(1 − eˣ), for a negative x."""
    yield np.log(rest := -np.expm1(x))
    yield (slope := -np.exp(x) / rest)
    yield (second := slope * (1 - slope))
    yield second * (1 - 2 * slope)


@_function
def log_normal_cdf(x: Any) -> Iterator[Any]:
    yield (value := scipy.special.log_ndtr(x))
    yield (ratio := np.exp(-x * x / 2 - value) / np.sqrt(2 * np.pi))
    yield (second := -ratio * (x + ratio))
    yield -second * (x + 2 * ratio) - ratio


def _stirling_series(x: Any, order: int) -> Any:
    """Horner's rule gives a derivative of Σ B₂ₖ / (2k (2k − 1) x²ᵏ⁻¹)."""
    total, inverse_square = 0.0, 1 / (x * x)
    for k, bernoulli in reversed(list(enumerate(_BERNOULLI, 1))):
        total = total * inverse_square + bernoulli * math.factorial(2 * k + order - 2) / math.factorial(2 * k)
    return total * (-1) ** order / x ** (order + 1)


@_function
def log_gamma(x: Any) -> Iterator[Any]:
    """The higher derivatives come by recurrence and Stirling's series, several times faster than from SciPy."""
    yield scipy.special.gammaln(x)
    yield scipy.special.digamma(x)
    reciprocals, far = [1 / (x + i) for i in range(_ASYMPTOTIC_FROM)], x + _ASYMPTOTIC_FROM
    yield sum(r * r for r in reciprocals) + (1 + 0.5 / far) / far + _stirling_series(far, 2)
    yield -2 * sum(r * r * r for r in reciprocals) - (1 + 1 / far) / (far * far) + _stirling_series(far, 3)


def stirling_error(x: Taylor) -> Taylor:
    """Stirling's error is log Γ(x) − (x − ½) log x + x − ½ log 2π, which stays accurate where log Γ(x) is huge."""
    far = x.value >= 2 * _ASYMPTOTIC_FROM
    series = x.compose(lambda value: (_stirling_series(value, order) for order in range(4)))
    if np.all(far):
        return series
    direct = log_gamma(x) - (x - 0.5) * log(x) + x - np.log(2 * np.pi) / 2
    return Taylor({key: np.where(far, series.terms[key], c) for key, c in direct.terms.items()}, x.kept)
