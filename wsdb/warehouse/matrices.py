"""The API's command for all pairs of a list."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wsdb.errors import WsdbError
from wsdb.readers.word_lists import read_word_list
from wsdb.scoring.workers import workers_at
from wsdb.warehouse.base import FilePath
from wsdb.warehouse.in_memory import InMemory


class Matrices(InMemory):
    def matrix(
        self,
        words: FilePath | Iterable[str],
        others: FilePath | Iterable[str] | None = None,
        *,
        method: str,
        out: FilePath | None = None,
        top: int | None = None,
        min_score: float | None = None,
        cluster: str | None = None,
    ) -> NDArray[np.float32] | Path:
        """Score all pairs of a list of words or concepts, or of two lists; a list may be a file with one a line.

        Gives an array with NaN for no score, or writes `out` (.npy, .parquet or .csv) and gives its path.
        `top` keeps the best of each row, and `min_score` the scores from there up.
        """
        from wsdb.scoring import grids, matrix, matrix_files

        rows = _word_list(words)
        columns = rows if others is None else _word_list(others)
        if out is not None:
            self._check_output(Path(out))
            matrix_files.check_room(Path(out), rows, columns, top, min_score is not None)
        with workers_at(cluster) as workers:
            live = self._live_scorer(method)
            if len(live.methods) > 1:
                raise WsdbError(f"'{method}' stands for {len(live.methods)} methods. A matrix takes one.")
            grid = grids.grid_of(live, live.methods[0], rows, columns)
            scores = matrix.Matrix(grid, len(rows), len(columns), top, min_score)
            if out is not None:
                matrix_files.write(scores, rows, columns, Path(out), workers)
                return Path(out)
            array, done = _empty_array(len(rows), len(columns)), 0
            for block in scores.blocks(workers):
                array[done : (done := done + len(block))] = block
            return array


def _word_list(given: FilePath | Iterable[str]) -> list[str]:
    is_file = isinstance(given, str | os.PathLike)
    words = read_word_list(Path(given)) if isinstance(given, str | os.PathLike) else list(given)
    if not words or not all(isinstance(word, str) for word in words):
        raise WsdbError(f"{given if is_file else 'The list'} must have at least one word, and nothing but words.")
    return words


def _empty_array(height: int, width: int) -> NDArray[np.float32]:
    try:
        return np.empty((height, width), dtype=np.float32)
    except MemoryError as error:
        raise WsdbError(f"{height:,} x {width:,} scores do not fit in memory. Give `out` to write a file.") from error
