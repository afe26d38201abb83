"""Loading word pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as with_changes
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError, check_choice, check_name, unknown
from wsdb.hashing import hash_columns, hash_values
from wsdb.ingest.outcome import Ingested, name_for, status_of
from wsdb.progress import log
from wsdb.readers import catalogue
from wsdb.readers.benchmarks import Benchmark
from wsdb.readers.cells import PARTS_OF_SPEECH
from wsdb.readers.pairs import PairFile, read_pairs
from wsdb.store import datasets, families, runs
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset

KINDS = ("similarity", "relatedness")


@dataclass(frozen=True)
class Incoming:
    """A dataset that has been read, with what the user or the catalogue says of it."""

    name: str
    source: str
    file: PairFile
    kind: str | None = None
    family: str | None = None
    known_as: Benchmark | None = None


@dataclass(frozen=True)
class DatasetOptions:
    name: str | None = None
    pos: str | None = None
    kind: str | None = None
    family: str | None = None

    def applied_to(self, file: PairFile, path: Path, known_as: Benchmark | None = None) -> Incoming:
        for notice in file.notices:
            log.warning(f"{path.name}: {notice}")
        if self.pos:
            if self.pos.lower() not in PARTS_OF_SPEECH:
                raise WsdbError(f"Unknown part of speech '{self.pos}'. Choose from: n, v, a, r.")
            columns = dict(zip(file.pairs.column_names, file.pairs.columns, strict=True))
            tags = {name: columns[name].fill_null(PARTS_OF_SPEECH[self.pos.lower()]) for name in ("pos1", "pos2")}
            file = with_changes(file, pairs=pa.table(columns | tags))
        kind, family = (
            self.kind and check_choice("kind", self.kind, KINDS),
            self.family and check_name(self.family),
        )
        name = name_for(path, self.name)
        return Incoming(name, path.name, file, kind, family, known_as or _recognised(file, path, name))


def _recognised(file: PairFile, path: Path, name: str) -> Benchmark | None:
    """The benchmark that a user's file holds. Copies with the same name differ, so only the content counts."""
    if known := catalogue.recognise(file.pairs):
        edition = f", {known.edition}" if known.edition else ""
        log.info(f"{path.name}: recognised as {known.name} ({known.cite}){edition}.")
    elif namesake := catalogue.find(name, catalogue.RECOGNISED):
        log.warning(
            f"{path.name}: '{name}' is the name of a benchmark of {namesake.pairs:,} pairs ({namesake.cite}), but this "
            "file has other pairs or ratings. Figures on it may not be comparable with published ones."
        )
    return known


def read_dataset(
    source: str | Path, options: DatasetOptions, columns: Sequence[str] | None, gold: Path | None
) -> Incoming:
    """Read a file, or the benchmark of that name if there is no such file."""
    path = Path(source)
    benchmark = None if path.is_file() else catalogue.find(str(source), catalogue.RECOGNISED)
    if benchmark:
        path, gold = catalogue.fetch(benchmark), gold or catalogue.fetch_ratings(benchmark)
        options = with_changes(options, name=options.name or benchmark.name, pos=options.pos or benchmark.pos)
    elif not path.exists() and str(source) == path.stem:
        names = [each.name for each in catalogue.BENCHMARKS]
        raise unknown("file or benchmark", str(source), names, "`wsdb list benchmarks` shows the names.")
    file = read_pairs(path, columns, gold)
    # With other columns or ratings it is no longer the benchmark, and has another scale.
    is_as_published = benchmark and catalogue.recognise(file.pairs) == benchmark
    return options.applied_to(file, path, benchmark if is_as_published else None)


def ingest_datasets(db: Database, incoming: Sequence[Incoming], replace: bool) -> list[Ingested]:
    with db.transaction():
        outcomes, content_by_name = [], dict[str, str]()
        for each in incoming:
            dataset, status = save_dataset(db, each, replace)
            if content_by_name.setdefault(dataset.name, dataset.content_hash) != dataset.content_hash:
                raise WsdbError(f"Two different files would be named '{each.name}'. Load one of them with --name.")
            outcomes.append(Ingested(dataset.name, status, _summary(each.file)))
        families.assign(db)
    report_audit(db, [outcome.name for outcome in outcomes if outcome.status != "unchanged"])
    return outcomes


