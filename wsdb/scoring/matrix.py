"""`wsdb matrix`: blocks of a grid, thinned to the best cells if asked, as an array or as rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wsdb.arrays import Bools, Ints
from wsdb.errors import WsdbError
from wsdb.progress import progress_bar
from wsdb.scoring.grids import Grid
from wsdb.scoring.workers import Workers
from wsdb.threads import in_threads

Block = NDArray[np.float32]
Piece = TypeVar("Piece")
# The cells that a worker hands back at once.
PIECE_CELLS = 1 << 22
# Only NLTK's stand-in for infinity is larger.
LARGEST = np.finfo(np.float32).max


class Cells(NamedTuple):
    rows: Ints
    columns: Ints
    scores: Block


@dataclass(frozen=True)
class Matrix:
    grid: Grid
    height: int
    width: int
    top: int | None = None
    at_least: float | None = None

    def __post_init__(self) -> None:
        if (self.top is not None and self.top < 1) or self.at_least != self.at_least:
            raise WsdbError("--top must be 1 or more, and --min a number.")

    @property
    def is_thinned(self) -> bool:
        return self.top is not None or self.at_least is not None

    def blocks(self, workers: Workers) -> Iterator[Block]:
        """Whole rows, with NaN in the cells that have no score or are not kept."""
        return self._pieces(workers, Matrix._dense)

    def cells(self, workers: Workers) -> Iterator[Cells]:
        """The cells that are kept, row by row; with `top`, the best first."""
        return self._pieces(workers, Matrix._sparse)

    def _pieces(self, workers: Workers, work: Callable[["Matrix", slice], Piece]) -> Iterator[Piece]:
        pieces = _slices(0, self.height, PIECE_CELLS // self.width)
        with progress_bar("Scoring all pairs") as progress:
            for done, piece in enumerate(workers.map(work, self, pieces), 1):
                yield piece
                progress(done, len(pieces))

    def _dense(self, rows: slice) -> Block:
        piece = np.empty((rows.stop - rows.start, self.width), dtype=np.float32)

        def fill(own: slice) -> None:
            block = piece[own.start - rows.start : own.stop - rows.start]
            np.minimum(self.grid.block(own), LARGEST, out=block, casting="same_kind")
            if self.is_thinned:
                block[~self._kept(block)] = np.nan

        blocks = _slices(rows.start, rows.stop, self.grid.block_cells // self.width)
        in_threads(fill, blocks) if self.grid.wants_threads else list(map(fill, blocks))
        return piece

    def _sparse(self, rows: slice) -> Cells:
        piece = self._dense(rows).ravel()
        kept = np.flatnonzero(~np.isnan(piece)) if self.is_thinned else np.arange(len(piece))
        if self.top:
            kept = kept[np.lexsort((-piece[kept], kept // self.width))]
        row, column = np.divmod(kept, self.width)
        return Cells((row + rows.start).astype(np.int32), column.astype(np.int32), piece[kept])

    def _kept(self, block: Block) -> Bools:
        kept = block >= (-np.inf if self.at_least is None else np.float32(self.at_least))
        if self.top is None or self.top >= self.width:
            return kept
        for scores, own in zip(block, kept, strict=True):
            # A sample's K-th best is a floor for the row's, and leaves few cells to sort.
            sample = np.sort(scores[:: max(1, self.width // (100 * self.top))])
            sample = sample[~np.isnan(sample)]
            candidates = np.flatnonzero(own & (scores >= sample[-self.top]) if len(sample) >= self.top else own)
            own[:] = False
            own[candidates[np.argsort(-scores[candidates], kind="stable")[: self.top]]] = True
        return kept


def _slices(start: int, stop: int, size: int) -> list[slice]:
    return [slice(first, min(first + max(size, 1), stop)) for first in range(start, stop, max(size, 1))]
