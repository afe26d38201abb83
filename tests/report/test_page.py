"""The report in a real browser: its numbers are the views', and its controls work."""

import csv
import json

import numpy as np
import pytest
from selenium.webdriver import ActionChains
from support import column, load_scores, rows

from wsdb.reporting import drill_down


def shown(value, sign=""):
    return f"{value:{sign}.3f}".replace("-", "−")


def heat_map(page):
    """Each cell's lines by method and dataset."""
    datasets = [th.get_attribute("data-dataset") for th in page.all("#heat_map th[data-dataset]") if th.is_displayed()]
    return {
        (method, dataset): cell.split("\n")
        for method, *cells in page.table("#heat_map")
        for dataset, cell in zip(datasets, cells, strict=True)
        if cell
    }


def test_the_page_requests_nothing_but_itself(page, study_page):
    page.open(study_page)
    page.drill("gappy", "s3")
    events = [json.loads(entry["message"])["message"] for entry in page.driver.get_log("performance")]
    asked = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {address for address in asked if not address.startswith("data:")} == {study_page.as_uri()}


def test_the_answer_names_each_leader_and_its_ties_on_the_first_screen(page, study, study_page):
    page.open(study_page)
    cards = page.all(".verdict")
    for suite, card in zip(["similarity", "relatedness"], cards, strict=True):
        leader, *rest = rows(study, "from rankings where suite = $suite and rank > 0 order by rank", suite=suite)
        assert f"{leader['method']} leads with ρ = {shown(leader['mean_spearman'])}" in card.text
        certainty = next(line for line in card.text.splitlines() if line.startswith("The lead "))
        named = set(certainty.replace(",", " ").replace(".", " ").split())
        assert {row["method"] for row in rest} & named == {row["method"] for row in rest if row["tied_with_leader"]}
        assert "Coverage is under 95% for gappy" in card.text
        assert card.rect["y"] + card.rect["height"] < 900


def test_the_leaderboard_is_short_until_unfolded_and_equals_the_view(page, study, study_page):
    page.open(study_page)
    page.click("#leaderboard button", "All datasets")
    assert len(page.table("#leaderboard")) == 10
    page.click("#leaderboard .unfold", "Show all 13 methods")
    expected = [
        [str(row["rank"]), row["method"], *(shown(row[f"mean_{name}"]) for name in ["spearman", "pearson", "harmonic"])]
        for row in rows(study, "from rankings where suite = 'all' and rank > 0 order by rank")
    ]
    assert [cells[:3] + cells[6:] for cells in page.table("#leaderboard")] == expected
    assert "1 method unranked: not run on s1, s2, s3, s4\nrare" in page.text("#leaderboard")


def test_an_interval_is_drawn_where_the_axis_says(page, study, study_page):
    page.open(study_page)
    ticks = [tick for tick in page.all("#leaderboard th.interval span") if tick.is_displayed()]
    (x0, value0), (x1, value1) = ((t.rect["x"] + t.rect["width"] / 2, float(t.text)) for t in [ticks[0], ticks[-1]])
    bar = page.one("#leaderboard tr:nth-child(9) td.interval i").rect
    drawn = [value0 + (x - x0) / (x1 - x0) * (value1 - value0) for x in [bar["x"], bar["x"] + bar["width"]]]
    [ends] = rows(study, "select spearman_low, spearman_high from rankings where suite = 'similarity' and rank = 9")
    assert drawn == pytest.approx(list(ends.values()), abs=0.005)


def test_the_heat_map_equals_the_view_in_each_metric(page, study, study_page):
    page.open(study_page)
    page.click("#heat_map .unfold", "Show all 14 methods")
    correlations, colours = rows(study, "from correlations"), set()
    for metric in ["pearson", "harmonic", "spearman"]:
        page.click("#heat_map label", metric.capitalize())
        assert heat_map(page) == {
            (row["method"], row["dataset"]): [shown(row[metric])] + ["75%"] * (row["method"] == "gappy")
            for row in correlations
        }
        colours.add(page.one("tr[data-method=gappy] td").value_of_css_property("background-color"))
    assert len(colours) == 3


