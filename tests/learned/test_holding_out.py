"""No rating may reach the scores that it is compared with."""

import numpy as np
import pytest
from learned.made_up import MEMBERS, learned_scores, load, spearman
from support import column, rows
from threadpoolctl import threadpool_limits

from wsdb.learning.fitting import fit
from wsdb.learning.folds import Scheme, hold_out
from wsdb.learning.lessons import Lessons
from wsdb.learning.model import Model


def lessons_of(families, pairs=None, members=3, kinds=None):
    random, size = np.random.default_rng(0), len(families)
    gold = random.normal(size=size)
    scores = gold[:, None] + random.normal(size=(size, members))
    pairs = np.arange(size) if pairs is None else np.array(pairs)
    datasets = np.unique(families, return_inverse=True)[1]
    return Lessons(scores, gold, pairs, datasets, np.array(families), np.array(kinds or ["similarity"] * size))


def test_shuffled_ratings_change_other_scores_and_not_their_own(three):
    before = learned_scores(three)
    load(three, "a", shuffled=True, replace=True)
    three.score("learned")
    after = learned_scores(three)
    assert after["a"] == before["a"]
    assert after["b"] != before["b"]


def test_ratings_of_the_family_and_of_the_same_pairs_elsewhere_do_not_count(warehouse):
    # The first 30 pairs of 'copy' are those of 'a', reversed, in capitals and with underscores.
    words = [(f"B_{row}", f"A_A{row}") if row < 30 else (f"x{row}", f"y{row}") for row in range(60)]
    results = []
    for changed in (False, True):
        load(warehouse, "a", family="f", replace=True)
        load(warehouse, "sibling", family="f", shuffled=changed, replace=True)
        load(warehouse, "copy", words=words, add=np.arange(60) < 30 * changed, replace=True)
        warehouse.combine(MEMBERS, name="learned", by="learned")
        results.append(learned_scores(warehouse)["a"])
    assert results[0] == results[1]
    assert column(warehouse, "select training_pairs from learned_folds where dataset = 'a'") == [30]


@pytest.mark.parametrize("datasets", [["a"], ["a", "b", "c"]])
def test_noise_alone_has_no_held_out_correlation(warehouse, datasets):
    for name in datasets:
        load(warehouse, name, size=900, signal=0)
    warehouse.combine(MEMBERS, name="learned", by="learned")
    assert all(abs(spearman(warehouse, name, "learned")) < 0.1 for name in datasets)


def test_a_lone_dataset_is_cross_validated_and_says_so(warehouse):
    load(warehouse, "a", size=150)
    warehouse.combine(MEMBERS, name="learned", by="learned")
    (fold,) = rows(warehouse, "from learned_folds")
    assert (fold["scheme"], fold["training_pairs"]) == ("cross-validation", 135)
    assert "10-fold cross-validation" in fold["held_out"]
    assert spearman(warehouse, "a", "learned") > spearman(warehouse, "a", "good")

    before = learned_scores(warehouse)["a"]
    load(warehouse, "a", size=150, add=np.arange(150) == 7, replace=True)
    warehouse.score("learned")
    after = learned_scores(warehouse)["a"]
    assert after[7] == before[7]
    assert sum(np.equal(before, after)) == 15


def test_a_repeated_pair_stays_in_one_fold():
    lessons = lessons_of(["f"] * 80, [*range(40), *range(40)])
    scheme, folds = hold_out(lessons, "f", lessons.pair, "similarity")
    assert scheme == Scheme.CROSS_VALIDATION
    assert sorted(np.concatenate([fold.pairs for fold in folds])) == list(range(40))
    assert not any(np.isin(fold.lessons.pair, fold.pairs).any() for fold in folds)


def test_the_other_kind_is_used_before_a_family_s_own_ratings():
    lessons = lessons_of(["f"] * 40 + ["g"] * 40, kinds=["similarity"] * 40 + ["relatedness"] * 40)
    scheme, (fold,) = hold_out(lessons, "f", np.arange(40), "similarity")
    assert (scheme, set(fold.lessons.family)) == (Scheme.OTHER_KIND, {"g"})


def test_a_model_is_the_same_on_any_threads_and_after_storing():
    lessons, texts = lessons_of(["f", "g", "h"] * 400, members=20), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            texts.append((model := fit(lessons)).to_json())
    assert texts[0] == texts[1]
    np.testing.assert_array_equal(Model.from_json(texts[0]).predict(lessons.scores), model.predict(lessons.scores))


def test_huge_constant_and_empty_members_do_no_harm():
    lessons = lessons_of(["f", "g"] * 60, members=4)
    lessons.scores[:, 1] *= 1e307
    lessons.scores[:, 2:] = [7, np.nan]
    lessons.gold[0] = 551
    model = Model.from_json(fit(lessons).to_json())
    assert lessons.spearman(model.predict(lessons.scores)) > lessons.spearman(lessons.scores[:, 0])
    assert np.isnan(model.predict(np.full((1, 4), np.nan))).all()
