"""Which of a warehouse's methods are of the same kind as the distributional rows of Lofi's table."""

from wsdb.store.database import Database


def stand_ins(db: Database) -> dict[str, list[str]]:
    names = db.column("select name from embedding_models order by name")
    return {"GloVe": [name for name in names if "glove" in name.lower()]}
