"""`wsdb score`: find the runs that are missing or stale, compute them in chunks, and store them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.measures import GROUPS
from wsdb.progress import log, progress_bar
from wsdb.scoring.batch import Scorer, WordList, WordPairs
from wsdb.scoring.combinations import combine_runs
from wsdb.scoring.names import DEFAULT_TAXONOMY, resolve, with_members
from wsdb.scoring.sources import Sources
from wsdb.scoring.workers import LocalWorker, Workers
from wsdb.store import datasets, methods, runs
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.methods import Method
from wsdb.store.runs import Run

# Results in one commit. It bounds the memory, and the work that a kill can lose.
CHUNK_RESULTS = 2_000_000
MAX_CHUNK_PAIRS = 200_000

# The methods to run on each dataset.
Plan = dict[Dataset, list[Method]]


def score(db: Database, names: Sequence[str], dataset_names: Sequence[str], workers: Workers | None = None) -> pa.Table:
    """Gives a row for each method asked for: its datasets, how many were computed now, and its coverage."""
    sources, stored = Sources(db), methods.stored(db)
    asked = resolve(names, stored, sources.counts) if names else _default_methods(sources, stored)
    chosen = datasets.named(db, dataset_names) or list(datasets.stored(db).values())
    before = runs.all_runs(db)
    plan: Plan = {}
    for dataset in chosen:
        # With no method named, whatever went stale or was interrupted is brought up to date as well.
        unfinished = [run.method for run in before.values() if run.dataset_id == dataset.dataset_id and run.is_due]
        plan[dataset] = with_members([*asked, *resolve([] if names else unfinished, stored)], stored)

    due: dict[str, Plan] = defaultdict(lambda: defaultdict(list))
    for dataset, planned in plan.items():
        for method in planned:
            if method.kind in ("measure", "model"):
                run = before.get((method.name, dataset.dataset_id))
                if not run or run.is_due or run.result_key != runs.result_key(sources.inputs(method, dataset)):
                    due[sources.name(method)][dataset].append(method)
    if not chosen:
        raise WsdbError("There are no word pairs to score. Load some with `wsdb ingest dataset`.")
    if names:
        _refuse_missing_imports(with_members(asked, stored), chosen, before)

    computed = [
        run for source, work in due.items() for run in _compute(db, sources, source, work, workers or LocalWorker())
    ]
    computed += combine_runs(db, plan)
    shown = dict.fromkeys([*(method.name for method in asked), *(run.method for run in computed)])
    return runs.summary(db, list(shown), [dataset.dataset_id for dataset in chosen], computed)


def add_combination(db: Database, combination: Method) -> pa.Table:
    """Store a combination, and score it wherever its members have scores or can get them."""
    sources = Sources(db)
    for part in with_members([combination], methods.stored(db)):
        if part.kind == "measure":
            sources.own_inputs(part)
    with db.transaction():
        methods.save(db, [combination])
    return score(db, [combination.name], []) if datasets.stored(db) else runs.summary(db, [], [], [])


def _default_methods(sources: Sources, stored: Mapping[str, Method]) -> list[Method]:
    own = [method for method in stored.values() if method.kind in ("model", "combination")]
    if DEFAULT_TAXONOMY not in sources.taxonomies and own:
        log.warning("WordNet is not loaded, so its measures are left out. `wsdb ingest wordnet` loads it.")
        return own
    return resolve(GROUPS["survey"], stored) + own


def _refuse_missing_imports(asked: list[Method], chosen: list[Dataset], known: dict[runs.Key, Run]) -> None:
    for method in asked:
        if method.kind == "imported" and not any((method.name, each.dataset_id) in known for each in chosen):
            raise WsdbError(
                f"'{method.name}' was imported, so wsdb cannot compute it for {chosen[0].name}. "
                "Load its scores with `wsdb ingest scores`."
            )


def _compute(db: Database, sources: Sources, source: str, work: Plan, workers: Workers) -> list[Run]:
    """Run the methods of one source."""
    needed = {method.name: method for planned in work.values() for method in planned}
    with progress_bar(f"Scoring with {source.partition(':')[2]}") as progress:
        words = datasets.words(db, work)
        scorer = sources.scorer(list(needed.values()), words)
        with db.transaction():
            methods.save(db, [replace(method, fill=scorer.fill(method)) for method in needed.values()])
            datasets.save_lookups(db, source, work, scorer.lookups(words))
            scorer.save_details(db, list(needed.values()))
            wanted = {
                (method.name, dataset.dataset_id): sources.inputs(method, dataset)
                for dataset, planned in work.items()
                for method in planned
            }
            started = runs.start_or_resume(db, wanted)

        chunks = [chunk for dataset in work for chunk in _chunks(dataset, started)]
        pieces = (
            (datasets.rows(db, dataset, rows), {run.run_id: needed[run.method] for run in own_runs})
            for dataset, rows, own_runs in chunks
        )
        # Past that size, going through all the words for each chunk would cost more than it saves.
        shared = WordList(words) if len(words) <= 2 * MAX_CHUNK_PAIRS else None
        scored = workers.map(_score_chunk, (scorer, shared), pieces)
        for done, ((dataset, rows, _), results) in enumerate(zip(chunks, scored, strict=True), 1):
            with db.transaction():
                runs.add_results(db, results, is_last=rows.stop == dataset.pairs)
            progress(done, len(chunks))
    return started


def _score_chunk(
    shared: tuple[Scorer, WordList | None], piece: tuple[pa.Table, dict[int, Method]]
) -> dict[int, pa.Table]:
    """Each run's results for these rows."""
    (scorer, words), (rows, by_run) = shared, piece
    scores = scorer.score(WordPairs.from_table(rows, words), list(by_run.values()))
    return {run_id: each.to_table(rows["pair_no"][0].as_py()) for run_id, each in zip(by_run, scores, strict=True)}


def _chunks(dataset: Dataset, started: list[Run]) -> Iterator[tuple[Dataset, range, list[Run]]]:
    """The rows still to do, with the runs that need them. Runs that were interrupted go on where they stopped."""
    by_rows_done: dict[int, list[Run]] = defaultdict(list)
    for run in started:
        if run.dataset_id == dataset.dataset_id:
            by_rows_done[run.rows_done].append(run)
    for rows_done, together in by_rows_done.items():
        size = min(CHUNK_RESULTS // len(together), MAX_CHUNK_PAIRS)
        for start in range(rows_done, dataset.pairs, size):
            yield dataset, range(start, min(start + size, dataset.pairs)), together
