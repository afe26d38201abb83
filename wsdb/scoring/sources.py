"""The taxonomies and models that methods draw on."""

from collections.abc import Sequence

from wsdb.errors import WsdbError, unknown
from wsdb.measures import IC_MODELS, MEASURES, split_ic
from wsdb.scoring.batch import Scorer
from wsdb.scoring.by_vectors import model_scorer
from wsdb.store import counts, models, taxonomies
from wsdb.store.counts import CountSet
from wsdb.store.database import Database
from wsdb.store.datasets import Dataset
from wsdb.store.fingerprint import versions
from wsdb.store.methods import Method
from wsdb.store.taxonomies import StoredTaxonomy


class Sources:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.taxonomies, self.models, self.counts = taxonomies.stored(db), models.stored(db), counts.stored(db)
        self._versions = versions()

    def name(self, method: Method) -> str:
        """Methods with the same source are scored together."""
        return self.models[method.name].input_name if method.kind == "model" else self._taxonomy(method).source

    def inputs(self, method: Method, dataset: Dataset) -> dict[str, str]:
        """All that the method's scores on the dataset depend on, with the hash of each."""
        tags = dataset.tags_input if method.settings.get("pos") == "tagged" else {}
        return self.own_inputs(method) | dataset.words_input | tags

    def own_inputs(self, method: Method) -> dict[str, str]:
        """The same without the dataset. It refuses a method whose source is not there."""
        if method.kind == "model":
            return method.definition | {self.name(method): self.models[method.name].content_hash}
        taxonomy, settings = self._taxonomy(method), method.settings
        inputs = method.definition | taxonomy.graph_input
        formulas = [f"measure:{settings['measure']}", f"measure:{settings.get('of')}"]
        formulas += [f"ic:{split_ic(settings['ic'])[0]}"] if "ic" in settings else []
        inputs |= {name: self._versions[name] for name in formulas if name in self._versions}
        if counted := self._counts(method):
            inputs |= counted.as_input
        if MEASURES[settings["measure"]].needs_glosses:
            if not taxonomy.gloss_hash:
                raise WsdbError(
                    f"'{method.name}' needs glosses, and '{taxonomy.name}' has none. For WordNet 3.0, add them with "
                    "`wsdb ingest wordnet nltk:wordnet`, or give the path of its folder or zip."
                )
            inputs |= taxonomy.gloss_input
        return inputs

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        """A scorer for these methods of one source, ready for these words."""
        if methods[0].kind == "model":
            return model_scorer(self._db, self.models[methods[0].name], words)
        # Scoring vectors alone should not wait for numba and SciPy.
        from wsdb.scoring.by_taxonomy import TaxonomyScorer

        used = {counted for method in methods if (counted := self._counts(method))}
        lexicon = taxonomies.load(self._db, self._taxonomy(methods[0]))
        return TaxonomyScorer(lexicon, {counted.name: counts.load(self._db, counted) for counted in used})

    def _taxonomy(self, method: Method) -> StoredTaxonomy:
        return self.taxonomies.get(method.settings["taxonomy"]) or taxonomies.named(
            self._db, method.settings["taxonomy"]
        )

    def _counts(self, method: Method) -> CountSet | None:
        _, name = split_ic(method.settings.get("ic", "seco"))
        if not name:
            return None
        if name not in self.counts:
            way_out = "See `wsdb list ic`. Corpus counts are loaded as in `wsdb ingest ic nltk:brown`."
            if MEASURES[method.settings["measure"]].space == "nltk":
                raise WsdbError(
                    f"'{method.name}' needs the counts '{name}'. Load them with `wsdb ingest ic nltk:{name}`."
                )
            raise unknown("IC model", name, [*IC_MODELS, *self.counts], way_out)
        if self.counts[name].graph_hash != self._taxonomy(method).graph_hash:
            raise WsdbError(
                f"The counts '{name}' belong to another WordNet than '{method.settings['taxonomy']}'. "
                "Load counts for this one with `wsdb ingest ic --taxonomy`."
            )
        return self.counts[name]
