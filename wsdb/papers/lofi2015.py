"""Table 1 of Lofi (2015). The paper names NLTK and no settings; those below come nearest to its figures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.ingest.counts import ingest_counts, save_counts
from wsdb.ingest.datasets import DatasetOptions, ingest_datasets, read_dataset
from wsdb.ingest.registered import save_function_scores
from wsdb.ingest.taxonomies import ingest_lexicon
from wsdb.papers.reproduction import Reproduction, published_lines
from wsdb.progress import quiet
from wsdb.readers.counts import read_count_files
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring import job
from wsdb.scoring.batch import WordPairs
from wsdb.scoring.live import LiveScorer, Opener
from wsdb.store import counts, datasets, taxonomies
from wsdb.store.database import Database, Row
from wsdb.store.methods import Method
from wsdb.tables import captioned

# The names under which the benchmarks are distributed.
FILES = {
    "MC30": ["EN-MC-30.txt"],
    "RG65": ["EN-RG-65.txt"],
    "WS353Sim": ["wordsim_similarity_goldstandard.txt", "EN-WS-353-SIM.txt"],
    "WS353": ["combined.csv", "combined.tab", "EN-WS-353-ALL.txt"],
    "WS353Rel": ["wordsim_relatedness_goldstandard.txt", "EN-WS-353-REL.txt"],
    "MEN": ["MEN_dataset_lemma_form_full"],
    "SimLex999": ["SimLex-999.txt"],
}
WORDNET_ROWS = {
    "Shortest Path": "nltk_path:rules=2015,pos=any",
    "Leacock-Chodorow": "nltk_lch:pos=any",
    "Resnik": "nltk_res:pos=any",
    "Wu-Palmer": "nltk_wup:rules=2015,pos=any",
    "Pirro-Seco": "pirro_seco:pos=any",
    "Jiang-Conrath": "jiang_conrath:ic=seco,pos=any",
    "Lin": "nltk_lin:pos=any",
    "FaITH": "faith:pos=any",
}
ON_BROWN = ("Resnik", "Lin")
TOLERANCE = 0.015
NO_COUNTS = "needs ic-brown.dat: put it in the folder, or run `wsdb ingest ic nltk:brown`"
NOT_MATCHED = {
    "Pirro-Seco": "NLTK has no such measure, and the paper names no other program or IC model; ours is with Seco's",
    "Jiang-Conrath": "NLTK's measure does not give these figures, and the paper names no other; ours is with Seco's IC",
    "FaITH": "the paper prints Jiang and Conrath's formula for it, and no weights for its IC; ours is with Seco's",
}


@dataclass(frozen=True)
class Ours:
    """What stands in for one of the paper's rows."""

    method: str | None
    note: str | None = None


def reproduce(db: Database, folder: Path, own: Opener | None) -> Reproduction:
    """`db` is a warehouse for this work alone. `own` opens the user's, whose corpora and models fill other rows."""
    with quiet():
        ingest_datasets(
            db, [read_dataset(_file(folder, name), DatasetOptions(name), None, None) for name in FILES], False
        )
        ingest_lexicon(db, read_builtin_wordnet(), "wordnet", replace=False)
        has_counts = _load_brown_counts(db, folder, own)
    scored = {row: method for row, method in WORDNET_ROWS.items() if has_counts or row not in ON_BROWN}
    job.score(db, list(scored.values()), [])
    header, *lines = published_lines("lofi2015.tsv")
    stand_ins = _score_stand_ins(db, own) if own else {}
    pearson = {(row["method"], row["dataset"]): row["pearson"] for row in db.rows("from correlations_under('fill')")}
    values, rows = [], []
    for name, resource, *figures in lines:
        published = {
            dataset: float(figure) for dataset, figure in zip(header[2:], figures, strict=True) if figure != "-"
        }
        if resource == "WordNet":
            candidates = [Ours(scored[name]) if name in scored else Ours(None, NO_COUNTS)]
        else:
            candidates = stand_ins.get(name.split(" (")[0]) or [
                Ours(None, f"wsdb lacks {resource}, and your warehouse has no stand-in")
            ]
        for ours in candidates:
            cells = list(_cells(name, resource, ours, published, pearson))
            values += cells
            rows.append(_as_printed(cells))
    caption = "Lofi (2015), Table 1: Pearson, with 0 for a pair that has no score. Ours / published."
    table, reasons = pa.Table.from_pylist(rows), "Why a row differs from the paper's by more than 0.015."
    differing = table.select(["method", "resource", "reason"]).drop_null()
    sections = [captioned(table.drop_columns("reason"), caption), captioned(differing, reasons)]
    return Reproduction(captioned(pa.Table.from_pylist(values)), sections)