def test_sorting_runs_both_ways_and_leaves_gaps_last(page, study, study_page):
    page.open(study_page)
    page.click("#heat_map .unfold", "Show all 14 methods")

    def best_first(dataset):
        return column(
            study, "select method from correlations where dataset = $name order by spearman desc", name=dataset
        )

    for dataset, order in [("r1", best_first("r1")), ("s2", [*best_first("s2"), "rare"])]:
        page.one(f"th[data-dataset={dataset}]").click()
        assert [cells[0] for cells in page.table("#heat_map")] == order
    page.one("th[data-dataset=s2]").click()
    assert [cells[0] for cells in page.table("#heat_map")] == [*reversed(best_first("s2")), "rare"]


def test_filters_find_rows_that_were_folded_away(page, study_page):
    page.open(study_page)
    page.one("#method-filter").send_keys("RAR")
    page.one("#dataset-filter").send_keys("related")
    assert list(heat_map(page)) == [("rare", "r1")]
    page.one("#method-filter").send_keys("x")
    assert page.text("#no-match") == "Nothing matches the filter."


def test_the_significance_section_equals_the_views(page, study, study_page):
    page.open(study_page)
    top = column(study, "select method from rankings where suite = 'similarity' and rank <= 8 order by rank")
    tests = rows(study, "from suite_comparisons_among($top) where suite = 'similarity'", top=top)
    matrix = page.table(".pairwise")
    for test in tests:
        p = "<0.001" if test["p_holm"] < 0.001 else shown(test["p_holm"])
        cell = matrix[top.index(test["method_a"])][1 + top.index(test["method_b"])]
        assert cell == f"{shown(test['difference'], '+')}\np {p}"
    wins = [cell for cell in page.all(".pairwise td.wins") if cell.is_displayed()]
    assert len(wins) == sum(test["p_holm"] < 0.05 and test["difference"] > 0 for test in tests) > 0
    [gain] = rows(study, "from combination_gains where suite = 'similarity'")
    assert page.table(".gains")[0][2:5] == ["m1", shown(gain["member_spearman"]), shown(gain["difference"], "+")]
    assert set(top) <= set(page.text(".diagram").split())
    page.click("#significance button", "Relatedness")
    assert "needs 4 families of datasets, and it has 1. wsdb ingest dataset adds" in page.text("#significance")


def test_a_cell_of_the_heat_map_opens_its_pairs(page, study, study_page):
    page.open(study_page)
    page.one("#method-filter").send_keys("gappy")
    page.all("tr[data-method=gappy] td")[1].click()
    page.wait_for_pairs("gappy", "s2")
    here = "method = 'gappy' and dataset = 's2'"
    assert "30 pairs are unscored" in page.text("#drill-summary")
    assert len(page.all("#scatter circle")) == 90
    worst = rows(study, f"from disagreements where {here} order by severity limit 10")
    assert [cells[0] for cells in page.table("[data-list=misses]")] == [f"{r['word1']} – {r['word2']}" for r in worst]
    unscored = rows(study, f"from pair_scores where {here} and score is null order by pair_no")
    listed = [(int(cells[0]), cells[3]) for cells in page.table("[data-list=unscored]")]
    assert listed == [(row["pair_no"], row["reason"]) for row in unscored]

    ActionChains(page.driver, duration=0).move_to_element(page.one("#scatter .miss")).perform()
    assert page.text("#tooltip").startswith(f"{worst[0]['word1']} – {worst[0]['word2']}\nrating {worst[0]['gold']:g},")
    page.drill("rare", "s1")
    assert not page.one("#scatter").is_displayed()


def test_slices_and_the_ceiling_equal_the_views(page, study, study_page):
    page.open(study_page)
    expected = column(study, "select spearman from slice_correlations where method = 'm0' order by slice_no")
    assert ["m0", *map(shown, expected)] in page.table("#slices")
    [ceiling] = rows(study, "from human_ceilings")
    figures = [shown(ceiling["between_raters"]), shown(ceiling["rater_with_rest"])]
    assert page.table("#ceilings")[0][:4] == ["r1", "5", *figures]


