"""Our `dataclass` makes the same classes as the standard one."""

import copy
import dataclasses
import pickle
from functools import cached_property

import pytest

from lmreport import records


@records.dataclass(frozen=True)
class Point:
    x: float
    note: str = records.field(default="", compare=False, repr=False)
    tags: list = records.field(default_factory=list, hash=False)

    @cached_property
    def square(self):
        return self.x**2


@pytest.mark.parametrize("eq", [True, False])
@pytest.mark.parametrize("other", [(1, "b", []), (2, "a", []), (1, "a", [0])])
def test_text_equality_and_hash_are_the_standard_ones(eq, other):
    def behaviour(decorator):
        @decorator(frozen=True, eq=eq)
        class Row:
            x: float
            note: str = dataclasses.field(compare=False, repr=False)
            tags: list = dataclasses.field(hash=False)

        first, second = Row(1, "a", []), Row(*other)
        return repr(second), first == second, first == other, hash(first) == hash(second), Row.__match_args__

    assert behaviour(records.dataclass) == behaviour(dataclasses.dataclass)


def test_a_field_cannot_be_changed_or_deleted():
    point = Point(3)
    for change in (lambda: setattr(point, "x", 4), lambda: setattr(point, "note", "a"), lambda: delattr(point, "x")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            change()
    assert (point.square, records.replace(point, x=4).square) == (9, 16)
    assert pickle.loads(pickle.dumps(point)) == copy.deepcopy(point) == point


@pytest.mark.parametrize("decorator", [records.dataclass, dataclasses.dataclass])
def test_either_decorator_makes_a_subclass(decorator):
    @decorator(frozen=True)
    class Weighted(Point):
        weight: float = 1

    assert Weighted(1, weight=2) != Weighted(1) != Point(1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Weighted(1).weight = 2
