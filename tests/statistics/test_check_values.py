"""Every statistic against a value worked out elsewhere."""

import csv

import numpy as np
import pytest
from support import column, load_scores, rows

from wsdb import Warehouse

ATTRACT, PARAGRAM, COSWJC = "attract-reppel.emb", "paragram-ws.emb", "CosineNormWeightedJiangConrath+Sanchez2011"
NOUN_SIMILARITY = ["MC28", "RG65", "PSfull", "Agirre201_lowercase", "SimLex665"]


def one(warehouse, query, **parameters):
    (row,) = rows(warehouse, query, **parameters)
    return list(row.values())


def close(*values, within=1e-6):
    return pytest.approx(list(values), abs=within)


def test_five_rows_with_ties(warehouse):
    load_scores(warehouse, "five", [1, 2, 2, 4, 5], {"m": [0, 0, 3, 2, 5]})
    assert one(warehouse, "select pearson, spearman from correlations") == close(0.788941, 0.763158)
    influences = column(warehouse, "select unnest(influences) * 5 from suite_means")
    assert influences == close(0.372230, -0.135042, -0.680402, -0.304709, 0.747922)


def test_williams_and_steiger(warehouse):
    query = """select williams_t(0.4, 0.5, 0.1, 103) as t, t_p_value(t, 100),
        steiger_z(0.4, 0.5, 0.1, 103) as z, normal_p_value(z)"""
    assert one(warehouse, query) == close(-0.891280, 0.374919, -0.888718, 0.374154)


def test_holm_and_benjamini_hochberg(warehouse):
    adjusted = warehouse.sql("from adjust_p_values([0.01, 0.04, null, 0.03, 0.005])").to_pydict()
    assert adjusted["p_holm"] == close(0.03, 0.06, None, 0.06, 0.02)
    assert adjusted["p_bh"] == close(0.02, 0.04, None, 0.04, 0.02)


def test_detectable_differences(warehouse):
    sizes = [28, 65, 201, 353, 665, 999, 3000, 3500]
    found = column(warehouse, "select detectable_difference(n) from unnest($sizes) sizes(n)", sizes=sizes)
    assert found == close(0.1847, 0.1310, 0.0790, 0.0607, 0.0449, 0.0369, 0.0216, 0.0200, within=5e-5)


def test_intervals(survey):
    query = """select pearson, pearson_low, pearson_high, spearman, bonett_wright_low, bonett_wright_high, spearman_se
        from correlation_intervals where dataset = 'RG65' and method = $method"""
    assert one(survey, query, method=COSWJC) == close(
        0.877041, 0.805431, 0.923413, 0.835010, 0.723711, 0.903971, 0.044904
    )
    resampled = survey.intervals(COSWJC, datasets="RG65", bootstrap=True)
    ends = [resampled[f"{metric}_{end}"][0].as_py() for metric in ("pearson", "spearman") for end in ("low", "high")]
    assert ends == close(0.809, 0.927, 0.716, 0.901, within=0.005)


def test_two_methods_on_one_dataset(survey):
    query = """select spearman_a, spearman_b, spearman_se, p_spearman,
            williams_t(spearman_a, spearman_b, 0.762449, n) as t, t_p_value(t, n - 3)
        from comparisons_among([$a, $b]) where dataset = 'SimLex665' and method_a = $a"""
    assert one(survey, query, a=ATTRACT, b=PARAGRAM) == close(
        0.690255, 0.644559, 0.019912, 0.022048, 2.418973, 0.015833, within=3e-6
    )
    bootstrap, permutation = (
        survey.compare(ATTRACT, PARAGRAM, datasets="SimLex665", test=test).table.to_pylist()[0]
        for test in ("bootstrap", "permutation")
    )
    found = [bootstrap["low"], bootstrap["high"], bootstrap["p_value"], permutation["p_value"]]
    assert found == close(0.007, 0.085, 0.021, 0.020, within=0.005)


def test_a_suite_of_overlapping_datasets(warehouse, shared):
    """The check value takes the scores as they are written, fill values included."""
    for name in NOUN_SIMILARITY:
        with (shared / f"oracle/published/raw/raw_similarity_values_{name}_dataset.csv").open(encoding="utf-8") as file:
            header, *lines = csv.reader(file, delimiter=";")
        gold, *scores = np.array([line[1:] for line in lines], dtype=float).T
        load_scores(
            warehouse, name, gold, dict(zip(header[2:], scores, strict=True)), [line[0].split(",") for line in lines]
        )
    assert column(warehouse, "select weight from suite_datasets where suite = 'all' order by dataset_id") == close(
        *[1 / 9] * 3, 1 / 3, 1 / 3
    )
    ranking = {row["method"]: row for row in rows(warehouse, "from rankings where suite = 'all'")}
    found = [
        ranking[ATTRACT]["mean_spearman"],
        *(ranking[PARAGRAM][name] for name in ("mean_spearman", "standard_error", "p_value")),
    ]
    assert found == close(0.759587, 0.757364, 0.019498, 0.909224)
    assert sum(not row["tied_with_leader"] for row in ranking.values()) == 7


