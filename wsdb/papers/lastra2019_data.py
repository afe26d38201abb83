"""The warehouse behind the 2019 survey: its datasets, suites, methods and averages."""

from dataclasses import dataclass
from pathlib import Path

from wsdb.errors import WsdbError
from wsdb.ingest import suites
from wsdb.ingest.datasets import DatasetOptions
from wsdb.ingest.scores import ingest_scores
from wsdb.ingest.taxonomies import ingest_lexicon
from wsdb.measures import MEASURES
from wsdb.papers.reproduction import published_lines
from wsdb.progress import progress_bar, quiet
from wsdb.readers.scores import read_scores
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring import combinations, job
from wsdb.store import methods
from wsdb.store.database import Database


@dataclass(frozen=True)
class Suite:
    # The method that the survey tests against all others, and averages with each.
    anchor: str
    datasets: tuple[str, ...]


_SIMILARITY = ("MC28", "RG65", "PSfull", "Agirre201", "SimLex665")
_RELATEDNESS = ("MTurk771", "MTurk287_235", "WS353Rel", "Rel122")
SUITES = {
    "noun similarity": Suite("attract-reppel.emb", _SIMILARITY),
    "noun relatedness": Suite("paragram-ws.emb", _RELATEDNESS),
    "all similarity": Suite("attract-reppel.emb", (*_SIMILARITY, "SimLex111", "SimLex222", "SimLex999", "SimVerb3500")),
    "all relatedness": Suite(
        "paragram-ws.emb", (*_RELATEDNESS, "WS353Full", "MEN", "YP130", "RW2034", "RW1401", "SCWS1994")
    ),
}
NOUN_SUITES = ("noun similarity", "noun relatedness")
FILE_NAMES = {
    "Agirre201": "Agirre201_lowercase",
    "MTurk287_235": "MTurk287-235",
    "RW2034": "RareWords2034",
    "RW1401": "RareWords1401",
}


def column_names(recompute: bool) -> dict[str, str]:
    """Our name for each of the authors' columns that we compute."""
    return {measure.survey: name for name, measure in MEASURES.items() if measure.survey and recompute}


def average_name(method: str, anchor: str) -> str:
    return anchor if method == anchor else f"{method} with {anchor}"


def build(db: Database, folder: Path, recompute: bool) -> None:
    _import_scores(db, folder, column_names(recompute))
    if recompute:
        ingest_lexicon(db, read_builtin_wordnet(), "wordnet", replace=False)
        job.score(db, ["survey"], _SIMILARITY + _RELATEDNESS)
    for name, suite in SUITES.items():
        suites.define(db, name, suite.datasets, replace=False)
    singles = methods.stored(db)
    for suite in (SUITES[name] for name in NOUN_SUITES):
        averages = [
            combinations.define(db, [method, suite.anchor], average_name(method, suite.anchor), "mean", None, False)
            for method in singles
            if method != suite.anchor
        ]
        with db.transaction():
            methods.save(db, averages)
        job.score(db, [average.name for average in averages], suite.datasets)


def _import_scores(db: Database, folder: Path, left_out: dict[str, str]) -> None:
    kinds = {dataset: name.split()[1] for name, suite in SUITES.items() for dataset in suite.datasets}
    paths = {name: folder / f"raw_similarity_values_{FILE_NAMES.get(name, name)}_dataset.csv" for name in kinds}
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise WsdbError(
            f"{folder} lacks {len(missing)} of the survey's {len(paths)} per-pair files, such as {missing[0]}. "
            "docs/papers.md says where to get them."
        )
    published = {line[0] for line in published_lines("lastra2019.tsv")} - {"table"}
    # The audit has its own section at the end.
    with progress_bar("Reading the authors' scores") as progress, quiet():
        for done, (name, path) in enumerate(paths.items(), 1):
            file, is_nouns = read_scores(path), name in _SIMILARITY + _RELATEDNESS
            wanted = published if is_nouns else published - column_names(recompute=True).keys()
            if odd := wanted ^ {column.name for column in file.columns}:
                raise WsdbError(f"{path} differs from the survey's file in the column '{min(odd)}'. Get it again.")
            incoming = DatasetOptions(name, "n" if is_nouns else None, kinds[name]).applied_to(file.pair_file, path)
            ingest_scores(db, incoming, [each for each in file.columns if each.name not in left_out], None, False)
            progress(done, len(paths))
