"""`wsdb friedman` and `wsdb wilcoxon`: tests whose observations are a suite's families, or its datasets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wsdb.arrays import Floats
from wsdb.errors import check_choice
from wsdb.store.database import Database
from wsdb.tables import captioned
from wsdb.wording import count_of

METRICS = ("spearman", "pearson", "harmonic")


@dataclass(frozen=True)
class Friedman:
    # method, mean_rank
    mean_ranks: pa.Table
    units: int
    chi_square: float | None = None
    p_value: float | None = None
    iman_davenport_f: float | None = None
    p_iman_davenport: float | None = None
    # Nemenyi's, at the 5% level.
    critical_difference: float | None = None
    reason: str | None = None

    def to_table(self) -> pa.Table:
        """The mean ranks, with the test in every row."""
        table, tests = self.mean_ranks, {name: value for name, value in vars(self).items() if name != "mean_ranks"}
        for name, value in tests.items():
            table = table.append_column(name, pa.array([value] * len(table)))
        return captioned(table, note=self.verdict)

    @property
    def verdict(self) -> str:
        if self.p_value is None:
            return f"There is no test: {self.reason}."
        test = f"Friedman's test over {self.units} observations gives p = {self.p_value:.2g}"
        if self.p_value >= 0.05:
            return f"{test}: it cannot tell these methods apart."
        return f"{test}. By Nemenyi's, mean ranks differ if they are over {self.critical_difference:.2f} apart."


def friedman(
    db: Database,
    suite: str,
    metric: str = "spearman",
    by_family: bool = True,
    methods: Sequence[str] | None = None,
    policy: str = "median",
) -> Friedman:
    from wsdb.stats import across

    values = _values(db, suite, metric, by_family, methods, policy)
    units = len(next(iter(values.values()), []))
    if reason := _obstacle(len(values), units, by_family):
        ranks = pa.table({"method": pa.array(values, pa.string()), "mean_rank": pa.nulls(len(values), pa.float64())})
        return Friedman(ranks, units, reason=reason)
    mean_ranks, *tests = across.friedman(np.column_stack(list(values.values())))
    ranks = pa.table({"method": list(values), "mean_rank": mean_ranks}).sort_by("mean_rank")
    return Friedman(ranks, units, *tests)  # type: ignore[arg-type]


def wilcoxon(db: Database, suite: str, a: str, b: str, metric: str, by_family: bool, policy: str) -> pa.Table:
    from wsdb.stats import across

    values = _values(db, suite, metric, by_family, [a, b], policy)
    units = len(next(iter(values.values()), []))
    reason = _obstacle(len(values), units, by_family)
    test = dict.fromkeys(across.SignedRanks._fields) if reason else across.wilcoxon(values[a] - values[b])._asdict()
    means = {
        f"mean_{side}": float(values[name].mean()) if name in values else None for side, name in [("a", a), ("b", b)]
    }
    row = {"suite": suite, "method_a": a, "method_b": b, "units": units} | means | test | {"reason": reason}
    unit = count_of(units, "family", "families") if by_family else count_of(units, "dataset")
    caption = (
        f"Wilcoxon's exact signed-rank test of {metric} over n = {unit}, under the policy '{policy}', uncorrected."
    )
    weak = "With fewer than six observations, no two-sided p-value can fall below 0.05." * (units < 6)
    return captioned(pa.Table.from_pylist([row]), caption, note=weak)


def _values(
    db: Database, suite: str, metric: str, by_family: bool, methods: Sequence[str] | None, policy: str
) -> dict[str, Floats]:
    rows = db.rows(
        """select method, list(value order by unit) as units
        from suite_values($policy, by_family := $by_family, methods := $methods)
        where suite = $suite and metric = $metric group by method order by method""",
        policy=check_choice("policy", policy, ("median", "fill", "common")),
        by_family=by_family,
        methods=methods and list(methods),
        suite=suite,
        metric=check_choice("metric", metric, METRICS),
    )
    return {row["method"]: np.array(row["units"]) for row in rows}


def _obstacle(methods: int, units: int, by_family: bool) -> str | None:
    if methods < 2:
        return "it needs two methods with a correlation on every dataset of the suite"
    return f"a test across {'families' if by_family else 'datasets'} needs at least two" if units < 2 else None
