"""A pass over the data is a function of one block, plus a merge done in block order."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from lmreport.blocks.runners import Local, Runner
from lmreport.blocks.store import Held, Part, load

B = TypeVar("B")
C = TypeVar("C")


def add(a: Any, b: Any) -> Any:
    """Two blocks' summaries are merged: tuples are added item by item, and dicts key by key."""
    if isinstance(a, tuple):
        return tuple(map(add, a, b))
    if isinstance(a, dict):
        return a | {key: add(a[key], value) if key in a else value for key, value in b.items()}
    return None if a is None else a + b


@dataclass(frozen=True)
class Rows(Generic[B]):
    """The blocks are loaded when a pass needs them. There is always at least one, and any may be empty.

    Every function given to a Rows must pickle: a module's function, a `partial` of one, or a dataclass.
    """

    parts: tuple[Part, ...]
    runner: Runner = field(default_factory=Local)

    @staticmethod
    def loading(loaders: Iterable[Callable[[], C]], runner: Runner) -> Rows[C]:
        return Rows(tuple((loader, ()) for loader in loaders), runner)

    @staticmethod
    def of(blocks: Iterable[C], runner: Runner | None = None) -> Rows[C]:
        return Rows.loading(map(Held, blocks), runner or Local())

    def map(self, f: Callable[[B], C]) -> Rows[C]:
        return self.map_each([f] * len(self.parts))

    def map_each(self, functions: Iterable[Callable[[B], C]]) -> Rows[C]:
        """Each block gets its own function, which is applied lazily."""
        return Rows(tuple((source, (*steps, f)) for (source, steps), f in zip(self.parts, functions)), self.runner)

    def expand(self, functions: Iterable[Callable[[B], C]]) -> Rows[C]:
        """Each block lazily becomes several, one for each function."""
        pieces = list(functions)
        return Rows(tuple((source, (*steps, f)) for source, steps in self.parts for f in pieces), self.runner)

    def each(self, f: Callable[[B], C]) -> Iterator[C]:
        """One pass yields `f` of every block, in order."""
        return iter(self.map(f))

    def __iter__(self) -> Iterator[B]:
        return self.runner.map(load, self.parts)

    def reduce(self, f: Callable[[B], C], merge: Callable[[C, C], C] = add) -> C:
        return functools.reduce(merge, self.each(f))

    def cache(self, spill: bool = False) -> Rows[B]:
        """Blocks are kept from their first pass on. Past the memory budget they `spill` to disk, or are made again."""
        return Rows(tuple((source, ()) for source in self.runner.keep(self.parts, spill)), self.runner)
