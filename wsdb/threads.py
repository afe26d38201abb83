"""Threads for work that releases the GIL: the compiled kernels and NumPy's formulas."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numba

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` applied to each item, in order, on as many threads as NUMBA_NUM_THREADS allows."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
        return list(pool.map(work, items))
