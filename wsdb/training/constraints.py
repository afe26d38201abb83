"""Synonyms and antonyms, from a wordnet or from files, and which of them a vocabulary can use."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from wsdb.arrays import Ints
from wsdb.hashing import hash_values
from wsdb.readers.constraints import read_constraints
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.lexicon_pairs import Pairs, antonym_pairs, synonym_pairs
from wsdb.vectors.specialising import distinct_pairs

# A vocabulary with fewer capitalised words than this share was lower-cased, stray tokens such as <UNK> aside.
CASED_SHARE = 0.01


@dataclass
class Constraints:
    pairs: dict[str, Pairs] = field(default_factory=lambda: {"synonym": [], "antonym": []})

    def add_lexicon(self, lexicon: Lexicon) -> None:
        self.pairs["synonym"] += synonym_pairs(lexicon)
        self.pairs["antonym"] += antonym_pairs(lexicon)

    def add_file(self, path: Path, relation: str) -> dict[str, str]:
        """Gives the file as an input of a recipe."""
        pairs = read_constraints(path, relation)
        self.pairs[relation] += pairs
        return {f"file:{path} ({relation}s)": hash_values(pairs)}

    def words(self) -> list[str]:
        return sorted({word for pairs in self.pairs.values() for pair in pairs for word in pair})

    def among(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """The synonyms and the antonyms as places in `words`. A pair that is both counts as antonyms."""
        places = {word.replace("_", " "): place for place, word in reversed(list(enumerate(words)))}
        places |= {word: place for place, word in enumerate(words)}
        is_cased = sum(word != word.lower() for word in words) > CASED_SHARE * len(words)

        def place(word: str) -> int:
            written = word if is_cased or word in places else word.lower()
            return places.get(written, places.get(written.replace("_", " "), -1))

        found = {word: place(word) for word in self.words()}
        numbered = (
            np.array([found[word] for pair in pairs for word in pair], np.int64).reshape(-1, 2)
            for pairs in self.pairs.values()
        )
        synonyms, antonyms = (distinct_pairs(pairs[(pairs >= 0).all(axis=1)]) for pairs in numbered)
        as_one_number = np.array([len(words), 1])
        return synonyms[~np.isin(synonyms @ as_one_number, antonyms @ as_one_number)], antonyms


def as_table(words: Sequence[str], synonyms: Ints, antonyms: Ints) -> pa.Table:
    written, pairs = pa.array(words, pa.string()), np.vstack([synonyms, antonyms])
    relations = pa.array(["synonym"] * len(synonyms) + ["antonym"] * len(antonyms), pa.string())
    return pa.table({"relation": relations, "word1": written.take(pairs[:, 0]), "word2": written.take(pairs[:, 1])})