def save_dataset(db: Database, incoming: Incoming, replace: bool) -> tuple[Dataset, str]:
    """Store one dataset within the caller's transaction."""
    file, name, pairs = incoming.file, incoming.name, incoming.file.pairs
    words_hash, tags_hash = (
        hash_columns(pairs["word1"], pairs["word2"]),
        hash_columns(pairs["pos1"], pairs["pos2"]),
    )
    raters = [] if file.raters is None else [file.raters]
    content_hash = hash_values(words_hash, tags_hash, hash_columns(pairs["gold"], *file.extras.columns, *raters))

    earlier = datasets.stored(db).get(name)
    status = status_of("dataset", name, earlier.content_hash if earlier else None, content_hash, replace)
    if earlier and earlier.words_hash != words_hash and (imported := runs.imported_methods(db, earlier.dataset_id)):
        raise WsdbError(
            f"'{name}' has imported scores ({', '.join(imported[:3])}{', ...' * (len(imported) > 3)}) that cannot "
            "be computed again for other pairs. Remove them first, with `wsdb remove method NAME --dataset` "
            "or `wsdb remove dataset`, or give --name to keep both."
        )
    if earlier and status == "unchanged":
        return describe_dataset(db, earlier, incoming), status
    kind, declared_family = _inherited(earlier, words_hash) if earlier else (None, None)
    dataset = Dataset(
        dataset_id=earlier.dataset_id if earlier else db.next_id("base_datasets", "dataset_id"),
        name=name,
        source=incoming.source,
        pairs=len(pairs),
        rated=len(pairs) - pairs["gold"].null_count,
        words_hash=words_hash,
        tags_hash=tags_hash,
        content_hash=content_hash,
        family=name,
        kind=kind,
        declared_family=declared_family,
    )
    datasets.save(db, dataset)
    datasets.save_rows(db, dataset, file)
    return describe_dataset(db, dataset, incoming), status


def _inherited(earlier: Dataset, words_hash: str) -> tuple[str | None, str | None]:
    """The kind and family that outlive a replacement. The catalogue's hold for corrected ratings, not other pairs."""
    was = next(
        (each for each in catalogue.RECOGNISED if (each.cite, each.pairs) == (earlier.citation, earlier.pairs)), None
    )
    if not was or earlier.words_hash == words_hash:
        return earlier.kind, earlier.declared_family
    return (
        None if earlier.kind == was.kind else earlier.kind,
        None if earlier.declared_family == was.family else earlier.declared_family,
    )


def describe_dataset(db: Database, dataset: Dataset, incoming: Incoming) -> Dataset:
    """Record what is said of a stored dataset: the user's word first, then an earlier one, then the catalogue's."""
    kind, family = incoming.kind or dataset.kind, incoming.family or dataset.declared_family
    described = with_changes(dataset, kind=kind, declared_family=family)
    if known := incoming.known_as:
        described = with_changes(
            described,
            kind=kind or known.kind,
            declared_family=family or known.family,
            citation=known.cite,
            scale_low=known.scale[0],
            scale_high=known.scale[1],
        )
    if described != dataset:
        datasets.save(db, described)
    return described


def report_audit(db: Database, names: Sequence[str]) -> None:
    """Tell the user what the audit finds in new datasets. The data itself is never changed."""
    for finding in datasets.audit_summary(db, names):
        if finding["finding"] == "overlap" and not finding["is_largest"]:
            continue
        tell = log.warning if finding["is_serious"] else log.info
        tell(f"{finding['dataset']}: {finding['summary']}")


def _summary(file: PairFile) -> str:
    low, high = pc.min_max(file.pairs["gold"]).as_py().values()
    scale = "no ratings" if low is None else f"ratings from {low:g} to {high:g}"
    return f"{len(file.pairs):,} pairs, {scale} ({file.layout})"
