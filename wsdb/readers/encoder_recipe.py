"""What a model's settings say is done around its network, in the layout of sentence-transformers."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wsdb.errors import WsdbError
from wsdb.vectors.pooling import POOLINGS

DEFAULT_MAX_TOKENS = 512

_PLAIN_MODULES = ("Transformer", "Pooling", "Normalize")
# A module's type is imported by name, so any other could be the model's own code.
_LIBRARY_MODULE = re.compile(
    r"sentence_transformers(\.\w+)*\.(Transformer|Pooling|Normalize|Dense|LayerNorm|StaticEmbedding)"
)
_ACTIVATION = re.compile(r"torch\.nn\.modules\.(activation|linear)\.\w+")
# Older releases wrote a flag for each pooling, such as pooling_mode_cls_token.
_FLAG = "pooling_mode_{0}(_tokens?)?"


@dataclass(frozen=True)
class Recipe:
    pooling: str  # several are joined by '+'
    is_declared: bool  # whether the model chose that pooling
    normalise: bool
    lower_case: bool
    max_tokens: int
    # Why an engine cannot follow the recipe.
    beyond_onnx: str | None
    beyond_torch: str | None


def read_recipe(folder: Path, original: Path | None, pooling: str | None) -> Recipe:
    """`original` has the settings that an export lacks. `pooling` overrides the model's."""
    home = original or folder
    modules, config = _modules(home), read_json(folder / "config.json")
    transformer = read_json(home / "sentence_bert_config.json")
    own_pooling = _pooling(modules["Pooling"] / "config.json") if "Pooling" in modules else None

    beyond_onnx = next((f"it has a {name} module" for name in modules if name not in _PLAIN_MODULES), None)
    if read_json(home / "config_sentence_transformers.json").get("default_prompt_name"):
        beyond_onnx = "it puts a prompt before each text"
    limits = (
        transformer.get("max_seq_length"),
        read_json(home / "tokenizer_config.json").get("model_max_length"),
        config.get("max_position_embeddings", DEFAULT_MAX_TOKENS),
    )
    return Recipe(
        pooling=pooling or own_pooling or "mean",
        is_declared=bool(modules) and pooling in (None, own_pooling),
        normalise="Normalize" in modules,
        lower_case=bool(transformer.get("do_lower_case")),
        max_tokens=min((limit for limit in limits if isinstance(limit, int) and limit > 0), default=DEFAULT_MAX_TOKENS),
        beyond_onnx=beyond_onnx,
        beyond_torch="it needs code of its own, which wsdb never runs" if _has_own_code(home) else None,
    )


def read_json(path: Path, kind: type = dict) -> Any:
    """An absent file is an empty one."""
    if not path.is_file():
        return kind()
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise _damaged(path, str(error)) from error
    if not isinstance(content, kind):
        raise _damaged(path, "its JSON has the wrong shape")
    return content


def _listed_modules(folder: Path) -> list[tuple[str, Path]]:
    """Each module's type and folder."""
    path = folder / "modules.json"
    modules = read_json(path, list)
    for module in modules:
        if not isinstance(module, dict) or not all(isinstance(module.get(key), str) for key in ("type", "path")):
            raise _damaged(path, "a module lacks its type or path")
        if not re.fullmatch(r"(\d+_\w+)?", module["path"]):
            raise _damaged(path, f"{module['path'][:40]!r} is not a folder such as 1_Pooling")
    return [(module["type"], folder / module["path"]) for module in modules]


def _modules(folder: Path) -> dict[str, Path]:
    return {
        kind.rpartition(".")[2] if _LIBRARY_MODULE.fullmatch(kind) else repr(kind[:60]): place
        for kind, place in _listed_modules(folder)
    }


def _has_own_code(folder: Path) -> bool:
    modules = _listed_modules(folder)
    configs = [read_json(place / "config.json") for place in (folder, *(place for _, place in modules))]
    activations = [
        str(config["activation_function"])
        for config in configs
        if "in_features" in config and "activation_function" in config
    ]
    return (
        any("auto_map" in config for config in configs)
        or not all(_LIBRARY_MODULE.fullmatch(kind) for kind, _ in modules)
        or not all(map(_ACTIVATION.fullmatch, activations))
    )


def _pooling(path: Path) -> str:
    config = read_json(path)
    flags = [key for key, value in config.items() if value is True]
    flagged = [name for name in POOLINGS if any(re.fullmatch(_FLAG.format(name), flag) for flag in flags)]
    given = config.get("pooling_mode") or flagged
    names = [str(name) for name in (given if isinstance(given, list) else [given])]
    if not names or not set(names) <= POOLINGS.keys():
        raise _damaged(path, "it names no pooling that wsdb knows")
    return "+".join(names)


def _damaged(path: Path, problem: str) -> WsdbError:
    return WsdbError(f"{path} cannot be read: {problem}. Correct it, or download or save the model again.")
