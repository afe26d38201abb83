import json

import numpy as np
import pytest
from learned.made_up import MEMBERS, learned_scores, load, spearman
from support import column, load_scores, rows, run, write_csv

from wsdb import Warehouse, WsdbError


def test_it_beats_its_best_member_across_scales_and_gaps(three):
    (gain,) = rows(three, "from combination_gains where suite = 'all'")
    assert gain["best_member"] == "good" and gain["difference"] > 0
    assert column(three, "select distinct coverage from correlations where method = 'learned'") == [1]
    assert column(three, "select distinct best_member from learned_folds") == ["good"]
    shares = {row["member"]: row["share"] for row in rows(three, "from learned_contributions")}
    assert sum(shares.values()) == pytest.approx(1)
    assert (max(shares, key=shares.get), min(shares, key=shares.get)) == ("good", "noise")
    assert three.score("learned")["computed"].to_pylist() == [0]
    assert json.loads(column(three, "select model from base_learned_models")[0])["weights"]


@pytest.mark.parametrize(
    "change",
    [
        lambda warehouse: load(warehouse, "b", shuffled=True, replace=True),
        lambda warehouse: load(warehouse, "b", kind="relatedness"),
        lambda warehouse: load(warehouse, "b", family="a"),
        lambda warehouse: load(warehouse, "d"),
        lambda warehouse: warehouse.remove("dataset", "b"),
        lambda warehouse: warehouse.remove("method", "good", datasets="b"),
    ],
    ids=["ratings", "kind", "family", "added", "removed", "member's run"],
)
def test_no_view_shows_it_after_a_change_elsewhere(three, change):
    before = learned_scores(three)
    change(three)
    assert learned_scores(three) == {}
    assert rows(three, "from learned_folds") == rows(three, "from learned_contributions") == []
    three.score()
    assert learned_scores(three)["a"] != before["a"]
    assert len(rows(three, "from learned_folds")) == len(rows(three, "from datasets"))


def test_loading_the_same_again_or_unrated_pairs_changes_nothing(three):
    before = learned_scores(three)
    load(three, "b", kind="similarity")
    load(three, "new", unrated=60)
    assert learned_scores(three) == before
    assert three.score("learned")["computed"].to_pylist() == [1]
    assert column(three, "select scheme from learned_folds where dataset = 'new'") == ["unrated"]


def test_kind_chooses_the_model_for_new_pairs_unrated_rows_and_unknown_kinds(warehouse):
    # The first word's number is the similarity, and the second's the relatedness.
    numbers = np.random.default_rng(0).integers(1000, size=(3, 60, 2))
    for name, pairs, side in zip(["similarity", "relatedness", "mine"], numbers, [0, 1, None], strict=True):
        lines = [[f"w{pair[0]}", f"v{pair[1]}", "" if side is None else pair[side]] for pair in pairs]
        if name == "similarity":
            lines[0] = [f"w{numbers[2, 0, 0]}", f"v{numbers[2, 0, 1]}", ""]
        path = write_csv(warehouse.path.with_name("pairs.csv"), ["word1", "word2", "gold"], lines)
        warehouse.ingest_dataset(path, name=name, kind=None if side is None else name)
    warehouse.register("first", lambda a, b: int(a[1:]))
    warehouse.register("second", lambda a, b: int(b[1:]))
    for side, kind in enumerate([None, "relatedness"]):
        warehouse.combine(["first", "second"], name="learned", by="learned", kind=kind, replace=True)
        stored = learned_scores(warehouse)
        assert np.corrcoef(stored["mine"], numbers[2, :, side])[0, 1] > 0.95
        assert (stored["similarity"][0] == stored["mine"][0]) == (kind is None)
        live = warehouse.similarity(f"w{numbers[2, 0, 0]}", f"v{numbers[2, 0, 1]}", "learned")
        assert live.score == pytest.approx(stored["mine"][0], abs=1e-11)


