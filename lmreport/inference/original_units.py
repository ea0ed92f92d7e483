"""A transformed response, such as `sqrt(y + 0.5)`, is inverted here to the units of its column."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmreport.blocks import Array, Column, Moments, Table
from lmreport.design import Frame
from lmreport.errors import DataError
from lmreport.formula import Node, deparse, evaluate, names_in, walk
from lmreport.formula.tree import Call, Chain, Constant, Learned, Name, Unary
from lmreport.models import Fitted

Step = tuple[str, float]  # an operation that `_INVERSES` undoes, and its constant

# A value that a function never takes, as the limit of an interval can be, goes to the nearest one that it does.
_INVERSES: dict[str, Callable[[Array, float], Array]] = {
    "+": lambda z, c: z - c,
    "*": lambda z, c: z / c,
    "^": lambda z, c: np.maximum(z, 0) ** (1 / c),
    "log": lambda z, c: c**z,
    "exp": lambda z, c: np.log(np.maximum(z, 0)) / np.log(c),
    "asin": lambda z, c: np.sin(np.clip(z, -np.pi / 2, np.pi / 2)),
    "acos": lambda z, c: np.cos(np.clip(z, 0, np.pi)),
    "atan": lambda z, c: np.where(np.abs(z) < np.pi / 2, np.tan(z), np.sign(z) * np.inf),
}
_CALLS: dict[str, list[Step]] = {
    "I": [],
    "log": [("log", math.e)],
    "log2": [("log", 2.0)],
    "log10": [("log", 10.0)],
    "log1p": [("log", math.e), ("+", 1.0)],
    "exp": [("exp", math.e)],
    "sqrt": [("^", 0.5)],
    **{name: [(name, 0.0)] for name in ("asin", "acos", "atan")},
}
_NOT_ONE_TO_ONE = ("round", "floor", "ceiling", "cut")
_ONE_ROW = Table({}, np.zeros(1, int))


@dataclass(frozen=True)
class Logarithm:
    """The response is the logarithm of the expression `of`, so its differences are ratios of that."""

    of: str
    base: float


@dataclass(frozen=True, eq=False)
class Bisection:
    """Bisection inverts a function in which the column occurs more than once, such as `p / (1 - p)`."""

    node: Node
    x: Array  # values of the column, in the order in which the function rises
    z: Array  # the function there

    def __call__(self, z: Array) -> Array:
        target = np.nan_to_num(z).reshape(-1)
        at = np.searchsorted(self.z, target).clip(1, len(self.z) - 1)
        below, above = self.x[at - 1], self.x[at]
        for _ in range(55):
            middle = (below + above) / 2
            short = _values_at(self.node, middle) < target
            below, above = np.where(short, middle, below), np.where(short, above, middle)
        return np.where(np.isnan(z), np.nan, above.reshape(z.shape))


@dataclass(frozen=True, eq=False)
class Transformation:
    """A call turns values of the response into the units of `of`, which is usually one column."""

    of: str
    steps: tuple[Step, ...]  # the outermost first
    innermost: Bisection | None
    logarithm: Logarithm | None

    def __call__(self, z: Array | float) -> Array:
        z = np.asarray(z, float)
        with np.errstate(all="ignore"):
            for operation, constant in self.steps:
                z = _INVERSES[operation](z, constant)
        return self.innermost(z) if self.innermost else z

    def interval(self, low: Array | float, high: Array | float) -> Array:
        """The lower limit comes first, also where a decreasing function swaps the two."""
        ends = np.array([self(low), self(high)])
        return np.where(ends[0] > ends[1], ends[::-1], ends)

    def medians(self, estimate: Array, low: Array, high: Array) -> dict[str, Array]:
        """Normal errors make the response's mean its median, and a monotone function keeps a median."""
        low, high = self.interval(low, high)
        return {"median": self(estimate), "median_low": low, "median_high": high}

    @property
    def smears(self) -> bool:
        """The column is linear in the response's exponential, so Duan's factor gives its mean."""
        linear = all(operation in ("+", "*") for operation, _ in self.steps[1:])
        return self.logarithm is not None and linear and self.innermost is None


def _constant(node: Node) -> float:
    return float(evaluate(node, _ONE_ROW).values[0])


def _moments(node: Node, table: Table) -> Moments:
    return Moments.of(evaluate(node, table).values)


def _power(operand: Node, power: float, frame: Frame) -> list[Step] | None:
    """A power is undone on the side of zero where the data lies."""
    moments = frame.rows.reduce(partial(_moments, operand))
    if power and moments.low >= 0:
        return [("^", power)]
    return [("*", (-1.0) ** power), ("^", power), ("*", -1.0)] if power and moments.high <= 0 else None


