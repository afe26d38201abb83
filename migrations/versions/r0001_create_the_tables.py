"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "base_ancestors",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("concept_no", sa.Integer(), nullable=False),
        sa.Column("ancestor_no", sa.Integer(), nullable=False),
        sa.Column("distance", sa.Integer(), nullable=False),
    )
    op.create_table(
        "base_answers",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("model_hash", sa.Text(), nullable=False),
        sa.Column("question_set", sa.Text(), nullable=False),
        sa.Column("question_no", sa.Integer(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("candidates", sa.Integer(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("is_correct", sa.Boolean(), nullable=True),
    )
    op.create_table(
        "base_attributes",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("pair_no", sa.Integer(), nullable=False),
        sa.Column("attribute", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_constraints",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("model_hash", sa.Text(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("word1", sa.Text(), nullable=False),
        sa.Column("word2", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_corpora",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("documents", sa.Integer(), nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("stemmer", sa.Text(), nullable=True),
        sa.Column("content_hash", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_corpus_forms",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("form_no", sa.Integer(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("count", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "base_count_sets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("graph_hash", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("totals", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_counts",
        sa.Column("count_set", sa.Text(), nullable=False),
        sa.Column("concept_no", sa.Integer(), nullable=False),
        sa.Column("count", sa.Double(), nullable=False),
    )
    op.create_table(
        "base_datasets",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=True),
        sa.Column("declared_family", sa.Text(), nullable=True),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("citation", sa.Text(), nullable=True),
        sa.Column("scale_low", sa.Double(), nullable=True),
        sa.Column("scale_high", sa.Double(), nullable=True),
        sa.Column("pairs", sa.Integer(), nullable=False),
        sa.Column("rated", sa.Integer(), nullable=False),
        sa.Column("words_hash", sa.Text(), nullable=False),
        sa.Column("tags_hash", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_encoded_texts",
        sa.Column("encoder", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "base_exceptions",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("base", sa.Text(), nullable=False),
        sa.Column("line_no", sa.Integer(), nullable=False),
    )
    op.create_table(
        "base_ic",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("ic_model", sa.Text(), nullable=False),
        sa.Column("concept_no", sa.Integer(), nullable=False),
        sa.Column("ic", sa.Double(), nullable=True),
        sa.Column("count_set", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_learned_folds",
        sa.Column("combination", sa.Text(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("result_key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("scheme", sa.Text(), nullable=False),
        sa.Column("held_out", sa.Text(), nullable=False),
        sa.Column("training_pairs", sa.Integer(), nullable=False),
        sa.Column("best_member", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_learned_models",
        sa.Column("combination", sa.Text(), nullable=False),
        sa.Column("lessons_hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_learned_shares",
        sa.Column("combination", sa.Text(), nullable=False),
        sa.Column("lessons_hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("member", sa.Text(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("tuned_on", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_lookups",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=True),
        sa.Column("matched", sa.Text(), nullable=True),
        sa.Column("rule", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_members",
        sa.Column("combination", sa.Text(), nullable=False),
        sa.Column("member", sa.Text(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
    )
    op.create_table(
        "base_meta", sa.Column("name", sa.Text(), nullable=False), sa.Column("value", sa.Text(), nullable=False)
    )
    op.create_table(
        "base_methods",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("method_class", sa.Text(), nullable=False),
        sa.Column("is_symmetric", sa.Boolean(), nullable=False),
        sa.Column("fill", sa.Double(), nullable=True),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("citation", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_model_senses",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word_no", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("sense", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_models",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("method_class", sa.Text(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("dimensions", sa.Integer(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("cut_by", sa.Text(), nullable=True),
        sa.Column("revision", sa.Text(), nullable=True),
        sa.Column("pooling", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_pairs",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("pair_no", sa.Integer(), nullable=False),
        sa.Column("word1", sa.Text(), nullable=False),
        sa.Column("word2", sa.Text(), nullable=False),
        sa.Column("pos1", sa.Text(), nullable=True),
        sa.Column("pos2", sa.Text(), nullable=True),
        sa.Column("gold", sa.Double(), nullable=True),
        sa.Column("ratings", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_pointers",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("source_no", sa.Integer(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("target_no", sa.Integer(), nullable=False),
        sa.Column("source_word_no", sa.Integer(), nullable=False),
        sa.Column("target_word_no", sa.Integer(), nullable=False),
    )
    op.create_table(
        "base_question_sets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_questions",
        sa.Column("question_set", sa.Text(), nullable=False),
        sa.Column("question_no", sa.Integer(), nullable=False),
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("word1", sa.Text(), nullable=False),
        sa.Column("word2", sa.Text(), nullable=False),
        sa.Column("word3", sa.Text(), nullable=False),
        sa.Column("expected", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_recipe_inputs",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("model_hash", sa.Text(), nullable=False),
        sa.Column("input", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_recipes",
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("model_hash", sa.Text(), nullable=False),
        sa.Column("algorithm", sa.Text(), nullable=False),
        sa.Column("seed", sa.BigInteger(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("stemmer", sa.Text(), nullable=True),
        sa.Column("citation", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_results",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("pair_no", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("fill", sa.Double(), nullable=True),
        sa.Column("concept1_no", sa.Integer(), nullable=True),
        sa.Column("concept2_no", sa.Integer(), nullable=True),
    )
    op.create_table(
        "base_run_inputs",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("input", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_runs",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("result_key", sa.Text(), nullable=False),
        sa.Column("rows_done", sa.Integer(), nullable=False),
        sa.Column("rows_scored", sa.Integer(), nullable=False),
        sa.Column("wsdb_version", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "base_senses",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("concept_no", sa.Integer(), nullable=False),
        sa.Column("word_no", sa.Integer(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("sense_no", sa.Integer(), nullable=False),
        sa.Column("tag_count", sa.Integer(), nullable=False),
    )
    op.create_table(
        "base_sentences",
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("sentence_no", sa.Integer(), nullable=False),
        sa.Column("document_no", sa.Integer(), nullable=False),
        sa.Column("form_nos", sa.ARRAY(sa.Integer()), nullable=False),
    )
    op.create_table(
        "base_sought_words",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_sparse_vectors",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word_no", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("items", sa.Text(), nullable=False),
    )
    op.create_table(
        "base_subwords",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("bucket", sa.Integer(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "base_suites",
        sa.Column("suite", sa.Text(), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
    )
    op.create_table(
        "base_synsets",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("concept_no", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("lexicographer_file", sa.Integer(), nullable=True),
        sa.Column("gloss", sa.Text(), nullable=True),
        sa.Column("min_depth", sa.Integer(), nullable=True),
        sa.Column("max_depth", sa.Integer(), nullable=True),
    )
    op.create_table(
        "base_taxonomies",
        sa.Column("taxonomy_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("graph_hash", sa.Text(), nullable=False),
        sa.Column("gloss_hash", sa.Text(), nullable=True),
    )
    op.create_table(
        "base_vectors",
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word_no", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
    )
