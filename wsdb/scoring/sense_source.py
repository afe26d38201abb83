"""An encoder, alone or with a taxonomy's glosses, as the source of measures."""

from collections.abc import Sequence

from wsdb.errors import WsdbError
from wsdb.scoring.batch import Scorer
from wsdb.scoring.taxonomy_source import TaxonomySource
from wsdb.store import models
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import Model


class SenseSource:
    def __init__(self, db: Database) -> None:
        self._db, self._models, self._taxonomies = db, models.stored(db), TaxonomySource(db)

    def name(self, method: Method) -> str:
        encoder = self._encoder(method).name
        return f"senses:{encoder} on {method.settings['taxonomy']}" if _has_senses(method) else f"prompts:{encoder}"

    def inputs(self, method: Method) -> dict[str, str]:
        encoder = self._encoder(method)
        if method.settings.get("layer", "last") != "last" and encoder.settings["engine"] != "torch":
            raise WsdbError(
                f"'{encoder.name}' is run by ONNX, which gives only the last layer. For '{method.name}', load a model "
                "with `wsdb ingest embeddings hf:OWNER/MODEL --engine torch`."
            )
        of_taxonomy = self._taxonomies.inputs(method) if _has_senses(method) else {}
        return {encoder.input_name: encoder.content_hash} | of_taxonomy

    def scorer(self, methods: Sequence[Method], words: Sequence[str]) -> Scorer:
        # Other methods should not wait for numba and SciPy.
        from wsdb.scoring.by_encoded_senses import SenseScorer
        from wsdb.scoring.by_prompts import PromptScorer

        encoder = self._encoder(methods[0])
        if not _has_senses(methods[0]):
            return PromptScorer(self._db, encoder, methods, words)
        return SenseScorer(self._db, self._taxonomies.taxonomy(methods[0]), encoder, words)

    def _encoder(self, method: Method) -> Model:
        name = method.settings["encoder"]
        encoders = {model.name: model for model in self._models.values() if model.format == "encoder"}
        if name in encoders:
            return encoders[name]
        fault = "holds word vectors" if name in self._models else "is not loaded"
        way_out = (
            f"Name one that is, as in {method.settings['measure']}:encoder={min(encoders)}."
            if encoders
            else "Load one, as in `wsdb ingest embeddings hf:Xenova/all-MiniLM-L6-v2`."
        )
        raise WsdbError(f"'{method.name}' needs an encoder, and '{name}' {fault}. {way_out}")


def _has_senses(method: Method) -> bool:
    return "taxonomy" in method.settings
