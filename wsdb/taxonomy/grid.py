"""All pairs of some concepts with some others, row after row.

Seen from outside its tree, a concept has the same ancestors in common as its anchor, and a path to it runs
through that anchor. So primitives are computed against the columns' few anchors and copied out. Only the cells
whose two concepts hang in one tree are computed one by one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from wsdb.arrays import Bools, Floats, Ints
from wsdb.taxonomy.index import ConceptValues, TaxonomyIndex
from wsdb.taxonomy.pairs import ConceptPairs, once


class Columns:
    """What all blocks of rows share."""

    def __init__(self, index: TaxonomyIndex, concepts: Ints, polysemy: Floats, is_ancspl: bool) -> None:
        self.index, self.concepts, self.polysemy, self.is_ancspl = index, concepts, polysemy, is_ancspl
        self.own_anchors = index.taxonomy.anchors[concepts]
        self.anchors, self.anchor_places = np.unique(self.own_anchors, return_inverse=True)
        self.to_own_anchors = ConceptPairs(index, concepts, self.own_anchors, is_ancspl=is_ancspl)


class GridPairs(ConceptPairs):
    def __init__(self, rows: Ints, polysemy: Floats, columns: Columns) -> None:
        self.index, self.taxonomy, self._is_ancspl = columns.index, columns.index.taxonomy, columns.is_ancspl
        self.computed = {}
        self._rows, self._polysemy, self._columns = rows, polysemy, columns
        self._to_anchors = self.others(np.repeat(rows, len(columns.anchors)), np.tile(columns.anchors, len(rows)))
        self._near = np.flatnonzero(self.taxonomy.anchors[rows][:, None] == columns.own_anchors)
        row, column = np.divmod(self._near, len(columns.concepts))
        self._near_pairs = self.others(rows[row], columns.concepts[column])

    @property
    @once
    def left(self) -> Ints:  # type: ignore[override]
        return np.repeat(self._rows, len(self._columns.concepts))

    @property
    @once
    def right(self) -> Ints:  # type: ignore[override]
        return np.tile(self._columns.concepts, len(self._rows))

    def polysemy(self) -> Floats:
        return np.maximum.outer(self._polysemy, self._columns.polysemy).ravel()

    @once
    def same(self) -> Bools:
        return np.equal.outer(self._rows, self._columns.concepts).ravel()

    def total(self, values: Floats | Ints) -> Floats:
        return np.add.outer(values[self._rows], values[self._columns.concepts], dtype=np.float64).ravel()

    @once
    def shared(self, of: ConceptValues) -> Floats:
        return self._copied_out(lambda pairs: pairs.shared(of))

    @once
    def weighted_length(self, ic: ConceptValues) -> Floats:
        return self._copied_out(
            lambda pairs: pairs.weighted_length(ic), self._columns.to_own_anchors.weighted_length(ic)
        )

    @once
    def meeting(self) -> tuple[Ints, Ints]:
        return self._copied_out(lambda pairs: pairs.meeting()[0]), self._copied_out(lambda pairs: pairs.meeting()[1])

    def _copied_out(self, primitive: Callable[[ConceptPairs], Any], added: Floats | None = None) -> Any:
        cells = primitive(self._to_anchors).reshape(len(self._rows), -1).take(self._columns.anchor_places, axis=1)
        if added is not None:
            cells += added
        cells = cells.ravel()
        cells[self._near] = primitive(self._near_pairs)
        return cells
