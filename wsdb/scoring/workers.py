"""Where pieces of a large job run: on threads here, or on a Dask cluster. Either way one process keeps the results."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from wsdb.errors import WsdbError
from wsdb.readers.hub import missing_extra
from wsdb.store.fingerprint import fingerprint

Shared = TypeVar("Shared")
Piece = TypeVar("Piece")
Result = TypeVar("Result")
CONNECT_SECONDS = 5


class Workers(Protocol):
    def map(self, work: Callable[[Shared, Piece], Result], shared: Shared, pieces: Iterable[Piece]) -> Iterator[Result]:
        """The results in order. Only a few pieces are under way at once, which bounds the memory."""
        ...


class LocalWorker:
    """One thread works on the next piece while the caller stores the last one."""

    def map(self, work: Callable[[Shared, Piece], Result], shared: Shared, pieces: Iterable[Piece]) -> Iterator[Result]:
        pool = ThreadPoolExecutor(1)
        try:
            yield from _in_order((pool.submit(work, shared, piece) for piece in pieces), at_once=2)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def map(self, work: Callable[[Shared, Piece], Result], shared: Shared, pieces: Iterable[Piece]) -> Iterator[Result]:
        # Every worker gets a copy, so the job outlives any of them but the last.
        (held,) = self._client.scatter([shared], broadcast=True, hash=False)
        futures = (self._client.submit(work, held, piece, pure=False) for piece in pieces)
        yield from _in_order(futures, at_once=1 + sum(self._client.nthreads().values()))


@contextmanager
def workers_at(address: str | None) -> Iterator[Workers]:
    if address is None:
        yield LocalWorker()
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("--cluster", "cluster") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WsdbError(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from error
    with client:
        _check_workers(client, address)
        try:
            yield Cluster(client)
        except (KilledWorker, CancelledError, ConnectionError) as error:
            raise WsdbError(f"The cluster at {address} was lost ({error}). Restart it and run this again.") from error


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        raise WsdbError(f"The scheduler has no worker. Start one with `dask worker {address}`.") from error
    # A worker without wsdb answers with its error.
    for worker, theirs in client.run(fingerprint, on_error="return").items():
        if theirs != fingerprint():
            raise WsdbError(f"The worker {worker} has another version of wsdb, or none. Install this one there.")


def _in_order(futures: Iterable[Any], at_once: int) -> Iterator[Any]:
    under_way: deque[Any] = deque()
    for future in futures:
        under_way.append(future)
        if len(under_way) >= at_once:
            yield under_way.popleft().result()
    while under_way:
        yield under_way.popleft().result()
