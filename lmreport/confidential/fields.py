"""A value keeps only its public fields, which fields.yaml lists."""

from __future__ import annotations

import dataclasses
import math
import typing
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import yaml

from lmreport.inference import Transformation

V = TypeVar("V")
Rules = Mapping[type, Callable[[Any], Any]]  # what becomes of each value of a class, before its fields are judged


@cache
def listed() -> dict[str, tuple[frozenset[str], frozenset[str]]]:
    """This returns each class's public fields, and those that are withheld on purpose."""
    lines = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    parts = {name: line.partition("/") for name, line in lines.items()}
    return {name: (frozenset(shown.split()), frozenset(rest.split())) for name, (shown, _, rest) in parts.items()}


@cache
def _hints(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


def _blank(value: Any, hint: Any) -> Any:
    """A withheld value becomes None where that is allowed, and else an empty value of the same type."""
    if type(None) in typing.get_args(hint):
        return None
    if dataclasses.is_dataclass(value):
        kind: Any = type(value)
        return kind(**{f.name: _blank(getattr(value, f.name), _hints(kind)[f.name]) for f in dataclasses.fields(value)})
    if isinstance(value, np.ndarray):
        return np.zeros((0, *value.shape[1:]))
    if isinstance(value, Mapping):
        return {}
    return type(value)() if isinstance(value, bool | str | tuple | list) else math.nan


def public(value: V, rules: Rules) -> V:
    if rule := rules.get(type(value)):
        value = rule(value)
    found: Any = value
    if isinstance(value, Mapping):
        found = {key: public(item, rules) for key, item in value.items()}
    elif isinstance(value, tuple | list):
        found = type(value)(public(item, rules) for item in value)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type | Transformation):  # which is only called
        shown, _ = listed().get(type(value).__name__, ((), ()))
        own = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        kept = {k: public(v, rules) if k in shown else _blank(v, _hints(type(value))[k]) for k, v in own.items()}
        found = type(value)(**kept)
    return typing.cast(V, found)
