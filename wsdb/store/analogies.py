"""Sets of analogy questions, and the models' answers."""

from collections.abc import Sequence

import pyarrow as pa

from wsdb.store import recipes
from wsdb.store.database import Database
from wsdb.store.models import Model

_OF_A_MODEL = "question_set = $name and model = $model and model_hash = $hash"


def stored(db: Database) -> dict[str, str]:
    """The hash of each set's content, by its name."""
    return {row["name"]: row["content_hash"] for row in db.rows("select * from base_question_sets order by name")}


def save(db: Database, name: str, source: str, content_hash: str, questions: pa.Table) -> None:
    remove(db, name)
    db.insert("base_question_sets", [{"name": name, "source": source, "content_hash": content_hash}])
    db.append("base_questions", questions, question_set=name)


def remove(db: Database, name: str) -> None:
    db.execute("delete from base_question_sets where name = $name", name=name)
    for table in ("base_questions", "base_answers"):
        db.execute(f"delete from {table} where question_set = $name", name=name)


def questions(db: Database, name: str) -> pa.Table:
    return db.table("select * from base_questions where question_set = $name order by question_no", name=name)


def is_answered(db: Database, name: str, model: Model, candidates: int) -> bool:
    query = f"select count(*) > 0 from base_answers where {_OF_A_MODEL} and candidates = $candidates"
    return db.value(query, name=name, model=model.name, hash=model.content_hash, candidates=candidates)


def save_answers(db: Database, name: str, model: Model, candidates: int, answers: pa.Table) -> None:
    db.execute(f"delete from base_answers where {_OF_A_MODEL}", name=name, model=model.name, hash=model.content_hash)
    own = {"question_set": name, "model": model.name, "model_hash": model.content_hash, "candidates": candidates}
    db.append("base_answers", answers, **own)
    recipes.forget_outdated(db)


def accuracy(db: Database, names: Sequence[str], models: Sequence[str]) -> pa.Table:
    """By section, and then over all questions."""
    return db.table(
        """select question_set, model, coalesce(section, '(all)') as section, rule,
            sum(questions)::bigint as questions, sum(answered) / sum(questions) as coverage,
            sum(correct) / nullif(sum(answered), 0) as accuracy
        from analogy_accuracy scores where list_contains($names, question_set) and list_contains($models, model)
        group by question_set, model, rule, rollup (scores.section)
        order by question_set, model, grouping(scores.section), min(first_question_no), rule""",
        names=list(names),
        models=list(models),
    )
