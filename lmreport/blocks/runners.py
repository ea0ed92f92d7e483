"""These runners work through blocks on this machine. The order of results never depends on the runner."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from lmreport.blocks.store import MEMORY_BUDGET, CachingLoader, Part, Store

A = TypeVar("A")
R = TypeVar("R")
Advance = Callable[[int, int], None]  # told how many items are done, and of how many


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def arithmetic() -> Iterator[None]:
    """In this context BLAS runs on one thread, since its sums differ between thread counts, and NumPy does not warn."""
    # Having freed one large buffer, glibc keeps smaller ones for reuse, and no block pays again for fresh pages.
    np.empty(2**25 - 2**16, np.uint8)
    with threadpool_limits(1, "blas"), np.errstate(all="ignore"):
        yield


class Runner(Protocol):
    def map(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        """This yields `f` of each block in order, with few in flight. NumPy does the work, so threads suffice."""

    def tasks(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        """This yields `f` of each whole analysis, such as a group or a resample. A task runs its blocks serially."""

    def keep(self, parts: Sequence[Part], spill: bool) -> Sequence[Any]:
        """The returned loaders give these parts' blocks without making them again."""


class Local:
    """Blocks run on threads. Tasks are bound by the interpreter's lock, so they get processes if it may `fork`."""

    def __init__(
        self, jobs: int = 1, fork: bool = False, advance: Advance | None = None, budget: int = MEMORY_BUDGET
    ) -> None:
        self._jobs, self._advance, self._store = jobs, advance, Store(budget)
        self.forks = fork and jobs > 1

    def map(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        if len(items) == 1:
            return map(f, items)
        return counted(self._on_threads(f, items) if self._jobs > 1 else map(f, items), len(items), self._advance)

    def tasks(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        if self.forks and len(items) > 1:
            return counted(self._on_processes(f, items), len(items), self._advance)
        return self.map(f, items)

    def keep(self, parts: Sequence[Part], spill: bool) -> Sequence[Any]:
        return [CachingLoader(part, self._store, spill) for part in parts]

    def __reduce__(self) -> tuple[Any, ...]:
        return Local, ()

    def _on_threads(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        with ThreadPoolExecutor(self._jobs) as pool:
            yield from in_order(lambda item: pool.submit(f, item), items, 2 * self._jobs)

    def _on_processes(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        workers = min(self._jobs, len(items))
        with forked(workers, f, items) as pool:
            yield from in_order(lambda i: pool.submit(_run_inherited, i), range(len(items)), 4 * workers)


def in_order(submit: Callable[[A], Any], items: Sequence[A], in_flight: int) -> Iterator[Any]:
    """This yields the `result()` of what `submit` returns for each item."""
    waiting: deque[Any] = deque()
    for item in items:
        waiting.append(submit(item))
        if len(waiting) >= in_flight:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def counted(results: Iterator[R], total: int, advance: Advance | None) -> Iterator[R]:
    for done, result in enumerate(results, 1):
        if advance:
            advance(done, total)
        yield result


_inherited: list[Any] = []  # in a forked worker: its function and items, which therefore need no pickling


def _start_worker(*work: Any) -> None:
    _inherited[:] = work
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for ever, and hold its terminal."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def forked(workers: int, *work: Any) -> Executor:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, work)


def _run_inherited(index: int) -> Any:
    f, items = _inherited
    return f(items[index])
