"""`wsdb train`: fetch the material, train with the warehouse closed, and store the model with its recipe."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from wsdb.errors import WsdbError, check_choice
from wsdb.ingest.models import check_model_name
from wsdb.ingest.outcome import Ingested
from wsdb.progress import progress_bar
from wsdb.readers.hub import missing_extra
from wsdb.store import models, recipes
from wsdb.store.opening import reading, updating
from wsdb.store.recipes import Recipe
from wsdb.training.declare import ALGORITHMS, Job, check_number
from wsdb.training.material import Wanted, fetch
from wsdb.training.storing import store_trained, under_forms

for _module in ("from_counts", "from_prediction", "from_vectors"):
    import_module(f"wsdb.training.{_module}")


def train(
    path: Path, algorithm_name: str, name: str, wanted: Wanted, given: Mapping[str, Any], seed: int, replace: bool
) -> Ingested:
    algorithm = ALGORITHMS[check_choice("algorithm", algorithm_name.replace("-", "_"), ALGORITHMS)]
    options, seed = algorithm.options(given), check_number("seed", seed)
    if algorithm.needs_gensim and not find_spec("gensim"):
        raise missing_extra(algorithm.name, "train")
    with reading(path) as db:
        check_model_name(db, name, None)
        material = fetch(db, algorithm, wanted)
        recipe = Recipe(algorithm.name, seed, options, material.inputs, algorithm.cite, material.stemmer)
        # A used name is settled now, and not after an hour of training.
        if name in models.stored(db) and not replace:
            if recipes.stored(db, name) != recipe:
                raise WsdbError(
                    f"The model '{name}' is already there, and was made in another way or from other content. "
                    "Give --replace to replace it, or another name to keep both."
                )
            return Ingested(name, "unchanged", "it was trained by this recipe; --replace trains it again")
    with progress_bar(f"Training {name}") as progress:
        trained = algorithm.train(material.given, Job(seed, progress), **options)
    if material.stemmer:
        trained = under_forms(trained, material.forms, material.stemmer)
    with updating(path) as db:
        recording = recipes.Recording(db, lambda: recipes.save(db, name, recipe, material.constraints))
        source = f"{algorithm.name} of {material.origin}"
        return store_trained(recording, name, source, trained, algorithm.method_class, replace)
