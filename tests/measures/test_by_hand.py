"""Look-up, senses and formulas on the WordNet of tiny.py, worked out by hand."""

from math import log

import pytest
from support import refusal, rows, scores_of, write_csv
from tiny import NOUNS, write_wordnet


def seco(descendants):
    return 1 - log(descendants + 1) / log(len(NOUNS))


@pytest.mark.parametrize(
    ("method", "pair", "expected"),
    [
        ("lin", ("cat", "dog.n.01"), 2 * seco(3) / (seco(0) + seco(1))),
        ("lin", ("entity", "entity"), 1),
        ("resnik:ic=seco", ("cat", "Ford"), 0),
        # Down to the shared child and up again is shorter than the way over the root.
        ("rada", ("dog.n.01", "toy"), 1 - 2 / 2),
        ("rada_ancspl", ("dog.n.01", "toy"), 1 - 4 / 2),
        ("rada", ("dog", "toy"), 1 - 1 / 2),
        ("rada:senses=first", ("dog", "toy"), 1 - 2 / 2),
        ("rada:senses=mean", ("dog", "toy"), (0 + 0.5) / 2),
        ("rada:senses=weighted", ("dog", "toy"), (4 * 0 + 1 * 0.5) / 5),
        ("group_bma:of=rada", ("dog", "toy"), (0 + 0.5 + 0.5) / 3),
        ("sim_ui", ("cat", "dog.n.01|toy.n.01"), 2 / 6),
        ("sim_ui:senses=best", ("cat", "dog"), 2 / 4),
        ("wu_palmer", ("cat", "dog.n.01"), 2 / 4),
        ("pedersen_path", ("sprint", "think"), 1 / (1 + 4)),
        ("nltk_path", ("sprint", "think"), 1 / (1 + 4)),
        ("nltk_lch", ("cat", "dog"), -log(3 / (2 * 3))),
        ("hirst_st_onge", ("robodog", "dog.n.01"), 8 - 1),
        ("hirst_st_onge", ("robodog", "entity"), 8 - 3),
        ("lesk", ("cat", "dog.n.01"), len(["kind", "animal"])),
        # Each has its own gloss and its hypernym's: 'kind of animal' and 'kind of entity'.
        ("extended_lesk", ("cat", "dog.n.01"), 3**2 + 3**2 + 1 + 1),
        ("ppr", ("big", "big"), 1),
        ("ppr", ("cat", "think"), 0),
    ],
)
def test_scores(tiny, method, pair, expected):
    assert tiny.similarity(*pair, method).score == pytest.approx(expected, abs=1e-12)


def test_concepts_in_every_spelling(tiny):
    names = ["cat.n.01", "true_cat.n.01", "00000400-n", "00000400n", "n00000400", "00000400", "True_Cat", "cats"]
    assert list(scores_of(tiny, [(name, "cat") for name in names], "rada")["rada"]) == [1] * len(names)


def test_reasons_and_look_ups_are_stored(tiny, tmp_path):
    lines = [
        ["cats", "ford", "", ""],
        ["ran", "sprint", "", ""],
        ["cat", "zzz", "", ""],
        ["yyy", "zzz", "", ""],
        ["cat", "think", "", ""],
        ["big", "big", "a", "a"],
        ["run", "sprint", "n", "v"],
    ]
    tiny.ingest_dataset(write_csv(tmp_path / "d.csv", ["word1", "word2", "pos1", "pos2"], lines))
    tiny.score(["rada", "rada:pos=any"])
    assert [
        tuple(row.values())
        for row in rows(tiny, "select score, reason from pair_scores where method = 'rada' order by pair_no")
    ] == [
        (-1, None),
        (0.5, None),
        (None, "word2 is unknown"),
        (None, "both words are unknown"),
        (None, "the words have no part of speech in common"),
        (None, "adjectives and adverbs have no taxonomy"),
        (None, "word1 is unknown"),
    ]
    assert rows(tiny, "select score from pair_scores where method = 'rada:pos=any' and pair_no = 7") == [{"score": 0.5}]
    found = {
        row["word"]: (row["matched"], row["rule"]) for row in rows(tiny, "from word_lookups where matched is not null")
    }
    assert (found["cats"], found["ford"], found["ran"]) == (
        ("cat", "base form"),
        ("Ford", "capitals"),
        ("run", "base form"),
    )
    (senses,) = rows(tiny, "select sense1, sense2, gloss1 from pair_senses where pair_no = 1 and method = 'rada'")
    assert senses == {"sense1": "cat.n.01", "sense2": "ford.n.01", "gloss1": "a kind of animal"}


