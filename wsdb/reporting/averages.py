"""`wsdb averages`: does the best average of two methods beat the best single one, on data that chose neither?"""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.errors import WsdbError, check_choice
from wsdb.progress import progress_bar
from wsdb.stats.combining import SCALES, combine
from wsdb.stats.selection import candidate_spearmans, candidates
from wsdb.store import scores
from wsdb.store.database import Database
from wsdb.store.scores import RatedScores
from wsdb.tables import captioned
from wsdb.wording import count_of

MAX_METHODS = 200
# What is left of a dataset without the held-out pairs gets no vote below this size, as it would be noise.
MIN_PAIRS = 10


def held_out_averages(db: Database, suite: str, by: str, policy: str, only: list[str] | None = None) -> pa.Table:
    """A row for each dataset of the suite, or for `only` those; a is the chosen average and b the chosen method."""
    by, policy = check_choice("way to combine", by, SCALES), check_choice("policy", policy, ("median", "fill"))
    members = db.rows(
        "select dataset, family from suite_datasets where suite = $suite order by dataset_id", suite=suite
    )
    families = {row["dataset"]: row["family"] for row in members}
    if len(set(families.values())) < 2:
        raise WsdbError(f"Choosing on other families takes at least two, and the suite '{suite}' has fewer.")
    datasets = {name: rated for name, rated in scores.by_dataset(db, policy).items() if name in families}
    methods = _eligible(db, datasets) if len(datasets) == len(families) else []
    if not 2 <= len(methods) <= MAX_METHODS:
        raise WsdbError(
            f"The search takes 2 to {MAX_METHODS} methods with scores on every dataset of '{suite}', and there are "
            f"{len(methods)}. Run `wsdb score`, or choose some with --method."
        )
    choices, finalists = _choose(datasets, families, methods, by), {}
    for name in only or families:
        rated, (first, second, single) = datasets[name], choices[families[name]]
        average = combine(np.stack([rated.scores[first], rated.scores[second]]), np.ones(2), by)
        finalists[name] = replace(rated, scores={"a": average, "b": rated.scores[single]})
    chosen = [
        {"dataset": name, "place": place}
        | dict(zip(("first", "second", "single"), choices[families[name]], strict=True))
        for place, name in enumerate(finalists)
    ]
    with scores.standing_in(db, finalists):
        table = db.table(
            """select dataset, n, first || ' + ' || second as average, single, spearman_a, spearman_b,
                spearman_difference as difference, spearman_low as low, spearman_high as high, p_spearman as p_value
            from comparisons join chosen using (dataset) where method_a = 'a' order by place""",
            chosen=pa.Table.from_pylist(chosen),
        )
    table = table.append_column("p_holm", pa.array(scores.holm(db, table["p_value"].to_pylist()), pa.float64()))
    caption = (
        f"Suite {suite}: the best of {len(candidates(len(methods))) - len(methods):,} averages by {by} (a) against the "
        f"best of {len(methods)} methods (b), both chosen on the other families without this family's pairs. n pairs, "
        f"under the policy '{policy}'. Two-sided influence test, "
        f"with Holm's correction for {count_of(len(table), 'dataset')}."
    )
    return captioned(table, caption, note=verdict(table))


def verdict(table: pa.Table) -> str:
    rows = [row for row in table.to_pylist() if row["p_holm"] is not None]
    if not rows:
        return "No dataset allows a test."
    wins, losses = ([row["p_holm"] < 0.05 for row in rows if sign * row["difference"] > 0] for sign in (1, -1))
    return (
        f"The average wins on {len(wins)} of {count_of(len(rows), 'held-out dataset')}, {sum(wins)} significantly, "
        f"and is significantly worse on {sum(losses)}. "
        f"Its mean gain is {np.mean([row['difference'] for row in rows]):+.3f}."
    )


def _eligible(db: Database, datasets: dict[str, RatedScores]) -> list[str]:
    """A stored combination may have been chosen on these very datasets, so it takes no part."""
    return [
        method
        for method in db.column("select method from methods where kind <> 'combination' order by method")
        if all(method in rated.scores and np.isfinite(rated.scores[method]).all() for rated in datasets.values())
    ]


def _choose(
    datasets: dict[str, RatedScores], families: dict[str, str], methods: list[str], by: str
) -> dict[str, tuple[str, str, str]]:
    """For each family, the two members of the best average and the best single method, by the other families."""

    # Most families share no pair with most datasets, which then need correlating only once.
    @cache
    def spearmans(name: str, without: frozenset[str]) -> Floats | None:
        rated = datasets[name]
        kept = np.array([pair not in without for pair in rated.pairs])
        values = np.stack([rated.scores[method][kept] for method in methods])
        return candidate_spearmans(rated.gold[kept], values, by) if kept.sum() >= MIN_PAIRS else None

    choices, options, sizes = {}, candidates(len(methods)), Counter(families.values())
    with progress_bar("Searching") as progress:
        for done, family in enumerate(sizes, 1):
            held_out = frozenset(pair for name in datasets if families[name] == family for pair in datasets[name].pairs)
            total = np.zeros(len(options))
            for name in (name for name in datasets if families[name] != family):
                if (own := spearmans(name, held_out.intersection(datasets[name].pairs))) is not None:
                    total += own / sizes[families[name]]
            if not total.any():
                raise WsdbError(f"Without the pairs of '{family}', the other families have too few to choose on.")
            alone, together = np.split(total.round(12), [len(methods)])
            first, second = options[len(methods) + int(together.argmax())]
            choices[family] = methods[first], methods[second], methods[int(alone.argmax())]
            progress(done, len(sizes))
    return choices
