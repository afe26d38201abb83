"""The warehouse's tables as streams of Arrow rows, and such streams merged into another warehouse."""

from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.store import families, runs, taxonomies
from wsdb.store.database import Database
from wsdb.store.fingerprint import versions

# Gives a table of the pack, to be read once.
Tables = Callable[[str], pa.RecordBatchReader]


class Named(NamedTuple):
    """A table of things that go by name. Two of one name must have the same content."""

    what: str
    content: str
    # The column of a number that is local to each warehouse, and the prefix of the thing as a run's input.
    number: str | None = None
    input: str | None = None


NAMED = {
    "base_datasets": Named("dataset", "content_hash", "dataset_id"),
    "base_taxonomies": Named("taxonomy", "graph_hash", "taxonomy_id", "taxonomy"),
    "base_models": Named("model", "content_hash", "model_id", "model"),
    "base_corpora": Named("corpus", "content_hash", "corpus_id", "corpus"),
    "base_count_sets": Named("set of counts", "content_hash", input="counts"),
    "base_question_sets": Named("set of analogies", "content_hash"),
    "base_methods": Named("method", "settings"),
}
# Rows are added a unit at a time, where the warehouse has no such unit. A table's unit is its first column, or:
UNITS = {
    "base_ic": ("taxonomy_id", "ic_model"),
    "base_lookups": ("dataset_id", "source"),
    "base_answers": ("model", "model_hash", "question_set"),
    "base_learned_models": ("combination", "lessons_hash"),
    "base_learned_shares": ("combination", "lessons_hash"),
    "base_learned_folds": ("combination", "dataset_id", "result_key"),
    "base_encoded_texts": ("encoder", "text"),
}
# All that a pack of scores alone keeps. The rest holds vectors, texts and taxonomies, which may not be shareable.
SCORE_TABLES = (
    *("base_datasets", "base_pairs", "base_attributes", "base_suites", "base_methods", "base_members", "base_runs"),
    *("base_run_inputs", "base_results", "base_learned_models", "base_learned_shares", "base_learned_folds"),
)
WAY_OUT = "Import the pack into a new warehouse with --db, or remove yours first with `wsdb remove`."


def columns_by_table(db: Database) -> dict[str, list[str]]:
    rows = db.rows(
        """select table_name, list(column_name order by column_index) as names from duckdb_columns()
        where starts_with(table_name, 'base_') and table_name <> 'base_meta' group by all order by all"""
    )
    return {row["table_name"]: row["names"] for row in rows}


def merge(db: Database, pack: Tables) -> int:
    """Add what the warehouse lacks, within the caller's transaction. Gives the number of rows added."""
    for table in (*NAMED, "base_runs", "base_suites"):
        db.execute(f"create or replace temp table pack_{table} as from incoming", incoming=pack(table))
    for table, named in NAMED.items():
        _refuse_clashes(
            db,
            named.what,
            f"""select name from {table} ours join pack_{table} theirs using (name)
            where ours.{named.content} <> theirs.{named.content}""",
        )
    _refuse_clashes(
        db,
        "method",
        # A model's scores count as imported where they came without the model.
        """select name from base_methods ours join pack_base_methods theirs using (name) where ours.kind <> theirs.kind
        and ((ours.kind, theirs.kind) <> ('imported', 'model') or name in (select name from pack_base_models))""",
    )
    _take_glosses(db)
    for table, named in NAMED.items():
        if named.number:
            _renumber(db, named.number, table, f"pack_{table}", "name")
    _renumber_runs(db)
    _refuse_clashes(
        db,
        "suite",
        f"""select suite from (select suite, list(dataset_id order by dataset_id) as ours
            from base_suites group by suite)
        join (select suite, list(dataset_id order by dataset_id) as theirs
              from ({_renumbered("pack_base_suites", ["suite", "dataset_id"])}) group by suite) using (suite)
        where ours <> theirs""",
    )
    added = 0
    for table, columns in columns_by_table(db).items():
        unit = ", ".join(UNITS.get(table, columns[:1]))
        added += db.value(
            f"""insert into {table} by name select * from ({_renumbered("incoming", columns)})
            anti join (select distinct {unit} from {table}) using ({unit})""",
            incoming=pack(table),
        )
    _settle(db)
    return added


