"""A stored taxonomy, with its glosses and corpus counts, as the source of methods."""

from collections.abc import Sequence

from wsdb.errors import WsdbError, unknown
from wsdb.measures import IC_MODELS, MEASURES, split_ic
from wsdb.scoring.batch import Scorer
from wsdb.store import counts, taxonomies
from wsdb.store.counts import CountSet
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.taxonomies import StoredTaxonomy


class TaxonomySource:
    def __init__(self, db: Database) -> None:
        self._db, self._taxonomies, self._counts = db, taxonomies.stored(db), counts.stored(db)

    def name(self, method: Method) -> str:
        return self.taxonomy(method).source

    def inputs(self, method: Method) -> dict[str, str]:
        taxonomy = self.taxonomy(method)
        inputs = taxonomy.graph_input
        if "ic" in method.settings:
            model, _ = split_ic(method.settings["ic"])
            inputs[f"ic:{model}"] = str(IC_MODELS[model].version)
        if counted := self._count_set(method):
            inputs |= counted.as_input
        if MEASURES[method.settings["measure"]].needs_glosses:
            if not taxonomy.gloss_hash:
                raise WsdbError(
                    f"'{method.name}' needs glosses, and '{taxonomy.name}' has none. For WordNet 3.0, add them with "
                    "`wsdb ingest wordnet nltk:wordnet`, or give the path of its folder or zip."
                )
            inputs |= taxonomy.gloss_input
        return inputs

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        # Scoring vectors alone should not wait for numba and SciPy.
        from wsdb.scoring.by_taxonomy import TaxonomyScorer

        used = {counted for method in methods if (counted := self._count_set(method))}
        lexicon = taxonomies.load(self._db, self.taxonomy(methods[0]))
        return TaxonomyScorer(lexicon, {counted.name: counts.load(self._db, counted) for counted in used})

    def taxonomy(self, method: Method) -> StoredTaxonomy:
        name = method.settings["taxonomy"]
        return self._taxonomies.get(name) or taxonomies.named(self._db, name)

    def _count_set(self, method: Method) -> CountSet | None:
        _, name = split_ic(method.settings.get("ic", "seco"))
        if not name:
            return None
        if name not in self._counts:
            if MEASURES[method.settings["measure"]].space == "nltk":
                raise WsdbError(f"'{method.name}' needs the counts '{name}'. Load them: `wsdb ingest ic nltk:{name}`.")
            way_out = "See `wsdb list ic`. Corpus counts are loaded as in `wsdb ingest ic nltk:brown`."
            raise unknown("IC model", name, [*IC_MODELS, *self._counts], way_out)
        if self._counts[name].graph_hash != self.taxonomy(method).graph_hash:
            raise WsdbError(
                f"The counts '{name}' belong to another WordNet than '{method.settings['taxonomy']}'. "
                "Load counts for this one with `wsdb ingest ic --taxonomy`."
            )
        return self._counts[name]
