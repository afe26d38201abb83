"""The two ready-made learned methods: their members, and getting what those need."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wsdb.ingest.embeddings import store_vectors
from wsdb.progress import log
from wsdb.readers import catalogue, hub, recipe_sources
from wsdb.readers.downloads import download
from wsdb.readers.model_parts import VectorBatch
from wsdb.scoring.names import DEFAULT_TAXONOMY
from wsdb.store import datasets, models, taxonomies
from wsdb.store.opening import writing
from wsdb.vectors.units import unit
from wsdb.warehouse import Warehouse

MINILM = "hf:Xenova/all-MiniLM-L6-v2"
T5, MPNET = "sentence-t5-base", "paraphrase-mpnet-base-v2"
SPACY, SPACY_SOURCE = "spacy", "en_core_web_lg 3.8.0, centred"
SPACY_WORDNET, SPACY_PPDB = "spacy_wordnet", "spacy_ppdb"
EPOCHS = 3
SLOWEST = f"encoded_sense:senses=best,encoder={T5}"

RELATIONS = ("synonym", "antonym", "hypernym", "sister", "meronym", "derivation", "similar_to", "entailment")
ENCODED_SENSES = (
    *(f"encoded_sense:senses={rule}" for rule in ("best", "weighted", "best_match")),
    *(f"encoded_senses:senses={rule}" for rule in ("weighted", "mean")),
)
LIGHT_MEMBERS = (
    "encoded_word",
    *ENCODED_SENSES,
    *(f"{name}:senses={rule}" for name in (*RELATIONS, "lin") for rule in ("best", "weighted")),
    "rada",
)


@dataclass(frozen=True)
class LearnedRecipe:
    extras: Sequence[str]
    encoders: Sequence[str]
    members: Sequence[str]


RECIPES = {
    "light": LearnedRecipe(["hub"], [MINILM], LIGHT_MEMBERS),
    "best": LearnedRecipe(
        ["hub", "torch"],
        [MINILM, *(f"hf:sentence-transformers/{name}" for name in (T5, MPNET))],
        [
            *LIGHT_MEMBERS,
            *(f"{member},encoder={T5}" for member in ENCODED_SENSES),
            *(f"encoded_word:encoder={name}" for name in (T5, MPNET)),
            *(SPACY, SPACY_WORDNET, SPACY_PPDB),
        ],
    ),
}


def gather(path: Path, name: str, replace: bool) -> None:
    """Load and train what the recipe's members need. Each step is kept, so a second try goes on from there."""
    recipe, warehouse = RECIPES[name], Warehouse(path)
    for extra in recipe.extras:
        if not hub.has_extra(extra):
            raise hub.missing_extra(f"The recipe '{name}'", extra)
    with writing(path) as db:
        wordnet, loaded = taxonomies.stored(db).get(DEFAULT_TAXONOMY), datasets.stored(db)
    if not wordnet or not wordnet.gloss_hash:
        log.info(str(warehouse.ingest_wordnet("nltk:wordnet", replace=replace)))
    for encoder in recipe.encoders:
        log.info(str(warehouse.ingest_embeddings(encoder, replace=replace)))
    if SPACY in recipe.members:
        _specialised_vectors(path, replace)
    if not any(dataset.rated for dataset in loaded.values()):
        warehouse.ingest_dataset([each for each in catalogue.BUILT_IN if each not in loaded])
        log.warning(
            "No dataset here had ratings, so the built-in ones were loaded. They teach little about similarity: "
            "for that, run `wsdb ingest dataset SimLex999 SimVerb3500 RG65` and then `wsdb score`."
        )
    if SLOWEST in recipe.members:
        # What is encoded is kept when a command ends, so a stop loses only one dataset's share of the longest step.
        for dataset in warehouse.list("datasets")["dataset"].to_pylist():
            warehouse.score(SLOWEST, datasets=dataset)


def _specialised_vectors(path: Path, replace: bool) -> None:
    pairs, package = recipe_sources.ppdb_synonyms(), download(recipe_sources.SPACY)
    # A trained model records the file that it learned from, so that stays in the cache.
    ppdb = package.with_name("ppdb-synonyms.tsv")
    ppdb.write_text("".join(f"{first}\t{second}\n" for first, second in pairs), "utf-8")
    with writing(path) as db:
        earlier = models.stored(db).get(SPACY)
        lemmas = taxonomies.load(db, taxonomies.named(db, DEFAULT_TAXONOMY)).senses["lemma"].to_pylist()
    if not earlier or earlier.source != SPACY_SOURCE:
        # The encoders know every word, so these need only the words that have synonyms to learn from.
        wanted = {*lemmas, *(word for pair in pairs for word in pair)}
        words, vectors = recipe_sources.spacy_vectors(package, sorted(wanted))
        batch = VectorBatch.of_usable(words, unit(vectors) - unit(vectors).mean(axis=0, dtype=float))
        with writing(path) as db:
            log.info(str(store_vectors(db, SPACY, SPACY_SOURCE, [batch], replace=replace)))
    for name, synonyms in ((SPACY_WORDNET, []), (SPACY_PPDB, [ppdb])):
        trained = Warehouse(path).train(
            "attract_repel",
            name=name,
            from_models=SPACY,
            taxonomy=DEFAULT_TAXONOMY,
            synonyms=synonyms,
            epochs=EPOCHS,
            replace=replace,
        )
        log.info(str(trained))
