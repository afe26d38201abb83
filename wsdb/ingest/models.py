"""What loading any model comes to, and loading an encoder, which has no vectors until words are scored."""

from dataclasses import asdict
from dataclasses import replace as with_changes
from pathlib import Path

from wsdb.errors import check_choice, check_name
from wsdb.ingest.outcome import Ingested, status_of
from wsdb.readers.encoder_files import EncoderSpec
from wsdb.readers.hub import PREFIX
from wsdb.store import methods, model_contents, models
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.wording import count_of


def check_model_name(db: Database, name: str, method_class: str | None) -> str | None:
    """Refuse a name or a class before any long work. Gives the class in its own spelling."""
    methods.check_names_are_free(db, [check_name(name)], "model")
    return method_class and check_choice("class", method_class, methods.CLASSES)


def ingest_encoder(
    db: Database, spec: EncoderSpec, dimensions: int, name: str | None, method_class: str | None, replace: bool
) -> Ingested:
    own_name = Path(spec.location.removeprefix(PREFIX)).name
    name = own_name if name is None else name
    method_class = check_model_name(db, name, method_class)
    with db.transaction():
        model = Model(
            model_id=db.next_id("base_models", "model_id"),
            name=name,
            source=spec.location if spec.revision else own_name,
            method_class="text-based",
            words=0,
            dimensions=dimensions,
            content_hash=spec.content_hash,
            format="encoder",
            settings=asdict(spec),
            revision=spec.revision,
            pooling=spec.recipe.pooling,
        )
        return record_model(db, model, method_class, replace)


def record_model(db: Database, model: Model, method_class: str | None, replace: bool) -> Ingested:
    """Within the caller's transaction, make a model of the content that was added under its number."""
    earlier = models.stored(db).get(model.name)
    status = status_of("model", model.name, earlier.content_hash if earlier else None, model.content_hash, replace)
    if earlier and status == "unchanged":
        model_contents.delete(db, model.model_id)
        # The same encoder may have been found in another place.
        model = with_changes(earlier, settings=model.settings, revision=model.revision, cut_by=model.cut_by)
    elif earlier and earlier.is_sparse == model.is_sparse:
        method_class = method_class or earlier.method_class
    model = with_changes(model, method_class=method_class or model.method_class)
    if model != earlier:
        models.save(db, model)
    return Ingested(model.name, status, _summary(model))


def _summary(model: Model) -> str:
    if model.format == "encoder":
        revision = f", revision {model.revision[:10]}" if model.revision else ""
        return (
            f"an encoder of {model.dimensions} dimensions with {model.pooling} pooling, "
            f"run by {model.settings['engine']}{revision}"
        )
    shape = {
        "dense": "{:,} dimensions",
        "fasttext": "{:,} dimensions, with subwords",
        "ppv": "sparse vectors of up to {:,} items",
        "nasari": "their senses' sparse vectors of up to {:,} items",
    }[model.format].format(model.dimensions)
    return f"{count_of(model.words, 'word')}, {shape}" + (f" (cut by {model.cut_by})" if model.cut_by else "")
