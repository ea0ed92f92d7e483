"""The standard library's `dataclass`, at less than half its cost on import.

The standard decorator compiles six methods for each frozen class, which took a fifth of a small run's time. This one
compiles only `__init__`, and all classes share the other five. The class is still a standard dataclass,
and `field`, `fields` and `replace` are the standard ones.
"""

from __future__ import annotations

import dataclasses
from dataclasses import field as field
from dataclasses import fields as fields
from dataclasses import replace as replace
from functools import partial
from reprlib import recursive_repr
from typing import Any, dataclass_transform


def _set_once(self: Any, name: str, value: Any) -> None:
    if name in self.__dict__:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")
    self.__dict__[name] = value


def _refuse_deletion(self: Any, name: str) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")


@recursive_repr()
def _repr(self: Any) -> str:
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _add_equality(cls: Any) -> None:
    compared = [one.name for one in fields(cls) if one.compare]
    hashed = [one.name for one in fields(cls) if (one.compare if one.hash is None else one.hash)]

    def equals(self: Any, other: Any) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return [getattr(self, name) for name in compared] == [getattr(other, name) for name in compared]

    cls.__eq__ = equals
    cls.__hash__ = lambda self: hash(tuple([getattr(self, name) for name in hashed]))


@dataclass_transform(field_specifiers=(field,))
def dataclass(cls: Any = None, /, *, frozen: bool = False, eq: bool = True, kw_only: bool = False) -> Any:
    if cls is None:
        return partial(dataclass, frozen=frozen, eq=eq, kw_only=kw_only)
    cls.__doc__ = cls.__doc__ or cls.__name__  # or else one would be made from the signature
    if "__repr__" not in vars(cls):
        cls.__repr__ = _repr
    if not frozen or dataclasses.is_dataclass(cls):  # the standard decorator checks a subclass against its base
        return dataclasses.dataclass(cls, repr=False, frozen=frozen, eq=eq, kw_only=kw_only)
    dataclasses.dataclass(cls, repr=False, eq=False, kw_only=kw_only)
    cls.__dataclass_params__.frozen = True
    cls.__setattr__, cls.__delattr__ = _set_once, _refuse_deletion
    if eq:
        _add_equality(cls)
    return cls
