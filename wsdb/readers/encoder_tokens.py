"""A model's tokenizer.json, with no padding and with the model's own limit on length."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wsdb.arrays import Bools
from wsdb.readers.encoder_recipe import Recipe, read_json


class Tokeniser:
    def __init__(self, path: Path, recipe: Recipe) -> None:
        from tokenizers import Tokenizer

        # Releases of the library set these in different ways, but all read them from the file.
        truncation = {"direction": "Right", "max_length": recipe.max_tokens, "strategy": "LongestFirst", "stride": 0}
        settings = read_json(path) | {"padding": None, "truncation": truncation}
        loaded: Any = Tokenizer.from_str(json.dumps(settings))
        self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        self._lower_case = recipe.lower_case
        unknown = settings["model"].get("unk_token")
        self._unknown_id = self._tokenizer.token_to_id(unknown) if unknown else settings["model"].get("unk_id")

    def ids(self, texts: Sequence[str], add_special_tokens: bool = True) -> list[list[int]]:
        prepared = [text.lower() for text in texts] if self._lower_case else list(texts)
        return [each.ids for each in self._tokenizer.encode_batch(prepared, add_special_tokens=add_special_tokens)]

    def can_spell(self, texts: Sequence[str]) -> Bools:
        return np.array([bool(ids) and self._unknown_id not in ids for ids in self.ids(texts, False)], bool)
