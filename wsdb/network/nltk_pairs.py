"""Synset pairs as NLTK sees them: one graph for all parts of speech, and a root that is only simulated."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsdb.arrays import Bools, Floats, Ints
from wsdb.taxonomy.index import TaxonomyIndex
from wsdb.taxonomy.pairs import ConceptPairs, once
from wsdb.taxonomy.upward_paths import through_ancestor

NOUN, VERB = 0, 1


@dataclass
class NltkGraph:
    # Over all synsets, under a virtual root; so its depths are NLTK's plus one.
    index: TaxonomyIndex
    # Each synset's part of speech, as a place in 'nvar', and its place among the names in order.
    pos: Ints
    name_rank: Ints

    @cached_property
    def to_root(self) -> Floats:
        """NLTK puts its root one above the farthest ancestor."""
        closure = self.index.taxonomy.ancestors
        real = np.where(closure.indices == self.index.taxonomy.root, 0, closure.data)
        return np.maximum.reduceat(real, closure.indptr[:-1], dtype=np.float64)

    @cached_property
    def depth_of_pos(self) -> Floats:
        """The depth that Leacock and Chodorow's measure takes for each part of speech."""
        depths = np.zeros(4)
        np.maximum.at(depths, self.pos, self.index.taxonomy.max_depth[:-1] - (self.pos == NOUN))
        return depths


class NltkPairs(ConceptPairs):
    """`rules` is 'current' or '2015'. In 2015 a root was simulated only if the first synset was a verb."""

    def __init__(self, graph: NltkGraph, left: Ints, right: Ints) -> None:
        super().__init__(graph.index, left, right)
        self.graph = graph

    def if_nouns_or_verbs(self, values: Floats) -> Floats:
        left, right = self.graph.pos[self.left], self.graph.pos[self.right]
        return np.where((left == right) & (left <= VERB), values, np.nan)

    def distance(self, rules: str) -> Floats:
        """Infinite where nothing connects the two."""
        return self._distance(self.left, self.right, self._has_root(rules))

    def subsumer(self, rules: str) -> tuple[Floats, Floats]:
        """The depth of Wu and Palmer's subsumer, counted in synsets, and the two distances to it summed."""
        graph, root, has_root = self.graph, self.taxonomy.root, self._has_root(rules)
        pair, candidate, starts = self.top_ancestors(self.index.depth)
        is_first_synset = (candidate == self.left[pair]) & (rules == "current")
        order = np.where(is_first_synset, -1, np.append(graph.name_rank, 0)[candidate])
        chosen = candidate[np.lexsort((order, pair))[starts]]
        # The simulated root ties with a real one, and comes before it by name.
        yields = (self.taxonomy.min_depth[chosen] == 1) & has_root & ~np.logical_or.reduceat(is_first_synset, starts)
        is_root = (chosen == root) | yields
        ways = [
            np.where(is_root, np.where(has_root, graph.to_root[side], np.inf), self._distance(side, chosen, has_root))
            for side in (self.left, self.right)
        ]
        return np.where(is_root, 1.0, self.taxonomy.max_depth[chosen]), ways[0] + ways[1]

    @once
    def _has_root(self, rules: str) -> Bools:
        left, right = self.graph.pos[self.left], self.graph.pos[self.right]
        return (left != NOUN) | (right != NOUN) if rules == "current" else left == VERB

    def _distance(self, left: Ints, right: Ints, has_root: Bools) -> Floats:
        over_root = np.where(has_root, self.graph.to_root[left] + self.graph.to_root[right], np.inf)
        return np.minimum(through_ancestor(self.taxonomy, left, right), over_root)
