"""Intervals and tests by resampling, as a cross-check of the analytic ones in the views."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.progress import progress_bar
from wsdb.store import scores
from wsdb.store.database import Database, Row
from wsdb.store.scores import RatedScores
from wsdb.tables import captioned

MIN_RESAMPLES, MAX_RESAMPLES = 100, 1_000_000
INTERVALS = """select dataset, method, n_scored, pearson, pearson_low, pearson_high, spearman, spearman_low,
    spearman_high, reason from correlation_intervals order by dataset, spearman desc, method"""


@dataclass(frozen=True)
class Resampling:
    resamples: int = 10_000
    seed: int = 0

    def __post_init__(self) -> None:
        if not MIN_RESAMPLES <= self.resamples <= MAX_RESAMPLES or self.seed < 0:
            raise WsdbError(f"Give {MIN_RESAMPLES} to {MAX_RESAMPLES:,} resamples, and a seed of 0 or more.")

    def __str__(self) -> str:
        return f"{self.resamples:,} resamples, seed {self.seed}"


def intervals(db: Database, resampling: Resampling | None) -> pa.Table:
    table, over = db.table(INTERVALS), "95% intervals over the n pairs that each method scored"
    if resampling is None:
        return captioned(table, f"{over}: Fisher's for Pearson, and from the pairs' influences for Spearman.")
    rows, datasets = {(row["dataset"], row["method"]): row for row in table.to_pylist()}, scores.by_dataset(db)
    with progress_bar("Resampling") as progress:
        for done, (name, rated) in enumerate(datasets.items(), 1):
            _bootstrap_intervals(
                rated, {each: rows[name, each] for each in rated.scores if (name, each) in rows}, resampling
            )
            progress(done, len(datasets))
    resampled = pa.Table.from_pylist(list(rows.values()), table.schema)
    return captioned(resampled, f"{over}: the percentile bootstrap ({resampling}).")


def _bootstrap_intervals(rated: RatedScores, rows: dict[str, Row], resampling: Resampling) -> None:
    from wsdb.stats.resampling import METRICS, bootstrap, percentile_interval

    # Methods that scored the same pairs share their draws, and the ranking of the ratings in each.
    by_sample: dict[bytes, list[str]] = {}
    for method in (method for method, row in rows.items() if row["spearman"] is not None):
        by_sample.setdefault(np.isfinite(rated.scores[method]).tobytes(), []).append(method)
    for sample, methods in by_sample.items():
        kept = np.frombuffer(sample, dtype=bool)
        values = np.stack([rated.scores[method][kept] for method in methods])
        for metric, by_method in zip(METRICS, bootstrap(rated.gold[kept], values, **vars(resampling)), strict=True):
            for method, draws in zip(methods, by_method, strict=True):
                if rows[method][metric] is not None:
                    rows[method][f"{metric}_low"], rows[method][f"{metric}_high"] = percentile_interval(draws)


def paired_test(rated: RatedScores, a: str, b: str, metric: str, test: str, resampling: Resampling) -> Row:
    """The p-value, and for the bootstrap the interval, of a's correlation less b's on the pairs that both scored."""
    from wsdb.stats import resampling as kernels

    both = np.stack([rated.scores[a], rated.scores[b]])
    kept = np.isfinite(both).all(axis=0)
    gold, both = rated.gold[kept], both[:, kept]
    if test == "permutation":
        return {"p_value": kernels.permutation_p_value(gold, both[0], both[1], metric, **vars(resampling))}
    draws_a, draws_b = kernels.bootstrap(gold, both, **vars(resampling))[kernels.METRICS.index(metric)]
    differences = draws_a - draws_b
    return kernels.percentile_interval(differences)._asdict() | {"p_value": kernels.bootstrap_p_value(differences)}
