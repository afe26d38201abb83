"""The per-pair data that the page's script draws, packed by dataset so that only the one on view is unpacked."""

import base64
import gzip
import json
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from wsdb.store.database import Database, Row

# A point takes about three bytes of the page, and an SVG of more than a few thousand is slow to draw.
MOST_POINTS = 650_000
MOST_POINTS_IN_A_PLOT = 5_000
FEWEST_POINTS_IN_A_PLOT = 50
# A pair's words and rating take the space of this many points.
POINTS_FOR_WORDS = 4
# The page shows these with the names filled in, and they run here without the condition on names.
LISTS = {
    "misses": (
        "word1, word2, gold, score, gold_place, score_place, gap",
        "disagreements",
        "severity <= 10",
        "severity",
    ),
    "reasons": ("reason, pairs", "unscored_reasons", "pairs > 0", "pairs desc, reason"),
    "unscored": ("pair_no, word1, word2, gold, reason", "pair_scores", "score is null", "pair_no"),
}
MOST_LISTED = 100


@dataclass(frozen=True)
class DrillDown:
    # For each dataset with scores: base64 of gzipped JSON.
    packed: dict[str, str]
    # The most pairs in a scatter plot, if some dataset has more.
    sample_size: int | None


def drill_down(db: Database) -> DrillDown:
    datasets = db.rows(
        """select dataset, any_value(rated) as rated, count(*) as methods from datasets join runs using (dataset)
        where status = 'complete' and rated > 0 group by dataset order by dataset"""
    )
    size = _sample_size(datasets)
    packed = {each["dataset"]: _pack(_dataset(db, each["dataset"], size)) for each in datasets}
    return DrillDown(packed, size if any(each["rated"] > size for each in datasets) else None)


def _sample_size(datasets: list[Row]) -> int:
    """The most pairs that a plot can have while all plots together keep within MOST_POINTS."""

    def points(size: int) -> int:
        return sum(min(size, each["rated"]) * (each["methods"] + POINTS_FOR_WORDS) for each in datasets)

    fitting = bisect_right(range(1, MOST_POINTS_IN_A_PLOT + 1), MOST_POINTS, key=points)
    return max(fitting, FEWEST_POINTS_IN_A_PLOT)


def _dataset(db: Database, dataset: str, size: int) -> dict[str, Any]:
    # A hash of the row's number gives a sample that is the same in every report, and for every method.
    pairs = db.table(
        """select pair_no, word1, word2, gold from dataset_pairs where dataset = $dataset and gold is not null
        qualify rank() over (order by md5(pair_no::varchar)) <= $size order by pair_no""",
        dataset=dataset,
        size=size,
    )
    # Four digits are more than a plot can show, and pack into a third of the space.
    runs = db.rows(
        """select method, list(try_cast(printf('%.4g', score) as double) order by pair_no) as scores
        from stored_scores semi join sample_pairs using (pair_no) where dataset = $dataset
        group by method order by method""",
        dataset=dataset,
        sample_pairs=pairs,
    )
    by_method: dict[str, Row] = {run["method"]: run | {name: [] for name in LISTS} for run in runs}
    for name, (columns, view, condition, order) in LISTS.items():
        # Each order is strict, so rank() numbers the rows. DuckDB 2.0's optimiser can fail on row_number() here.
        listed = db.rows(
            f"""select method, {columns} from {view} where dataset = $dataset and {condition}
            qualify rank() over (partition by method order by {order}) <= {MOST_LISTED}
            order by method, {order}""",
            dataset=dataset,
        )
        for row in listed:
            by_method[row.pop("method")][name].append([_short(value) for value in row.values()])
    return {"pairs": pairs.drop_columns("pair_no").to_pydict(), "runs": list(by_method.values())}


def _short(value: object) -> object:
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _pack(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()