def _refuse_clashes(db: Database, what: str, query: str) -> None:
    if (name := db.value(query)) is not None:
        raise WsdbError(f"The pack and the warehouse both have the {what} '{name}', with other content. {WAY_OUT}")


def _take_glosses(db: Database) -> None:
    """A graph without glosses gives way to the same graph with them."""
    both = "from base_taxonomies ours join pack_base_taxonomies theirs using (name) where theirs.gloss_hash is not null"
    _refuse_clashes(db, "taxonomy", f"select name {both} and ours.gloss_hash <> theirs.gloss_hash")
    for name in db.column(f"select name {both} and ours.gloss_hash is null"):
        taxonomies.delete(db, taxonomies.named(db, name))


def _renumber(db: Database, number: str, ours: str, theirs: str, key: str) -> None:
    """Things that the warehouse has take its numbers; the others follow its last. So an empty one changes none."""
    db.execute(
        f"""create or replace temp table new_{number} as
        select theirs.{number} as old, coalesce(ours.{number}, theirs.{number} + $offset) as new
        from {theirs} theirs left join {ours} ours using ({key})""",
        offset=db.next_id(ours, number) - 1,
    )


def _renumber_runs(db: Database) -> None:
    theirs = f"({_renumbered('pack_base_runs', ['dataset_id'])})"
    both = f"from base_runs ours join {theirs} theirs using (method, dataset_id) where theirs.status = 'complete'"
    _refuse_clashes(
        db, "scores of", f"select method {both} and ours.status = 'complete' and ours.result_key <> theirs.result_key"
    )
    runs.delete(db, db.column(f"select ours.run_id {both} and ours.status <> 'complete'"))
    _renumber(db, "run_id", "base_runs", theirs, "method, dataset_id")
    # The pack's unfinished results must not end up under a run of the warehouse's.
    db.execute(
        """delete from new_run_id where new in (select run_id from base_runs)
        and old in (select run_id from pack_base_runs where status <> 'complete')"""
    )


def _renumbered(source: str, columns: list[str]) -> str:
    numbers = [column for column in columns if column in ("run_id", *(named.number for named in NAMED.values()))]
    changes = [f"new_{number}.new as {number}" for number in numbers]
    joins = [f"join new_{number} on new_{number}.old = {source}.{number}" for number in numbers]
    if "run_id" in columns and "input" in columns:
        changes.append("coalesce(renamed.new, input) as input")
        joins.append(
            """left join (select prefix || old as old, prefix || new as new
                from new_dataset_id, unnest(['words:', 'tags:', 'kind:']) prefixes(prefix)
                union all select 'run:' || old, 'run:' || new from new_run_id) renamed on renamed.old = input"""
        )
    replacing = f"replace ({', '.join(changes)})" if changes else ""
    return f"select {source}.* {replacing} from {source} {' '.join(joins)}"


def _settle(db: Database) -> None:
    present = " union all ".join(
        f"select '{named.input}:' || name as input, name, {named.content} as content from {table}"
        for table, named in NAMED.items()
        if named.input
    )
    _refuse_clashes(
        db,
        "input",
        f"""select name from base_runs join base_run_inputs using (run_id) join ({present}) using (input)
        where status = 'complete' and content_hash <> content""",
    )
    db.execute(
        """update base_methods set kind = 'imported'
        where kind = 'model' and name not in (select name from base_models)"""
    )
    families.assign(db)
    runs.retire_outdated(db, versions())
    runs.retire_made_without(db)
