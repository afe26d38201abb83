"""Scores against those that the 2019 survey published, and those of its authors' library, HESML."""

import csv

import numpy as np
import pytest
from scipy.spatial.distance import cosine
from support import rows, scores_of

from wsdb.measures import IC_MODELS, MEASURES

NOUN_DATASETS = {
    "MC28": ("Miller_Charles_28", "MC28"),
    "RG65": ("Rubenstein_Goodenough", "RG65"),
    "PSfull": ("PirroSeco_full", "PSfull"),
    "Agirre201": ("Agirre201_lowercase", "Agirre201_lowercase"),
    "SimLex665": ("SimLex665", "SimLex665"),
    "MTurk771": ("Halawi_MTURK771", "MTurk771"),
    "MTurk287_235": ("Radinsky_MTurk287_filtered235", "MTurk287-235"),
    "WS353Rel": ("WordSim353Rel", "WS353Rel"),
    "Rel122": ("Rel122", "Rel122"),
}
SURVEY = {measure.survey: name for name, measure in MEASURES.items() if measure.survey}
MEASURE_NAMES = {column.partition("+")[0]: name for column, name in SURVEY.items()} | {
    "WuPalmer": "wu_palmer",
    "PekarStaab": "pekar_staab",
    "Hao": "hao",
    "LiuStrategy1": "liu_1",
    "LiuStrategy2": "liu_2",
    "Stojanovic": "stojanovic",
    "Li2003Strategy4": "li_4",
    "Li2003Strategy9": "li_9",
    "Taieb2014sim2": "hadj_taieb_2",
    "LogisticLin": "logistic_lin",
    "CosineLin": "cos_lin",
    "CaiStrategy1": "cai_1",
    "ExpNormJiangConrath": "exp_jc",
    "LogisticNormJiangConrath": "logistic_jc",
    "WeightedJiangConrath": "weighted_jc",
    "SimUI": "sim_ui",
    "SimLP": "sim_lp",
    "SimGIC": "sim_gic",
    "Maximum:Lin": "group_max",
    "Average:Lin": "group_avg",
    "BestMatchAverage:Lin": "group_bma",
}
IC_NAMES = {name.replace("_", ""): name for name in IC_MODELS} | {
    "resnik": "resnik_corpus",
    "hadjtaiebhypovalue": "hadj_taieb_spec",
    "aouichataiebasgic": "aouicha_asgic",
}
# HESML gives these its fill values.
UNKNOWN_TO_HESML = {"qwertyuiop", "cars", "Car", "ice_cream", "new york"}
# Of tied subsumers HESML takes any; we take the one that scores highest.
TIED = {("positive degree", "comparative"): ("Taieb2014", "Taieb2014sim2")} | dict.fromkeys(
    [
        ("boy", "lad"),
        ("letter paper", "medium"),
        ("gamekeeper", "patron saint"),
        ("counterstain", "activator"),
        ("Pb", "chemistry"),
    ],
    ("WuPalmer", "PekarStaab", "AncSPLPekarStaab"),
)


def read(path, delimiter=";"):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def ic_name(column):
    model, _, file = column.partition("@")
    return IC_NAMES[model.lower()] + (f"@{file.removeprefix('ic-').removesuffix('.dat')}" if file else "")


def method_name(column):
    measure, _, ic = column.partition("+")
    name = MEASURE_NAMES[measure.removeprefix("AncSPL")] + "_ancspl" * measure.startswith("AncSPL")
    return f"{name}:pos=n" + (f",ic={ic_name(ic)}" if ic else "")


def test_the_surveys_scores_and_correlations(with_wordnet, shared):
    for name, (file, _) in NOUN_DATASETS.items():
        with_wordnet.ingest_dataset(shared / f"data/datasets/survey/{file}_dataset.csv", name=name, pos="n")
    with_wordnet.score()
    query = "select dataset, method, list(score order by pair_no) as scores from pair_scores group by all"
    ours = {(row["dataset"], row["method"]): row["scores"] for row in rows(with_wordnet, query)}
    compared = 0
    for name, (_, file) in NOUN_DATASETS.items():
        published = read(shared / f"oracle/published/raw/raw_similarity_values_{file}_dataset.csv")
        for column, method in SURVEY.items():
            assert ours[name, method] == pytest.approx([float(row[column]) for row in published], abs=1e-9)
            compared += len(published)
    assert compared == 50_337

    correlations = {(row["dataset"], row["method"]): row for row in rows(with_wordnet, "from correlations")}
    figures = [
        row
        for row in read(shared / "oracle/published/lastra2019_tables.csv", ",")
        if row["table"] in "4567" and row["method"] in SURVEY and row["dataset"] in NOUN_DATASETS
    ]
    assert len(figures) == 21 * 9 * 2
    for row in figures:
        value = correlations[row["dataset"], SURVEY[row["method"]]][row["metric"]]
        assert value == pytest.approx(float(row["value"]), abs=3e-4 if row["metric"] == "spearman" else 1e-9)


