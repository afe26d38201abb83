"""`wsdb check`: what keys and constraints would guarantee, asked of the data instead."""

import duckdb

from wsdb.store.database import Database, Row

# Each query counts the rows that break its rule.
RULES = {
    "every name and number is used once": """select count(*) from (
        select 'dataset', name from base_datasets union all select 'number', dataset_id::text from base_datasets
        union all select 'model', name from base_models union all select 'method', name from base_methods
        union all select 'taxonomy', name from base_taxonomies union all select 'run', run_id::varchar from base_runs
        union all select dataset_id::varchar, method from base_runs) things(kind, name)
        group by kind, name having count(*) > 1 union all select 0 order by all desc""",
    "every run has its method and dataset": """select count(*) from base_runs
        where method not in (select name from base_methods)
            or dataset_id not in (select dataset_id from base_datasets)""",
    "every run has one result for each row done": """select count(*) from base_runs full join (
            select run_id, count(*) as results, max(pair_no) as last, sum(pair_no) as total, count(score) as scored
            from base_results group by run_id) using (run_id)
        where (coalesce(results, 0), coalesce(last, 0), coalesce(2 * total, 0), coalesce(scored, 0))
            is distinct from (rows_done, rows_done, rows_done::bigint * (rows_done + 1), rows_scored)""",
    "every complete run covers its dataset": """select count(*) from base_runs join base_datasets using (dataset_id)
        where status = 'complete' and rows_done <> pairs""",
    "every result is a finite score or a reason": """select count(*) from base_results
        where not isfinite(score) or (score is null) = (reason is null)""",
    "no complete run used an input that has changed": """select count(*)
        from base_runs join base_run_inputs used using (run_id) join (
            select 'words:' || dataset_id, words_hash from base_datasets
            union all select 'taxonomy:' || name, graph_hash from base_taxonomies
            union all select 'model:' || name, content_hash from base_models) present(input, content_hash) using (input)
        where status = 'complete' and used.content_hash <> present.content_hash""",
    "every dataset has all its rows": """select count(*) from base_datasets full join (
            select dataset_id, count(*) as found from base_pairs group by dataset_id) using (dataset_id)
        where pairs is distinct from found""",
    "every model has all its vectors": """select count(*) from base_models full join (
            select model_id, count(*) as found, list(distinct octet_length(vector)) as sizes
            from base_vectors group by model_id) using (model_id)
        where name is null or (format = 'dense' and (found, sizes) is distinct from (words, [4 * dimensions]))""",
    "every taxonomy has its concepts": """select count(*) from base_taxonomies full join (
            select taxonomy_id, count(*) as found, max(concept_no) as last from base_synsets group by taxonomy_id)
            using (taxonomy_id)
        where name is null or found is distinct from last + 1 or found is null""",
    "every member belongs to a combination": """select count(*) from base_members
        where combination not in (select name from base_methods)""",
}


def check(db: Database) -> list[Row]:
    """A row for each rule, with what breaks it or None."""
    tables = db.column("select table_name from duckdb_tables() where starts_with(table_name, 'base_') order by all")
    # DuckDB tests a block's checksum when it reads it.
    faults = {
        "every stored value can be read": _first_fault(
            db, [f"select 0, max(hash(columns(*))) from {t}" for t in tables]
        )
    }
    faults |= {rule: _first_fault(db, [query]) for rule, query in RULES.items()}
    return [{"check": rule, "fault": fault} for rule, fault in faults.items()]


def _first_fault(db: Database, queries: list[str]) -> str | None:
    try:
        broken = sum(db.value(query) for query in queries)
    except duckdb.Error as error:
        return str(error).splitlines()[0]
    return f"{broken:,} do not" if broken else None
