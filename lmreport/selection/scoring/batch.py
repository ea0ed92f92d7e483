"""A batch is a record whose fields are arrays with one entry for each of many models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar, cast

import numpy as np

from lmreport.blocks import Array

T = TypeVar("T")


class Batch:
    """This is a base for dataclasses whose fields are arrays or other batches, all of one length."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, index: Array | slice) -> Self:
        return type(self)(*(field[index] for field in vars(self).values()))

    def __setitem__(self, index: Array | slice, other: Self) -> None:
        for field, values in zip(vars(self).values(), vars(other).values()):
            field[index] = values

    def where(self, mask: Array) -> Self:
        return self if mask.all() else self[mask]


def joined(batches: Sequence[T]) -> T:
    """Arrays, or batches of one type, are concatenated."""
    if len(batches) == 1:
        return batches[0]
    if not isinstance(batches[0], Batch):
        return cast(T, np.concatenate(cast(Any, batches)))
    return type(batches[0])(*map(joined, zip(*(vars(batch).values() for batch in batches))))


def in_batches(f: Callable[..., T], size: int, *batches: Any) -> T:
    """This applies `f` to `size` entries of each batch at a time, and joins the results."""
    size = max(size, 1)
    return joined([f(*(batch[i : i + size] for batch in batches)) for i in range(0, max(len(batches[0]), 1), size)])


def dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", a, b))


def times(matrices: Array, vectors: Array) -> Array:
    return np.asarray((matrices @ vectors[..., None])[..., 0])


def solved(matrices: Array, right: Array) -> Array:
    """Each system is solved. A singular one gives NaN, where NumPy would refuse them all."""
    try:
        return np.linalg.solve(matrices, right)
    except np.linalg.LinAlgError:
        singular = np.linalg.slogdet(matrices).sign[:, None, None] == 0
        return np.where(singular, np.nan, np.linalg.solve(np.where(singular, np.eye(right.shape[-2]), matrices), right))


def inverses(matrices: Array) -> Array:
    return solved(matrices, np.eye(matrices.shape[-1]))


def diagonals(matrices: Array) -> Array:
    """This returns a writable view of each matrix's diagonal."""
    return np.einsum("...ii->...i", matrices)
