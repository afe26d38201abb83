"""`wsdb rank`: the view `rankings`, with a caption that says how to read it."""

import pyarrow as pa

from wsdb.errors import WsdbError
from wsdb.store.database import Database, Row
from wsdb.tables import captioned
from wsdb.wording import count_of

COLUMNS = """suite, rank, method, mean_spearman, spearman_low, spearman_high, mean_pearson, mean_harmonic, coverage,
    p_holm, tied_with_leader, reason"""


def rank(db: Database, suite: str | None, top: int | None) -> pa.Table:
    require_results(db)
    rows = db.table(
        f"""select {COLUMNS}, tests from rankings
        where ($suite is null or suite = $suite) and ($top is null or rank <= $top)
        order by list_position(['similarity', 'relatedness', 'all'], suite), suite, rank, method""",
        suite=suite,
        top=top,
    )
    tests = dict(zip(rows["suite"].to_pylist(), rows["tests"].to_pylist(), strict=True))
    captions = {
        each["suite"]: caption(each, tests[each["suite"]]) for each in db.rows("from suites") if each["suite"] in tests
    }
    return captioned(rows.drop_columns("tests"), captions, by="suite")


def caption(suite: Row, tests: int) -> str:
    data = suite["members"]
    if suite["datasets"] > 1:
        families = "one family" if suite["families"] == 1 else f"{suite['families']} families of equal weight"
        data = f"{suite['datasets']} datasets ({families})"
    test = (
        " Each method is tested against the leader by the two-sided influence test over pairs, at the 5% level, "
        f"with Holm's correction for {count_of(tests, 'test')}."
    )
    return (
        f"Suite {suite['suite']}: n = {suite['pairs']:,} pairs in {data}. An unscored pair takes the method's median "
        f"score. Intervals are at 95%.{test if tests else ''}"
    )


def next_step(db: Database) -> str | None:
    """What must happen before there is anything to rank."""
    if not db.value("select count(*) from datasets"):
        return "There is no dataset. Load one with `wsdb ingest dataset`, or run `wsdb demo`."
    if not db.value("select count(*) from suite_datasets"):
        return "No dataset has four or more ratings that differ. Load rated pairs with `wsdb ingest dataset`."
    if not db.value("select count(*) from runs join suite_datasets using (dataset) where status = 'complete'"):
        return "No rated dataset has scores. Run `wsdb score`."
    return None


def require_results(db: Database) -> None:
    if step := next_step(db):
        raise WsdbError(step)
