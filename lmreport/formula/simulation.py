"""These functions fill simulated rows, and take R's arguments."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import numpy as np

from lmreport import limits
from lmreport.blocks import Array, Column
from lmreport.errors import SpecError
from lmreport.formula.operators import number, numbers, scalar, sequence, whole

if TYPE_CHECKING:
    from numpy.random import Generator as Random

ZERO, ONE = number(0), number(1)


def _count(n: Column, what: str = "n") -> int:
    return len(n) if len(n) > 1 else whole(n, what, 1, limits.SIMULATED_ROWS)


def seq(
    from_: Column = ONE, to: Column | None = None, by: Column | None = None, length_out: Column | None = None
) -> Column:
    start = scalar(from_, "from")
    if length_out is not None:
        n = _count(length_out, "length.out")
        if to is not None:
            return number(np.linspace(start, scalar(to, "to"), n))
        return number(start + (1 if by is None else scalar(by, "by")) * np.arange(n))
    start, stop = (1, start) if to is None else (start, scalar(to, "to"))
    return sequence(start, stop, scalar(by, "by") if by is not None else 1 if stop >= start else -1)


def rep(x: Column, times: Column = ONE, each: Column = ONE) -> Column:
    rounds, copies = (whole(n, "times", 1, limits.SIMULATED_ROWS) for n in (times, each))
    _count(number(len(x) * rounds * copies), "the length")
    return x.take(np.tile(np.repeat(np.arange(len(x)), copies), rounds))


def _checked(draw: Callable[..., Column]) -> Callable[..., Column]:
    @wraps(draw)
    def checked(*arguments: Any, **keywords: Any) -> Column:
        try:
            return draw(*arguments, **keywords)
        except (ValueError, OverflowError) as error:
            raise SpecError(f"`{draw.__name__}()` cannot draw with these arguments: {error}") from None

    return checked


def _recycled(n: Column, *parameters: Column) -> list[Array]:
    return [np.resize(numbers(parameter), _count(n)) for parameter in parameters]


def sample(
    x: Column, size: Column | None = None, replace: Column = ZERO, prob: Column | None = None, *, random: Random
) -> Column:
    pool = seq(x) if len(x) == 1 and x.kind == "number" else x
    shares = None if prob is None else numbers(prob) / numbers(prob).sum()
    count = len(pool) if size is None else _count(size, "size")
    return pool.take(random.choice(len(pool), count, replace=bool(scalar(replace, "replace")), p=shares))


def rnorm(n: Column, mean: Column = ZERO, sd: Column = ONE, *, random: Random) -> Column:
    return number(random.normal(*_recycled(n, mean, sd)))


def runif(n: Column, min: Column = ZERO, max: Column = ONE, *, random: Random) -> Column:
    return number(random.uniform(*_recycled(n, min, max)))


def rbinom(n: Column, size: Column, prob: Column, *, random: Random) -> Column:
    trials, chance = _recycled(n, size, prob)
    if (trials % 1 != 0).any():
        raise ValueError("`size` is not a whole number")
    return number(random.binomial(trials.astype(int), chance))


def rpois(n: Column, lambda_: Column, *, random: Random) -> Column:
    return number(random.poisson(_recycled(n, lambda_)[0]))


def rgamma(n: Column, shape: Column, rate: Column = ONE, scale: Column | None = None, *, random: Random) -> Column:
    shapes, scales = _recycled(n, shape, number(1 / numbers(rate)) if scale is None else scale)
    return number(random.gamma(shapes, scales))


RANDOM = {f.__name__: _checked(f) for f in (sample, rnorm, runif, rbinom, rpois, rgamma)}
SEQUENCES: dict[str, Callable[..., Column]] = {"seq": seq, "rep": rep}
