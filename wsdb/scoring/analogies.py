"""`wsdb analogies`: each model's answer to each question, computed where it is missing."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wsdb.corpus.words import counted_as
from wsdb.errors import WsdbError, unknown
from wsdb.progress import log, progress_bar
from wsdb.readers.analogies import WORDS
from wsdb.store import analogies, models, recipes, whole_models
from wsdb.store.database import Database
from wsdb.store.models import Model
from wsdb.vectors.analogies import RULES, solve
from wsdb.wording import in_words


def answer(db: Database, set_names: Sequence[str], model_names: Sequence[str], first: int) -> pa.Table:
    """The candidates are each model's `first` words. Gives the accuracy by section."""
    if not (known := analogies.stored(db)):
        raise WsdbError("There are no analogies to answer. Load some with `wsdb ingest analogies PATH`.")
    for name in set(set_names) - known.keys():
        raise unknown("question set", name, known, "`wsdb list analogies` shows what is loaded.")
    if first < 1:
        raise WsdbError(f"--first cannot be {first}. Give the number of words to choose the answers from.")
    names, chosen = list(set_names or known), _models(db, model_names)
    with progress_bar("Answering analogies") as progress:
        for done, model in enumerate(chosen, 1):
            candidates = min(first, model.words)
            if due := [name for name in names if not analogies.is_answered(db, name, model, candidates)]:
                solver = Solver(db, model, candidates)
                for name in due:
                    answers = solver.answers(analogies.questions(db, name))
                    with db.transaction():
                        analogies.save_answers(db, name, model, candidates, answers)
            progress(done, len(chosen))
    return analogies.accuracy(db, names, [model.name for model in chosen])


def _models(db: Database, names: Sequence[str]) -> list[Model]:
    asked = [whole_models.dense(db, name) for name in names] or list(models.stored(db).values())
    able = [model for model in asked if model.format in ("dense", "fasttext")]
    unable = in_words([f"'{model.name}'" for model in asked if model not in able])
    if not able or (names and unable):
        raise WsdbError(
            f"Analogies need dense vectors with a vocabulary, and {unable or 'the warehouse'} has none. "
            "Load word vectors with `wsdb ingest embeddings FILE`, or make them with `wsdb train`."
        )
    if unable:
        log.info(f"Left out {unable}: analogies need dense vectors with a vocabulary.")
    return able


class Solver:
    """As in word2vec and gensim, letter case is ignored, and a word stands for its first spelling in the model."""

    def __init__(self, db: Database, model: Model, candidates: int) -> None:
        self._words, self._vectors = whole_models.unit_vectors(db, model, candidates)
        self._stemmer = recipes.stemmer(db, model.name)
        self._first_rows: dict[str, int] = {}
        keys = counted_as(self._words, self._stemmer)
        self._groups = np.array([self._first_rows.setdefault(key, row) for row, key in enumerate(keys)])

    def answers(self, questions: pa.Table) -> pa.Table:
        asked = pa.chunked_array([chunk for name in WORDS for chunk in questions[name].chunks])
        distinct = asked.combine_chunks().dictionary_encode()
        found = [self._first_rows.get(key, -1) for key in counted_as(distinct.dictionary.to_pylist(), self._stemmer)]
        rows = np.array(found)[distinct.indices.to_numpy()].reshape(len(WORDS), -1).T
        is_known = (rows >= 0).all(axis=1)
        best, scores = np.full((len(RULES), len(rows)), -1), np.zeros((len(RULES), len(rows)))
        best[:, is_known], scores[:, is_known] = solve(self._vectors, self._groups, rows[is_known, :3])
        is_missing = best.ravel() < 0
        return pa.table(
            {
                "question_no": np.tile(questions["question_no"].to_numpy(), len(RULES)),
                "rule": pa.array(RULES).take(np.repeat(np.arange(len(RULES)), len(rows))),
                "answer": pa.array(self._words, pa.string()).take(pa.array(best.ravel(), mask=is_missing)),
                "score": pa.array(scores.ravel(), mask=is_missing),
                "is_correct": pa.array((self._groups[best] == rows[:, 3]).ravel(), mask=is_missing),
            }
        )
