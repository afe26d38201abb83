"""Which of a warehouse's methods are of the same kind as the distributional rows of Lofi's table."""

import re

from wsdb.store.database import Database

BY_MEASURE = {"PMI": "pmi", "Sahami": "snippet_kernel", "SemSim": "semsim"}
# What a model's algorithm, or else its name and source, must match.
BY_MODEL = {
    "Context Windows": r"^context_windows$",
    "Bag of Words": r"^bow$",
    "LSA": r"^lsa$",
    "SGNS": r"sgns|word2vec|googlenews",
    "SVD": r"^svd$",
    "SPMI": r"^ppmi$",
    "GloVe": r"glove",
    "RNNenc": r"the embedding table of",
}


def stand_ins(db: Database) -> dict[str, list[str]]:
    corpora = db.column("select corpus from corpora order by corpus")
    models = db.rows(
        """select name, coalesce(algorithm, lower(name || ' ' || source)) as kind
        from embedding_models left join trained_models on model = name order by name"""
    )
    # SemSim learns its patterns from WordNet's synonyms.
    has_wordnet = db.value("select count(*) from taxonomies where taxonomy = 'wordnet'")
    by_measure = {
        row: [f"{measure}:corpus={corpus}".removesuffix(":corpus=corpus") for corpus in corpora]
        for row, measure in BY_MEASURE.items()
        if has_wordnet or row != "SemSim"
    }
    return by_measure | {
        row: [model["name"] for model in models if re.search(pattern, model["kind"])]
        for row, pattern in BY_MODEL.items()
    }
