"""The concepts on a shortest path, for explaining one pair."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from wsdb.taxonomy.graph import Taxonomy


def shortest_route(t: Taxonomy, first: int, last: int, among_ancestors: bool) -> list[int]:
    kept = np.isin(t.child, t.ancestors[[first, last]].indices) if among_ancestors else np.ones(len(t.child), bool)
    edges = csr_array((np.ones(kept.sum()), (t.child[kept], t.parent[kept])), shape=(t.size, t.size))
    _, towards_last = breadth_first_order(edges, last, directed=False)
    route = [first]
    while route[-1] != last:
        route.append(int(towards_last[route[-1]]))
    return route
