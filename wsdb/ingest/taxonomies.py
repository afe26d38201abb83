"""Loading WordNet, with its ancestors, depths and IC values."""

from dataclasses import replace as with_changes

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import WsdbError, check_name
from wsdb.hashing import hash_columns
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.measures import IC_MODELS, MEASURES
from wsdb.progress import log
from wsdb.readers.lexicon import Lexicon
from wsdb.store import taxonomies
from wsdb.store.database import Database
from wsdb.store.taxonomies import StoredTaxonomy
from wsdb.taxonomy.graph import MAX_ANCESTORS, MAX_DEPTH, CycleError, Taxonomy, TooDeepError, part_of_speech_taxonomy

# Other IC models are stored when a method first uses them.
SURVEY_IC_MODELS = sorted({measure.ic for measure in MEASURES.values() if measure.survey and measure.ic})


def ingest_lexicon(db: Database, lexicon: Lexicon, name: str, replace: bool) -> Ingested:
    if "," in check_name(name) or name != name.strip():
        raise WsdbError(f"'{name}' cannot name a taxonomy, as a comma ends a setting. Give another --name.")
    lexicon = _mend_princeton_cycle(lexicon)
    structure = (lexicon.synsets.drop_columns("gloss"), lexicon.senses, lexicon.pointers, lexicon.exceptions)
    graph_hash = hash_columns(
        pa.array([lexicon.language]), *(column for table in structure for column in table.columns)
    )
    glosses = lexicon.synsets["gloss"]
    gloss_hash = hash_columns(glosses) if glosses.null_count < len(glosses) else None

    earlier = taxonomies.stored(db).get(name)
    status = status_of("taxonomy", name, earlier.graph_hash if earlier else None, graph_hash, replace)
    if earlier and status == "unchanged" and gloss_hash:
        # Glosses for a graph that had none overwrite nothing, so they need no --replace.
        status = status_of("taxonomy", name, earlier.gloss_hash or "", gloss_hash, replace or not earlier.gloss_hash)
    if status != "unchanged":
        number = earlier.taxonomy_id if earlier else db.next_id("base_taxonomies", "taxonomy_id")
        _save(db, StoredTaxonomy(number, name, lexicon.title, lexicon.language, graph_hash, gloss_hash), lexicon)
    counts = f"{len(lexicon.synsets):,} synsets, {len(lexicon.senses):,} senses, {len(lexicon.pointers):,} pointers"
    has_glosses = taxonomies.stored(db)[name].gloss_hash
    return Ingested(name, status, f"{lexicon.title}, {counts}{'' if has_glosses else ', no glosses'}")


def _save(db: Database, record: StoredTaxonomy, lexicon: Lexicon) -> None:
    size = len(lexicon.synsets)
    min_depth, max_depth = np.full(size, -1), np.full(size, -1)
    closures = []
    hierarchies = _hierarchies(lexicon)
    for first, taxonomy in hierarchies.items():
        real = taxonomy.real_size
        min_depth[first : first + real] = taxonomy.min_depth[:real]
        max_depth[first : first + real] = taxonomy.max_depth[:real]
        closure = taxonomy.ancestors[:real, :real].tocoo()
        columns = {
            "concept_no": closure.row + first,
            "ancestor_no": closure.col + first,
            "distance": closure.data - 1,
        }
        closures.append(pa.table(columns))
    synsets = (
        lexicon.synsets.append_column("concept_no", pa.array(np.arange(size)))
        .append_column("min_depth", pa.array(min_depth, mask=min_depth < 0))
        .append_column("max_depth", pa.array(max_depth, mask=max_depth < 0))
    )
    ancestors = pa.concat_tables(closures, promote_options="permissive")
    with db.transaction():
        taxonomies.save(db, record, with_changes(lexicon, synsets=synsets), ancestors)
        for model in SURVEY_IC_MODELS:
            for first, taxonomy in hierarchies.items():
                taxonomies.save_ic(db, record, model, first, IC_MODELS[model](taxonomy).values[: taxonomy.real_size])


def _hierarchies(lexicon: Lexicon) -> dict[int, Taxonomy]:
    """The noun and the verb taxonomy, each under the number of its first concept."""
    hierarchies = {}
    for pos, concepts in lexicon.concept_ranges.items():
        try:
            # Adjectives and adverbs are only checked, as NLTK's measures walk them too.
            taxonomy = part_of_speech_taxonomy(pos, len(concepts), *lexicon.hypernym_edges(concepts))
        except CycleError as cycle:
            concept = lexicon.synsets.slice(concepts[cycle.concept], 1).to_pylist()[0]
            named = concept["name"] + f" ({concept['id']})" * (concept["id"] != concept["name"])
            raise WsdbError(
                f"{lexicon.title} has a cycle: {named} is its own ancestor. Remove one of the edges on that cycle."
            ) from cycle
        except TooDeepError as error:
            raise WsdbError(
                f"{lexicon.title} is past the limits of {MAX_DEPTH} levels and {MAX_ANCESTORS:,} ancestors in all. "
                "Check that the edges run from child to parent."
            ) from error
        if pos in ("n", "v"):
            hierarchies[concepts.start] = taxonomy
    if not hierarchies:
        raise WsdbError(f"{lexicon.title} has no concepts that could form a taxonomy. Check that it is the right file.")
    return hierarchies


def _mend_princeton_cycle(lexicon: Lexicon) -> Lexicon:
    """Princeton's WordNet 3.0 makes two verbs each other's hypernym. Move one edge, as NLTK's copy does."""
    names = pa.array(["inhibit.v.04", "restrain.v.01", "suppress.v.04"])
    inhibit, restrain, suppress = numbers = pc.index_in(names, lexicon.synsets["name"]).to_pylist()
    if None in numbers:
        return lexicon
    pointers = lexicon.pointers
    source, target = pointers["source_no"].to_numpy(), pointers["target_no"].to_numpy()
    is_hypernym = pc.equal(pointers["relation"], "hypernym").to_numpy()
    upward, back = (is_hypernym & (source == a) & (target == b) for a, b in [(inhibit, restrain), (restrain, inhibit)])
    if not (upward.any() and back.any()):
        return lexicon
    log.warning(f"Mended WordNet 3.0's known cycle: {names[0]} is now under {names[2]}, not {names[1]}.")
    place = pointers.column_names.index("target_no")
    return with_changes(lexicon, pointers=pointers.set_column(place, "target_no", [np.where(upward, suppress, target)]))
