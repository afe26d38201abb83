"""The taxonomies and models that methods draw on."""

from collections.abc import Sequence

from wsdb.errors import WsdbError, unknown
from wsdb.scoring.batch import Scorer
from wsdb.scoring.by_vectors import VectorScorer
from wsdb.scoring.names import DEFAULT_TAXONOMY
from wsdb.store import models, taxonomies
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.fingerprint import versions
from wsdb.store.methods import Method
from wsdb.store.taxonomies import StoredTaxonomy


class Sources:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.taxonomies, self.models = taxonomies.stored(db), models.stored(db)
        self._versions = versions()

    def name(self, method: Method) -> str:
        """Methods with the same source are scored together."""
        return self.models[method.name].input_name if method.kind == "model" else self.taxonomy(method).source

    def taxonomy(self, method: Method) -> StoredTaxonomy:
        name = method.settings["taxonomy"]
        if name in self.taxonomies:
            return self.taxonomies[name]
        if name == DEFAULT_TAXONOMY:
            raise WsdbError(f"'{method.name}' needs WordNet, which is not loaded. Run `wsdb ingest wordnet` first.")
        raise unknown("taxonomy", name, self.taxonomies, "`wsdb list taxonomies` shows what is loaded.")

    def inputs(self, method: Method, dataset: Dataset) -> dict[str, str]:
        """All that the method's scores on the dataset depend on, with the hash of each."""
        inputs = method.definition | dataset.words_input
        if method.kind == "model":
            return inputs | {self.name(method): self.models[method.name].content_hash}
        for setting in ("measure", "ic"):
            if (name := f"{setting}:{method.settings.get(setting)}") in self._versions:
                inputs[name] = self._versions[name]
        tags = dataset.tags_input if method.settings["pos"] == "tagged" else {}
        return inputs | tags | self.taxonomy(method).graph_input

    def scorer(self, method: Method, words: Sequence[str]) -> Scorer:
        """A scorer for this method and the others of its source, ready for these words."""
        if method.kind == "model":
            return VectorScorer(self._db, self.models[method.name], words)
        # Scoring vectors alone should not wait for numba and SciPy.
        from wsdb.scoring.by_taxonomy import TaxonomyScorer

        return TaxonomyScorer(self._db, self.taxonomy(method))
