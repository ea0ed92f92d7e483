"""Blocks wait here between passes: in memory up to a budget, then in a temporary file."""

from __future__ import annotations

import mmap
import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

import numpy as np

from lmreport.errors import OutputError

MEMORY_BUDGET = 256 * 2**20

# A loader and the functions to apply to its block. Plain tuples, so that Dask finds its futures in them.
Part = tuple[Any, tuple[Callable[[Any], Any], ...]]


def load(part: Part) -> Any:
    source, steps = part
    with np.errstate(all="ignore"):
        block = source()
        for step in steps:
            block = step(block)
    return block


@dataclass(frozen=True, eq=False)
class Held:
    """This loader holds its block in memory."""

    block: Any

    def __call__(self) -> Any:
        return self.block


class Store:
    def __init__(self, budget: int = MEMORY_BUDGET) -> None:
        self._free = budget
        self._lock = threading.RLock()
        self._file: IO[bytes] | None = None

    def put(self, block: Any, spill: bool) -> Callable[[], Any] | None:
        """The store returns a loader of the block, or None if it has no room for it."""
        buffers: list[pickle.PickleBuffer] = []
        head = pickle.dumps(block, 5, buffer_callback=buffers.append)
        size = len(head) + sum(buffer.raw().nbytes for buffer in buffers)
        with self._lock:
            if size <= self._free:
                self._free -= size
                held = Held(block)
                weakref.finalize(held, self._release, size)
                return held
            try:
                return self._spill([memoryview(head), *(buffer.raw() for buffer in buffers)]) if spill else None
            except OSError as error:
                raise OutputError(
                    f"cannot keep the parsed data in the temporary folder: {error.strerror}",
                    "free some space there, or set TMPDIR to a folder with room for 8 bytes a cell",
                ) from None

    def _release(self, size: int) -> None:
        with self._lock:
            self._free += size

    def _spill(self, pieces: list[memoryview]) -> Callable[[], Any]:
        if self._file is None:
            # A file with no name leaves nothing behind, even if the process is killed.
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        start = _round_up(self._file.seek(0, os.SEEK_END), mmap.ALLOCATIONGRANULARITY)
        spans, end = [], 0
        for piece in pieces:
            begin = _round_up(end, 64)
            end = begin + piece.nbytes
            spans.append(slice(begin, end))
            self._file.seek(start + begin)
            while piece.nbytes:
                piece = piece[self._file.write(piece) :]
        # Windows refuses to truncate a file that is mapped, so a last byte marks the end of an empty piece.
        self._file.seek(start + end)
        self._file.write(b"\0")
        return partial(self._read, self._file, start, spans)

    def _read(self, file: IO[bytes], start: int, spans: list[slice]) -> Any:
        with self._lock:  # on Windows, mapping a file moves its position, which `_spill` relies on
            view = memoryview(mmap.mmap(file.fileno(), spans[-1].stop, offset=start, access=mmap.ACCESS_READ))
        return pickle.loads(view[spans[0]], buffers=[view[span] for span in spans[1:]])


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


class CachingLoader:
    """This loader makes its block once, and then takes it from the store."""

    def __init__(self, part: Part, store: Store, spill: bool) -> None:
        self._part, self._store, self._spill = part, store, spill
        self._loader: Callable[[], Any] | None = None

    def __call__(self) -> Any:
        if self._loader:
            return self._loader()
        block = load(self._part)
        self._loader = self._store.put(block, self._spill)
        return block

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (load, self._part)
