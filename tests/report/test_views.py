"""The views behind the report's drill-down, against SciPy and arithmetic."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import pearsonr, spearmanr
from support import column, load_scores, rows, write_csv


def test_disagreements_compare_places_among_the_scored_pairs(warehouse):
    load_scores(warehouse, "d", [1, 2, 2, 4, 5, 6], {"a": [9, 1, 2, 3, 4, None]})
    found = rows(warehouse, "select pair_no, gold_place, score_place, gap from disagreements order by severity")
    assert [tuple(row.values()) for row in found] == [
        (1, 0, 1, 1),
        (2, 1.5 / 4, 0, -1.5 / 4),
        (4, 3 / 4, 2 / 4, -1 / 4),
        (5, 1, 3 / 4, -1 / 4),
        (3, 1.5 / 4, 1 / 4, -0.5 / 4),
    ]
    assert column(warehouse, "select pairs from unscored_reasons") == [1]


def test_numbers_are_cut_at_quartiles_and_rare_values_are_pooled(warehouse):
    sizes = [0] * 8 + list(range(1, 13))
    topics = ["sea"] * 9 + ["air"] * 4 + [""] * 4 + ["x", "y", "y"]
    lines = [[f"a{row}", f"b{row}", "NV"[row < 5], row % 7, sizes[row], topics[row]] for row in range(20)]
    path = write_csv(warehouse.path.with_name("d.csv"), ["word1", "word2", "POS", "score", "size", "topic"], lines)
    warehouse.ingest_dataset(path)
    query = "select slice, count(*) from pair_slices where attribute = $name group by slice, slice_no order by slice_no"

    def slices(name):
        return [tuple(row.values()) for row in rows(warehouse, query, name=name)]

    assert slices("size") == [("0", 8), ("1 to 2", 2), ("3 to 7", 5), ("8 to 12", 5)]
    assert slices("topic") == [("air", 4), ("sea", 9), ("(none)", 4), ("(other)", 3)]
    assert slices("part of speech") == [("noun", 15), ("verb", 5)]


def test_slice_correlations_are_scipys_on_the_scored_pairs_of_the_slice(study):
    here = "method = 'gappy' and dataset = 'r1'"
    pairs = rows(
        study, f"from pair_scores join pair_attributes using (dataset, pair_no) where {here} and value = 'kin'"
    )
    gold, scores = zip(*((pair["gold"], pair["score"]) for pair in pairs if pair["score"] is not None), strict=True)
    [found] = rows(study, f"from slice_correlations where {here} and slice = 'kin'")
    assert (found["n"], found["coverage"]) == (60, 0.5)
    assert found["spearman"] == pytest.approx(spearmanr(gold, scores).statistic)
    assert found["pearson"] == pytest.approx(pearsonr(gold, scores).statistic)


def test_the_human_ceiling_is_scipys(study):
    ratings = np.array(column(study, "select ratings from dataset_pairs where dataset = 'r1'")).T
    between = [spearmanr(a, b).statistic for a, b in combinations(ratings, 2)]
    with_rest = [spearmanr(own, ratings.sum(axis=0) - own).statistic for own in ratings]
    [found] = rows(study, "select between_raters, rater_with_rest from human_ceilings")
    assert list(found.values()) == pytest.approx([np.mean(between), np.mean(with_rest)])


def test_the_human_ceiling_of_wordsim_is_the_known_one(warehouse, shared):
    warehouse.ingest_dataset(shared / "data/datasets/original/set1.csv")
    [found] = rows(warehouse, "select raters, between_raters, rater_with_rest from human_ceilings")
    assert list(found.values()) == pytest.approx([13, 0.68, 0.80], abs=0.005)