def _arithmetic(chain: Chain, frame: Frame) -> tuple[list[Step] | None, Node]:
    """The steps undo the chain's last operation, if one of its two sides is a constant."""
    *before, operator = chain.operators
    left = Chain(chain.operands[:-1], tuple(before)) if before else chain.operands[0]
    right, constant_first = chain.operands[-1], not names_in(left)
    if names_in(right) and not constant_first:
        return None, chain
    inner, c = (right, _constant(left)) if constant_first else (left, _constant(right))
    match operator, constant_first:
        case "+", _:
            return [("+", c)], inner
        case "-", False:
            return [("+", -c)], inner
        case "-", True:
            return [("+", c), ("*", -1.0)], inner
        case "*", _:
            return [("*", c)], inner
        case "/", False:
            return [("*", 1 / c)], inner
        case "/", True:
            reciprocal = _power(inner, -1.0, frame)
            return reciprocal and [("*", c), *reciprocal], inner
        case "^", False:
            return _power(inner, c, frame), inner
        case "^", True:
            return [("exp", c)], inner
    return None, chain


def _outermost(node: Node, frame: Frame) -> tuple[list[Step] | None, Node]:
    """The steps undo the node's own operation, or are None. They come with the operand that they lead to."""
    match node:
        case Call((inner,), function) if function in _CALLS:
            return _CALLS[function], inner
        case Call((inner, base), "log") if not names_in(base):
            return [("log", _constant(base))], inner
        case Unary((inner,), "(" | "+" | "-" as sign):
            return [("*", -1.0)] if sign == "-" else [], inner
        case Learned((inner,), function, Call(function="scale")):
            at_zero, at_one = function(Column("number", np.array([0.0, 1.0]))).values
            return [("+", at_zero), ("*", at_one - at_zero)], inner
        case Chain():
            return _arithmetic(node, frame)
    return None, node


def _values_at(node: Node, x: Array) -> Array:
    return evaluate(node, Table({names_in(node)[0]: Column("number", x)}, np.arange(len(x)))).values


def _extended(node: Node, x: list[float], z: list[float]) -> None:
    """`x` and `z` are extended in place, as far as the function is defined and keeps its direction."""
    step = x[-1] - x[0]
    for _ in range(60):
        try:
            value = _values_at(node, np.array([x[-1] + step])).item()
        except DataError:
            value = np.nan
        if (value - z[-1]) * (z[-1] - z[0]) > 0:
            x.append(x[-1] + step)
            z.append(value)
            step *= 2
        else:
            step /= 4


def _bisection(node: Node, frame: Frame) -> Bisection | None:
    """Bisection needs a strictly monotone function of one column, over that column's range."""
    name, *others = names_in(node)
    profile, parts = frame.profiles[name], list(walk(node))
    rounded = any(isinstance(part, Call) and part.function in _NOT_ONE_TO_ONE for part in parts)
    if others or rounded or profile.kind != "number":
        return None
    grid = np.linspace(profile.moments.low, profile.moments.high, 1000)
    try:
        x, z = grid.tolist(), _values_at(node, grid).tolist()
    except DataError:
        return None
    if not (np.diff(z) * (z[-1] - z[0]) > 0).all():
        return None
    for _ in range(2):
        _extended(node, x, z)
        x, z = x[::-1], z[::-1]
    order = np.argsort(z)
    return Bisection(node, np.array(x)[order], np.array(z)[order])


def logarithm_of(node: Node) -> Logarithm | None:
    """This returns what the expression is the logarithm of, if it is one."""
    match node:
        case Call((inner,), "I") | Unary((inner,), "("):
            return logarithm_of(inner)
        case Call((inner,), "log1p"):
            return Logarithm(deparse(Chain((inner, Constant(1.0)), ("+",))), math.e)
        case Call((inner,), "log" | "log2" | "log10" as function):
            return Logarithm(deparse(inner), _CALLS[function][0][1])
        case Call((inner, base), "log") if not names_in(base):
            return Logarithm(deparse(inner), _constant(base))
    return None


def transformation_of(fitted: Fitted) -> Transformation | None:
    """There is none if the response is not transformed, or if nothing of its transformation can be undone."""
    response, frame = fitted.design.response, fitted.frame
    if fitted.family.support == "proportion" or response.event is not None:
        return None
    node, steps = response.nodes[0], list[Step]()
    while (peeled := _outermost(node, frame))[0] is not None:
        steps, node = steps + peeled[0], peeled[1]
    innermost = None if isinstance(node, Name) else _bisection(node, frame)
    if isinstance(node, Name) and frame.profiles[node.name].kind != "number":
        return None
    if innermost:
        node = Name(names_in(node)[0])
    elif not steps or (not isinstance(node, Name) and all(operation in ("+", "*") for operation, _ in steps)):
        return None
    return Transformation(deparse(node), tuple(steps), innermost, logarithm_of(response.nodes[0]))


def median_transformation(fitted: Fitted) -> Transformation | None:
    """Only the normal family gives medians in the original units, since other families are skewed."""
    return transformation_of(fitted) if fitted.family.normal else None