@pytest.mark.parametrize("scope", [{}, {"methods": ["m3", "gappy", "m5"], "datasets": ["s1", "r1"]}])
def test_each_table_downloads_what_its_sql_gives(page, study, study_page, scope):
    page.open(study.report("chosen.html", **scope) if scope else study_page)
    page.drill("gappy", "r1")
    assert len(page.all("section:not(#datasets) .source")) == len(page.all("table")) > 10
    for source in page.all(".source"):
        header, *lines = page.download(source.find_element("tag name", "a"))
        result = study.sql(source.find_element("tag name", "pre").get_attribute("textContent"))
        assert header == result.column_names
        for line, row in zip(lines, result.to_pylist(), strict=True):
            for text, value in zip(line, row.values(), strict=True):
                if isinstance(value, float):
                    assert float(text) == pytest.approx(value, rel=1e-5)
                elif isinstance(value, str):
                    assert text == value


def test_large_datasets_are_sampled_and_the_page_says_so(page, study, study_page, monkeypatch):
    assert 'id="sampling"' not in study_page.read_text(encoding="utf-8")
    monkeypatch.setattr(drill_down, "MOST_POINTS", 60 * (1 + drill_down.POINTS_FOR_WORDS))
    page.open(study.report("sampled.html", methods="m0", datasets="s1"))
    assert "more than 60 pairs is plotted as a random sample" in page.text("#sampling")
    assert len(page.all("#scatter circle.miss")) == 10
    assert 60 <= len(page.all("#scatter circle")) <= 70


def test_tables_read_without_javascript(page, study, study_page):
    page.open(study_page, scripts=False)
    assert len(page.table("#leaderboard")) == 30
    page.click("#heat_map .unfold", "Show all 14 methods")
    assert len(heat_map(page)) == len(rows(study, "from correlations"))
    assert len(page.table("#pairs")) == 20
    assert not any(control.is_displayed() for control in page.all("select, input[type=search]"))


def test_print_shows_every_row_and_no_control(page, study_page):
    page.open(study_page, media="print", scheme="dark")
    assert len(page.table("#leaderboard")) == 13 + 14 + 13
    assert not any(control.is_displayed() for control in page.all("nav, select, .switch, .source"))
    assert page.one("body").value_of_css_property("background-color") == "rgba(255, 255, 255, 1)"


def test_a_dark_phone_gets_a_dark_page_that_does_not_scroll_sideways(page, study_page):
    page.open(study_page, width=360, scheme="dark")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    assert page.one("body").value_of_css_property("background-color") == "rgba(17, 22, 28, 1)"


def test_the_survey_fits_in_five_megabytes_unsampled(page, survey):
    path = survey.report("survey.html")
    page.open(path)
    assert path.stat().st_size < 5e6
    assert not page.all("#sampling")
    assert "attract-reppel.emb leads" in page.text("#answer")
    assert "SCWS1994 has 1 rating off the scale (row 1500" in page.text("#answer")


def test_a_click_saves_the_file(page, study_page, tmp_path):
    page.open(study_page)
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.click("#leaderboard a", "Download CSV")
    page.wait((tmp_path / "ranking.csv").exists)
    saved = list(csv.reader((tmp_path / "ranking.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [line[:2] for line in saved[:2]] == [["rank", "method"], ["1", "m0"]]


def test_long_names_fit_in_the_diagram(page, warehouse):
    random = np.random.default_rng(0)
    for dataset in "abcde":
        gold = random.uniform(0, 10, 60)
        scores = {
            f"encoded_sense_best_match_of_a_model_with_a_long_name_{no}": gold + random.normal(0, 3**no, 60)
            for no in range(3)
        }
        load_scores(warehouse, dataset, gold, scores, [(f"{dataset}{row}", f"w{row}") for row in range(60)])
    page.open(warehouse.report("report.html"))
    labels = [each.rect["x"] for each in page.all(".diagram text") if each.text.startswith("encoded")]
    assert len(labels) == 3
    assert min(labels) >= page.one(".diagram svg").rect["x"]
