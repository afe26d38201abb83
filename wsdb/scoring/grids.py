"""One method's scores for all pairs of two lists, a block of rows at a time. NaN is no score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from wsdb.arrays import Floats
from wsdb.measures import MEASURES
from wsdb.scoring.batch import UNTAGGED, Scorer, WordPairs
from wsdb.scoring.by_vectors import VectorScorer
from wsdb.scoring.combinations import Combiner
from wsdb.scoring.live import LiveScorer
from wsdb.store.methods import Method


class Grid(Protocol):
    # The cells to ask for at once, and whether blocks gain from running on several threads.
    block_cells: int
    wants_threads: bool

    def block(self, rows: slice) -> Floats: ...


def grid_of(live: LiveScorer, method: Method, rows: Sequence[str], columns: Sequence[str]) -> Grid:
    if method.members:
        members = [grid_of(live, live.parts[name], rows, columns) for name in method.members]
        return CombinedGrid(members, live.combiners[method.name])
    scorer = next(each for each, own in live.scorers_for(list({*rows, *columns})) if method in own)
    if isinstance(scorer, VectorScorer):
        return CosineGrid(scorer, rows, columns)
    measure = MEASURES.get(method.settings.get("measure", ""))
    if (
        measure
        and measure.space == "hierarchy"
        and not measure.of_sets
        and method.settings["senses"] in ("best", "first")
    ):
        from wsdb.scoring.taxonomy_grid import TaxonomyGrid

        return TaxonomyGrid(scorer, method, rows, columns)  # type: ignore[arg-type]
    return PairGrid(scorer, method, list(rows), list(columns))


@dataclass
class PairGrid:
    """For any method: the block is scored as a list of pairs, which has threads of its own."""

    scorer: Scorer
    method: Method
    rows: list[str]
    columns: list[str]
    block_cells: int = 1 << 20
    wants_threads: bool = False

    def block(self, rows: slice) -> Floats:
        own = self.rows[rows]
        left, right = np.divmod(np.arange(len(own) * len(self.columns)), len(self.columns))
        untagged = np.full(len(left), UNTAGGED)
        pairs = WordPairs(own + self.columns, left, right + len(own), untagged, untagged)
        values = self.scorer.score(pairs, [self.method])[0].values
        return np.where(np.isfinite(values), values, np.nan).reshape(len(own), -1)


class CosineGrid:
    block_cells, wants_threads = 1 << 22, False

    def __init__(self, scorer: VectorScorer, rows: Sequence[str], columns: Sequence[str]) -> None:
        vectors = scorer.vectors.astype(np.float64)
        units = np.vstack([vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.full(vectors.shape[1], np.nan)])
        places = {word: place for place, word in enumerate(scorer.known_words)}
        self._rows, self._columns = (units[[places.get(word, -1) for word in side]] for side in (rows, columns))

    def block(self, rows: slice) -> Floats:
        return self._rows[rows] @ self._columns.T


class CombinedGrid:
    def __init__(self, members: list[Grid], combiner: Combiner) -> None:
        self._members, self._combiner = members, combiner
        self.block_cells = (1 << 22) // len(members)
        self.wants_threads = all(member.wants_threads for member in members)

    def block(self, rows: slice) -> Floats:
        members = np.stack([member.block(rows) for member in self._members])
        return self._combiner(members.reshape(len(members), -1)).values.reshape(members.shape[1:])
