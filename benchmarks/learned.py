"""A recipe's held-out table, its wins over single members, and its speed.

    python -m benchmarks.learned [light|best] [--db PATH] [--no-speed]

With --db the warehouse is kept, so a run that was stopped goes on.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.survey_data import DATA, NOUN_DATASETS, require_data
from wsdb import Warehouse
from wsdb.stats.ranks import mean_ranks
from wsdb.store import scores
from wsdb.store.opening import reading
from wsdb.store.scores import RatedScores

SURVEY, ORIGINAL = DATA / "data/datasets/survey", DATA / "data/datasets/original"
SIMILARITY = ["MC28", "RG65", "PSfull", "Agirre201", "SimLex665"]
RELATEDNESS = ["MTurk771", "MTurk287_235", "WS353Rel", "Rel122"]
# Each dataset's file, and what else it is loaded with.
DATASETS: dict[str, tuple[Path, dict[str, object]]] = {
    **{name: (path, {"pos": "n"}) for name, path in zip(SIMILARITY + RELATEDNESS, NOUN_DATASETS, strict=True)},
    "MEN": (SURVEY / "MEN_dataset.csv", {}),
    "YP130": (SURVEY / "Yang_YP130_dataset.csv", {"pos": "v"}),
    "RW2034": (SURVEY / "RareWords2034_dataset.csv", {}),
    "SCWS1994": (SURVEY / "SCWS1994_dataset.csv", {}),
    "WS353Full": (SURVEY / "WordSim353Full_dataset.csv", {}),
    "SimLex999": (ORIGINAL / "SimLex-999.txt", {}),
    "SimVerb3500": (ORIGINAL / "SimVerb-3500.txt", {}),
    "SemEval17": (ORIGINAL / "en.test.data.txt", {"gold": ORIGINAL / "en.test.gold.txt"}),
}
# The datasets of each figure, and its target.
FIGURES = {
    "Similarity": (SIMILARITY, 0.86),
    "Relatedness": (RELATEDNESS, 0.80),
    "SimLex-999": (["SimLex999"], 0.78),
    "SimVerb-3500": (["SimVerb3500"], 0.72),
    "MEN": (["MEN"], 0.87),
}
RESAMPLES = 2000
NEW_WORDS, NEW_PAIRS, KNOWN_PAIRS = 400, 200, 50_000


def mean_spearman(datasets: list[RatedScores], methods: list[str]) -> np.ndarray:
    """The mean for a method on each dataset, and then the same in each resample.

    Word pairs are resampled, not rows, so that a pair that datasets share is one observation.
    """
    pairs = np.unique(np.concatenate([each.pairs for each in datasets]))
    places, random, means = [np.searchsorted(pairs, each.pairs) for each in datasets], np.random.default_rng(0), []
    for draw in range(RESAMPLES + 1):
        times = np.bincount(
            random.integers(len(pairs), size=len(pairs)) if draw else range(len(pairs)), None, len(pairs)
        )
        rows = [np.repeat(np.arange(len(own)), times[own]) for own in places]
        correlations = [
            np.corrcoef(mean_ranks(each.gold[own]), mean_ranks(each.scores[method][own]))[0, 1]
            for each, method, own in zip(datasets, methods, rows, strict=True)
        ]
        means.append(np.mean(correlations))
    return np.array(means)


def with_interval(values: np.ndarray, sign: str = "") -> str:
    low, high = np.quantile(values[1:], [0.025, 0.975])
    return f"{values[0]:{sign}.3f} [{low:{sign}.3f}, {high:{sign}.3f}]"


def tables(warehouse: Warehouse, name: str) -> Iterator[str]:
    with reading(warehouse.path) as db:
        rated = scores.by_dataset(db, "median")
        folds = db.rows(
            """select dataset, family, best_member, pairs, scored
            from learned_folds join (select dataset, family from datasets) using (dataset) join runs using (dataset)
            where combination = $name and method = $name order by family, dataset""",
            name=name,
        )
    yield f"| Held out | `{name}` [95%] | Coverage | Target |\n|---|---|---:|---|"
    for figure, (names, target) in FIGURES.items():
        values = mean_spearman([rated[each] for each in names], [name] * len(names))
        scored, pairs = (
            sum(fold[count] for fold in folds if fold["dataset"] in names) for count in ("scored", "pairs")
        )
        verdict = "met" if values[0] >= target else "not met"
        yield f"| {figure} | {with_interval(values)} | {scored / pairs:.1%} | {target:.2f}, {verdict} |"

    yield f"\n| Family | `{name}` | Best member in the fold | Gain [95%] |\n|---|---:|---|---|"
    families, wins, losses = list(dict.fromkeys(fold["family"] for fold in folds)), 0, 0
    for family in families:
        own = [fold for fold in folds if fold["family"] == family]
        datasets, members = [rated[fold["dataset"]] for fold in own], [fold["best_member"] for fold in own]
        learned = mean_spearman(datasets, [name] * len(own))
        gain = learned - mean_spearman(datasets, members)
        wins, losses = wins + (gain[0] > 0), losses + (np.quantile(gain[1:], 0.975) < 0)
        listed = ", ".join(f"`{member}`" for member in dict.fromkeys(members))
        yield f"| {family} | {learned[0]:.3f} | {listed} | {with_interval(gain, '+')} |"
    verdict = "met" if wins >= 0.8 * len(families) and not losses else "not met"
    yield f"\nBetter on {wins} of {len(families)} families, and significantly worse on {losses}: {verdict}."


def timed(work: str, count: int | None, call: Callable[[], object]) -> str:
    start, cpu_start = time.perf_counter(), time.process_time()
    call()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    rate = f", {count / seconds:,.0f} pairs a second ({count / cpu_seconds:,.0f} a second of CPU)" if count else ""
    return f"{work}: {seconds:,.1f} s ({cpu_seconds:,.1f} s of CPU){rate}"


def time_scoring(warehouse: Warehouse, name: str) -> Iterator[str]:
    random = np.random.default_rng(0)
    in_datasets = "select unnest([word1, word2]) as word from dataset_pairs"
    known = warehouse.sql(f"select distinct word from ({in_datasets}) order by word")["word"].to_pylist()
    common = f"select distinct lemma from senses where tag_count > 0 and lemma not in ({in_datasets}) order by lemma"
    new = random.choice(warehouse.sql(common)["lemma"].to_pylist(), NEW_WORDS, replace=False)
    # This loads the encoders, which a program does once.
    warehouse.score_pairs([("wombat", "marsupial mole")], name)
    pairs = new.reshape(NEW_PAIRS, 2).tolist()
    yield timed("Pairs of two words never met", NEW_PAIRS, lambda: warehouse.score_pairs(pairs, name))
    pairs = random.choice(known, (KNOWN_PAIRS, 2)).tolist()
    yield timed("New pairs of encoded words", KNOWN_PAIRS, lambda: warehouse.score_pairs(pairs, name))


def time_fitting(folder: Path) -> str:
    """Twenty families of 700 pairs each, with 50 noisy members that each miss a tenth of them."""
    warehouse, random, members = Warehouse(folder / "made-up.duckdb"), np.random.default_rng(0), range(50)
    for dataset in range(20):
        gold = random.normal(size=700)
        noisy = np.where(
            random.random((700, 50)) < 0.1, "", (gold[:, None] + random.normal(size=(700, 50))).astype(str)
        )
        lines = [f"a{dataset}x{row},b{row},{gold[row]},{','.join(noisy[row])}" for row in range(700)]
        header = "word1,word2,gold," + ",".join(f"m{member}" for member in members)
        (folder / "scores.csv").write_text("\n".join([header, *lines]))
        warehouse.ingest_scores(folder / "scores.csv", dataset=f"d{dataset}", kind="similarity")
    names = [f"m{member}" for member in members]
    return timed("All folds, 50 members, 20 datasets", None, lambda: warehouse.combine(names, name="all", by="learned"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", nargs="?", default="best", choices=["light", "best"])
    parser.add_argument("--db", type=Path)
    parser.add_argument("--no-speed", action="store_true")
    given = parser.parse_args()
    require_data()
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Warehouse(given.db or Path(folder, "learned.duckdb"))
        for name, (path, options) in DATASETS.items():
            warehouse.ingest_dataset(path, name=name, **options)
        print(timed("Building", None, lambda: warehouse.recipe(given.recipe)), "", sep="\n", flush=True)
        print(*tables(warehouse, given.recipe), "", sep="\n", flush=True)
        if not given.no_speed:
            print(*time_scoring(warehouse, given.recipe), time_fitting(Path(folder)), sep="\n")


if __name__ == "__main__":
    main()
