"""The reference data that some benchmarks read in place, from $BENCHMARK_DATA or ../shared."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

from wsdb import Warehouse

DATA = Path(os.environ.get("BENCHMARK_DATA", Path(__file__).resolve().parents[2] / "shared"))
WORDNET = DATA / "data/wordnet/wordnet.zip"
PER_PAIR_FILES = DATA / "oracle/published/raw"
NOUN_DATASETS = [
    DATA / f"data/datasets/survey/{name}_dataset.csv"
    for name in (
        "Miller_Charles_28",
        "Rubenstein_Goodenough",
        "PirroSeco_full",
        "Agirre201_lowercase",
        "SimLex665",
        "Halawi_MTURK771",
        "Radinsky_MTurk287_filtered235",
        "WordSim353Rel",
        "Rel122",
    )
]


def require_data() -> None:
    if not DATA.is_dir():
        sys.exit(f"This benchmark reads WordNet and the survey's files from {DATA}. docs/performance.md lists them.")


def give_nltk_its_data(folder: Path) -> None:
    for archive in (WORDNET, WORDNET.with_name("wordnet_ic.zip")):
        zipfile.ZipFile(archive).extractall(folder / "nltk_data/corpora")
    os.environ["NLTK_DATA"] = str(folder / "nltk_data")


def survey_warehouse(path: Path) -> Warehouse:
    """The survey's 32 methods on its 19 datasets, as its authors scored them."""
    warehouse = Warehouse(path)
    for file in sorted(PER_PAIR_FILES.glob("*.csv")):
        if "canonic" not in file.name:
            warehouse.ingest_scores(
                file, dataset=file.stem.removeprefix("raw_similarity_values_").removesuffix("_dataset")
            )
    return warehouse


def restore(source: Path, target: Path) -> None:
    Path(f"{target}.wal").unlink(missing_ok=True)
    shutil.copy(source, target)
