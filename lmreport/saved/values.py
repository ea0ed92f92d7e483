"""This module stores numbers and arrays. JSON has no NaN or infinity, so those become texts that `float` reads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from lmreport.blocks import Array

Json = dict[str, Any]


class Unknown(Exception):
    """The file names a part, such as a function, that this version does not have."""


def known(table: Any, name: str, what: str) -> Any:
    """This returns the table's entry. A file can only choose among such entries, so loading it runs no code."""
    if name not in table:
        raise Unknown(f"the {what} `{name}`")
    return table[name]


def write_array(array: Array) -> Json:
    return {"shape": array.shape, "values": array.ravel().tolist()}


def read_array(stored: Json) -> Array:
    return np.array(stored["values"], float).reshape(stored["shape"])


def floats(values: Iterable[Any]) -> tuple[float, ...]:
    return tuple(map(float, values))


def texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(str, values))
