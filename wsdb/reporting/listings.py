"""`wsdb list`: what a warehouse holds, and what wsdb offers."""

from collections.abc import Callable

import pyarrow as pa

from wsdb.errors import check_choice
from wsdb.measures import GROUPS, IC_MODELS, MEASURES
from wsdb.readers import catalogue
from wsdb.store.database import Database, Row
from wsdb.tables import captioned

STORED = {
    "datasets": """select dataset, pairs, rated, kind, family, lowest_rating, highest_rating, detectable_difference
        from datasets left join detectable_differences using (dataset) order by dataset_id""",
    "models": "select name, words, dimensions, method_class, source from embedding_models order by name",
    "methods": """select method, kind, method_class, count(*) filter (status = 'complete') as datasets,
            count(*) filter (status <> 'complete') as stale
        from methods left join runs using (method) group by all order by method""",
    "taxonomies": "select taxonomy, title, concepts, has_glosses from taxonomies order by taxonomy",
    "counts": "select name, source, totals from base_count_sets order by name",
    "corpora": "select corpus, documents, sentences, tokens, words, stemmer, source from corpora order by corpus",
    "recipes": "select model, algorithm, seed, options, inputs, inputs_are_current from trained_models order by model",
    "analogies": """select question_set, count(distinct section) as sections, count(*) as questions
        from analogy_questions group by question_set order by question_set""",
    "suites": "select * from suites order by suite",
    "findings": "select dataset, summary from audit_summary order by is_serious desc, dataset, summary",
    "views": """select view_name as name, comment as description
        from duckdb_views() where comment is not null and not internal
        union all
        select function_name || '(' || array_to_string(parameters, ', ') || ')', comment
        from duckdb_functions() where function_type like '%macro' and not internal order by name""",
}


def _measures() -> list[Row]:
    return [
        {
            "measure": name,
            "default_ic": None if each.fixed_ic else each.ic,
            "source": each.cite,
            "description": each.description,
        }
        for name, each in MEASURES.items()
    ]


ON_OFFER: dict[str, Callable[[], list[Row]]] = {
    "measures": _measures,
    "ic": lambda: [{"ic": name, "source": each.cite, "formula": each.description} for name, each in IC_MODELS.items()],
    "groups": lambda: [{"group": name, "members": ", ".join(members)} for name, members in GROUPS.items()],
    "benchmarks": lambda: [
        {"name": each.name, "kind": each.kind, "family": each.family, "source": each.cite}
        for each in catalogue.BENCHMARKS
    ],
    "sources": lambda: catalogue.SURVEY_MODELS,
}
OTHER_NAMES = {
    "embeddings": "models",
    "taxonomy": "taxonomies",
    "wordnet": "taxonomies",
    "catalogue": "benchmarks",
    "audit": "findings",
    "corpus": "corpora",
    "analogy": "analogies",
}


def kind_named(what: str) -> str:
    known, name = [*STORED, *ON_OFFER], OTHER_NAMES.get(what.lower(), what.lower())
    return check_choice("kind of list", f"{name}s" if f"{name}s" in known else name, known)


def stored(db: Database, kind: str) -> pa.Table:
    return captioned(db.table(STORED[kind]))


def on_offer(kind: str) -> pa.Table:
    return captioned(pa.Table.from_pylist(ON_OFFER[kind]()))


def kinds(db: Database | None) -> pa.Table:
    entries: dict[str, list[str]] = {kind: stored(db, kind).column(0).to_pylist() if db else [] for kind in STORED}
    entries |= {kind: on_offer(kind).column(0).to_pylist() for kind in ON_OFFER}
    rows = [
        {"kind": kind, "count": len(names), "names": ", ".join(names[:5]) + ", ..." * (len(names) > 5)}
        for kind, names in entries.items()
    ]
    return captioned(pa.Table.from_pylist(rows), note="`wsdb list KIND` shows one kind in full.")
