"""The report's tables on methods that wsdb fitted or trained, and on analogies."""

from dataclasses import dataclass

from wsdb.reporting.queries import Queries, Result


@dataclass(frozen=True)
class MadeMethods:
    contributions: Result
    folds: Result
    constraints: Result
    analogies: Result


def made_methods(queries: Queries) -> MadeMethods:
    return MadeMethods(
        contributions=queries.run("""
            select combination, kind, member, share, tuned_on from learned_contributions
            order by combination, kind, share desc, member"""),
        folds=queries.run("""
            select combination, dataset, held_out, training_pairs, best_member from learned_folds
            order by combination, dataset"""),
        constraints=queries.run("""
            select model, dataset, pairs, among_constraints, among_constraints / pairs as share
            from constraint_overlaps order by share desc, model, dataset"""),
        analogies=queries.run("""
            select question_set, section, model, rule, questions, accuracy, coverage
            from analogy_accuracy semi join methods on method = model
            order by question_set, first_question_no, model, rule"""),
    )
