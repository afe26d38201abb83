"""Works out from a model's files how to run it: which files, by which engine, with which pooling."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wsdb.errors import WsdbError, check_choice
from wsdb.hashing import hash_values
from wsdb.progress import log
from wsdb.readers import hub
from wsdb.readers.encoder_recipe import Recipe, read_json, read_recipe
from wsdb.vectors.pooling import POOLINGS

# Each engine and the extra that installs it, the faster first.
ENGINES = {"onnx": "hub", "torch": "torch"}
GRAPHS = ("onnx/model.onnx", "model.onnx")

_SETTINGS_FILE = re.compile(
    r"(\d+_\w+/)?(config|modules|sentence_bert_config|config_sentence_transformers|tokenizer_config)\.json"
)
# Neither code nor pickles are among these, so neither is downloaded or shown to an engine.
_TORCH_FILE = re.compile(
    r"(\d+_\w+/)?(model(-\d+-of-\d+)?\.safetensors(\.index\.json)?|(tokenizer|vocab|special_tokens_map|added_tokens)\.json"
    r"|(vocab|merges)\.txt|[\w.]+\.model)"
)
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class EncoderSpec:
    """All that is needed to load the same encoder again. Its fields can be stored as JSON."""

    location: str  # hf:OWNER/MODEL, or the absolute path of a folder
    revision: str | None  # the commit on the hub
    engine: str
    files: list[str]
    files_hash: str
    recipe: Recipe

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> "EncoderSpec":
        return replace(cls(**settings), recipe=Recipe(**settings["recipe"]))

    @property
    def content_hash(self) -> str:
        return hash_values(self.engine, self.files_hash, vars(self.recipe))

    def folder(self) -> Path:
        """Where the files are, as they were when the spec was made."""
        if self.revision:
            return hub.Snapshot(self.location.removeprefix(hub.PREFIX), self.revision).download(self.files)
        folder = Path(self.location)
        if not all((folder / name).is_file() for name in self.files) or _hash(folder, self.files) != self.files_hash:
            raise WsdbError(
                f"The model in {folder} has moved or changed since it was loaded, so it cannot encode new words. "
                "Load it again with `wsdb ingest embeddings FOLDER --name NAME --replace`."
            )
        return folder


def is_encoder(source: str) -> bool:
    return source.startswith(hub.PREFIX) or Path(source).is_dir()


def find_encoder(source: str, engine: str | None = None, pooling: str | None = None) -> EncoderSpec:
    """`source` is hf:OWNER/MODEL, perhaps with @REVISION, or a folder. The files that are needed are downloaded."""
    engine = engine and check_choice("engine", engine, ENGINES)
    pooling = pooling and check_choice("pooling", pooling, POOLINGS)
    snapshot, folder = None, Path(source).resolve()
    if source.startswith(hub.PREFIX):
        snapshot, names = hub.look_up(source.removeprefix(hub.PREFIX))
    else:
        names = hub.files_in(folder)
    weights = _weights(source, names)
    settings = list(filter(_SETTINGS_FILE.fullmatch, names))
    if snapshot:
        folder = snapshot.download(settings)

    is_bare_export = snapshot and not pooling and "modules.json" not in names and "torch" not in weights
    recipe = read_recipe(folder, _original(folder, snapshot, names) if is_bare_export and snapshot else None, pooling)
    if not recipe.is_declared and not pooling:
        log.warning(f"{source} does not say how to pool its tokens, so their mean is taken. --pooling sets another.")
    engine = _choose_engine(source, engine, weights, recipe)
    files = sorted(settings + weights[engine])
    if snapshot:
        location = hub.PREFIX + snapshot.repository
        return EncoderSpec(location, snapshot.revision, engine, files, _hash(snapshot.download(files), files), recipe)
    return EncoderSpec(str(folder), None, engine, files, _hash(folder, files), recipe)


def _weights(source: str, names: list[str]) -> dict[str, list[str]]:
    """The files of each engine that has weights here."""
    weights = {}
    graph = next((name for name in GRAPHS if name in names), None)
    if graph and "tokenizer.json" in names:
        # A large graph keeps its weights beside it, as model.onnx_data.
        weights["onnx"] = ["tokenizer.json", *(name for name in names if name.startswith(graph))]
    allowed = list(filter(_TORCH_FILE.fullmatch, names))
    safe = {Path(name).parent for name in allowed if name.endswith(".safetensors")}
    # Each module with weights has them in a folder of its own.
    pickled = {Path(name).parent for name in names if re.fullmatch(r"(\d+_\w+/)?pytorch_model\.bin", name)}
    if safe and pickled <= safe:
        weights["torch"] = allowed
    if not weights and any(re.search(r"pytorch_model.*\.bin$|\.(pth?|pkl|ckpt)$", name) for name in names):
        raise WsdbError(
            f"{source} has weights that come only as a pickle, which wsdb never loads because it can run code. "
            "If you trust it, save it as safetensors or export it to ONNX, and give that folder."
        )
    if not weights or not any(name in names for name in ("config.json", "modules.json")):
        raise WsdbError(
            f"{source} holds no encoder: wsdb needs config.json with model.safetensors, or with tokenizer.json and "
            "model.onnx or onnx/model.onnx. For word vectors, give the path of their file."
        )
    return weights


def _choose_engine(source: str, wanted: str | None, weights: dict[str, list[str]], recipe: Recipe) -> str:
    obstacles = {
        "onnx": recipe.beyond_onnx if "onnx" in weights else "it has no model.onnx with a tokenizer.json",
        "torch": recipe.beyond_torch if "torch" in weights else "it has no model.safetensors",
    }
    asked = [wanted] if wanted else list(ENGINES)
    able = [engine for engine in asked if not obstacles[engine]]
    if not able:
        reasons = "; ".join(f"by {engine}, as {obstacles[engine]}" for engine in asked)
        raise WsdbError(
            f"{source} cannot be run {reasons}. " + ("Leave out --engine." if wanted else "Choose another model.")
        )
    for engine in able:
        if hub.has_extra(ENGINES[engine]):
            return engine
    raise hub.missing_extra(source, ENGINES[able[0]])


def _original(folder: Path, export: hub.Snapshot, names: list[str]) -> Path | None:
    """An ONNX export often leaves its pooling behind with the model that it was made from."""
    card = (export.download(["README.md"]) / "README.md").read_text("utf-8", "replace") if "README.md" in names else ""
    declared = re.search(r"^base_model:[\s-]*['\"]?([\w./-]+)", card, re.MULTILINE)
    name = declared[1] if declared else str(read_json(folder / "config.json").get("_name_or_path"))
    if not _REPOSITORY.fullmatch(name) or name == export.repository:
        return None
    try:
        original, its_names = hub.look_up(name)
        return (
            original.download([*filter(_SETTINGS_FILE.fullmatch, its_names)]) if "modules.json" in its_names else None
        )
    except WsdbError as error:
        raise WsdbError(
            f"{export.repository} leaves its pooling to {name}, which cannot be read. Give --pooling. {error}"
        ) from error


def _hash(folder: Path, names: list[str]) -> str:
    digests = {}
    for name in names:
        with (folder / name).open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hash_values(digests)
