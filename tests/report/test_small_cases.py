"""A warehouse with little in it gives a page that says what to do next."""

import re

import numpy as np
import pytest
from support import load_scores, rows, write_csv

GOLD = [1, 2, 3, 4, 5, 6]
CLOSE = [1, 3, 2, 4, 6, 5]


def nothing(warehouse):
    pass


def no_ratings(warehouse):
    warehouse.ingest_dataset(write_csv(warehouse.path.with_name("p.csv"), ["word1", "word2"], [["cat", "dog"]]))


def nothing_scored(warehouse):
    warehouse.ingest_dataset("WS353Sim")


def three_pairs(warehouse):
    load_scores(warehouse, "d", GOLD[:3], {"a": CLOSE[:3]})


def one_method(warehouse):
    load_scores(warehouse, "d", GOLD, {"a": CLOSE})


def constant_scores(warehouse):
    load_scores(warehouse, "d", GOLD, {"a": [1] * 6})


def no_dataset_in_common(warehouse):
    load_scores(warehouse, "d", GOLD, {"a": CLOSE})
    load_scores(warehouse, "e", GOLD, {"b": CLOSE})


def perfect_huge_and_empty(warehouse):
    load_scores(warehouse, "d", GOLD, {"a": GOLD, "huge": [x * 2.9e307 for x in CLOSE], "none": [1] + [None] * 5})


@pytest.mark.parametrize(
    ("fill", "advice"),
    [
        (nothing, "Load one with wsdb ingest dataset"),
        (no_ratings, "Load rated pairs"),
        (nothing_scored, "Run wsdb score"),
        (three_pairs, "Load rated pairs"),
        (one_method, "It is the only ranked method. To test it against others, add them with wsdb score"),
        (constant_scores, "No method can be ranked"),
        (no_dataset_in_common, "choose the datasets that the methods share"),
        (perfect_huge_and_empty, "With 6 pairs, only large differences can show. Add datasets."),
    ],
)
def test_the_page_says_what_to_do_next(page, warehouse, fill, advice):
    fill(warehouse)
    page.open(warehouse.report())
    assert advice in page.text("#answer")
    for run in rows(warehouse, "from runs"):
        page.drill(run["method"], run["dataset"])
        assert not {"None", "nan", "NaN", "null", "undefined", "Infinity"} & set(page.text("body").split())


def test_a_hundred_methods_still_lead_with_a_short_list(page, warehouse):
    random = np.random.default_rng(2)
    gold = random.uniform(0, 10, 40)
    scores = {f"method{no}": gold + random.normal(0, 3, 40) for no in range(99)}
    load_scores(warehouse, "d", gold, scores | {"backwards": -gold})
    page.open(warehouse.report())
    assert 2 <= len(re.findall(r"method\d+", page.text("#answer"))) <= 6
    assert [len(page.table(part)) for part in ["#leaderboard", "#heat_map", ".pairwise"]] == [10, 10, 8]
    # The worst method is marked as off the scale, which it does not stretch.
    assert float(page.text("th.interval span")) > 0
    page.click("#leaderboard .unfold", "Show all 100 methods")
    assert page.table("#leaderboard")[-1][1:4] == ["backwards", "−1.000", "◀"]


def test_a_grid_of_ic_models_is_a_heat_map_whose_best_cell_is_flagged(page, with_wordnet):
    with_wordnet.ingest_dataset("WS353Sim")
    with_wordnet.score(["lin", "lin:ic=zhou", "lin:pos=n", "lin:ic=yuan,pos=n", "faith", "rada"])
    means = {row["method"]: f"{row['mean_spearman']:.3f}" for row in rows(with_wordnet, "from rankings")}
    page.open(with_wordnet.report())
    measures = [heading.text for heading in page.all("#ic_grid thead th")[1:]]
    cells = {
        (m, ic): cell for ic, *row in page.table("#ic_grid") for m, cell in zip(measures, row, strict=True) if cell
    }
    assert cells == {
        ("lin", "seco"): means["lin"],
        ("lin", "zhou"): means["lin:ic=zhou"],
        ("lin:pos=n", "seco"): means["lin:pos=n"],
        ("lin:pos=n", "yuan"): means["lin:ic=yuan,pos=n"],
    }
    assert page.text("#ic_grid .best") == max(cells.values())
    assert "chosen on these data" in page.text("#ic_grid")
    assert "lin (Lin 1998)" in page.text("#write_up")
    page.click("#write_up button", "BibTeX")
    for key in ["lin1998", "yuan2013", "agirre2009", "miller1995", "holm1979"]:
        assert f"{{{key}," in page.text("#write_up")
    assert "resnik1995" not in page.text("#write_up")
