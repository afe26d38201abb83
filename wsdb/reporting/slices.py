"""Correlations on parts of a dataset, and the agreement among its raters."""

from dataclasses import dataclass

from wsdb.reporting.contents import Contents
from wsdb.reporting.queries import Queries, Result, sql_list, sql_text

MOST_METHODS = 10


@dataclass(frozen=True)
class Slicing:
    dataset: str
    attribute: str
    methods: list[str]
    correlations: Result


def slicings(queries: Queries, contents: Contents) -> list[Slicing]:
    """One for each attribute that divides a dataset, on the best placed of the methods that were run there."""
    attributes = queries.db.rows(
        """select dataset, attribute from pair_slices group by dataset, attribute having count(distinct slice) > 1
        order by dataset, attribute <> 'part of speech', attribute"""
    )
    was_run, found = contents.correlations.by("method", "dataset"), []
    for dataset, attribute in (row.values() for row in attributes):
        methods = [row["method"] for row in contents.methods if (row["method"], dataset) in was_run][:MOST_METHODS]
        if methods:
            correlations = queries.run(f"""
                select method, slice, n, n_scored, coverage, pearson, spearman, reason from slice_correlations
                where dataset = {sql_text(dataset)} and attribute = {sql_text(attribute)}
                    and method in {sql_list(methods)}
                order by slice_no, method""")
            found.append(Slicing(dataset, attribute, methods, correlations))
    return found


def ceilings(queries: Queries) -> Result:
    return queries.run("""
        select dataset, raters, between_raters, rater_with_rest, method as best_method, spearman, coverage
        from human_ceilings left join correlations using (dataset)
        qualify rank() over (partition by dataset order by spearman desc nulls last, method) = 1
        order by dataset""")
