"""`wsdb neighbours`: the words that a method scores highest with a given one."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.corpus.words import counted_as
from wsdb.errors import WsdbError
from wsdb.measures import MEASURES
from wsdb.progress import log
from wsdb.readers.starter import read_builtin_wordnet
from wsdb.scoring.batch import REASON_TEXTS, UNTAGGED, Reason, WordPairs, rounded
from wsdb.scoring.by_vectors import VectorScorer
from wsdb.scoring.live import LiveScorer, Opener
from wsdb.scoring.names import DEFAULT_TAXONOMY, resolve
from wsdb.store import corpora, counts, datasets, methods, models, recipes, taxonomies, whole_models
from wsdb.store.database import Database
from wsdb.store.methods import Method
from wsdb.store.models import Model

DEFAULT_MEASURE = "lin"
# A count measure's highest scores would otherwise all go to words that occur once.
FEWEST_TOKENS = 5
SCHEMA = pa.schema({"method": pa.string(), "rank": pa.int64(), "word": pa.string(), "score": pa.float64()})


def nearest_words(
    opener: Opener | None,
    live: Callable[[str], LiveScorer],
    word: str,
    names: Sequence[str],
    among: Sequence[str],
    top: int,
) -> pa.Table:
    """With no `opener` there is only the built-in WordNet. `live` gives a method's scorer."""
    if top < 1:
        raise WsdbError(f"--top cannot be {top}. Give the number of neighbours to show.")
    rows, failures, word = [], [], word.strip()
    for method in _methods(opener, names):
        try:
            words, scores, stemmer = _score_candidates(opener, live, word, method, among)
        except _Unscored as failure:
            failures.append(f"'{method.name}' gives '{word}' no score: {failure}.")
            continue
        for rank, place in enumerate(_best(word, words, scores, stemmer, top), 1):
            rows.append({"method": method.name, "rank": rank, "word": words[place], "score": scores[place]})
    if failures and not rows:
        raise WsdbError(f"{failures[0]} Check the spelling, or choose another --method.")
    for message in failures:
        log.warning(message)
    return pa.Table.from_pylist(rows, SCHEMA)


class _Unscored(Exception):
    """Its message is the reason."""


def _methods(opener: Opener | None, names: Sequence[str]) -> list[Method]:
    if opener is None:
        return resolve(names or [DEFAULT_MEASURE], {})
    with opener() as db:
        return resolve(names or list(models.stored(db)) or [DEFAULT_MEASURE], methods.stored(db), counts.stored(db))


def _score_candidates(
    opener: Opener | None, live: Callable[[str], LiveScorer], word: str, method: Method, among: Sequence[str]
) -> tuple[Sequence[str], Floats, str | None]:
    """The candidates, their scores, and the stemmer under which the method takes words to be the same."""
    stemmer = None
    if opener is None:
        among = among or _vocabulary(None, method)
    else:
        with opener() as db:
            model, stemmer = models.stored(db).get(method.name), _stemmer(db, method)
            if model and model.format in ("dense", "fasttext") and not among:
                return *_cosines(db, model, word), stemmer
            among = among or _vocabulary(db, method)
    untagged = np.full(len(among), UNTAGGED)
    pairs = WordPairs([word, *among], np.zeros(len(among), np.int64), np.arange(len(among)) + 1, untagged, untagged)
    scores = live(method.name).score(pairs)[method.name]
    if not np.isfinite(scores.values).any():
        is_unknown = np.isin(scores.reasons, [Reason.WORD1_UNKNOWN, Reason.BOTH_UNKNOWN]).all()
        raise _Unscored("the word is unknown" if is_unknown else REASON_TEXTS[np.bincount(scores.reasons).argmax()])
    return among, scores.values, stemmer


def _cosines(db: Database, model: Model, word: str) -> tuple[list[str], Floats]:
    """With every word of the model, a batch at a time, so that millions of words need little memory."""
    if not len(found := VectorScorer(db, model, [word]).vectors):
        raise _Unscored("the word is unknown")
    vector, words, cosines = found[0].astype(np.float64), [], []
    for batch in whole_models.batches(db, model):
        lengths = np.sqrt(np.einsum("ij,ij->i", batch.vectors, batch.vectors, dtype=np.float64))
        cosines.append(np.einsum("ij,j->i", batch.vectors, vector) / (lengths * np.linalg.norm(vector)))
        words += batch.words.to_pylist()
    return words, rounded(np.concatenate(cosines))


def _vocabulary(db: Database | None, method: Method) -> list[str]:
    """All the method's words, or the datasets' if it has no list of them or would take hours over it."""
    measure = MEASURES.get(method.settings.get("measure", ""))
    if measure and measure.space in ("hierarchy", "nltk"):
        name = method.settings["taxonomy"]
        if db and (name != DEFAULT_TAXONOMY or name in taxonomies.stored(db)):
            return taxonomies.load(db, taxonomies.named(db, name)).senses["lemma"].unique().to_pylist()
        return read_builtin_wordnet().senses["lemma"].unique().to_pylist()
    if db and measure and measure.space == "corpus":
        corpus = corpora.named(db, method.settings["corpus"], f"{measure.name}:corpus={{}}")
        forms = corpora.forms(db, corpus).sort_by([("count", "descending")])
        is_frequent = forms["count"].to_numpy() >= FEWEST_TOKENS
        return (forms.filter(is_frequent) if is_frequent.sum() > 1 else forms)["form"].to_pylist()
    if db and method.kind == "model" and (model := whole_models.named(db, method.name)).format == "ppv":
        return whole_models.words(db, model)
    if not db or not (words := sorted(datasets.words(db, datasets.stored(db).values()))):
        raise WsdbError(f"'{method.name}' needs words to choose from. Give --among, or load a dataset.")
    log.info(f"'{method.name}' chooses among the {len(words):,} words of the datasets. --among gives it others.")
    return words


def _stemmer(db: Database, method: Method) -> str | None:
    corpus = corpora.stored(db).get(method.settings.get("corpus", ""))
    return corpus.stemmer if corpus else recipes.stemmer(db, method.name)


def _best(word: str, words: Sequence[str], scores: Floats, stemmer: str | None, top: int) -> list[int]:
    """The places of the highest scores, the earlier first. The word itself is left out, as is a stem's second form."""
    # Where the word is there as written, its other spellings are words in their own right.
    is_exact = not stemmer and word in words

    def identity(written: str) -> str:
        return written if is_exact else counted_as([written], stemmer)[0]

    scored, seen, best = np.flatnonzero(np.isfinite(scores)), {identity(word)}, list[int]()
    for place in scored[np.argsort(-scores[scored], kind="stable")].tolist():
        if (key := identity(words[place])) not in seen:
            seen.add(key)
            best.append(place)
        if len(best) == top:
            break
    return best
