"""A taxonomy as arrays, with the counts and depths that measures and IC models are made of."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from wsdb.arrays import Bools, Floats, Ints

# Far above any real taxonomy. The ancestors of all concepts are held in memory.
MAX_DEPTH, MAX_ANCESTORS = 200, 60_000_000


class TooDeepError(ValueError):
    pass


class CycleError(ValueError):
    def __init__(self, concept: int) -> None:
        super().__init__(f"concept {concept} is its own ancestor")
        self.concept = concept


class Taxonomy:
    """A directed acyclic graph with one root, over concepts numbered from 0.

    Concepts without a parent go under a virtual root, numbered last, if there are several of them or if
    `virtual_root` asks for it. Counts run over sets, since a concept can be reached along several paths.
    """

    def __init__(self, size: int, child: Ints, parent: Ints, virtual_root: bool = False) -> None:
        self.real_size = size
        tops = np.flatnonzero(np.bincount(child, minlength=size) == 0)
        if virtual_root or len(tops) > 1:
            child, parent = np.append(child, tops), np.append(parent, np.full(len(tops), size))
            size += 1
        self.size = size
        ends = (child.astype(np.int32), parent.astype(np.int32))
        edges = csr_array((np.ones(len(child), dtype=bool), ends), shape=(size, size))
        self.child: Ints
        self.parent: Ints
        self.child, self.parent = edges.nonzero()
        self.ancestors, self.max_depth = _closure(edges)
        self.root = int(self.max_depth.argmin())
        self.min_depth: Ints = self.ancestors.data[self.ancestors.indices == self.root] - 1
        self.deepest_min_depth = int(self.min_depth.max())
        self.deepest_max_depth = int(self.max_depth.max())

    def sum_above(self, values: Floats | Ints) -> Floats:
        """For each concept, the sum over itself and its ancestors."""
        return self.is_ancestor @ values

    def sum_below(self, values: Floats | Ints | Bools) -> Floats:
        """For each concept, the sum over itself and its descendants."""
        return self.is_ancestor.T @ values

    def max_above(self, values: Floats | Ints) -> Floats:
        """For each concept, the largest value among itself and its ancestors."""
        highest = values.astype(np.float64)
        for edges in self.edges_by_level:
            np.maximum.at(highest, self.child[edges], highest[self.parent[edges]])
        return highest

    @cached_property
    def is_ancestor(self) -> csr_array:
        return self.ancestors.astype(bool).astype(np.float64)

    @cached_property
    def edges_by_level(self) -> list[Ints]:
        """Edge numbers in groups from the top down, so that a parent is finished before its children."""
        level = self.max_depth[self.child]
        return np.split(np.argsort(level, kind="stable"), np.cumsum(np.bincount(level))[:-1])

    @cached_property
    def anchors(self) -> Ints:
        """The core is the concepts with several parents, their ancestors and the root. Every other concept hangs in
        a tree below one of those, its anchor; a core concept is its own."""
        anchors, in_tree = np.arange(self.size), self.sum_below(self.parent_count > 1) == 0
        for edges in self.edges_by_level:
            edges = edges[in_tree[self.child[edges]]]
            anchors[self.child[edges]] = anchors[self.parent[edges]]
        return anchors

    @cached_property
    def first_edge(self) -> Ints:
        """Where each concept's edges to its parents start."""
        return np.append(0, np.cumsum(self.parent_count))

    @cached_property
    def parent_count(self) -> Ints:
        return np.bincount(self.child, minlength=self.size)

    @cached_property
    def is_leaf(self) -> Bools:
        return np.bincount(self.parent, minlength=self.size) == 0

    @cached_property
    def leaf_total(self) -> int:
        return int(self.is_leaf.sum())

    @cached_property
    def subsumers(self) -> Ints:
        """The number of ancestors, the concept included."""
        return np.diff(self.ancestors.indptr)

    @cached_property
    def hyponyms(self) -> Floats:
        """The number of descendants, the concept left out."""
        return self.sum_below(np.ones(self.size)) - 1

    @cached_property
    def leaves(self) -> Floats:
        """The number of leaves among the descendants: 0 for a leaf."""
        return self.sum_below(self.is_leaf) - self.is_leaf


def _closure(edges: csr_array) -> tuple[csr_array, Ints]:
    """Each concept's ancestors, itself included, valued 1 + the fewest edges up; and its longest way up."""
    size = edges.shape[0]
    reached = eye_array(size, dtype=bool, format="csr")
    longest = np.zeros(size, dtype=np.int32)
    # Earlier steps get higher values, so that `maximum` keeps the shortest way.
    nearness = reached * np.int32(size)
    steps = 0
    while (reached := reached @ edges).nnz:
        if (own_ancestor := reached.diagonal()).any():
            raise CycleError(int(own_ancestor.argmax()))
        steps += 1
        if steps > MAX_DEPTH or nearness.nnz > MAX_ANCESTORS:
            _refuse(edges)
        reached.sort_indices()
        longest[np.diff(reached.indptr) > 0] = steps
        nearness = nearness.maximum(reached * np.int32(size - steps))
    nearness.data = size + 1 - nearness.data
    return nearness, longest


def _refuse(edges: csr_array) -> None:
    """A long cycle looks like great depth."""
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(edges, connection="strong")
    on_cycle = np.bincount(component)[component] > 1
    raise CycleError(int(on_cycle.argmax())) if on_cycle.any() else TooDeepError


def part_of_speech_taxonomy(pos: str, size: int, child: Ints, parent: Ints) -> Taxonomy:
    """Verbs have no common top, so they always get a virtual root."""
    return Taxonomy(size, child, parent, virtual_root=pos == "v")
