"""Every distributional method on real text, as a Markdown table of Spearman correlations.

    python -m benchmarks.corpus_quality FOLDER [DATASET...]

The warehouse stays in FOLDER, so a run that was stopped goes on. Datasets are files, or names from the catalogue.
"""

import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.corpus_text import write_real_text
from wsdb import Warehouse

DATASETS = ["RG65", "WS353", "MEN", "SimLex999"]
MEASURES = ["counts", "resnik:ic=corpus"]
ON_SVD, ON_TWO = {"from_models": "svd"}, {"from_models": ["svd", "sgns"]}
# Each model's algorithm and what it is given. All else is the default.
MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    **{name: (name, {"corpus": "corpus"}) for name in ("bow", "context_windows", "symmetric_patterns", "ppmi")},
    "ppmi --shift 5": ("ppmi", {"corpus": "corpus", "shift": 5}),
    **{name: (name, {"corpus": "corpus"}) for name in ("svd", "lsa", "glove", "sgns", "cbow")},
    "fasttext --dimensions 100 --epochs 2": ("fasttext", {"corpus": "corpus", "dimensions": 100, "epochs": 2}),
    "ppmi, stemmed": ("ppmi", {"corpus": "stemmed"}),
    **{f"{name} of svd": (name, ON_SVD) for name in ("retrofit", "counter_fit", "attract_repel", "paragram")},
    **{f"{name} of svd and sgns": (name, ON_TWO) for name in ("concat", "pca", "centroid", "cca")},
    "random_walks": ("random_walks", {}),
}


def main(folder: Path, datasets: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    warehouse, text = Warehouse(folder / "quality.duckdb"), write_real_text(folder / "corpus.jsonl")
    warehouse.ingest_wordnet()
    names = [outcome.name for outcome in warehouse.ingest_dataset(datasets)]
    print(warehouse.ingest_corpus(text), warehouse.ingest_corpus(text, name="stemmed", stem=True), sep="\n")
    print(f"| Method | {' | '.join(names)} | Coverage | CPU time |\n|---|{'---:|' * (len(names) + 2)}")
    for method in warehouse.score(MEASURES)["method"].to_pylist():
        print(_row(warehouse, method, names, ""))
    for name, (algorithm, given) in MODELS.items():
        start = time.process_time()
        is_new = warehouse.train(algorithm, name=name, **given).status != "unchanged"
        seconds = f"{time.process_time() - start:.0f} s" * is_new
        warehouse.score(name)
        print(_row(warehouse, name, names, seconds), flush=True)


def _row(warehouse: Warehouse, method: str, datasets: list[str], seconds: str) -> str:
    query = "select dataset, n, n_scored, spearman from correlations where method = $method"
    found = {row["dataset"]: row for row in warehouse.sql(query, method=method).to_pylist()}
    cells = ["" if found[name]["spearman"] is None else f"{found[name]['spearman']:.2f}" for name in datasets]
    coverage = sum(found[name]["n_scored"] for name in datasets) / sum(found[name]["n"] for name in datasets)
    return f"| {' | '.join([f'`{method}`', *cells, f'{coverage:.0%}', seconds])} |"


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or DATASETS)
