"""The input embeddings of a translation model, as vectors of the words that are one token (Hill et al. 2015)."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from wsdb.errors import WsdbError
from wsdb.readers import hub
from wsdb.readers.encoder_recipe import read_json
from wsdb.readers.model_parts import VectorBatch
from wsdb.vectors.pooling import Vectors

# As T5, Marian, BART and M2M100 name the encoder's table, or the one that it shares with the decoder.
TABLES = [re.compile(rf"(model\.)?{name}\.weight") for name in (r"encoder\.embed_tokens", "shared")]
WEIGHTS, WEIGHTS_INDEX = "model.safetensors", "model.safetensors.index.json"
VOCABULARIES = ("tokenizer.json", "vocab.json")
NUMBER_TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2"}
MAX_HEADER_BYTES = 100_000_000
# SentencePiece and byte-level BPE mark the tokens that start a word.
WORD_START, BYTE_LEVEL_START = "▁", "Ġ"


def read_embedding_table(source: str) -> VectorBatch:
    """`source` is hf:OWNER/MODEL or a model's folder."""
    snapshot = None
    if source.startswith(hub.PREFIX):
        snapshot, names = hub.look_up(source.removeprefix(hub.PREFIX))
    else:
        names = hub.files_in(Path(source))

    def fetch(name: str) -> Path:
        return (snapshot.download([name]) if snapshot else Path(source)) / name

    vocabulary = next((name for name in VOCABULARIES if name in names), None)
    if not vocabulary or not {WEIGHTS, WEIGHTS_INDEX} & set(names):
        raise WsdbError(
            f"{source} is no model with {WEIGHTS} and {' or '.join(VOCABULARIES)}. Give hf:OWNER/MODEL or a model's "
            "folder. wsdb never loads a pickle such as pytorch_model.bin; if you trust one, save it as safetensors."
        )
    try:
        weights = WEIGHTS
        if WEIGHTS not in names:
            shards = read_json(fetch(WEIGHTS_INDEX))["weight_map"]
            weights = names[names.index(shards[_table_name(source, shards)])]
        table, rows = _table(source, fetch(weights)), _word_rows(read_json(fetch(vocabulary)))
        return VectorBatch.of_usable(list(rows), table[list(rows.values())])
    except (ValueError, LookupError, TypeError) as error:
        raise WsdbError(f"{source} has damaged weights or vocabulary ({error}). Download or save it again.") from error


def _table_name(source: str, tensors: dict[str, Any]) -> str:
    for pattern in TABLES:
        for name in filter(pattern.fullmatch, tensors):
            return name
    raise WsdbError(
        f"{source} has no embedding table of an encoder-decoder model. Give one such as hf:google-t5/t5-small; "
        "for a sentence encoder, use `wsdb ingest embeddings`."
    )


def _table(source: str, path: Path) -> Vectors:
    """A safetensors file is the length of a JSON header, that header, and the tensors' bytes."""
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(min(length, MAX_HEADER_BYTES)))
    tensor = header[_table_name(source, header)]
    rows, width = tensor["shape"]
    values = np.memmap(path, NUMBER_TYPES[tensor["dtype"]], "r", 8 + length + tensor["data_offsets"][0], (rows, width))
    # A bfloat16 is the upper half of a float32.
    return (values.astype(np.uint32) << 16).view(np.float32) if tensor["dtype"] == "BF16" else values


def _word_rows(settings: dict[str, Any]) -> dict[str, int]:
    vocabulary = settings["model"]["vocab"] if isinstance(settings.get("model"), dict) else settings
    if isinstance(vocabulary, list):
        vocabulary = {token: row for row, (token, _) in enumerate(vocabulary)}
    words = {}
    for token, row in sorted(vocabulary.items(), key=lambda item: item[1]):
        # Beyond ASCII, a byte-level token's characters stand for bytes and not for themselves.
        if token[1:] and (token[0] == WORD_START or (token[0] == BYTE_LEVEL_START and token[1:].isascii())):
            words[token[1:]] = row
    return words
