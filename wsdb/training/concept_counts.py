"""A corpus's IC model: how often it names each concept of WordNet, or one below it (Resnik 1995)."""

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.ingest.counts import save_counts
from wsdb.progress import log
from wsdb.readers.counts import Counts
from wsdb.readers.lexicon import Lexicon
from wsdb.scoring.names import DEFAULT_TAXONOMY
from wsdb.store import corpora, counts, taxonomies
from wsdb.store.corpora import Corpus
from wsdb.store.database import Database


def update_concept_counts(db: Database, corpus: Corpus, is_new_content: bool) -> str:
    """Within the caller's transaction. Gives how to use the counts, or nothing if there are none."""
    name, wordnet = corpus.name.lower(), taxonomies.stored(db).get(DEFAULT_TAXONOMY)
    earlier = counts.stored(db).get(name)
    if earlier and earlier.source != corpus.input_name:
        log.warning(f"The counts '{name}' came from {earlier.source} and stay. For an IC model, give another --name.")
        return ""
    if not wordnet:
        if is_new_content:
            corpora.remove_concept_counts(db, corpus)
        log.info("For an IC model from this corpus, run `wsdb ingest wordnet` and then this command again.")
        return ""
    if is_new_content or not earlier or earlier.graph_hash != wordnet.graph_hash:
        found = _count(taxonomies.load(db, wordnet), corpora.forms(db, corpus))
        try:
            save_counts(db, name, corpus.input_name, wordnet, found, replace=True)
        except WsdbError as refusal:
            log.warning(f"The corpus gives no IC model: {refusal}")
            return ""
    return f"; its IC model is used as in resnik:ic={name}"


def _count(lexicon: Lexicon, forms: pa.Table) -> Counts:
    """A form's count is shared equally among its senses. Every concept starts at 1, so none has infinite IC."""
    # A corpus that is loaded without WordNet should not wait for numba and SciPy.
    from wsdb.scoring.look_up import WordFinder
    from wsdb.taxonomy.graph import part_of_speech_taxonomy

    finder, own = WordFinder(lexicon), np.ones(len(lexicon.synsets))
    for form, count in zip(forms["form"].to_pylist(), forms["count"].to_pylist(), strict=True):
        matches = finder.best_matches(form, finder.parts)
        senses = [concept for match in matches if match.is_word for concept, _ in match.senses]
        for concept in senses:
            own[concept] += count / len(senses)
    found = Counts(np.zeros(len(own)), {})
    for pos in finder.parts_with_taxonomy:
        concepts = lexicon.concept_ranges[pos]
        size, rows = len(concepts), slice(concepts.start, concepts.stop)
        ancestors = part_of_speech_taxonomy(pos, size, *lexicon.hypernym_edges(concepts)).ancestors[:size, :size]
        found.values[rows] = ancestors.astype(bool).T @ own[rows]
        # Summed in another order, a root's count could come out above the total.
        found.totals[pos] = max(float(np.cumsum(own[rows])[-1]), float(found.values[rows].max()))
    return found