def test_all_of_hesmls_measures(princeton, shared):
    table = read(shared / "oracle/hesml/word_pairs.csv")
    table = [row for row in table if not {row["word1"], row["word2"]} & UNKNOWN_TO_HESML]
    pairs, columns = [(row["word1"], row["word2"]) for row in table], list(table[0])[3:]
    ours = scores_of(princeton, pairs, list(map(method_name, columns)))
    assert len(ours) == len(columns) == 64
    for column, scores in zip(columns, ours.values(), strict=True):
        theirs = np.array([float(row[column]) for row in table])
        is_tied = np.array([column in TIED.get(pair, ()) for pair in pairs])
        is_plain = ~is_tied & ~np.isnan(theirs)
        assert np.isfinite(scores).all(), column
        assert scores[is_plain] == pytest.approx(theirs[is_plain], abs=1e-9), column
        assert (scores[is_tied] > theirs[is_tied]).all(), column


def test_all_of_hesmls_ic_models_and_depths(princeton, shared, tmp_path):
    table = read(shared / "oracle/hesml/ic_values.csv")
    ids, columns = [f"{int(row['offset']):08}-n" for row in table], list(table[0])[10:]
    (tmp_path / "one.csv").write_text("cat,dog\n")
    princeton.ingest_dataset(tmp_path / "one.csv")
    princeton.score([f"resnik:ic={ic_name(column)}" for column in columns])
    query = (
        "select ic_model, list(ic order by list_position($ids, id)) as ic from ic_values where id in $ids group by all"
    )
    ours = {row["ic_model"]: row["ic"] for row in rows(princeton, query, ids=ids)}
    assert len(columns) == 37
    for column in columns:
        name = ic_name(column).removeprefix("resnik_corpus@")
        assert ours[name] == pytest.approx([float(row[column]) for row in table], abs=1e-9), column

    query = """select min_depth, max_depth, count(*) from synsets join ancestors using (synset) where id in $ids
        group by id, min_depth, max_depth order by list_position($ids, id)"""
    expected = [[int(row[name]) for name in ("depth_min", "depth_max", "subsumers")] for row in table]
    assert [list(row.values()) for row in rows(princeton, query, ids=ids)] == expected


def test_fill_values_are_hesmls(with_wordnet, shared, tmp_path):
    unknown = next(row for row in read(shared / "oracle/hesml/word_pairs.csv") if "qwertyuiop" in row.values())
    (tmp_path / "one.csv").write_text("cat,qwertyuiop\n")
    with_wordnet.ingest_dataset(tmp_path / "one.csv")
    with_wordnet.score()
    fills = {row["method"]: row["filled"] for row in rows(with_wordnet, "from stored_scores where score is null")}
    assert fills == pytest.approx({method: float(unknown[column]) for column, method in SURVEY.items()}, abs=1e-9)


def test_every_survey_dataset_loads_whole(warehouse, shared):
    files = sorted((shared / "data/datasets/survey").glob("*.csv"))
    warehouse.ingest_dataset(files)
    lines = [sum(bool(line.strip()) for line in file.read_bytes().splitlines()) for file in files]
    assert [row["rated"] for row in rows(warehouse, "from datasets order by dataset_id")] == lines


@pytest.mark.parametrize(
    ("method", "dataset", "published"),
    [
        ("extended_lesk", "EN-RG-65.txt", 0.779),
        ("gloss_vector", "EN-RG-65.txt", 0.717),
        ("gloss_vector", "combined.csv", 0.436),
        ("hirst_st_onge", "EN-RG-65.txt", 0.809),
        ("ppr", "EN-RG-65.txt", 0.800),
        ("ppr", "combined.csv", 0.573),
    ],
)
def test_gloss_and_graph_methods_reach_their_known_figures(princeton, shared, method, dataset, published):
    princeton.ingest_dataset(shared / "data/datasets/original" / dataset)
    princeton.score(method)
    assert rows(princeton, "from correlations_under('fill')")[0]["spearman"] > published - 0.03


def test_lofis_five_reproducible_rows(princeton, shared):
    values = princeton.reproduce("lofi2015", shared / "data/datasets/original").values.to_pylist()
    table = read(shared / "oracle/published/lofi2015_table1.csv", ",")
    published = {(row["method"], row["resource"], row["dataset"]): float(row["pearson"]) for row in table}
    assert {(row["method"], row["resource"], row["dataset"]): row["published"] for row in values} == published
    matched = [row for row in values if row["reason"] is None]
    assert {row["method"] for row in matched} == {"Shortest Path", "Leacock-Chodorow", "Resnik", "Wu-Palmer", "Lin"}
    assert [row["ours"] for row in matched] == pytest.approx([row["published"] for row in matched], abs=0.015)


def test_a_users_model_stands_in_for_one_of_lofis_rows(princeton, shared):
    folder = shared / "data/datasets/original"
    pairs = [line.split() for line in (folder / "EN-MC-30.txt").read_text().splitlines()]
    words = sorted({word for *both, _ in pairs for word in both} - {"car"})
    vectors = dict(zip(words, np.random.default_rng(0).normal(size=(len(words), 8)), strict=True))
    princeton.register_vectors("my-word2vec", words, np.array(list(vectors.values())))
    values = princeton.reproduce("lofi2015", folder).values.to_pylist()
    filled = [row for row in values if row["our_method"] == "your my-word2vec" and row["dataset"] == "MC30"]
    cosines = [0 if "car" in (a, b) else 1 - cosine(vectors[a], vectors[b]) for a, b, _ in pairs]
    expected = np.corrcoef(cosines, [float(rating) for *_, rating in pairs])[0, 1]
    assert [(row["method"], row["ours"]) for row in filled] == [("SGNS", pytest.approx(expected, abs=1e-6))] * 3
    assert all(row["reason"].startswith("a stand-in") for row in filled)
