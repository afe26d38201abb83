"""`wsdb compare`: two methods on each dataset, and what that amounts to."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from wsdb.errors import WsdbError, check_choice
from wsdb.reporting.resampling import Resampling, paired_test
from wsdb.store import scores
from wsdb.store.database import Database, Row
from wsdb.tables import captioned, format_table
from wsdb.tables.captions import note_of
from wsdb.tables.formats import notebook_html
from wsdb.wording import count_of, in_words

ANALYTIC_TESTS = {"spearman": "influence test", "pearson": "Williams's test"}
TESTS = ("analytic", "bootstrap", "permutation")
# Below this share of a dataset's pairs, the verdict says that it rests on a part of them.
FULL_COVERAGE = 0.95


@dataclass(frozen=True, repr=False)
class Comparison:
    # A row for each dataset.
    table: pa.Table

    @property
    def verdict(self) -> str:
        return note_of(self.table)

    def __repr__(self) -> str:
        return format_table(self.table)

    def _repr_html_(self) -> str | None:
        return notebook_html(self.table)


def compare(db: Database, a: str, b: str, metric: str, test: str, resampling: Resampling) -> Comparison:
    metric, test = check_choice("metric", metric, ANALYTIC_TESTS), check_choice("test", test, TESTS)
    if a == b:
        raise WsdbError(f"Both names stand for '{a}'. Give two different methods.")
    table = db.table(
        f"""with attendance as (
            select dataset, family, rated, datasets.dataset_id, list(method) as present
            from runs join datasets using (dataset)
            where status = 'complete' and rated > 0 and method in ($a, $b) group by all)
        select dataset, n, {metric}_a, {metric}_b, {metric}_difference as difference, {metric}_low as low,
            {metric}_high as high, p_{metric} as p_value, null::double as p_holm, null::varchar as better,
            case when len(present) = 1 then 'only ' || present[1] || ' was run here'
                 when p_{metric} is null then reason end as reason, family, rated
        from attendance left join (from comparisons_among([$a, $b]) where method_a = $a) using (dataset)
        order by dataset_id""",
        a=a,
        b=b,
    )
    rows = table.to_pylist()
    tested = [row for row in rows if row["p_value"] is not None]
    if test != "analytic":
        datasets = scores.by_dataset(db, methods=[a, b])
        for row in tested:
            row |= paired_test(datasets[row["dataset"]], a, b, metric, test, resampling)
    for row, p_holm in zip(tested, scores.holm(db, [row["p_value"] for row in tested]), strict=True):
        is_real = p_holm is not None and p_holm < 0.05
        row |= {"p_holm": p_holm, "better": (a if row["difference"] > 0 else b) if is_real else None}

    how = ANALYTIC_TESTS[metric] if test == "analytic" else f"paired {test} test ({resampling})"
    caption = (
        f"{a} (a) against {b} (b), on the n pairs that both scored. The difference a - b has a 95% interval. "
        f"Two-sided {how}, with Holm's correction for {count_of(len(tested), 'dataset')}."
    )
    shown = pa.Table.from_pylist(rows, table.schema).drop_columns(["family", "rated"])
    return Comparison(captioned(shown, caption, note=" ".join(_verdict(a, b, rows, tested))))


def _verdict(a: str, b: str, rows: Sequence[Row], tested: Sequence[Row]) -> list[str]:
    if not tested:
        reasons = list(dict.fromkeys(row["reason"] for row in rows)) or ["neither has scores on a rated dataset"]
        return [f"{a} and {b} cannot be compared: {'; '.join(reasons)}."]
    sentences = []
    wins = {method: [row for row in tested if row["better"] == method] for method in (a, b)}
    for method in sorted(filter(wins.get, wins), key=lambda method: -len(wins[method])):
        rival, families = b if method == a else a, {row["family"] for row in wins[method]}
        where = in_words([row["dataset"] for row in wins[method]])
        if len(tested) > 1:
            where = f"{len(wins[method])} of {len(tested)} datasets ({where})"
        sentences.append(f"{method} is significantly better than {rival} on {where}.")
        if len(families) < len(wins[method]):
            sentences.append(f"As some overlap, they count as {count_of(len(families), 'family', 'families')}.")
    if open_rows := [row for row in tested if not row["better"]]:
        where = in_words([row["dataset"] for row in open_rows])
        sentences.append(f"There is no significant difference on {where}, which does not show that they are equal.")
    if all(wins.values()):
        sentences.append("So the choice depends on the data.")
    if partial := [row["dataset"] for row in tested if row["n"] < FULL_COVERAGE * row["rated"]]:
        sentences.append(
            f"On {in_words(partial)}, over 5% of the pairs are left out, as a method has no score for them."
        )
    if untested := [row["dataset"] for row in rows if row["p_value"] is None]:
        sentences.append(f"There is no test on {in_words(untested)}.")
    return sentences
