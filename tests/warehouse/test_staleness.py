"""What is computed again when an input changes, and what is not."""

from pathlib import Path

import numpy as np
import pytest
from support import column, load_scores, refusal, rows, run
from tiny import NOUNS, write_wordnet

from wsdb.measures import MEASURES
from wsdb.scoring import job
from wsdb.store import runs

PAIRS = "cat,dog,3\ncat,toy,1\ndog,toy,2\ntoy,Ford,2.5\ncat,entity,0\n"


@pytest.fixture
def scored(tiny):
    Path("a.csv").write_text(PAIRS)
    Path("b.csv").write_text(PAIRS.replace("cat", "animal"))
    Path("v.txt").write_text("cat 1 0\ndog 1 1\ntoy 0 1\n")
    tiny.ingest_dataset(["a.csv", "b.csv"])
    tiny.ingest_embeddings("v.txt")
    tiny.combine(["lin", "v"], name="both")
    tiny.score("rada")
    return tiny


def stale(warehouse):
    found = column(warehouse, "select method || '/' || dataset from runs where status <> 'complete' order by all")
    shown = column(warehouse, "select distinct method || '/' || dataset from pair_scores")
    assert not set(found) & set(shown)
    return found


def computed(warehouse, *methods):
    return {row["method"]: row["computed"] for row in warehouse.score(methods).to_pylist() if row["computed"]}


def test_a_second_run_and_the_same_content_change_nothing(scored):
    scored.score()
    before = rows(scored, "from runs order by run_id")
    assert [each.status for each in scored.ingest_dataset(["a.csv", "b.csv"])] == ["unchanged"] * 2
    assert (
        scored.ingest_embeddings("v.txt").status
        == scored.ingest_wordnet(write_wordnet(Path("again"))).status
        == "unchanged"
    )
    assert not computed(scored)
    assert rows(scored, "from runs order by run_id") == before


def test_other_pairs(scored):
    Path("a.csv").write_text(PAIRS + "dog,dog,4\n")
    assert "--replace" in refusal("ingest", "dataset", "a.csv")
    assert not stale(scored)
    scored.ingest_dataset("a.csv", replace=True)
    assert stale(scored) == ["both/a", "lin/a", "rada/a", "v/a"]
    assert computed(scored, "both", "rada") == {"both": 1, "rada": 1, "lin": 1, "v": 1}


def test_other_ratings_keep_the_scores_and_other_tags_keep_the_vectors(scored):
    before = column(scored, "select pearson from correlations where dataset = 'a' and method = 'lin'")
    Path("a.csv").write_text(PAIRS.replace(",3", ",0.5"))
    scored.ingest_dataset("a.csv", replace=True)
    assert not stale(scored)
    assert column(scored, "select pearson from correlations where dataset = 'a' and method = 'lin'") != before
    scored.ingest_dataset("a.csv", pos="n", replace=True)
    assert stale(scored) == ["both/a", "lin/a", "rada/a"]


def test_another_model(scored):
    Path("v.txt").write_text("cat 1 0\ndog 1 2\n")
    scored.ingest_embeddings("v.txt", replace=True)
    assert stale(scored) == ["both/a", "both/b", "v/a", "v/b"]
    scored.score()
    assert not stale(scored)


def test_another_wordnet(scored):
    scored.ingest_wordnet(write_wordnet(Path("new"), NOUNS | {"cow": ["animal"]}), replace=True)
    assert stale(scored) == ["both/a", "both/b", "lin/a", "lin/b", "rada/a", "rada/b"]


def test_a_new_version_of_a_measure(scored, monkeypatch):
    monkeypatch.setitem(MEASURES, "rada", type(MEASURES["rada"])(**vars(MEASURES["rada"]) | {"version": 2}))
    assert stale(scored) == ["rada/a", "rada/b"]


def test_removal(scored):
    scored.remove("method", "lin", datasets="a")
    assert stale(scored) == ["both/a"]
    assert "'both' is made from 'v'" in refusal("remove", "model", "v")
    scored.remove("method", "both")
    scored.remove("taxonomy", "wordnet")
    scored.remove("dataset", "b")
    assert rows(scored, "select method, dataset from runs") == [{"method": "v", "dataset": "a"}]
    assert column(scored, "select method from methods") == ["v"]
    assert run("check").status == 0


def test_an_interrupted_job_shows_nothing_and_goes_on_where_it_stopped(tiny, monkeypatch):
    Path("a.csv").write_text(PAIRS)
    tiny.ingest_dataset("a.csv")
    monkeypatch.setattr(job, "MAX_CHUNK_PAIRS", 2)
    chunks, add_results = [], runs.add_results

    def add_or_stop(db, results, is_last):
        chunks.append(next(iter(results.values()))["pair_no"].to_pylist())
        if len(chunks) == 2:
            raise KeyboardInterrupt
        add_results(db, results, is_last)

    monkeypatch.setattr(runs, "add_results", add_or_stop)
    assert run("score", "rada").status == 130
    assert stale(tiny) == ["rada/a"]
    tiny.score("rada")
    assert chunks == [[1, 2], [3, 4], [3, 4], [5]]
    assert column(tiny, "select score from pair_scores order by pair_no") == [0, -1, 0.5, 0, 0]


def test_imported_scores_are_never_orphaned_or_overwritten(warehouse):
    words = [("a", "b"), ("c", "d"), ("e", "f")]
    load_scores(warehouse, "d", [1, 2, 3], {"m": [0.1 + 0.2, np.nan, 1e-20]}, words)
    assert column(warehouse, "select score from pair_scores order by pair_no") == [0.1 + 0.2, None, 1e-20]
    Path("d.csv").write_text("a,b,1\nc,x,2\ne,f,3\n")
    assert "has imported scores (m)" in refusal("ingest", "dataset", "d.csv", "--replace")
    Path("s.csv").write_text("word1,word2,m\na,b,1\nc,x,2\ne,f,3\n")
    assert "row 2 is 'c, x' in the file and 'c, d' (rated 2)" in refusal("ingest", "scores", "s.csv", "--dataset", "d")
    Path("s.csv").write_text("word1,word2,m\na,b,1\nc,d,2\ne,f,3\n")
    assert "--replace" in refusal("ingest", "scores", "s.csv", "--dataset", "d")