def test_tests_across_datasets(survey):
    across = {"suite": "similarity", "by_family": False, "policy": "fill"}
    (signs,) = survey.wilcoxon(ATTRACT, PARAGRAM, **across).to_pylist()
    assert [signs["w_plus"], signs["p_greater"], signs["p_value"]] == [39, 0.02734375, 0.0546875]
    ranks = survey.friedman(**across)
    found = [
        ranks.chi_square,
        ranks.p_value * 1e6,
        ranks.iman_davenport_f,
        ranks.critical_difference,
        ranks.mean_ranks["mean_rank"][0].as_py(),
    ]
    assert found == close(48.5455, 0.4934, 9.36842, 5.03227, 2.1111, within=5e-5)
    with survey._reading(datasets=NOUN_SIMILARITY) as db:
        query = """select t, p_greater from tests_across_datasets('fill')
            where suite = 'all' and metric = 'spearman' and method_a = $a and method_b = $b"""
        assert list(db.rows(query, a=ATTRACT, b=COSWJC)[0].values()) == close(1.80772, 0.072465, within=5e-6)


def test_families_and_findings(survey):
    families = {
        frozenset(names)
        for names in column(survey, "select list(dataset) from datasets group by family having count(*) > 1")
    }
    assert families == {
        frozenset(["MC28", "RG65", "PSfull"]),
        frozenset(["Agirre201_lowercase", "WS353Rel", "WS353Full"]),
        frozenset(["SimLex111", "SimLex222", "SimLex665", "SimLex999"]),
        frozenset(["RareWords1401", "RareWords2034"]),
    }
    assert one(survey, "select dataset, pair_no from dataset_audit where finding = 'off the scale'") == [
        "SCWS1994",
        1500,
    ]
    assert one(survey, "select finding from dataset_audit where dataset = 'MC28' and other = 'RG65'") == ["subset"]
    query = "select n - n_scored, spearman from correlations where dataset = 'RareWords2034' and method = $method"
    assert one(survey, query, method=ATTRACT) == close(1019, 0.597, within=5e-4)


def published(shared):
    with (shared / "oracle/published/lastra2019_tables.csv").open(encoding="utf-8") as file:
        return {tuple(row[:4]): float(row[4]) for row in list(csv.reader(file))[1:]}


def test_all_published_values_from_the_authors_scores(shared):
    values = Warehouse().reproduce("lastra2019", shared / "oracle/published/raw", recompute=False).values.to_pylist()
    ours = {(row["table"], row["method"], row["dataset"], row["metric"]): row["ours"] for row in values}
    ours |= {key: float(f"{value:.2g}") for key, value in ours.items() if key[3].startswith("p_")}
    assert len(ours) == 2409
    assert ours == pytest.approx(published(shared), abs=1e-9)


def test_the_reproduction_and_its_audit(shared, tmp_path):
    reproduction = Warehouse().reproduce("lastra2019", shared / "oracle/published/raw")
    assert reproduction.values["agrees"].to_pylist() == [True] * 2409
    anchors, averages = (section for section in reproduction.sections if "holm" in section.column_names)
    survivors = anchors.select(["uncorrected", "holm", "families", "both"]).to_pylist()
    assert [list(row.values()) for row in survivors] == [[23, 1, 10, 0], [29, 2, 29, 2], [10, 10, 3, 1], [10, 10, 9, 7]]
    assert (averages["holm"].to_pylist(), averages["both"].to_pylist()) == ([3, 11, 0, 0], [0] * 4)
    held_out = [
        row for section in reproduction.sections if "single" in section.column_names for row in section.to_pylist()
    ]
    assert [row["spearman_b"] for row in held_out] == close(
        0.775, 0.738, 0.529, 0.745, 0.699, 0.721, 0.589, within=6e-4
    )
    assert "Yes in direction" in repr(reproduction) and "wins on 7 of 7" in repr(reproduction)
    assert not list(tmp_path.iterdir())
