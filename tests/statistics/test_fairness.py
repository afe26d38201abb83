"""Rankings and tests where the data is thin, uneven or odd."""

import math

import numpy as np
import pytest
from scipy import stats
from support import column, load_scores, refusal, rows, run

RANDOM = np.random.default_rng(0)
GOLD = np.arange(40.0)
GOOD, FAIR, NOISE = (GOLD + spread * RANDOM.normal(size=40) for spread in (2, 15, 1000))
NOTHING = np.full(40, np.nan)


def ranking(warehouse, suite="all"):
    return {row["method"]: row for row in rows(warehouse, "from rankings where suite = $suite", suite=suite)}


def test_knowing_few_words_never_wins(warehouse):
    load_scores(warehouse, "d", GOLD, {"good": GOOD, "few": np.where(GOLD % 8 == 0, GOLD, np.nan)})
    assert column(warehouse, "select method from correlations order by spearman desc") == ["few", "good"]
    assert [row["rank"] for row in ranking(warehouse).values()] == [1, 2]
    assert ranking(warehouse)["good"]["rank"] == 1


def test_a_method_that_missed_a_dataset_is_unranked_and_one_that_scored_nothing_counts_zero(warehouse):
    load_scores(warehouse, "d", GOLD, {"absent": GOOD, "blank": GOOD, "fair": FAIR})
    load_scores(warehouse, "e", GOLD, {"blank": np.append(NOTHING[1:], 1), "fair": FAIR})
    found = ranking(warehouse)
    assert (found["absent"]["rank"], found["absent"]["reason"]) == (None, "not run on e")
    assert found["blank"]["mean_spearman"] == pytest.approx(stats.spearmanr(GOLD, GOOD)[0] / 2)


def test_a_subset_joins_its_family_in_either_order_and_adds_no_weight(warehouse):
    words = [(f"a{row}", f"b{row}") for row in range(40)]
    load_scores(warehouse, "part", GOLD[:20], {"m": GOOD[:20]}, [(b.upper(), a) for a, b in words[:20]])
    load_scores(warehouse, "whole", GOLD, {"m": GOOD}, words)
    load_scores(warehouse, "other", GOLD, {"m": FAIR}, kind="similarity")
    query = "select family, weight from suite_datasets where suite = 'all' order by dataset_id"
    assert [tuple(row.values()) for row in rows(warehouse, query)] == [("whole", 0.25), ("whole", 0.25), ("other", 0.5)]
    assert column(warehouse, "select dataset from suite_datasets where suite = 'similarity'") == ["other"]
    warehouse.remove("dataset", "whole")
    assert column(warehouse, "select family from datasets order by dataset_id") == ["part", "other"]


def test_a_copy_of_a_dataset_is_no_new_evidence(warehouse):
    words = [(f"a{row}", f"b{row}") for row in range(40)]
    load_scores(warehouse, "d", GOLD, {"good": GOOD, "fair": FAIR}, words)
    alone = ranking(warehouse)["fair"]["p_value"]
    load_scores(warehouse, "copy", GOLD, {"good": GOOD, "fair": FAIR}, words, family="apart")
    assert ranking(warehouse)["fair"]["p_value"] == pytest.approx(alone)


def test_what_has_no_correlation_is_null_with_a_reason_and_never_on_top(warehouse):
    scores = {
        "constant": np.ones(40),
        "three": np.where(GOLD < 3, GOLD, np.nan),
        "late": np.where(GOLD > 9, -FAIR, np.nan),
        "wrong": -GOOD,
    }
    load_scores(warehouse, "d", GOLD, scores)
    load_scores(warehouse, "flat", np.ones(40), {"wrong": GOOD})
    reasons = {
        (row["dataset"], row["method"]): row["reason"]
        for row in rows(warehouse, "from correlations where spearman is null")
    }
    assert reasons == {
        ("d", "constant"): "the scores are constant",
        ("d", "three"): "fewer than four pairs",
        ("flat", "wrong"): "the ratings are constant",
    }
    assert column(warehouse, "select method from rankings where rank = 1") == ["late"]
    (duel,) = rows(warehouse, "from comparisons where method_a = 'three' and method_b = 'late'")
    assert (duel["n"], duel["p_spearman"], duel["reason"]) == (0, None, "no common pairs")
    assert "cannot be compared: no common pairs" in warehouse.compare("three", "late").verdict
    assert {row["p_value"] for row in rows(warehouse, "from tests_across_datasets('median')")} == {None}
    assert "at least two" in warehouse.friedman().reason
    assert "at least two" in warehouse.wilcoxon("late", "wrong")["reason"][0].as_py()
    assert warehouse.intervals(bootstrap=True, resamples=200)["spearman_low"].null_count == 3
    for view in column(warehouse, "select view_name from duckdb_views() where not internal"):
        values = [
            value for row in rows(warehouse, f"from {view}") for value in row.values() if isinstance(value, float)
        ]
        assert all(map(math.isfinite, values)), view


