"""This module gives the blocks of a source that can only be read from its start, such as a compressed file."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, TypeVar

T = TypeVar("T")

_WAITING = 16  # blocks passed over, kept for the threads that are about to ask for them


@dataclass(frozen=True)
class _Series:
    generate: Callable[[], Generator[Any, None, None]] = field(compare=False)
    count: int
    identity: uuid.UUID = field(default_factory=uuid.uuid4)


class _Cursor:
    """A cursor reads a series forwards, and starts again when it is asked for an item that it no longer has."""

    def __init__(self, series: _Series) -> None:
        self._series, self._lock = series, threading.Lock()
        self._items, self._next = series.generate(), 0
        self._passed: dict[int, Any] = {}

    def take(self, index: int) -> Any:
        with self._lock:
            try:
                self._reach(index)
            except BaseException:
                self._rewind()
                raise
            return self._passed.pop(index)

    def _reach(self, index: int) -> None:
        if index < self._next and index not in self._passed:
            self._rewind()
        while self._next <= index:
            self._passed[self._next] = next(self._items)
            self._passed.pop(self._next - _WAITING, None)
            self._next += 1
        if self._next == self._series.count:
            self._items.close()

    def _rewind(self) -> None:
        self._items, self._next, self._passed = self._series.generate(), 0, {}


_cursor = lru_cache(maxsize=8)(_Cursor)
_finding = threading.Lock()


def _take(series: _Series, index: int) -> Any:
    with _finding:
        cursor = _cursor(series)
    return cursor.take(index)


def one_by_one(generate: Callable[[], Generator[T, None, None]], count: int) -> list[Callable[[], T]]:
    """Each item gets a picklable loader. A process's loaders share one pass if they are called roughly in order."""
    series = _Series(generate, count)
    return [partial(_take, series, index) for index in range(count)]
