"""Runs: one method's results on one dataset, and the inputs that they came from.

An input is a name such as `taxonomy:wordnet` with the hash of its content. Whoever changes an input retires
the runs made from another content, in the same transaction, so a complete run is always a current one.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from wsdb import __version__
from wsdb.hashing import hash_values
from wsdb.store.database import Database

# A method's name and a dataset's number.
Key = tuple[str, int]


@dataclass(frozen=True)
class Run:
    run_id: int
    method: str
    dataset_id: int
    status: str
    result_key: str
    rows_done: int

    @property
    def is_due(self) -> bool:
        return self.status != "complete"

    @property
    def as_input(self) -> dict[str, str]:
        return {f"run:{self.run_id}": self.result_key}


def all_runs(db: Database) -> dict[Key, Run]:
    rows = db.rows("select run_id, method, dataset_id, status, result_key, rows_done from base_runs")
    return {(row["method"], row["dataset_id"]): Run(**row) for row in rows}


def result_key(inputs: Mapping[str, str]) -> str:
    """The identity of a result. Names of inputs are left out, as they differ between warehouses."""
    return hash_values(sorted(inputs.values()))


def lack_of(method: str, dataset: str) -> str:
    """The input of a run that was made without this method's scores, and is outdated when they come."""
    return json.dumps(["no run", method, dataset])


def start_or_resume(db: Database, wanted: Mapping[Key, Mapping[str, str]]) -> list[Run]:
    """A run for each method and dataset, given its inputs: an interrupted one on the same inputs, else a new one."""
    earlier = {key: run for key, run in all_runs(db).items() if key in wanted}
    resumed = {
        key: run
        for key, run in earlier.items()
        if run.status == "running" and run.result_key == result_key(wanted[key])
    }
    first_id = db.next_id("base_runs", "run_id")
    delete(db, [run.run_id for key, run in earlier.items() if key not in resumed])
    new = [
        Run(run_id, *key, "running", result_key(wanted[key]), rows_done=0)
        for run_id, key in enumerate((key for key in wanted if key not in resumed), first_id)
    ]
    record = {
        "rows_scored": 0,
        "wsdb_version": __version__,
        "started_at": datetime.now(UTC).replace(tzinfo=None),
    }
    db.insert("base_runs", [vars(run) | record for run in new])
    db.insert(
        "base_run_inputs",
        [
            {"run_id": run.run_id, "input": name, "content_hash": content}
            for run in new
            for name, content in wanted[run.method, run.dataset_id].items()
        ],
    )
    return [*resumed.values(), *new]


def save_whole(db: Database, finished: Mapping[Key, tuple[Mapping[str, str], pa.Table]]) -> list[Run]:
    """Store runs whose inputs and results are all at hand, within the caller's transaction."""
    if not finished:
        return []
    started = start_or_resume(db, {key: inputs for key, (inputs, _) in finished.items()})
    add_results(db, {run.run_id: finished[run.method, run.dataset_id][1] for run in started}, is_last=True)
    return started


def add_results(db: Database, results: Mapping[int, pa.Table], is_last: bool) -> None:
    """Append a chunk of results to each run."""
    tables = [table.append_column("run_id", pa.repeat(run_id, len(table))) for run_id, table in results.items()]
    db.append("base_results", pa.concat_tables(tables, promote_options="default"))
    chunks = [
        {"run_id": run_id, "done": len(table), "scored": len(table) - table["score"].null_count}
        for run_id, table in results.items()
    ]
    db.execute(
        """update base_runs set rows_done = rows_done + done, rows_scored = rows_scored + scored, status = $status
        from chunks where base_runs.run_id = chunks.run_id""",
        chunks=pa.Table.from_pylist(chunks),
        status="complete" if is_last else "running",
    )
    if is_last:
        retire_made_without(db)


def results(db: Database, run_ids: list[int]) -> dict[int, pa.Table]:
    """Each run's scores in pair order, as they are and under the survey's rule for unknown pairs."""
    rows = db.table(
        """select run_id, score, filled from stored_scores
        where run_id in (select unnest($runs)) order by run_id, pair_no""",
        runs=run_ids,
    )
    ids, starts, sizes = np.unique(rows["run_id"].to_numpy(), return_index=True, return_counts=True)
    return {int(run_id): rows.slice(start, size) for run_id, start, size in zip(ids, starts, sizes, strict=True)}


def summary(db: Database, methods: list[str], dataset_ids: list[int], computed: list[Run]) -> pa.Table:
    return db.table(
        """select method, count(*) as datasets,
            count(*) filter (list_contains($computed, run_id)) as computed,
            sum(rows_done)::bigint as pairs, sum(rows_scored)::bigint as scored, scored / pairs as coverage
        from base_runs
        where status = 'complete' and list_contains($methods, method) and list_contains($datasets, dataset_id)
        group by method order by list_position($methods, method)""",
        methods=methods,
        datasets=dataset_ids,
        computed=[run.run_id for run in computed],
    )


def retire_outdated(db: Database, current: Mapping[str, str]) -> None:
    """Make stale the runs that used another content of these inputs."""
    outdated = db.column(
        """select distinct run_id from base_run_inputs inputs join present using (input)
        where inputs.content_hash <> present.content_hash""",
        present=pa.table({"input": list(current), "content_hash": list(current.values())}),
    )
    _retire(db, outdated)


def retire_made_without(db: Database) -> None:
    """Make stale the runs that lacked scores which are now here."""
    if db.value("""select 1 from base_run_inputs where starts_with(input, '["no run"') limit 1"""):
        present = db.rows(
            "select method, name from base_runs join base_datasets using (dataset_id) where status = 'complete'"
        )
        retire_outdated(db, {lack_of(row["method"], row["name"]): "present" for row in present})


def using(db: Database, input_name: str) -> list[int]:
    return db.column("select run_id from base_run_inputs where input = $name", name=input_name)


def imported_methods(db: Database, dataset_id: int) -> list[str]:
    return db.column(
        """select method from base_runs join base_methods on name = method
        where kind = 'imported' and dataset_id = $id order by method""",
        id=dataset_id,
    )


def delete(db: Database, run_ids: list[int]) -> None:
    if run_ids:
        _retire(db, run_ids)
        for table in ("base_runs", "base_run_inputs"):
            db.execute(f"delete from {table} where run_id in (select unnest($runs))", runs=run_ids)


def _retire(db: Database, run_ids: list[int]) -> None:
    """Drop the runs' results, and those of the combinations made from them."""
    while run_ids:
        db.execute("delete from base_results where run_id in (select unnest($runs))", runs=run_ids)
        db.execute(
            """update base_runs set status = 'stale', rows_done = 0, rows_scored = 0
            where run_id in (select unnest($runs))""",
            runs=run_ids,
        )
        run_ids = db.column(
            """select distinct run_id from base_run_inputs join base_runs using (run_id)
            where status <> 'stale' and input in (select 'run:' || unnest($runs))""",
            runs=run_ids,
        )
