"""A text encoder: texts in, a float32 matrix out.

encoder = Encoder(find_encoder("hf:Xenova/all-MiniLM-L6-v2"))
encoder.encode(["owl", "a bird that hunts at night"])
"""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from wsdb.arrays import Bools
from wsdb.errors import WsdbError
from wsdb.readers import hub
from wsdb.readers.encoder_files import ENGINES, GRAPHS, EncoderSpec
from wsdb.readers.encoder_tokens import Tokeniser
from wsdb.vectors.pooling import Vectors, pool

# Enough to keep the matrix products efficient, and few enough that Ctrl-C need not wait for them.
BATCH_TOKENS = 1024
BATCH_TEXTS = 128
# The change in a vector, relative to its length, that float32 arithmetic can explain.
NOISE = 1e-4

_PROBES = ["a", "the", "of", "1"]
_Engine = Callable[[Sequence[str]], Vectors]


class Encoder:
    """A text's vector does not depend on the texts that it is encoded with."""

    def __init__(self, spec: EncoderSpec, layer: int | None = None) -> None:
        """With `layer`, which needs the engine torch, a vector is the mean of that layer's; 0 is the input's."""
        if not hub.has_extra(ENGINES[spec.engine]):
            raise hub.missing_extra(spec.location, ENGINES[spec.engine])
        self._spec, folder = spec, spec.folder()
        with self._plain_errors():
            has_tokeniser = "tokenizer.json" in spec.files
            self._tokeniser = Tokeniser(folder / "tokenizer.json", spec.recipe) if has_tokeniser else None
            if self._tokeniser and spec.engine == "onnx":
                self._engine = _onnx(folder, spec, self._tokeniser)
            else:
                self._engine = _torch(folder, spec, layer)
            alone = np.vstack([self._engine([probe]) for probe in _PROBES])
            self._is_batched = True
            # A dynamically quantised network scales its values by the whole batch.
            self._is_batched = np.linalg.norm(self.encode(_PROBES) - alone) <= NOISE * np.linalg.norm(alone)
        self.dimensions: int = alone.shape[1]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row for each text. What lies beyond the model's limit on tokens is cut off."""
        if not texts:
            return np.empty((0, self.dimensions), np.float32)
        with self._plain_errors():
            batches = list(self._batches(texts))
            vectors = np.vstack([self._engine([texts[place] for place in batch]) for batch in batches])
        return vectors[np.argsort(np.concatenate(batches))]

    def can_spell(self, texts: Sequence[str]) -> Bools:
        """False for a text with no token or an unknown one, whose vector many unrelated texts share."""
        with self._plain_errors():
            return self._tokeniser.can_spell(texts) if self._tokeniser else np.ones(len(texts), bool)

    def _batches(self, texts: Sequence[str]) -> Iterator[list[int]]:
        """The places of texts of one length, which need no padding."""
        lengths = map(len, self._tokeniser.ids(texts) if self._tokeniser else texts)
        by_length = defaultdict(list)
        for place, length in enumerate(lengths):
            by_length[length].append(place)
        for length, places in by_length.items():
            size = max(1, min(BATCH_TEXTS, BATCH_TOKENS // max(1, length))) if self._is_batched else 1
            yield from (places[start : start + size] for start in range(0, len(places), size))

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (WsdbError, MemoryError):
            raise
        # The engines' errors share no narrower base.
        except Exception as error:
            cause = " ".join(str(error).split())[:300]
            raise WsdbError(
                f"{self._spec.location} cannot be run as a text encoder by {self._spec.engine} ({cause}). "
                "Download or save it again, or choose another model."
            ) from error


def _onnx(folder: Path, spec: EncoderSpec, tokeniser: Tokeniser) -> _Engine:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Idle threads would otherwise spin on cores that other work could use.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    graph = next(folder / name for name in GRAPHS if name in spec.files)
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    inputs = [each.name for each in session.get_inputs()]
    outputs = [each.name for each in session.get_outputs() if each.name in ("last_hidden_state", "token_embeddings")]
    if not outputs:
        raise ValueError("it has no output named last_hidden_state or token_embeddings")

    def run(texts: Sequence[str]) -> Vectors:
        ids = np.array(tokeniser.ids(texts), np.int64)
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape, np.int64)[1],
        }
        (tokens,) = session.run(outputs[:1], {name: offered[name] for name in inputs if name in offered})
        vectors = pool(tokens.astype(np.float32, copy=False), spec.recipe.pooling)
        if spec.recipe.normalise:
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
        return vectors

    return run


def _torch(folder: Path, spec: EncoderSpec, layer: int | None) -> _Engine:
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar  # type: ignore[import-not-found, unused-ignore]

    disable_progress_bar()
    # The library falls back on pickles and local code where it finds them, so it sees only the chosen files.
    with tempfile.TemporaryDirectory() as chosen:
        for name in spec.files:
            Path(chosen, name).parent.mkdir(exist_ok=True)
            Path(chosen, name).symlink_to(folder / name)
        safe = {"use_safetensors": True, "dtype": "float32"}
        model = SentenceTransformer(chosen, trust_remote_code=False, local_files_only=True, model_kwargs=safe)
    if layer is not None:
        return _inner_layer(model, spec, layer)
    if not spec.recipe.is_declared:
        places = [place for place, module in enumerate(model) if type(module).__name__ == "Pooling"]
        if not places:
            raise ValueError("it has no pooling that --pooling could replace")
        width = model[0].auto_model.config.hidden_size
        model[places[0]] = type(model[places[0]])(width, pooling_mode=spec.recipe.pooling)
    return lambda texts: model.encode(list(texts), batch_size=len(texts), show_progress_bar=False).astype(np.float32)


def _inner_layer(model: Any, spec: EncoderSpec, layer: int) -> _Engine:
    network = model[0].auto_model.eval().requires_grad_(False)

    def run(texts: Sequence[str]) -> Vectors:
        given = model.tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt").to(network.device)
        layers = network(**given, output_hidden_states=True).hidden_states
        if layer >= len(layers):
            raise WsdbError(f"{spec.location} has no layer {layer}. Choose one from 0 to {len(layers) - 1}.")
        mask = given["attention_mask"][:, :, None]
        return ((layers[layer] * mask).sum(1) / mask.sum(1)).cpu().numpy()

    return run
