"""The same block functions run here on Dask distributed. Workers read their own parts, and only summaries travel."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from lmreport.blocks.runners import Advance, Local, counted, in_order
from lmreport.blocks.store import Held, Part, load
from lmreport.bundled import VERSION
from lmreport.errors import ClusterError

A = TypeVar("A")
R = TypeVar("R")

_TIMEOUT = 5  # seconds, for the scheduler and for a first worker
_WORKERS_TIMEOUT = 60  # seconds that a run in progress waits once every worker has gone


@cache
def _one_blas_thread() -> None:
    threadpool_limits(1, "blas")


def _call(f: Callable[[Any], R], item: Any, *source: Any) -> R:
    """A worker runs `f`. If the block is kept there, its loader comes as `source`, and `item` has only the steps."""
    _one_blas_thread()
    return f((*source, item) if source else item)


def _hold(part: Part) -> Held:
    return Held(load(part))


class _Awaited:
    def __init__(self, client: Any, future: Any) -> None:
        self._client, self._future = client, future

    def result(self) -> Any:
        while True:
            try:
                return self._future.result(timeout=_TIMEOUT)
            except TimeoutError:
                _wait_for_worker(self._client, _WORKERS_TIMEOUT)


class Distributed:
    def __init__(self, client: Any, advance: Advance | None) -> None:
        self._client, self._advance = client, advance

    def _submit(self, f: Callable[[Any], Any], item: Any) -> Any:
        from distributed import Future

        if isinstance(item, tuple) and isinstance(item[0], Future):
            return self._client.submit(partial(_call, f, item[1]), item[0], pure=False)
        return self._client.submit(partial(_call, f, item), pure=False)

    def map(self, f: Callable[[A], R], items: Sequence[A]) -> Iterator[R]:
        in_flight = 4 * max(1, sum(self._client.nthreads().values())) if len(items) > 1 else 1
        results = in_order(lambda item: _Awaited(self._client, self._submit(f, item)), items, in_flight)
        return counted(results, len(items), self._advance)

    tasks = map

    def keep(self, parts: Sequence[Part], spill: bool) -> Sequence[Any]:
        """Dask spills by its own rules, and makes again whatever a lost worker held."""
        return [self._submit(_hold, part) for part in parts]

    def __reduce__(self) -> tuple[Any, ...]:
        return Local, ()


def _wait_for_worker(client: Any, seconds: int) -> None:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise ClusterError("the scheduler has no workers", "start some with `dask worker ADDRESS`") from None


@contextmanager
def connect(address: str, advance: Advance | None) -> Iterator[Distributed]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        hint = 'install the `cluster` extra: in lmreport\'s folder, `pip install ".[cluster]"`'
        raise ClusterError("`--scheduler` needs Dask distributed", hint) from None
    try:
        client = Client(address, timeout=_TIMEOUT, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        hint = "start one with `dask scheduler`, and give its address as tcp://HOST:8786"
        raise ClusterError(f"cannot reach a scheduler at `{address}`", hint) from None

    def version() -> str | None:
        """A nested function is sent by value, so it runs even on a worker that lacks lmreport."""
        try:
            return str(__import__("lmreport").__version__)
        except ImportError:
            return None

    with client:
        _wait_for_worker(client, _TIMEOUT)
        for worker, found in client.run(version).items():
            if found != VERSION:
                problem = f"has lmreport {found}" if found else "lacks lmreport"
                raise ClusterError(f"the worker at `{worker}` {problem}", f"install version {VERSION} on every worker")
        try:
            yield Distributed(client, advance)
        except (KilledWorker, FutureCancelledError, ConnectionError) as error:
            raise ClusterError(f"the cluster failed during the run: {error}") from None
