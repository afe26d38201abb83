"""From a word as someone wrote it to the word that a corpus counts."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wsdb.errors import check_choice


def folded(texts: pa.Array) -> pa.Array:
    """In lower case, with accents composed and one kind of apostrophe."""
    return pc.replace_substring(pc.utf8_lower(pc.utf8_normalize(texts, "NFKC")), "’", "'")


def counted_as(words: Sequence[str], stemmer: str | None) -> list[str]:
    """A phrase is a word only where the text joins it with underscores."""
    forms = pc.replace_substring(folded(pa.array(words, pa.string())), " ", "_").to_pylist()
    if stemmer is None:
        return forms
    from nltk.stem.snowball import SnowballStemmer

    stem = SnowballStemmer(stemmer).stem
    return [stem(form) or form for form in forms]


def check_stemmer(language: str) -> str:
    from nltk.stem.snowball import SnowballStemmer

    return check_choice("stemmer language", language, SnowballStemmer.languages)
