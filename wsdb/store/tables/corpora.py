"""Corpora, trained models' recipes, and analogies."""

from typing import Any

from sqlalchemy import ARRAY, BigInteger, Boolean, Column, Double, Integer, Table, Text

from wsdb.store.tables.columns import key, metadata, required


def _of_a_model() -> list[Column[Any]]:
    """A row is about one content of a model, so it stops counting the moment that the model is replaced."""
    return [required("model", Text), required("model_hash", Text)]


Table(
    "base_corpora",
    metadata,
    key("corpus_id"),
    required("name", Text),
    required("source", Text),
    required("documents"),
    required("sentences"),
    required("tokens", BigInteger),
    required("words"),
    # The language of the Snowball stemmer, if the corpus is stemmed.
    Column("stemmer", Text),
    required("content_hash", Text),
)
Table(
    "base_corpus_forms",
    metadata,
    required("corpus_id"),
    required("form_no"),
    # As the text has it, in lower case; and the word that it counts as, which is its stem or itself.
    required("form", Text),
    required("word", Text),
    required("count", BigInteger),
)
Table(
    "base_sentences",
    metadata,
    required("corpus_id"),
    required("sentence_no"),
    required("document_no"),
    required("form_nos", ARRAY(Integer)),
)
Table(
    "base_recipes",
    metadata,
    *_of_a_model(),
    required("algorithm", Text),
    required("seed", BigInteger),
    # JSON: every option, defaults included.
    required("options", Text),
    Column("stemmer", Text),
    required("citation", Text),
)
Table("base_recipe_inputs", metadata, *_of_a_model(), required("input", Text), required("content_hash", Text))
Table(
    "base_constraints",
    metadata,
    *_of_a_model(),
    required("relation", Text),
    required("word1", Text),
    required("word2", Text),
)
Table(
    "base_question_sets",
    metadata,
    key("name", Text),
    required("source", Text),
    required("content_hash", Text),
)
Table(
    "base_questions",
    metadata,
    required("question_set", Text),
    required("question_no"),
    required("section", Text),
    required("word1", Text),
    required("word2", Text),
    required("word3", Text),
    required("expected", Text),
)
Table(
    "base_answers",
    metadata,
    *_of_a_model(),
    required("question_set", Text),
    required("question_no"),
    required("rule", Text),
    # How many of the model's first words the answer was chosen from.
    required("candidates"),
    Column("answer", Text),
    Column("score", Double),
    Column("is_correct", Boolean),
)