def test_a_member_may_be_absent_from_a_dataset_and_a_tuned_one_is_named(three):
    words = [(f"a a{row}", f"b {row}") for row in range(60)]
    gold = column(three, "select gold from dataset_pairs where dataset = 'a' order by pair_no")
    load_scores(three, "a", gold, {"paragram-sl.emb": gold}, words)
    three.combine(["good", "paragram-sl.emb"], name="learned", by="learned", replace=True)
    # It is perfect on 'a', but only a's own ratings could tell.
    assert spearman(three, "a", "learned") == pytest.approx(spearman(three, "a", "good"), abs=0.01)
    assert len(learned_scores(three)) == 3
    assert column(three, "select tuned_on from learned_contributions order by member") == [None, "SimLex999"]


@pytest.mark.parametrize("in_a_pack", [False, True])
def test_scores_that_a_member_lacked_make_it_stale_when_they_come(three, tmp_path, in_a_pack):
    def add_member(warehouse, dataset):
        gold = column(three, f"select gold from dataset_pairs where dataset = '{dataset}' order by pair_no")
        load_scores(warehouse, dataset, gold, {"late": gold}, [(f"a {dataset}{row}", f"b {row}") for row in range(60)])

    add_member(three, "a")
    three.combine(["good", "late"], name="learned", by="learned", replace=True)
    if in_a_pack:
        other = Warehouse(tmp_path / "other.duckdb")
        add_member(other, "c")
        three.import_(other.export(tmp_path / "pack"))
    else:
        add_member(three, "c")
    assert learned_scores(three) == {}
    three.score()
    assert spearman(three, "a", "learned") > 0.9


def test_an_average_may_hold_a_learned_method_but_a_learned_one_may_not(three):
    assert three.combine(["learned", "good"], name="mixed", by="rank")["datasets"].to_pylist() == [3]
    with pytest.raises(WsdbError, match="'again' would learn from 'learned'"):
        three.combine(["mixed", "noise"], name="again", by="learned")
    three.combine(["good", "patchy"], name="inner")
    three.combine(["inner", "noise"], name="outer", by="learned")
    with pytest.raises(WsdbError, match="'outer' would learn from 'inner'"):
        three.combine(["good", "patchy"], name="inner", by="learned", replace=True)


def test_losing_the_ratings_does_not_stop_other_scoring(three, caplog):
    load(three, "new", unrated=60)
    three.remove("dataset", ["a", "b", "c"])
    three.score()
    assert "'learned' is left unscored" in caplog.text and learned_scores(three) == {}


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ({"unrated": 60}, [], "no dataset here has ratings"),
        ({"size": 24}, [], "needs 25 different rated pairs"),
        ({}, ["--weights", "1,1,1,1"], "Leave out --weights"),
        ({}, ["--kind", "similar"], "Did you mean 'similarity'"),
        ({}, ["--by", "mean", "--kind", "similarity"], "only to --by learned"),
        ({}, ["elsewhere"], "'elsewhere' is not scored on any rated dataset"),
        ({}, ["lin"], "wsdb ingest wordnet"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_stored(warehouse, data, options, message):
    load(warehouse, "a", **data)
    load_scores(warehouse, "unrated", [None] * 3, {"elsewhere": [1, 2, 3]})
    before = rows(warehouse, "from methods order by all")
    outcome = run("combine", *MEMBERS, "--name", "learned", "--by", "learned", *options)
    assert outcome.status == 1 and message in outcome.err
    assert rows(warehouse, "from methods order by all") == before


def test_members_that_score_too_little_are_refused(warehouse):
    few = [1.0, 2.0, 3.0, 4.0, *[None] * 36]
    load_scores(warehouse, "a", range(40), {"one": few, "two": few})
    with pytest.raises(WsdbError, match="its members have scored 4"):
        warehouse.combine(["one", "two"], name="learned", by="learned")
    assert "learned" not in column(warehouse, "select method from methods")