def test_wordnet_in_sql(tiny):
    assert rows(tiny, "select hypernym, is_instance from hypernyms where synset = 'ford.n.01'") == [
        {"hypernym": "artifact.n.01", "is_instance": True}
    ]
    assert len(rows(tiny, "from ancestors where synset = 'robodog.n.01'")) == 6
    assert rows(tiny, "select synset, tag_count from senses where lemma = 'dog' order by sense_no") == [
        {"synset": "dog.n.01", "tag_count": 3},
        {"synset": "robodog.n.01", "tag_count": 0},
    ]
    (animal,) = rows(tiny, "from ic_values where synset = 'animal.n.01' and ic_model = 'seco'")
    assert animal["ic"] == pytest.approx(seco(3))


def test_default_settings_leave_the_name(tiny):
    methods = ["LIN:ic=seco", "lin", "lin:pos=n,ic=Zhou", "rada:path=ancspl", "rada_ancspl"]
    assert list(scores_of(tiny, [("cat", "dog")], methods)) == ["lin", "lin:ic=zhou,pos=n", "rada_ancspl"]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("linn", "Did you mean 'lin'"),
        ("lin:ic=sec", "Did you mean 'seco'"),
        ("rada:ic=seco", "'ic' does not apply to 'rada'"),
        ("lin:path=ancspl", "'path' does not apply to 'lin'"),
        ("lin:senses=last", "best, first, mean, weighted"),
        ("lin:ic", "Cannot read the settings"),
        ("lin:ic=cond_prob_corpus", "cond_prob_corpus@brown"),
        ("nltk_lin", "wsdb ingest ic nltk:brown"),
        ("nltk_lin:ic=seco", "only corpus counts"),
        ("lin:taxonomy=hpo", "Unknown taxonomy 'hpo'"),
    ],
)
def test_bad_methods(tiny, method, message):
    tiny.ingest_dataset("WS353Sim")
    assert message in refusal("score", method)
    assert not rows(tiny, "from runs")


def test_gloss_methods_say_how_to_get_glosses(with_wordnet):
    assert "wsdb ingest wordnet nltk:wordnet" in refusal("similarity", "cat", "dog", "-m", "lesk")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "data.noun").unlink(), "has no data.noun"),
        (lambda folder: (folder / "data.noun").write_text(""), "has no synsets"),
        (lambda folder: (folder / "data.noun").write_bytes((folder / "data.noun").read_bytes()[:200]), "data.noun"),
        (lambda folder: (folder / "data.verb").write_text("00000100 03 v zz\n"), "data.verb, line 1"),
        (lambda folder: (folder / "index.noun").unlink(), "index.noun"),
    ],
)
def test_damaged_wordnets(tmp_path, damage, message):
    damage(write_wordnet(tmp_path / "wordnet"))
    assert message in refusal("ingest", "wordnet", "wordnet")
    assert not (tmp_path / "wsdb.duckdb").exists()


def test_a_cycle_is_named(tmp_path):
    write_wordnet(tmp_path / "wordnet", NOUNS | {"animal": ["entity", "cat"]})
    assert "animal.n.01 (00000200-n) is its own ancestor" in refusal("ingest", "wordnet", "wordnet")
