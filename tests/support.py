"""What many tests share: running the command line, and small inputs."""

import csv
import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from wsdb.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def run(*arguments):
    """The command line, in this process. An exception that would be a traceback fails the test."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True), io.StringIO()
    status = 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, arguments)))
        except SystemExit as end:
            status = end.code
    return Outcome(status, out.buffer.getvalue().decode(), err.getvalue())


def rows(warehouse, query, **parameters):
    return warehouse.sql(query, **parameters).to_pylist()


def column(warehouse, query, **parameters):
    return warehouse.sql(query, **parameters).column(0).to_pylist()


def write_csv(path, header, lines):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *lines])
    return path


def load_scores(warehouse, dataset, gold, scores, words=None, **options):
    """A dataset with imported methods. `scores` maps a method to its values; NaN or None is an unscored pair."""
    words = words or [(f"{dataset}left{row}", f"{dataset}right{row}") for row in range(len(gold))]
    numbers = zip(gold, *scores.values(), strict=True)
    lines = [
        [*pair, *("" if x is None or x != x else repr(float(x)) for x in row)]
        for pair, row in zip(words, numbers, strict=True)
    ]
    path = write_csv(warehouse.path.with_name("scores.csv"), ["word1", "word2", "gold", *scores], lines)
    return warehouse.ingest_scores(path, dataset=dataset, **options)


def scores_of(warehouse, pairs, methods):
    """Each method's scores, with NaN for none, as an array."""
    table = warehouse.score_pairs(pairs, methods)
    scores = table["score"].to_numpy().reshape(-1, len(pairs))
    return dict(zip(table["method"].unique().to_pylist(), scores, strict=True))


def refusal(*arguments):
    """The one message with which the command line refuses these arguments."""
    outcome = run(*arguments)
    assert outcome.status in (1, 2), outcome
    assert not outcome.out
    return outcome.err
