"""What holds for every declared measure, and the kernels against SciPy on seeded random graphs."""

import numba
import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import spsolve
from support import column, scores_of

from wsdb.measures import GROUPS, IC_MODELS, MEASURES
from wsdb.network.pagerank import PageRank
from wsdb.taxonomy import paths, senses
from wsdb.taxonomy.graph import Taxonomy
from wsdb.taxonomy.index import ConceptValues, TaxonomyIndex
from wsdb.taxonomy.pairs import ConceptPairs

NAMES = [*GROUPS["taxonomy"], *GROUPS["nltk"], *GROUPS["graph"]]


def random_taxonomy(seed, size=150, extra_edges=40):
    random = np.random.default_rng(seed)
    child = np.append(np.arange(3, size), random.integers(3, size, extra_edges))
    return Taxonomy(size, child, (random.random(len(child)) * child).astype(int))


def all_pairs(taxonomy):
    return np.divmod(np.arange(taxonomy.size**2), taxonomy.size)


def distances(taxonomy, weights, kept=slice(None)):
    graph = csr_array((weights[kept], (taxonomy.child[kept], taxonomy.parent[kept])), (taxonomy.size,) * 2)
    return dijkstra(graph, directed=False)


def test_every_measure(princeton, monkeypatch):
    lemmas = column(
        princeton, "select distinct lemma from senses where tag_count > 2 and pos in ('n', 'v') order by all"
    )
    words = [*np.random.default_rng(0).choice(lemmas, 30).tolist(), "entity", "be"]
    pairs = [(a, b) for a in words for b in words]
    monkeypatch.setattr(senses, "BLOCK_SENSE_PAIRS", 5000)
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 2)
    by_method = scores_of(princeton, pairs, NAMES)
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    on_one_thread = scores_of(princeton, pairs, NAMES)

    assert list(by_method) == NAMES
    for name, scores in by_method.items():
        measure, square = MEASURES[name.removesuffix("_ancspl")], scores.reshape(len(words), -1)
        np.testing.assert_array_equal(scores, on_one_thread[name], name)
        if measure.symmetric:
            np.testing.assert_allclose(square, square.T, atol=2e-12, err_msg=name)
        scored = scores[~np.isnan(scores)]
        assert np.isfinite(scored).all() and len(scored) > len(pairs) / 2, name
        assert measure.bounds[0] - 1e-9 <= scored.min() <= scored.max() <= measure.bounds[1] + 1e-9, name
    assert np.isnan(by_method["lin"]).tolist() == np.isnan(by_method["hao"]).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_every_ic_measure_is_finite_under_every_intrinsic_model(seed):
    taxonomy = random_taxonomy(seed, size=60, extra_edges=15)
    pairs = ConceptPairs(TaxonomyIndex(taxonomy), *all_pairs(taxonomy))
    for model in (model for model in IC_MODELS.values() if not model.needs):
        ic = ConceptValues(taxonomy, *model(taxonomy))
        assert np.isfinite(ic.values).all(), model.name
        for name in ("resnik", "lin", "jiang_conrath", "weighted_jc", "cos_jc"):
            assert np.isfinite(MEASURES[name](pairs, ic)).all(), (name, model.name)


@pytest.mark.parametrize("budget", [10**6, 200, 2])
@pytest.mark.parametrize("seed", range(4))
def test_paths_equal_dijkstras(seed, budget, monkeypatch):
    monkeypatch.setattr(paths, "MAX_LABELS", budget)
    taxonomy = random_taxonomy(seed)
    weights = np.random.default_rng(seed).choice([1e-30, 0.3, 1, 2.5], len(taxonomy.child))
    lengths = paths.PathIndex(taxonomy, weights).lengths(*all_pairs(taxonomy))
    np.testing.assert_allclose(lengths, distances(taxonomy, weights).ravel(), atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_primitives_equal_their_definitions(seed):
    taxonomy, random = random_taxonomy(seed), np.random.default_rng(seed)
    index, (left, right) = TaxonomyIndex(taxonomy), random.integers(taxonomy.size, size=(2, 150))
    # Values in no order, as under an IC model that can fall from parent to child.
    values = ConceptValues(taxonomy, random.random(taxonomy.size))
    upward = csr_array((np.ones(len(taxonomy.child)), (taxonomy.child, taxonomy.parent)), (taxonomy.size,) * 2)
    is_above = np.isfinite(dijkstra(upward))
    common, either = is_above[left] & is_above[right], is_above[left] | is_above[right]
    pairs = ConceptPairs(index, left, right, is_ancspl=True)

    assert pairs.shared(values) == pytest.approx((common * values.values).max(axis=1))
    assert pairs.shared_max_depth() == pytest.approx((common * taxonomy.max_depth).max(axis=1))
    assert pairs.ancestor_overlap() == pytest.approx(common.sum(axis=1) / either.sum(axis=1))
    within = [
        distances(taxonomy, values.edge_weights, kept[taxonomy.child])[a, b]
        for a, b, kept in zip(left, right, either, strict=True)
    ]
    assert pairs.weighted_length(values) == pytest.approx(within)


def test_pagerank_is_the_solution_of_its_equation():
    taxonomy = random_taxonomy(0, size=400, extra_edges=200)
    links = csr_array((np.ones(len(taxonomy.child), bool), (taxonomy.child, taxonomy.parent)), (taxonomy.size,) * 2)
    seeds = csr_array(np.random.default_rng(0).random((40, taxonomy.size)) > 0.985, dtype=float)
    both_ways = (links + links.T).astype(float)
    system = (eye_array(taxonomy.size) - 0.85 * both_ways / both_ways.sum(axis=0)).tocsc()
    exact = spsolve(system, seeds.T.toarray())
    exact /= np.linalg.norm(exact, axis=0)
    cosines = PageRank(links).cosines(seeds, *np.divmod(np.arange(40**2), 40))
    assert cosines == pytest.approx((exact.T @ exact).ravel(), abs=2e-3)
