"""A batch of concept pairs, and the primitives that measures are formulas over."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from wsdb.arrays import Bools, Floats, Ints, divide
from wsdb.taxonomy.index import ConceptValues, TaxonomyIndex
from wsdb.taxonomy.senses import SensePairs
from wsdb.taxonomy.upward_paths import ancspl

Primitive = TypeVar("Primitive", bound=Callable[..., Any])


def once(primitive: Primitive) -> Primitive:
    """Compute once for a batch and its arguments. `cached_property` would make threads queue on one lock."""

    @wraps(primitive)
    def remembered(pairs: "ConceptPairs", *arguments: object) -> Any:
        key = (primitive, *arguments)
        if key not in pairs.computed:
            pairs.computed[key] = primitive(pairs, *arguments)
        return pairs.computed[key]

    return cast(Primitive, remembered)


class ConceptPairs:
    """Each primitive is an array with an entry for each pair, shared by all the measures that ask for it."""

    def __init__(
        self, index: TaxonomyIndex, left: Ints, right: Ints, origin: SensePairs | None = None, is_ancspl: bool = False
    ) -> None:
        self.index, self._origin, self._is_ancspl = index, origin, is_ancspl
        self.taxonomy = index.taxonomy
        self.left, self.right = left, right
        self.computed: dict[tuple[object, ...], Any] = {}

    def others(self, left: Ints, right: Ints) -> "ConceptPairs":
        """Other pairs, with the same kind of path."""
        return ConceptPairs(self.index, left, right, is_ancspl=self._is_ancspl)

    def polysemy(self) -> Floats | float:
        """That of the words that the concepts are senses of."""
        return self._origin.polysemy() if self._origin else 0.0

    @once
    def same(self) -> Bools:
        return self.left == self.right

    def total(self, values: Floats | Ints) -> Floats:
        """The left concept's value plus the right one's."""
        return np.add(values[self.left], values[self.right], dtype=np.float64)

    @once
    def shared(self, of: ConceptValues) -> Floats:
        """The largest value among the common ancestors. Of an IC model: the shared information."""
        highest = of.max_above[self.meeting()[0]]
        forked, counts, common = self._forks()
        highest[forked] = _largest_of_each(of.values[common], counts)
        return highest

    @once
    def jc_distance(self, ic: ConceptValues) -> Floats:
        """The information that the concepts do not share."""
        return self.total(ic.values) - 2 * self.shared(ic)

    @once
    def lin(self, ic: ConceptValues) -> Floats:
        """The share of their information that the concepts have in common. The root shares all with itself."""
        return divide(2 * self.shared(ic), self.total(ic.values), when_zero=1)

    def shared_min_depth(self) -> Floats:
        """The depth of the deepest common ancestor, where depth is the shortest way up."""
        return self.shared(self.index.depth)

    @once
    def shared_max_depth(self) -> Ints:
        """The depth of the deepest common ancestor, where depth is the longest way up."""
        return self.taxonomy.max_depth[self.meeting()[0]]

    def at_deepest_ancestor(self, of: ConceptValues) -> Floats:
        """The value of the common ancestor with the longest way up. Of several, the largest value counts."""
        value = of.values[self.meeting()[0]]
        forked, counts, common = self._forks()
        tied = self.taxonomy.max_depth[common] == np.repeat(self.shared_max_depth()[forked], counts)
        value[forked] = _largest_of_each(np.where(tied, of.values[common], -np.inf), counts)
        return value

    @once
    def top_ancestors(self, of: ConceptValues) -> tuple[Ints, Ints, Ints]:
        """All common ancestors that tie for the largest value: each one's pair, itself, and where each pair starts."""
        counts = self.meeting()[1]
        common = self.index.common_ancestors(self.left, self.right, counts)
        pair = np.repeat(np.arange(len(counts)), counts)
        is_top = of.values[common] == self.shared(of)[pair]
        return (
            pair[is_top],
            common[is_top],
            np.searchsorted(pair[is_top], np.arange(len(self.left))),
        )

    @once
    def lowest_subsumers(self) -> tuple[Ints, Ints, Floats]:
        """The common ancestors of greatest d, where each pair's start, and their summed paths to the two concepts."""
        pair, subsumers, starts = self.top_ancestors(self.index.depth)
        left, right = (self.others(side[pair], subsumers).length() for side in (self.left, self.right))
        return subsumers, starts, left + right

    @once
    def ancestor_overlap(self) -> Floats:
        """Common ancestors over the ancestors of either."""
        common = self.meeting()[1]
        return common / (self.total(self.taxonomy.subsumers) - common)

    def length(self) -> Floats:
        """Edges on the shortest path, which may run down and up again any number of times."""
        return self.weighted_length(self.index.depth)

    @once
    def weighted_length(self, ic: ConceptValues) -> Floats:
        if self._is_ancspl:
            return ancspl(self.taxonomy, ic.edge_weights, self.left, self.right)
        return ic.paths.lengths(self.left, self.right)

    @once
    def meeting(self) -> tuple[Ints, Ints]:
        """A common ancestor with the longest way up, and the number of common ancestors."""
        return self.index.meet(self.left, self.right)

    @once
    def _forks(self) -> tuple[Ints, Ints, Ints]:
        """The few pairs with common ancestors that are not above their deepest one: which, how many each, and those."""
        deepest, counts = self.meeting()
        forked = np.flatnonzero(counts != self.taxonomy.subsumers[deepest])
        return (
            forked,
            counts[forked],
            self.index.common_ancestors(self.left[forked], self.right[forked], counts[forked]),
        )


def _largest_of_each(values: Floats, counts: Ints) -> Floats:
    return np.maximum.reduceat(values, np.cumsum(counts) - counts)
