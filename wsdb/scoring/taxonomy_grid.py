"""A taxonomy measure for all pairs of two lists: over all their senses at once, then the best for each two words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsdb.arrays import Bools, Floats, Ints
from wsdb.measures import MEASURES
from wsdb.scoring.by_taxonomy import TaxonomyScorer
from wsdb.store.methods import Method
from wsdb.taxonomy.grid import Columns, GridPairs
from wsdb.taxonomy.index import ConceptValues


@dataclass(frozen=True)
class Side:
    """The words of a list that have senses in one part of speech."""

    places: Ints
    is_fallback: Bools
    # Where each one's senses start, and where the last one's end.
    starts: Ints
    concepts: Ints
    polysemy: Floats

    @classmethod
    def of(cls, scorer: TaxonomyScorer, words: Sequence[str], pos: str, first_only: bool) -> "Side":
        senses, is_fallback = scorer.finder.senses(words, pos, first_only)
        places = np.flatnonzero(senses.counts)
        starts = np.append(senses.starts[places], len(senses.concepts))
        return cls(places, is_fallback[places], starts, senses.concepts, np.repeat(senses.polysemy, senses.counts))

    def within(self, rows: slice) -> "Side":
        first, last = np.searchsorted(self.places, [rows.start, rows.stop])
        senses, starts = (
            slice(self.starts[first], self.starts[last]),
            self.starts[first : last + 1] - self.starts[first],
        )
        places = self.places[first:last] - rows.start
        return Side(places, self.is_fallback[first:last], starts, self.concepts[senses], self.polysemy[senses])

    def best_of_senses(self, cells: Floats, axis: int) -> Floats:
        return cells if len(self.places) == len(self.concepts) else np.fmax.reduceat(cells, self.starts[:-1], axis=axis)


class TaxonomyGrid:
    wants_threads = True

    def __init__(self, scorer: TaxonomyScorer, method: Method, rows: Sequence[str], columns: Sequence[str]) -> None:
        self._settings, self._width = method.settings, len(columns)
        self._parts: list[tuple[Side, Side, Columns, ConceptValues | None]] = []
        for pos, hierarchy in scorer.hierarchies.items():
            if method.settings["pos"] in ("tagged", "any", pos):
                left, right = (
                    Side.of(scorer, words, pos, method.settings["senses"] == "first") for words in (rows, columns)
                )
                if len(left.places) and len(right.places) and hierarchy.can_score(method):
                    shared = Columns(
                        hierarchy.index, right.concepts, right.polysemy, method.settings.get("path") == "ancspl"
                    )
                    self._parts.append((left, right, shared, hierarchy.information_for(method)))
        sense_pairs = sum(len(left.concepts) * len(right.concepts) for left, right, *_ in self._parts)
        # Enough sense pairs to make the calls cheap, and few enough to stay in the processor's cache.
        self.block_cells = (1 << 17) * len(rows) * len(columns) // max(sense_pairs, len(rows) * len(columns))

    def block(self, rows: slice) -> Floats:
        shape, scored = (rows.stop - rows.start, self._width), []
        for all_rows, right, columns, ic in self._parts:
            if len((left := all_rows.within(rows)).places):
                cells = MEASURES[self._settings["measure"]](
                    GridPairs(left.concepts, left.polysemy, columns), ic, self._settings
                )
                scored.append(
                    (
                        left,
                        right,
                        right.best_of_senses(left.best_of_senses(cells.reshape(len(left.concepts), -1), 0), 1),
                    )
                )
        if len(scored) == 1 and scored[0][2].shape == shape:
            return scored[0][2]
        # As for a list of pairs: the part of speech that needs the fewest fallbacks, and of equals the higher score.
        block, fewest = np.full(shape, np.nan), np.full(shape, 3, dtype=np.int8)
        for left, right, cells in scored:
            own, fallbacks = (
                np.ix_(left.places, right.places),
                np.add.outer(left.is_fallback, right.is_fallback, dtype=np.int8),
            )
            held, held_fallbacks = block[own], fewest[own]
            block[own] = np.fmax(
                np.where(fallbacks <= held_fallbacks, cells, np.nan),
                np.where(fallbacks >= held_fallbacks, held, np.nan),
            )
            fewest[own] = np.minimum(fallbacks, held_fallbacks)
        return block
