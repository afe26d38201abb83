"""Loading corpus counts, for IC models such as `resnik:ic=brown`."""

import json
import re
from collections.abc import Mapping

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.hashing import hash_columns, hash_values
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.measures import IC_MODELS
from wsdb.progress import log
from wsdb.readers.counts import Counts, fit_counts
from wsdb.store import counts as stored_counts
from wsdb.store import taxonomies
from wsdb.store.counts import CountSet
from wsdb.store.database import Database
from wsdb.store.taxonomies import StoredTaxonomy

PARTS = {"n": "nouns", "v": "verbs"}


def ingest_counts(
    db: Database, files: Mapping[str, pa.Table], name: str | None, taxonomy_name: str, replace: bool
) -> list[Ingested]:
    if name and len(files) > 1:
        raise WsdbError(f"--name applies to one file, and there are {len(files)}. Give one of them.")
    taxonomy = taxonomies.named(db, taxonomy_name)
    synsets, outcomes = taxonomies.load(db, taxonomy).synsets, []
    with db.transaction():
        for file, rows in files.items():
            counts, faults = fit_counts(rows, synsets)
            problems = "; ".join(f"for {PARTS[pos]}, {fault}" for pos, fault in faults.items())
            if "n" in faults or not counts.totals:
                raise WsdbError(
                    f"{file} does not fit {taxonomy.title}: {problems}. It was counted on another WordNet, or is cut "
                    "short. Load the WordNet that it belongs to, and name that with --taxonomy."
                )
            if faults:
                log.warning(f"{file} fits only the nouns of this {taxonomy.title}: {problems}. Verbs get no score.")
            own_name = name or re.sub(r"^ic-|\.(dat|txt)\b.*", "", file.lower())
            outcomes.append(save_counts(db, own_name, file, taxonomy, counts, replace))
    return outcomes


def save_counts(
    db: Database, name: str, source: str, taxonomy: StoredTaxonomy, counts: Counts, replace: bool
) -> Ingested:
    """Within the caller's transaction."""
    name = name.lower()
    if name in IC_MODELS or not re.fullmatch(r"[\w.+-]{1,200}", name):
        raise WsdbError(f"'{name}' cannot name counts. Give --name with letters, digits, . - or _, and no IC model's.")
    content_hash = hash_values(hash_columns(pa.array(counts.values)), counts.totals, taxonomy.graph_hash)
    earlier = stored_counts.stored(db).get(name)
    status = status_of("set of counts", name, earlier.content_hash if earlier else None, content_hash, replace)
    if status != "unchanged":
        record = CountSet(name, source, taxonomy.graph_hash, content_hash, json.dumps(counts.totals))
        stored_counts.save(db, record, counts)
    totals = " and ".join(f"{total:,.0f} {PARTS[pos]}" for pos, total in counts.totals.items())
    return Ingested(name, status, f"{totals} counted; use them as in resnik:ic={name}")