def _file(folder: Path, dataset: str) -> Path:
    for name in FILES[dataset]:
        if (folder / name).is_file():
            return folder / name
    raise WsdbError(f"{folder} lacks {dataset}, as {' or '.join(FILES[dataset])}. docs/papers.md says where to get it.")


def _load_brown_counts(db: Database, folder: Path, own: Opener | None) -> bool:
    wordnet = taxonomies.named(db, "wordnet")
    if own:
        with own() as theirs:
            record = counts.stored(theirs).get("brown")
            if record and record.graph_hash == wordnet.graph_hash:
                with db.transaction():
                    return bool(save_counts(db, "brown", record.source, wordnet, counts.load(theirs, record), False))
    beside = [str(path) for name in ("ic-brown.dat", "wordnet_ic.zip") if (path := folder / name).exists()]
    try:
        brown = read_count_files(beside[0] if beside else "nltk:brown")["ic-brown.dat"]
    except (WsdbError, KeyError):
        return False
    return bool(ingest_counts(db, {"ic-brown.dat": brown}, None, "wordnet", replace=False))


def _score_stand_ins(db: Database, own: Opener) -> dict[str, list[Ours]]:
    """The user's methods for each kind of row, scored on the paper's datasets."""
    from wsdb.papers.lofi2015_stand_ins import stand_ins

    with own() as theirs:
        by_row = stand_ins(theirs)
    if names := list(dict.fromkeys(name for methods in by_row.values() for name in methods)):
        live = LiveScorer(own, names, {})
        scores = {
            each: live.score(WordPairs.from_table(datasets.rows(db, each))) for each in datasets.stored(db).values()
        }
        for name in names:
            results = {dataset: by_method[name].to_table() for dataset, by_method in scores.items()}
            save_function_scores(db, Method(f"your {name}", "imported", "other", ""), results, replace=False)
    note = "a stand-in from your warehouse, not made from the paper's source"
    return {row: [Ours(f"your {name}", note) for name in methods] for row, methods in by_row.items()}


def _cells(
    name: str,
    resource: str,
    ours: Ours,
    published: Mapping[str, float],
    pearson: Mapping[tuple[str, str], float | None],
) -> Iterator[Row]:
    figures = {dataset: pearson.get((ours.method or "", dataset)) for dataset in published}
    agrees = {each: value is not None and abs(value - published[each]) <= TOLERANCE for each, value in figures.items()}
    reason = ours.note or (
        None if all(agrees.values()) else NOT_MATCHED.get(name, "the files may differ from the paper's")
    )
    for dataset, value in figures.items():
        found = {"ours": value, "published": published[dataset], "agrees": agrees[dataset]}
        yield (
            {"method": name, "resource": resource, "dataset": dataset}
            | found
            | {"our_method": ours.method, "reason": reason}
        )


def _as_printed(cells: list[Row]) -> Row:
    figures = {
        cell["dataset"]: f"{'-' if cell['ours'] is None else format(cell['ours'], '.3f')} / {cell['published']:.2f}"
        for cell in cells
    }
    named = {name: cells[0][name] for name in ("method", "resource")}
    return (
        named
        | {name: figures.get(name) for name in FILES}
        | {"ours": cells[0]["our_method"], "reason": cells[0]["reason"]}
    )
