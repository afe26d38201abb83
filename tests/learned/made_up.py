"""Datasets whose members are the ratings plus noise."""

import zlib

import numpy as np
from support import column, load_scores, rows, write_csv

MEMBERS = ["good", "backwards", "patchy", "noise"]


def load(warehouse, name, size=60, signal=1, words=None, shuffled=False, add=0, unrated=0, replace=False, **options):
    """The same name gives the same members' scores. `shuffled` and `add` change only the ratings."""
    random = np.random.default_rng(zlib.crc32(name.encode()))
    truth, noise = random.normal(size=size), random.normal(size=(4, size))
    scores = {
        "good": signal * truth + 0.7 * noise[0],
        "backwards": -100 * (signal * truth + noise[1]),
        "patchy": np.where(np.arange(size) % 3, signal * truth + noise[2], np.nan),
        "noise": noise[3],
    }
    # Each dataset has a scale of its own.
    gold = (random.permutation(truth) if shuffled else truth + add) * 10 ** (ord(name[0]) % 3)
    gold = [None] * unrated + gold[unrated:].tolist()
    words = words or [(f"a {name}{row}", f"b {row}") for row in range(size)]
    if replace:
        lines = [[*pair, rating] for pair, rating in zip(words, gold, strict=True)]
        path = write_csv(warehouse.path.with_name("pairs.csv"), ["word1", "word2", "gold"], lines)
        warehouse.ingest_dataset(path, name=name, replace=True, **options)
    load_scores(warehouse, name, gold, scores, words, **options)


def learned_scores(warehouse):
    query = "select dataset, list(score order by pair_no) as own from pair_scores where method = 'learned' group by all"
    return {row["dataset"]: row["own"] for row in rows(warehouse, query)}


def spearman(warehouse, dataset, method):
    query = "select spearman from correlations where dataset = $dataset and method = $method"
    return column(warehouse, query, dataset=dataset, method=method)[0]