def test_twins_do_not_differ(warehouse):
    load_scores(warehouse, "d", GOLD, {"a": GOOD, "twin": np.exp(GOOD / 10), "same": 2 * GOOD + 1})
    assert set(column(warehouse, "select p_spearman from comparisons")) == {1}
    assert column(warehouse, "select p_pearson from comparisons where method_a = 'a' and method_b = 'same'") == [1]
    assert {(row["rank"], row["tied_with_leader"]) for row in ranking(warehouse).values()} == {(1, True)}


def test_the_verdict(warehouse):
    load_scores(warehouse, "won", GOLD, {"new": GOOD, "old": NOISE})
    load_scores(warehouse, "level", GOLD, {"new": FAIR, "old": FAIR + RANDOM.normal(size=40)})
    load_scores(warehouse, "alone", GOLD, {"new": FAIR})
    comparison = warehouse.compare("old", "new")
    won, level, alone = comparison.table.to_pylist()
    assert (won["better"], level["better"], alone["reason"]) == ("new", None, "only new was run here")
    assert won["p_holm"] == pytest.approx(2 * won["p_value"])
    assert won["low"] < won["difference"] < won["high"] < 0
    assert comparison.verdict.startswith("new is significantly better than old on 1 of 2 datasets (won).")
    assert "no significant difference on level" in run("compare", "old", "new").out.replace("\n", " ")
    assert "two different methods" in refusal("compare", "new", "new")


def test_own_suites_and_classes(warehouse):
    for name in ("d", "e", "f"):
        load_scores(warehouse, name, GOLD, {"good": GOOD, "noise": NOISE}, method_class="taxonomy")
        load_scores(warehouse, name, GOLD, {"fair": FAIR}, method_class="text-based")
    assert run("suite", "mine", "d", "e").status == 0
    assert set(warehouse.rank("mine")["suite"].to_pylist()) == {"mine"}
    (duel,) = rows(warehouse, "from class_comparisons where suite = 'mine'")
    assert (duel["method_a"], duel["method_b"]) == ("good", "fair")
    assert duel["p_value"] == pytest.approx(ranking(warehouse, "mine")["fair"]["p_value"])
    assert "--replace" in refusal("suite", "mine", "d")
    assert "Did you mean 'mine'" in refusal("rank", "--suite", "min")
    warehouse.remove("suite", "mine")
    assert not ranking(warehouse, "mine")


@pytest.mark.parametrize(("by", "scale"), [("mean", np.array), ("zscore", stats.zscore), ("rank", stats.rankdata)])
def test_combinations(warehouse, by, scale):
    load_scores(warehouse, "d", GOLD, {"good": GOOD, "gappy": np.append(np.nan, FAIR[1:])})
    assert run("combine", "good", "gappy", "--name", "both", "--by", by, "--weights", "1,3").status == 0
    first, *others = rows(warehouse, "from stored_scores where method = 'both' order by pair_no")
    assert (first["score"], first["reason"]) == (None, "a member has no score")
    assert [row["score"] for row in others] == pytest.approx((scale(GOOD[1:]) + 3 * scale(FAIR[1:])) / 4)
    assert [row["filled"] for row in (first, *others)] == pytest.approx(
        (scale(GOOD) + 3 * scale(np.append(0, FAIR[1:]))) / 4
    )
    (gain,) = rows(warehouse, "from combination_gains")
    assert (gain["best_member"], gain["p_value"]) == ("good", pytest.approx(ranking(warehouse)["both"]["p_value"]))
    assert "Remove it first" in refusal("remove", "method", "good")


def test_the_search_never_chooses_on_the_family_that_it_reports(warehouse):
    error = 10 * RANDOM.normal(size=40)
    for name in ("d", "e"):
        load_scores(warehouse, name, GOLD, {"over": GOLD + error, "under": GOLD - error, "lucky": NOISE})
    load_scores(warehouse, "f", GOLD, {"over": NOISE, "under": NOISE, "lucky": GOLD})
    d, _, f = warehouse.averages(by="mean").to_pylist()
    assert (f["average"], f["spearman_a"]) == ("over + under", pytest.approx(stats.spearmanr(GOLD, NOISE)[0]))
    assert f["single"] != "lucky" == d["single"]


def test_the_audit_flags_and_changes_nothing(warehouse, tmp_path):
    lines = [f"a{row},b{row},{row % 10}" for row in range(30)] + ["x,y,551", "a1,b1,3", "B2,A2,4", "same,same,9"]
    (tmp_path / "d.csv").write_text("\n".join(lines) + "\n")
    assert "1 rating off the scale (row 31" in run("ingest", "dataset", "d.csv").err
    found = [tuple(row.values()) for row in rows(warehouse, "select pair_no, finding from dataset_audit order by all")]
    assert found == [(31, "off the scale"), (32, "repeated pair"), (33, "reversed pair"), (34, "identical words")]
    assert column(warehouse, "select gold from dataset_pairs order by pair_no") == [
        float(line.split(",")[2]) for line in lines
    ]
